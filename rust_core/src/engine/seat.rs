//! Who plays, and who acts next.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Below, Finite};

pub const MAX_SEATS: usize = 5;

/// A place at the table, numbered clockwise from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Seat(Below<MAX_SEATS>);

impl Seat {
    pub const FIRST: Self = Self::new(0);

    pub const fn new(number: u8) -> Self {
        Self(Below::new(number))
    }

    /// The seats of a game of `players`, from seat 0.
    pub fn each(players: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..players).map(Self::from_index)
    }

    /// The next seat clockwise.
    #[inline]
    pub fn left(self, players: usize) -> Self {
        self.clockwise(1, players)
    }

    /// The seat `steps` places clockwise, for `steps` up to `players`.
    #[inline]
    pub fn clockwise(self, steps: usize, players: usize) -> Self {
        let ahead = self.index() + steps;
        Self::from_index(if ahead >= players { ahead - players } else { ahead })
    }

    /// How many places clockwise from `other` this seat is.
    #[inline]
    pub fn places_after(self, other: Self, players: usize) -> usize {
        self.clockwise(players - other.index(), players).index()
    }

    /// Every seat once, clockwise from this one.
    pub fn round_the_table(self, players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..players).map(move |steps| self.clockwise(steps, players))
    }
}

impl Finite for Seat {
    const COUNT: usize = MAX_SEATS;

    #[inline]
    fn index(self) -> usize {
        self.0.index()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self(Below::from_index(index))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who makes the next move. Stored as the seat's number, -1 for chance and null for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Option<i8>", into = "Option<i8>")]
pub enum Actor {
    Seat(Seat),
    Chance,
    /// The game is over.
    Nobody,
}

impl Actor {
    #[inline]
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Chance | Self::Nobody => None,
        }
    }
}

impl From<Actor> for Option<i8> {
    fn from(actor: Actor) -> Self {
        match actor {
            Actor::Seat(seat) => Some(seat.index() as i8),
            Actor::Chance => Some(-1),
            Actor::Nobody => None,
        }
    }
}

impl TryFrom<Option<i8>> for Actor {
    type Error = String;

    fn try_from(code: Option<i8>) -> Result<Self, String> {
        match code {
            None => Ok(Self::Nobody),
            Some(-1) => Ok(Self::Chance),
            Some(seat) if (0..MAX_SEATS as i8).contains(&seat) => {
                Ok(Self::Seat(Seat::new(seat as u8)))
            }
            Some(other) => Err(format!("{other} is neither a seat nor chance")),
        }
    }
}
