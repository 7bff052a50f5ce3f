//! What can happen in Tricky Tides, and how each event changes the table.

use serde::{Deserialize, Serialize};

use super::cubes::Cubes;
use super::nouns::{
    Card, Cards, EventCard, Good, Heading, Island, Monster, Order, SailingOrder, Sighting, Space,
    Spaces, Suits,
};
use super::table::{Player, Table};
use crate::engine::{Finite, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(clippy::enum_variant_names, reason = "an event card is one of the things that happen")]
pub enum Event {
    /// Only `seat` sees the card.
    SightingDealt {
        seat: Seat,
        sighting: Option<Sighting>,
    },
    StartingCubeDrawn {
        seat: Seat,
        good: Good,
    },
    IslandLaid {
        space: Space,
        island: Island,
        open_sea: bool,
    },
    PortChosen {
        seat: Seat,
        space: Space,
    },
    MonsterPlaced {
        monster: Monster,
        space: Space,
    },
    EventRevealed {
        event: EventCard,
    },
    OrderPosted {
        space: Space,
        order: Order,
    },
    /// One cube came out of the bag.
    IslandStocked {
        space: Space,
        good: Good,
    },
    RoundBegan {
        round: u8,
    },
    /// Only `seat` sees the card.
    CardDealt {
        seat: Seat,
        card: Option<Card>,
    },
    TrickBegan {
        trick: u8,
    },
    /// `void` is the led suit, if the card does not follow it.
    CardPlayed {
        seat: Seat,
        card: Card,
        void: Option<Monster>,
    },
    TrickWon {
        seat: Seat,
        sailing_order: SailingOrder,
    },
    MonsterActivated {
        seat: Seat,
        monster: Monster,
    },
    MonsterMoved {
        monster: Monster,
        space: Space,
    },
    SharkStole {
        seat: Seat,
        space: Space,
        good: Good,
    },
    OctopusCarried {
        source: Space,
        target: Space,
        good: Good,
    },
    DragonTransformed {
        space: Space,
        old: Good,
        new: Good,
        count: u8,
    },
    WhaleDrew {
        good: Good,
    },
    WhaleAimed {
        heading: Heading,
    },
    /// With no `island` the cube fell in the sea or off the map, and went to the bag.
    WhaleSpouted {
        good: Good,
        island: Option<Space>,
    },
    ShipSailed {
        seat: Seat,
        space: Space,
    },
    ShipStayed {
        seat: Seat,
    },
    AnchorSpent {
        seat: Seat,
    },
    FlotsamFound {
        seat: Seat,
        good: Good,
    },
    ShipRobbed {
        seat: Seat,
        victim: Seat,
        good: Good,
    },
    CubeSwapped {
        seat: Seat,
        space: Space,
        given: Good,
        taken: Good,
    },
    /// The player turned down what the event offered.
    OfferDeclined {
        seat: Seat,
        event: EventCard,
    },
    GoodsLoaded {
        seat: Seat,
        space: Space,
        good: Good,
        count: u8,
    },
    /// With no `island` the cube went to the bag.
    CubeDumped {
        seat: Seat,
        good: Good,
        island: Option<Space>,
    },
    OrderDelivered {
        seat: Seat,
        space: Space,
        order: Order,
        payment: Cubes,
        points: u8,
    },
    /// The ship did nothing at its island.
    ActionPassed {
        seat: Seat,
    },
    /// The cards left in hand are discarded unseen, and the event lapses.
    RoundEnded {
        round: u8,
    },
    /// The sighting card is shown. The other fields are points.
    PlayerScored {
        seat: Seat,
        sighting: Sighting,
        orders: u16,
        bonus: u16,
        bundles: u16,
    },
}

impl Event {
    /// TT-11.1
    pub fn as_seen_by(self, observer: Seat) -> Self {
        match self {
            Self::SightingDealt { seat, .. } if seat != observer => {
                Self::SightingDealt { seat, sighting: None }
            }
            Self::CardDealt { seat, .. } if seat != observer => {
                Self::CardDealt { seat, card: None }
            }
            public => public,
        }
    }
}

/// Somewhere that cubes lie.
#[derive(Clone, Copy)]
enum Heap {
    Bag,
    Spout,
    Hold(Seat),
    Island(Space),
}

impl Heap {
    #[inline(always)]
    fn island_or_bag(island: Option<Space>) -> Self {
        island.map_or(Self::Bag, Self::Island)
    }
}

