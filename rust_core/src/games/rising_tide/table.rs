//! Rising Tide's table, and what can be read off it without any rule.

use serde::{Deserialize, Serialize};

use super::board::{Region, Regions};
use super::cards::{FailureDeck, Hand, PlayerDeck};
use super::nouns::{Ending, EventCards, Objectives, Piece, Role, Structures};
use super::pieces::{Cubes, Dikes};
use crate::engine::{Finite, MAX_SEATS, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    pub water: Cubes,
    pub population: Cubes,
    pub dikes: Dikes,
    pub ports: Regions,
    pub stations: Regions,
    pub hands: [Hand; MAX_SEATS],
    pub pawns: [Region; MAX_SEATS],
    pub roles: [Option<Role>; MAX_SEATS],
    pub deck: PlayerDeck,
    pub discard: Hand,
    pub failures: FailureDeck,
    pub structures: Structures,
    /// RT-10.2. The effect of a structure that wins the game is skipped, so this is its own fact.
    pub zuiderzee_closed: bool,
    /// Empty unless the variant is played.
    pub objectives: Objectives,
    pub supply: Supply,
    pub population_lost: u8,
    pub sea_level: u8,
    /// The place on the sea level track.
    pub storms_begun: u8,
    /// Storms that are drawn and have not begun.
    pub storms_waiting: u8,
    /// 0 during setup.
    pub turn: u8,
    pub active: Seat,
    /// RT-13.3
    pub sandbags: bool,
    /// RT-13.11: the region that this turn's flow leaves alone.
    pub shielded: Option<Region>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Supply {
    pub water: u8,
    pub dikes: u8,
    pub population: u8,
}

impl Table {
    #[inline]
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat.index()]
    }

    #[inline]
    pub fn pawn(&self, seat: Seat) -> Region {
        self.pawns[seat.index()]
    }

    #[inline]
    pub fn plays(&self, seat: Seat, role: Role) -> bool {
        self.roles[seat.index()] == Some(role)
    }

    /// The events in all hands together.
    #[inline]
    pub fn held_events(&self) -> EventCards {
        self.hands.iter().fold(EventCards::empty(), |held, hand| held | hand.events)
    }

    #[inline]
    pub fn pieces(&self, piece: Piece) -> Regions {
        match piece {
            Piece::Port => self.ports,
            Piece::Station => self.stations,
        }
    }

    /// RT-1.1, RT-10.2
    #[inline]
    pub fn low_regions(&self) -> Regions {
        Region::coloured() | Regions::only_if(Region::Zuiderzee, self.zuiderzee_closed)
    }

    /// Every region, low or high: where a pawn may stand.
    #[inline]
    pub fn land(&self) -> Regions {
        self.low_regions() | Region::high()
    }

    #[inline]
    pub fn seas(&self) -> Regions {
        Region::seas() - self.low_regions()
    }

    /// The regions that have water. Seas are not among them.
    #[inline]
    pub fn wet(&self) -> Regions {
        self.water.at_least(1) & self.low_regions()
    }

    /// RT-18.2: the low regions whose water and population come to fewer than 3 cubes.
    #[inline]
    pub fn with_room(&self) -> Regions {
        let (water, people) = (|n| self.water.at_least(n), |n| self.population.at_least(n));
        self.low_regions() - water(3) - (water(2) & people(1)) - (water(1) & people(2)) - people(3)
    }
}
