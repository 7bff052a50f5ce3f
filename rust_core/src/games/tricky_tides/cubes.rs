//! A heap of cubes: the bag, a hold, an island's goods or an order's needs.

use std::fmt;
use std::ops::{Add, AddAssign, SubAssign};

use serde::{Deserialize, Serialize};

use super::nouns::{Good, Goods};
use crate::engine::{Counts, Finite, Rng};

/// The most cubes of one good that a game can have. It keeps every total within a byte.
pub const MOST_OF_A_GOOD: u8 = 50;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = 0x80 * EACH_BYTE;

/// A count for each good. Nearly every move adds up or compares heaps, so the counts are the
/// bytes of one word, and are all worked on at once.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Counts<Good, 5>", into = "Counts<Good, 5>")]
pub struct Cubes(u64);

impl Cubes {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn of(good: Good, count: u8) -> Self {
        Self((count as u64) << (8 * good as u32))
    }

    #[inline]
    pub const fn one(good: Good) -> Self {
        Self::of(good, 1)
    }

    #[inline]
    pub const fn count(self, good: Good) -> u8 {
        (self.0 >> (8 * good as u32)) as u8
    }

    #[inline]
    pub const fn total(self) -> u8 {
        // The product's top byte is the sum of all the bytes.
        (self.0.wrapping_mul(EACH_BYTE) >> 56) as u8
    }

    /// The counts, in the five low bytes.
    #[inline]
    pub const fn word(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The heap without its gold.
    #[inline]
    pub fn plain(self) -> Self {
        Self(self.0 & !Self::of(Good::Gold, u8::MAX).0)
    }

    /// The goods of which there is at least one cube.
    #[inline]
    pub fn goods(self) -> Goods {
        // Adding 127 sets the top bit of each byte that is not 0; the product lines those bits up.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let present = (self.0 + 0x7f * EACH_BYTE) & TOP_BITS;
        Goods::from_bits(present.wrapping_mul(GATHER) >> 56)
    }

    /// For each good, how many more cubes there are here than in `other`.
    #[inline]
    pub fn beyond(self, other: Self) -> Self {
        // Each byte borrows from its own top bit, which survives only if the count is enough.
        let differences = (self.0 | TOP_BITS) - other.0;
        let enough = differences & TOP_BITS;
        Self(differences & (enough - (enough >> 7)))
    }

    /// For each good, the larger of the two counts.
    #[inline(always)]
    pub fn most(self, other: Self) -> Self {
        self + other.beyond(self)
    }

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        other.beyond(self).is_empty()
    }

    /// Each good that is present, with its count.
    pub fn iter(self) -> impl Iterator<Item = (Good, u8)> {
        self.goods().iter().map(move |good| (good, self.count(good)))
    }

    /// The good of one cube drawn blind. There must be one; it is not removed.
    #[inline]
    pub fn draw(self, rng: &mut Rng) -> Good {
        let cube = rng.below(self.total().into()) as u8;
        let running_totals = self.0.wrapping_mul(EACH_BYTE).to_le_bytes();
        let passed = running_totals[..Good::COUNT - 1].iter().filter(|&&total| total <= cube);
        Good::from_index(passed.count())
    }
}

impl Add for Cubes {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Cubes {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Cubes {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        debug_assert!(self.includes(other));
        self.0 -= other.0;
    }
}

impl fmt::Debug for Cubes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl From<Cubes> for Counts<Good, 5> {
    fn from(cubes: Cubes) -> Self {
        Self::from_fn(|good| cubes.count(good))
    }
}

impl TryFrom<Counts<Good, 5>> for Cubes {
    type Error = String;

    fn try_from(counts: Counts<Good, 5>) -> Result<Self, String> {
        counts.iter().try_fold(Self::NONE, |heap, (good, count)| match count {
            ..=MOST_OF_A_GOOD => Ok(heap + Self::of(good, count)),
            _ => Err(format!("{count} {good} is more than the {MOST_OF_A_GOOD} a game can have")),
        })
    }
}
