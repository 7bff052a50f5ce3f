//! New Bedford's table, and what can be read off it without any rule.

use serde::{Deserialize, Serialize};

use super::nouns::{
    Berth, Queue, Ship, Ships, Site, Sites, Space, Spaces, Stock, TRACK_SPACES, Tokens, Vessel,
    Whale, Whales,
};
use crate::engine::{Finite, Seat, Set, Stack};

pub const MAX_PLAYERS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ShipState {
    pub berth: Berth,
    pub hold: Whales,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[repr(align(8))] // 32 bytes, so that finding a seat's is one shift.
pub struct Player {
    pub stock: Stock,
    pub pile: Whales,
    pub ships: [ShipState; 2],
    /// Where the workers placed this round stand.
    pub workers: Stack<Site, 2>,
    pub buildings: Sites,
    /// NB-7.7: Right Whales that may still be kept free this round.
    pub allowance: u8,
}

impl Player {
    #[inline]
    pub fn hold(&self, ship: Ship) -> Whales {
        self.ships[ship.index()].hold
    }

    #[inline]
    pub fn ships_that_are(&self, berth: Berth) -> Ships {
        let [a, b] = self.ships;
        Ships::only_if(Ship::A, a.berth == berth) | Ships::only_if(Ship::B, b.berth == berth)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    pub players: [Player; MAX_PLAYERS],
    pub track: [Queue; TRACK_SPACES],
    /// The ships at Return.
    pub returning: Queue,
    pub bag: Tokens,
    pub display: Tokens,
    pub lot: Whales,
    pub removed: Tokens,
    /// 0 during setup.
    pub round: u8,
    pub final_returns: bool,
    /// Who has used the Inn this round.
    pub inn_guest: Option<Seat>,
    /// Every player's buildings together.
    pub built: Sites,
    /// Every site with a worker on it.
    pub occupied: Sites,
}

impl Table {
    #[inline]
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    #[inline]
    pub fn owner(&self, building: Site) -> Option<Seat> {
        let seats = Seat::each(MAX_PLAYERS);
        let owns = |seat| Set::only_if(seat, self.player(seat).buildings.contains(building));
        seats.fold(Set::<Seat>::empty(), |owners, seat| owners | owns(seat)).first()
    }

    #[inline]
    pub fn queue(&self, space: Space) -> &Queue {
        &self.track[space.index()]
    }

    pub fn space_of(&self, vessel: Vessel) -> Option<Space> {
        Space::all().find(|&space| self.queue(space).contains(&vessel))
    }

    /// NB-6.2: the spaces with room for another ship.
    #[inline]
    pub fn open_spaces(&self) -> Spaces {
        Space::all().fold(Spaces::empty(), |open, space| {
            open | Spaces::only_if(space, !self.queue(space).is_full())
        })
    }

    /// The spaces with a ship on them.
    #[inline]
    pub fn sailed_spaces(&self) -> Spaces {
        Space::all().fold(Spaces::empty(), |sailed, space| {
            sailed | Spaces::only_if(space, !self.queue(space).is_empty())
        })
    }

    #[inline]
    pub fn ships_at_sea(&self) -> usize {
        self.track.iter().map(|queue| queue.len()).sum()
    }

    #[inline]
    pub fn whales_on_display(&self) -> Set<Whale, u8> {
        Whales::from_fn(|whale| self.display[whale.into()]).kinds()
    }

    pub fn sites_with_workers(&self) -> Sites {
        self.players.iter().flat_map(|player| player.workers.iter().copied()).collect()
    }
}
