//! What can happen in Rising Tide, and how each event changes the table.

use serde::{Deserialize, Serialize};

use super::board::{Border, Region};
use super::cards::Piles;
use super::nouns::{Card, Ending, EventCard, Objective, Piece, Role, Structure, Travel};
use super::table::Table;
use crate::engine::{Finite, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    RoleDealt {
        seat: Seat,
        role: Role,
    },
    ObjectiveDrawn {
        objective: Objective,
    },
    CardDealt {
        seat: Seat,
        card: Card,
    },
    /// The top pile comes last.
    DeckStacked {
        piles: Piles,
    },
    FirstPlayerChosen {
        seat: Seat,
    },
    /// RT-15.3. What it breaks and lets in follows.
    CoastBreached,
    TurnBegan {
        seat: Seat,
        turn: u8,
    },

    PawnMoved {
        seat: Seat,
        origin: Region,
        region: Region,
        by: Travel,
    },
    WaterPumped {
        seat: Seat,
        region: Region,
    },
    /// The dike comes from the supply, unless it is `taken_from` another location.
    DikeBuilt {
        seat: Seat,
        border: Border,
        taken_from: Option<Border>,
    },
    PieceBuilt {
        seat: Seat,
        piece: Piece,
        region: Region,
        taken_from: Option<Region>,
    },
    StructureBuilt {
        seat: Seat,
        structure: Structure,
    },
    /// `cubes` of its water go back to the supply.
    ZuiderzeeClosed {
        cubes: u8,
    },
    PopulationAdded {
        seat: Seat,
        region: Region,
    },
    ActionsForgone {
        seat: Seat,
        count: u8,
    },
    StationPumped {
        station: Region,
        region: Region,
    },

    CardDrawn {
        seat: Seat,
        card: Card,
    },
    CardDiscarded {
        seat: Seat,
        card: Card,
    },
    CardGiven {
        seat: Seat,
        receiver: Seat,
        card: Region,
    },
    CardReclaimed {
        seat: Seat,
        card: Region,
    },

    /// `level` is the sea level from now on.
    StormBegan {
        number: u8,
        level: u8,
    },
    SeaRose {
        sea: Region,
        cubes: u8,
    },
    /// The bottom failure card.
    BreachDrawn {
        region: Region,
    },
    FailuresReshuffled,
    FailureDrawn {
        region: Region,
    },
    DikeBroke {
        border: Border,
    },
    /// A region with no dike left was degraded, and gained a cube.
    WaterSeeped {
        region: Region,
    },
    RegionFlooded {
        region: Region,
        chain: bool,
    },
    /// The flood of `source` put a cube in `region`.
    FloodSpilled {
        source: Region,
        region: Region,
    },
    /// Of several sources, the first in table order is named.
    WaterFlowed {
        source: Region,
        region: Region,
        cubes: u8,
    },
    PopulationLost {
        region: Region,
        count: u8,
    },

    CardPlayed {
        seat: Seat,
        card: EventCard,
    },
    SandbagsLaid,
    ActionsGranted {
        seat: Seat,
        count: u8,
    },
    WaterDrained {
        region: Region,
    },
    WaterShifted {
        source: Region,
        region: Region,
    },
    CardsSwapped {
        seat: Seat,
        card: Card,
        partner: Seat,
        partner_card: Card,
    },
    CardRevealed {
        card: Card,
    },
    /// The storms among the revealed cards went under the others.
    StormsDelayed {
        count: u8,
    },
    RegionShielded {
        region: Region,
    },

    GameEnded {
        ending: Ending,
    },
}

