//! A bit set of up to 64 nouns.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bits;
use crate::engine::{Finite, Rng};

/// An unsigned integer that stores a [`Set`].
pub trait Word: Copy + Eq + Default {
    const BITS: usize;
    fn narrow(bits: u64) -> Self;
    fn widen(self) -> u64;
}

macro_rules! words {
    ($($word:ty),+) => {$(
        impl Word for $word {
            const BITS: usize = <$word>::BITS as usize;

            #[inline]
            fn narrow(bits: u64) -> Self {
                bits as Self
            }

            #[inline]
            fn widen(self) -> u64 {
                self.into()
            }
        }
    )+};
}
words!(u8, u16, u32, u64);

/// A set of `K`, one bit each in a `W`. It iterates in index order and is stored as a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<K, W = u64>(W, PhantomData<K>);

impl<K: Finite, W: Word> Set<K, W> {
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        const { assert!(K::COUNT <= W::BITS) };
        Self(W::narrow(bits), PhantomData)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0.widen()
    }

    #[inline]
    pub fn empty() -> Self {
        Self::from_bits(0)
    }

    #[inline]
    pub fn full() -> Self {
        Self::from_bits(u64::MAX >> (64 - K::COUNT))
    }

    #[inline]
    pub fn only(key: K) -> Self {
        Self::from_bits(1 << key.index())
    }

    /// The set of `key` if `condition` holds, else the empty set, without a branch.
    #[inline]
    pub fn only_if(key: K, condition: bool) -> Self {
        Self::from_bits(u64::from(condition) << key.index())
    }

    #[inline]
    pub fn contains(self, key: K) -> bool {
        self.bits() >> key.index() & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits() == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        bits::count(self.bits(), K::COUNT)
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn insert(&mut self, key: K) {
        *self |= Self::only(key);
    }

    #[inline]
    pub fn remove(&mut self, key: K) {
        *self -= Self::only(key);
    }

    #[inline]
    pub fn first(self) -> Option<K> {
        (!self.is_empty()).then(|| K::from_index(self.bits().trailing_zeros() as usize))
    }

    #[inline]
    pub fn last(self) -> Option<K> {
        self.bits().checked_ilog2().map(|top| K::from_index(top as usize))
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn sole(self) -> Option<K> {
        self.without_first().is_empty().then(|| self.first()).flatten()
    }

    /// The members that pass `test`.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(K) -> bool) -> Self {
        self.iter().fold(Self::empty(), |kept, key| kept | Self::only_if(key, test(key)))
    }

    #[inline]
    pub fn iter(self) -> Members<K, W> {
        Members(self)
    }

    /// A member chosen uniformly.
    ///
    /// # Panics
    /// If the set is empty.
    #[inline(always)]
    pub fn draw(self, rng: &mut Rng) -> K {
        assert!(!self.is_empty(), "nothing to draw");
        K::from_index(bits::pick(self.bits(), K::COUNT, |count| rng.below(count)))
    }

    #[inline]
    fn without_first(self) -> Self {
        Self::from_bits(self.bits() & self.bits().wrapping_sub(1))
    }
}

#[derive(Clone)]
pub struct Members<K, W>(Set<K, W>);

impl<K: Finite, W: Word> Iterator for Members<K, W> {
    type Item = K;

    #[inline]
    fn next(&mut self) -> Option<K> {
        let first = self.0.first()?;
        self.0 = self.0.without_first();
        Some(first)
    }

    /// Exact, so that collecting into a `Vec` allocates once.
    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<K: Finite, W: Word> IntoIterator for Set<K, W> {
    type Item = K;
    type IntoIter = Members<K, W>;

    #[inline]
    fn into_iter(self) -> Members<K, W> {
        self.iter()
    }
}

impl<K: Finite, W: Word> FromIterator<K> for Set<K, W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        keys.into_iter().fold(Self::empty(), |set, key| set | Self::only(key))
    }
}

impl<K: Finite, W: Word> Default for Set<K, W> {
    fn default() -> Self {
        Self::empty()
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $assign_trait:ident $assign:ident |$a:ident, $b:ident| $bits:expr) => {
        impl<K: Finite, W: Word> $trait for Set<K, W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.bits(), other.bits());
                Self::from_bits($bits)
            }
        }

        impl<K: Finite, W: Word> $assign_trait for Set<K, W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
operator!(Sub sub SubAssign sub_assign |a, b| a & !b);

impl<K: Finite + fmt::Debug, W: Word> fmt::Debug for Set<K, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<K: Finite + Serialize, W: Word> Serialize for Set<K, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, K: Finite + Deserialize<'de>, W: Word> Deserialize<'de> for Set<K, W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Vec::<K>::deserialize(deserializer)?;
        let set: Self = keys.iter().copied().collect();
        if set.len() == keys.len() {
            Ok(set)
        } else {
            Err(D::Error::custom("a list names the same thing twice"))
        }
    }
}
