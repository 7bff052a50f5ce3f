//! What can happen in New Bedford, and how each event changes the table.

use serde::{Deserialize, Serialize};

use super::nouns::{
    Berth, Good, Queue, Ship, Site, Sites, Space, Stock, Token, Tokens, Vessel, Whale, Whales,
};
use super::table::{Player, ShipState, Table};
use crate::engine::{Finite, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    MixTaken {
        seat: Seat,
        gain: Stock,
    },
    RoundBegan {
        round: u8,
    },
    GoodsPurchased {
        seat: Seat,
        good: Good,
        count: u16,
        money: u16,
    },
    WorkerPlaced {
        seat: Seat,
        site: Site,
        bonus: bool,
    },
    FeePaid {
        seat: Seat,
        owner: Seat,
        money: u16,
    },
    StockGained {
        seat: Seat,
        gain: Stock,
    },
    GoodsSold {
        seat: Seat,
        good: Good,
        count: u16,
        money: u16,
    },
    BuildingBuilt {
        seat: Seat,
        building: Site,
        cost: Stock,
    },
    PostOfficeTaken {
        seat: Seat,
        owner: Seat,
    },
    ShipPrepared {
        seat: Seat,
        ship: Ship,
        wood: u16,
    },
    ShipLaunched {
        seat: Seat,
        ship: Ship,
        space: Space,
        food: u16,
    },
    /// The Lighthouse moved the ship out to `space`.
    ShipGuided {
        seat: Seat,
        ship: Ship,
        space: Space,
    },
    EmptySeaRemoved {
        seat: Seat,
        count: u8,
        money: u16,
    },
    AllowanceGranted {
        seat: Seat,
        count: u8,
    },
    AllowanceLapsed {
        seat: Seat,
    },
    WhalesTriedOut {
        seat: Seat,
        ship: Ship,
        count: u8,
    },
    WorkersLifted {
        seat: Seat,
    },
    ShipsMoved,
    /// The hold was split; `free` of the Right Whales kept came out of the allowance.
    WhalesLanded {
        seat: Seat,
        ship: Ship,
        kept: Whales,
        sold: Whales,
        free: u8,
        lays: u16,
        proceeds: u16,
    },
    WhaleBought {
        seat: Seat,
        whale: Whale,
        money: u16,
    },
    LotPassed {
        seat: Seat,
    },
    ShipCameHome {
        seat: Seat,
        ship: Ship,
        unsold: Whales,
    },
    DisplayReturned {
        tokens: Tokens,
    },
    TokenDrawn {
        token: Token,
    },
    WhaleTaken {
        seat: Seat,
        ship: Ship,
        whale: Whale,
    },
    PickDeclined {
        seat: Seat,
        ship: Ship,
    },
    IncomePaid {
        seat: Seat,
        money: u16,
    },
    RoundEnded {
        round: u8,
    },
    FinalReturnsBegan,
}

