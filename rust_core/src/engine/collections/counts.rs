//! A count for each kind of thing: a bag, a hold, a lazily drawn deck.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{AddAssign, Index, IndexMut, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Set;
use super::set::Word;
use crate::engine::{Finite, Rng};

/// A multiset of the first `N` kinds of `K`, stored as a map that leaves out zeros.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Counts<K, const N: usize>([u8; N], PhantomData<K>);

impl<K: Finite, const N: usize> Counts<K, N> {
    pub const EMPTY: Self = Self::new([0; N]);

    #[inline]
    pub const fn new(counts: [u8; N]) -> Self {
        Self(counts, PhantomData)
    }

    #[inline]
    pub fn from_fn(mut count: impl FnMut(K) -> u8) -> Self {
        Self::new(std::array::from_fn(|index| count(K::from_index(index))))
    }

    #[inline]
    pub fn total(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == [0; N]
    }

    /// Whether there is at least as much of every kind as in `other`.
    #[inline]
    pub fn covers(&self, other: Self) -> bool {
        (0..N).fold(true, |enough, kind| enough & (self.0[kind] >= other.0[kind]))
    }

    /// The kinds of which there is at least one.
    #[inline]
    pub fn kinds<W: Word>(&self) -> Set<K, W> {
        Set::from_bits((0..N).fold(0, |bits, kind| bits | u64::from(self.0[kind] > 0) << kind))
    }

    /// Each kind that is present, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (K, u8)> + use<K, N> {
        let counts = self.0.into_iter().enumerate();
        counts.filter(|&(_, count)| count > 0).map(|(index, count)| (K::from_index(index), count))
    }

    /// The kind of one piece drawn blind. There must be one; it is not removed.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> K {
        let piece = rng.below(self.total());
        let (mut running_total, mut kinds_passed) = (0, 0);
        for &count in &self.0[..N - 1] {
            running_total += usize::from(count);
            kinds_passed += usize::from(piece >= running_total);
        }
        K::from_index(kinds_passed)
    }
}

impl<K: Finite, const N: usize> Default for Counts<K, N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<K: Finite, const N: usize> Index<K> for Counts<K, N> {
    type Output = u8;

    #[inline]
    fn index(&self, kind: K) -> &u8 {
        &self.0[kind.index()]
    }
}

impl<K: Finite, const N: usize> IndexMut<K> for Counts<K, N> {
    #[inline]
    fn index_mut(&mut self, kind: K) -> &mut u8 {
        &mut self.0[kind.index()]
    }
}

impl<K, const N: usize> AddAssign for Counts<K, N> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|kind| self.0[kind] + other.0[kind]);
    }
}

impl<K, const N: usize> SubAssign for Counts<K, N> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|kind| self.0[kind] - other.0[kind]);
    }
}

impl<K: Finite + fmt::Debug, const N: usize> fmt::Debug for Counts<K, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<K: Finite + Serialize, const N: usize> Serialize for Counts<K, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, K: Finite + Ord + Deserialize<'de>, const N: usize> Deserialize<'de> for Counts<K, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut counts = Self::EMPTY;
        for (kind, count) in BTreeMap::<K, u8>::deserialize(deserializer)? {
            let slot = counts.0.get_mut(kind.index());
            *slot.ok_or_else(|| serde::de::Error::custom("that kind cannot lie here"))? = count;
        }
        Ok(counts)
    }
}