impl Table {
    #[inline(always)]
    pub(super) fn evolve(&mut self, event: Event) {
        use Heap::{Bag, Hold, Island, Spout};
        match event {
            Event::SightingDealt { seat, sighting } => self.player_mut(seat).sighting = sighting,
            Event::StartingCubeDrawn { seat, good } | Event::FlotsamFound { seat, good } => {
                self.shift(Cubes::one(good), Bag, Hold(seat));
            }
            Event::IslandLaid { space, island, open_sea } => {
                self.map.push(island);
                self.land |= Spaces::only_if(space, !open_sea);
            }
            Event::PortChosen { seat, space } | Event::ShipSailed { seat, space } => {
                self.player_mut(seat).ship = Some(space);
            }
            Event::MonsterPlaced { monster, space } | Event::MonsterMoved { monster, space } => {
                self.monsters[monster.index()] = Some(space);
            }
            Event::EventRevealed { event } => {
                self.event = Some(event);
                self.events_revealed.insert(event);
            }
            Event::OrderPosted { space, order } => {
                self.order_deck.remove(order);
                self.orders[space.index()] = Some(order);
            }
            Event::IslandStocked { space, good } => {
                self.shift(Cubes::one(good), Bag, Island(space))
            }
            Event::RoundBegan { round } => self.round = round,
            Event::CardDealt { seat, card } => {
                self.player_mut(seat).hand |= card.into_iter().collect();
            }
            Event::TrickBegan { trick } => self.clear_trick(trick),
            Event::CardPlayed { seat, card, void } => {
                self.led = self.led.or(Some(card));
                self.played.insert(card);
                let player = self.player_mut(seat);
                player.hand.remove(card);
                player.card = Some(card);
                player.voids |= Suits::only_if(void.unwrap_or_default(), void.is_some());
            }
            Event::TrickWon { seat, sailing_order } => {
                (self.leader, self.sailing_order) = (seat, sailing_order);
            }
            Event::MonsterActivated { seat, .. } => self.activator = Some(seat),
            Event::SharkStole { seat, space, good } => {
                self.shift(Cubes::one(good), Island(space), Hold(seat));
            }
            Event::OctopusCarried { source, target, good } => {
                self.shift(Cubes::one(good), Island(source), Island(target));
            }
            Event::DragonTransformed { space, old, new, count } => {
                self.shift(Cubes::of(old, count), Island(space), Bag);
                self.shift(Cubes::of(new, count), Bag, Island(space));
            }
            Event::WhaleDrew { good } => self.shift(Cubes::one(good), Bag, Spout),
            Event::WhaleSpouted { good, island } => {
                self.shift(Cubes::one(good), Spout, Heap::island_or_bag(island));
            }
            Event::AnchorSpent { seat } => self.player_mut(seat).anchors -= 1,
            Event::ShipRobbed { seat, victim, good } => {
                self.shift(Cubes::one(good), Hold(victim), Hold(seat));
            }
            Event::CubeSwapped { seat, space, given, taken } => {
                self.shift(Cubes::one(given), Hold(seat), Island(space));
                self.shift(Cubes::one(taken), Island(space), Hold(seat));
            }
            Event::GoodsLoaded { seat, space, good, count } => {
                self.shift(Cubes::of(good, count), Island(space), Hold(seat));
            }
            Event::CubeDumped { seat, good, island } => {
                self.shift(Cubes::one(good), Hold(seat), Heap::island_or_bag(island));
            }
            Event::OrderDelivered { seat, space, order, payment, .. } => {
                self.shift(payment, Hold(seat), Bag);
                self.orders[space.index()] = None;
                self.player_mut(seat).orders.insert(order);
            }
            Event::RoundEnded { .. } => {
                self.clear_trick(0);
                (self.event, self.played) = (None, Cards::empty());
                for player in &mut self.players {
                    (player.hand, player.voids) = (Cards::empty(), Suits::empty());
                }
            }
            Event::WhaleAimed { .. }
            | Event::ShipStayed { .. }
            | Event::OfferDeclined { .. }
            | Event::ActionPassed { .. }
            | Event::PlayerScored { .. } => {}
        }
    }

    #[inline(always)]
    fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    #[inline(always)]
    fn heap_mut(&mut self, heap: Heap) -> &mut Cubes {
        match heap {
            Heap::Bag => &mut self.bag,
            Heap::Spout => &mut self.spout,
            Heap::Hold(seat) => &mut self.player_mut(seat).hold,
            Heap::Island(space) => &mut self.cubes[space.index()],
        }
    }

    /// TT-12.1: cubes only ever change places.
    #[inline(always)]
    fn shift(&mut self, cubes: Cubes, from: Heap, to: Heap) {
        *self.heap_mut(from) -= cubes;
        *self.heap_mut(to) += cubes;
    }

    #[inline(always)]
    fn clear_trick(&mut self, next: u8) {
        (self.trick, self.led, self.activator) = (next, None, None);
        self.sailing_order = SailingOrder::default();
        self.players.iter_mut().for_each(|player| player.card = None);
    }
}