impl Table {
    // Inlined into each rule, where the kind of event is known and the match disappears.
    #[inline(always)]
    pub(super) fn evolve(&mut self, event: Event) {
        match event {
            Event::MixTaken { seat, gain } | Event::StockGained { seat, gain } => {
                self.stock(seat).gain(gain);
            }
            Event::RoundBegan { round } => self.round = round,
            Event::GoodsPurchased { seat, good, count, money } => {
                self.trade(seat, Stock::dollars(money), Stock::of(good, count));
            }
            Event::WorkerPlaced { seat, site, .. } => self.place_worker(seat, site),
            Event::FeePaid { seat, owner, money } => {
                self.stock(seat).pay(Stock::dollars(money));
                self.earn(owner, money);
            }
            Event::GoodsSold { seat, good, count, money } => {
                self.trade(seat, Stock::of(good, count), Stock::dollars(money));
            }
            Event::BuildingBuilt { seat, building, cost } => {
                self.stock(seat).pay(cost);
                self.player_mut(seat).buildings.insert(building);
                self.built.insert(building);
            }
            Event::PostOfficeTaken { seat, owner } => {
                self.player_mut(owner).buildings.remove(Site::PostOffice);
                self.player_mut(seat).buildings.insert(Site::PostOffice);
            }
            Event::ShipPrepared { seat, ship, wood } => {
                self.stock(seat)[Good::Wood] -= wood;
                self.ship(seat, ship).berth = Berth::Docked;
            }
            Event::ShipLaunched { seat, ship, space, food } => {
                self.stock(seat)[Good::Food] -= food;
                self.ship(seat, ship).berth = Berth::AtSea;
                self.track[space.index()].push(Vessel { seat, ship });
            }
            Event::ShipGuided { seat, ship, space } => self.guide(Vessel { seat, ship }, space),
            Event::EmptySeaRemoved { seat, count, money } => {
                self.display[Token::EmptySea] -= count;
                self.removed[Token::EmptySea] += count;
                self.earn(seat, money);
            }
            Event::AllowanceGranted { seat, count } => self.player_mut(seat).allowance = count,
            Event::AllowanceLapsed { seat } => self.player_mut(seat).allowance = 0,
            Event::WhalesTriedOut { seat, ship, count } => {
                self.ship(seat, ship).hold[Whale::Right] -= count;
                self.player_mut(seat).pile[Whale::Right] += count;
            }
            Event::WorkersLifted { seat } => {
                self.player_mut(seat).workers = Default::default();
                self.occupied = self.sites_with_workers();
            }
            Event::ShipsMoved => self.move_ships(),
            Event::WhalesLanded { seat, ship, kept, sold, free, lays, proceeds } => {
                self.ship(seat, ship).hold = Whales::EMPTY;
                self.lot = sold;
                self.earn(seat, proceeds);
                let player = self.player_mut(seat);
                player.stock.money -= lays;
                player.pile += kept;
                player.allowance -= free;
            }
            Event::WhaleBought { seat, whale, money } => {
                self.lot[whale] -= 1;
                self.player_mut(seat).pile[whale] += 1;
                self.stock(seat).money -= money;
            }
            Event::ShipCameHome { seat, ship, unsold } => self.come_home(seat, ship, unsold),
            Event::DisplayReturned { tokens } => {
                self.display -= tokens;
                self.bag += tokens;
            }
            Event::TokenDrawn { token } => {
                self.bag[token] -= 1;
                self.display[token] += 1;
            }
            Event::WhaleTaken { seat, ship, whale } => {
                self.display[whale.into()] -= 1;
                self.ship(seat, ship).hold[whale] += 1;
            }
            Event::IncomePaid { seat, money } => self.earn(seat, money),
            Event::RoundEnded { .. } => self.recall_workers(),
            Event::FinalReturnsBegan => self.final_returns = true,
            Event::LotPassed { .. } | Event::PickDeclined { .. } => {}
        }
    }

    #[inline]
    fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    #[inline]
    fn stock(&mut self, seat: Seat) -> &mut Stock {
        &mut self.player_mut(seat).stock
    }

    #[inline]
    fn ship(&mut self, seat: Seat, ship: Ship) -> &mut ShipState {
        &mut self.player_mut(seat).ships[ship.index()]
    }

    #[inline(always)]
    fn earn(&mut self, seat: Seat, money: u16) {
        self.stock(seat).gain(Stock::dollars(money));
    }

    #[inline(always)]
    fn trade(&mut self, seat: Seat, cost: Stock, gain: Stock) {
        self.stock(seat).pay(cost);
        self.stock(seat).gain(gain);
    }

    #[inline(always)]
    fn place_worker(&mut self, seat: Seat, site: Site) {
        self.player_mut(seat).workers.push(site);
        self.occupied.insert(site);
        if site == Site::Inn {
            self.inn_guest = Some(seat);
        }
    }

    #[inline(always)]
    fn recall_workers(&mut self) {
        for player in &mut self.players {
            player.workers = Default::default();
        }
        self.occupied = Sites::empty();
        self.inn_guest = None;
    }

    fn guide(&mut self, vessel: Vessel, space: Space) {
        self.track[space.index() - 1].retain(|&other| other != vessel);
        self.track[space.index()].insert(0, vessel);
    }

    #[inline(always)]
    fn move_ships(&mut self) {
        let [first, a, b, c, d, e, f] = self.track;
        self.returning = first;
        self.track = [a, b, c, d, e, f, Queue::default()];
    }

    fn come_home(&mut self, seat: Seat, ship: Ship, unsold: Whales) {
        self.returning.retain(|&other| other != Vessel { seat, ship });
        self.ship(seat, ship).berth = Berth::Home;
        self.lot = Whales::EMPTY;
        for whale in Whale::ALL {
            self.removed[whale.into()] += unsold[whale];
        }
    }
}