impl Table {
    // Inlined into each rule, where the kind of event is known and the match disappears.
    #[inline(always)]
    pub(super) fn evolve(&mut self, event: Event) {
        match event {
            Event::RoleDealt { seat, role } => self.roles[seat.index()] = Some(role),
            Event::ObjectiveDrawn { objective } => self.objectives.insert(objective),
            Event::CardDealt { seat, card } | Event::CardDrawn { seat, card } => {
                self.deck.take_top(card);
                self.hands[seat.index()].add(card);
                self.storms_waiting += u8::from(card == Card::Storm);
            }
            Event::DeckStacked { piles } => self.deck.piles = piles,
            Event::FirstPlayerChosen { seat } => self.active = seat,
            Event::TurnBegan { seat, turn } => {
                (self.active, self.turn) = (seat, turn);
                (self.sandbags, self.shielded) = (false, None);
            }
            Event::PawnMoved { seat, region, .. } => self.pawns[seat.index()] = region,
            Event::WaterPumped { region, .. }
            | Event::StationPumped { region, .. }
            | Event::WaterDrained { region } => self.return_water(region),
            Event::DikeBuilt { border, taken_from, .. } => {
                match taken_from {
                    Some(source) => self.dikes.remove(source),
                    None => self.supply.dikes -= 1,
                }
                self.dikes.add(border);
            }
            Event::PieceBuilt { piece, region, taken_from, .. } => {
                let pieces = match piece {
                    Piece::Port => &mut self.ports,
                    Piece::Station => &mut self.stations,
                };
                if let Some(source) = taken_from {
                    pieces.remove(source);
                }
                pieces.insert(region);
            }
            Event::StructureBuilt { structure, .. } => self.structures.insert(structure),
            Event::ZuiderzeeClosed { cubes } => {
                self.zuiderzee_closed = true;
                (0..cubes).for_each(|_| self.return_water(Region::Zuiderzee));
            }
            Event::PopulationAdded { region, .. } => {
                self.supply.population -= 1;
                self.population.add(region, 1);
            }
            Event::CardDiscarded { seat, card } => self.spend(seat, card),
            Event::CardPlayed { seat, card } => self.spend(seat, Card::Event(card)),
            Event::CardGiven { seat, receiver, card } => {
                self.hands[seat.index()].regions.remove(card);
                self.hands[receiver.index()].regions.add(card);
            }
            Event::CardReclaimed { seat, card } => {
                self.discard.regions.remove(card);
                self.hands[seat.index()].regions.add(card);
            }
            Event::StormBegan { number, level } => {
                self.storms_waiting -= 1;
                (self.storms_begun, self.sea_level) = (number, level);
            }
            Event::SeaRose { sea: region, cubes } | Event::WaterFlowed { region, cubes, .. } => {
                self.place_water(region, cubes);
            }
            Event::WaterSeeped { region } | Event::FloodSpilled { region, .. } => {
                self.place_water(region, 1);
            }
            Event::BreachDrawn { region } => self.failures.discard_bottom(region),
            Event::FailuresReshuffled => self.failures.reshuffle(),
            Event::FailureDrawn { region } => self.failures.discard_top(region),
            Event::DikeBroke { border } => {
                self.dikes.remove(border);
                self.supply.dikes += 1;
            }
            Event::PopulationLost { region, count } => {
                (0..count).for_each(|_| self.population.remove_one(region));
                self.population_lost += count;
            }
            Event::SandbagsLaid => self.sandbags = true,
            Event::WaterShifted { source, region } => {
                self.water.remove_one(source);
                self.water.add(region, 1);
            }
            Event::CardsSwapped { seat, card, partner, partner_card } => {
                self.hands[seat.index()].remove(card);
                self.hands[partner.index()].remove(partner_card);
                self.hands[seat.index()].add(partner_card);
                self.hands[partner.index()].add(card);
            }
            Event::CardRevealed { card } => {
                self.deck.uncover(card);
                self.deck.known.push(card);
            }
            Event::StormsDelayed { .. } => self.deck.put_storms_under(),
            Event::RegionShielded { region } => self.shielded = Some(region),
            Event::GameEnded { ending } => self.ending = Some(ending),
            Event::CoastBreached
            | Event::ActionsForgone { .. }
            | Event::RegionFlooded { .. }
            | Event::ActionsGranted { .. } => {}
        }
    }

    #[inline]
    fn place_water(&mut self, region: Region, cubes: u8) {
        self.supply.water -= cubes;
        self.water.add(region, cubes);
    }

    #[inline]
    fn return_water(&mut self, region: Region) {
        self.water.remove_one(region);
        self.supply.water += 1;
    }

    #[inline]
    fn spend(&mut self, seat: Seat, card: Card) {
        self.hands[seat.index()].remove(card);
        self.discard.add(card);
    }
}
