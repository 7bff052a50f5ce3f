//! Sums and maxima over any subset of a few nouns, looked up four nouns at a time.

use std::marker::PhantomData;

use super::Set;
use super::set::Word;
use crate::engine::Finite;

const NIBBLES: usize = 3;

/// The sum of a number over any set of `K`, of which there are at most 12.
#[derive(Clone, Copy, Default)]
pub struct SubsetSums<K>(Table<K>);

/// Likewise the largest, or 0 for the empty set.
#[derive(Clone, Copy, Default)]
pub struct SubsetMaxima<K>(Table<K>);

impl<K: Finite> SubsetSums<K> {
    #[inline(always)]
    pub fn new(number: impl Fn(K) -> u32) -> Self {
        Self(Table::new(number, u32::wrapping_add))
    }

    #[inline(always)]
    pub fn over(&self, set: Set<K, impl Word>) -> u32 {
        self.0.parts(set).into_iter().sum()
    }
}

impl<K: Finite> SubsetMaxima<K> {
    #[inline(always)]
    pub fn new(number: impl Fn(K) -> u32) -> Self {
        Self(Table::new(number, u32::max))
    }

    #[inline(always)]
    pub fn over(&self, set: Set<K, impl Word>) -> u32 {
        self.0.parts(set).into_iter().fold(0, u32::max)
    }
}

#[derive(Clone, Copy, Default)]
struct Table<K>([[u32; 16]; NIBBLES], PhantomData<K>);

impl<K: Finite> Table<K> {
    #[inline(always)]
    fn new(number: impl Fn(K) -> u32, join: impl Fn(u32, u32) -> u32) -> Self {
        const { assert!(K::COUNT <= 4 * NIBBLES) };
        let mut table = [[0; 16]; NIBBLES];
        for key in 0..K::COUNT {
            let number = number(K::from_index(key));
            for (members, entry) in table[key / 4].iter_mut().enumerate() {
                *entry = join(*entry, if members >> (key % 4) & 1 == 1 { number } else { 0 });
            }
        }
        Self(table, PhantomData)
    }

    #[inline(always)]
    fn parts(&self, set: Set<K, impl Word>) -> [u32; NIBBLES] {
        std::array::from_fn(|nibble| self.0[nibble][set.bits() as usize >> (4 * nibble) & 15])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Below;

    #[test]
    fn every_subset_has_the_sum_and_the_maximum_of_its_members() {
        let number = |key: Below<11>| u32::from(key.get()) * 7 % 11;
        let (sums, maxima) = (SubsetSums::new(number), SubsetMaxima::new(number));
        for set in (0..1 << 11).map(Set::<Below<11>, u16>::from_bits) {
            assert_eq!(sums.over(set), set.iter().map(number).sum());
            assert_eq!(maxima.over(set), set.iter().map(number).max().unwrap_or(0));
        }
    }
}
