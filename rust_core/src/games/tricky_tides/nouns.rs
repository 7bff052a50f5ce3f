//! The things of Tricky Tides.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Finite, Seat, Set, Stack, noun};

pub const MAX_PLAYERS: usize = 4;

pub type Seats = Set<Seat, u8>;
pub type Goods = Set<Good, u8>;
pub type Suits = Set<Monster, u8>;
pub type Cards = Set<Card, u32>;
pub type Spaces = Set<Space, u16>;
pub type Headings = Set<Heading, u8>;
pub type Islands = Set<Island, u16>;
pub type Orders = Set<Order, u64>;
pub type Sightings = Set<Sighting, u8>;
pub type EventCards = Set<EventCard, u16>;
pub type SailingOrder = Stack<Seat, MAX_PLAYERS>;

noun! {
    #[cfg_attr(test, schemars(extend("record" = "Cubes")))]
    pub enum Good {
        Sugar = "sugar", Coffee = "coffee", Silk = "silk", Spice = "spice", Gold = "gold",
    }
}

noun! {
    /// A monster, and the suit that wakes it.
    #[cfg_attr(test, schemars(extend("record" = "Lairs")))]
    pub enum Monster { Octopus = "octopus", Dragon = "dragon", Shark = "shark", Whale = "whale" }
}

noun! {
    /// TT-2.1: colours go by seat.
    pub enum Colour { Red = "red", Blue = "blue", Green = "green", Yellow = "yellow" }
}

impl Colour {
    #[inline]
    pub fn seat(self) -> Seat {
        Seat::from_index(self.index())
    }
}

noun! {
    /// A navigation card: the initial of its suit, and its rank.
    pub enum Card {
        O1 = "O1", O2 = "O2", O3 = "O3", O4 = "O4", O5 = "O5", O6 = "O6", O7 = "O7", O8 = "O8",
        D1 = "D1", D2 = "D2", D3 = "D3", D4 = "D4", D5 = "D5", D6 = "D6", D7 = "D7", D8 = "D8",
        S1 = "S1", S2 = "S2", S3 = "S3", S4 = "S4", S5 = "S5", S6 = "S6", S7 = "S7", S8 = "S8",
        W1 = "W1", W2 = "W2", W3 = "W3", W4 = "W4", W5 = "W5", W6 = "W6", W7 = "W7", W8 = "W8",
    }
}

impl Card {
    pub const RANKS: usize = 8;

    #[inline]
    pub fn suit(self) -> Monster {
        Monster::from_index(self.index() / Self::RANKS)
    }

    /// From 1 to 8.
    #[inline]
    pub fn rank(self) -> usize {
        self.index() % Self::RANKS + 1
    }
}

impl Monster {
    /// The cards of this suit.
    #[inline]
    pub fn cards(self) -> Cards {
        Cards::from_bits(0xff << (self.index() * Card::RANKS))
    }

    /// A bit for each rank of this suit that is among the cards, from the lowest.
    #[inline]
    pub fn ranks_among(self, cards: Cards) -> u8 {
        (cards.bits() >> (self.index() * Card::RANKS)) as u8
    }
}

noun! {
    /// TT-1.3: the spaces in map order.
    pub enum Space {
        A1 = "a1", B1 = "b1", C1 = "c1",
        A2 = "a2", B2 = "b2", C2 = "c2",
        A3 = "a3", B3 = "b3", C3 = "c3",
        A4 = "a4", B4 = "b4", C4 = "c4",
    }
}

impl Space {
    /// The spaces that follow this one in map order.
    #[inline]
    pub fn later(self) -> Spaces {
        Spaces::full() - Spaces::from_bits((2 << self.index()) - 1)
    }
}

noun! {
    pub enum Heading {
        N = "N", Ne = "NE", E = "E", Se = "SE", S = "S", Sw = "SW", W = "W", Nw = "NW",
    }
}

impl Heading {
    pub const MAIN: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];
}

noun! {
    pub enum Sighting { A = "A", B = "B", C = "C", D = "D" }
}

noun! {
    /// TT-8.3 to TT-8.14
    pub enum EventCard {
        LowTide = "low_tide",
        EdgeOfTheWorld = "edge_of_the_world",
        RichHarvest = "rich_harvest",
        Undertow = "undertow",
        TradeWinds = "trade_winds",
        SlackWater = "slack_water",
        Convoy = "convoy",
        Flotsam = "flotsam",
        Privateers = "privateers",
        Squall = "squall",
        DocksideSwap = "dockside_swap",
        Barter = "barter",
    }
}

pub type Island = Numbered<12>;
pub type Order = Numbered<36>;

/// One of `N` cards that are known by their number, from 1.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "u8", into = "u8")]
pub struct Numbered<const N: usize>(u8);

impl<const N: usize> Finite for Numbered<N> {
    const COUNT: usize = N;

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self(index as u8)
    }
}

impl<const N: usize> TryFrom<u8> for Numbered<N> {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        let exists = (1..=N).contains(&usize::from(number));
        exists.then(|| Self(number - 1)).ok_or_else(|| format!("{number} is not between 1 and {N}"))
    }
}

impl<const N: usize> From<Numbered<N>> for u8 {
    fn from(card: Numbered<N>) -> u8 {
        card.0 + 1
    }
}

impl<const N: usize> fmt::Display for Numbered<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

/// A choice with two parts, so that the moves of such a decision fit in one [`Set`].
#[derive(Clone, Copy)]
pub struct Pair<A, B>(pub A, pub B);

pub type Pairs<A, B> = Set<Pair<A, B>, u32>;

impl<A: Finite, B: Finite> Finite for Pair<A, B> {
    const COUNT: usize = A::COUNT * B::COUNT;

    #[inline]
    fn index(self) -> usize {
        self.0.index() * B::COUNT + self.1.index()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self(A::from_index(index / B::COUNT), B::from_index(index % B::COUNT))
    }
}

/// Each `A` paired with each of its `goods`.
#[inline]
pub fn pairs<A: Finite>(goods: impl Fn(A) -> Goods) -> Pairs<A, Good> {
    let row = |first: A| goods(first).bits() << (first.index() * Good::COUNT);
    Pairs::from_bits(A::all().fold(0, |bits, first| bits | row(first)))
}

/// Every way to give one of `given` for another good among `taken`.
#[inline]
pub fn exchanges(given: Goods, taken: Goods) -> Pairs<Good, Good> {
    pairs(|good| if given.contains(good) { taken - Goods::only(good) } else { Goods::empty() })
}
