//! A bit set of up to 64 nouns.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Finite, Rng};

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
        self.bits().count_ones() as usize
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
    #[inline]
    pub fn draw(self, rng: &mut Rng) -> K {
        assert!(!self.is_empty(), "nothing to draw");
        K::from_index(pick_bit(self.bits(), |count| rng.below(count)))
    }

    #[inline]
    fn without_first(self) -> Self {
        Self::from_bits(self.bits() & self.bits().wrapping_sub(1))
    }
}

/// The position of one set bit. `rank` is told how many are set, and says how many lie below it.
///
/// Clearing one bit at a time would loop a random number of times, which no processor can
/// predict. So this finds the right byte from running totals, and looks the rest up.
#[inline]
fn pick_bit(bits: u64, rank: impl FnOnce(usize) -> usize) -> usize {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const TOP_BITS: u64 = 0x80 * EACH_BYTE;
    let pairs = bits - ((bits >> 1) & (0x55 * EACH_BYTE));
    let nibbles = (pairs & (0x33 * EACH_BYTE)) + ((pairs >> 2) & (0x33 * EACH_BYTE));
    let bits_per_byte = (nibbles + (nibbles >> 4)) & (0x0f * EACH_BYTE);
    let running_totals = bits_per_byte.wrapping_mul(EACH_BYTE);
    let rank = rank((running_totals >> 56) as usize) as u64;
    let bytes_past_rank = ((running_totals | TOP_BITS) - (rank + 1) * EACH_BYTE) & TOP_BITS;
    let shift = bytes_past_rank.trailing_zeros() & 56;
    let bits_before = (running_totals << 8 >> shift) & 0xff;
    let byte = (bits >> shift) & 0xff;
    shift as usize + usize::from(NTH_BIT_OF_BYTE[byte as usize][(rank - bits_before) as usize & 7])
}

static NTH_BIT_OF_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut rank) = (byte, 0);
        while rest != 0 {
            table[byte][rank] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nth_bit_is_the_one_a_plain_scan_finds() {
        let mut rng = Rng::new(1);
        for round in 0..3000 {
            let bits = match round % 3 {
                0 => rng.bits() & rng.bits() & rng.bits(),
                1 => rng.bits(),
                _ => u64::MAX << (round % 64),
            };
            for (rank, position) in (0..64).filter(|bit| bits >> bit & 1 == 1).enumerate() {
                assert_eq!(pick_bit(bits, |_| rank), position);
            }
        }
    }
}
