//! The ids of a position's legal moves, as Python is given them.

use std::ops::Deref;

use crate::engine::Finite;

/// As in a `MoveList`.
const CAPACITY: usize = 256;
/// The ids that two levels of 64-bit words can hold.
const SORTED_BY_BITS: usize = 64 * 64;

/// Ids in ascending order, off the heap.
pub struct Listing {
    len: usize,
    ids: [u16; CAPACITY],
}

impl Listing {
    pub const EMPTY: Self = Self { len: 0, ids: [0; CAPACITY] };

    /// Adds the ids of moves that come in any order, to a listing that is empty.
    #[inline]
    pub fn fill<M: Finite>(&mut self, moves: impl Iterator<Item = M>) {
        const { assert!(M::COUNT <= u16::MAX as usize) };
        let (mut len, mut last, mut is_sorted) = (0, 0, true);
        for (id, legal) in self.ids.iter_mut().zip(moves) {
            *id = legal.index() as u16;
            is_sorted &= last <= *id;
            (len, last) = (len + 1, *id);
        }
        self.len = len;
        if is_sorted {
            return;
        }
        if M::COUNT <= SORTED_BY_BITS {
            sort_by_bits(&mut self.ids[..self.len]);
        } else {
            self.ids[..self.len].sort_unstable();
        }
    }
}

impl Deref for Listing {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        &self.ids[..self.len]
    }
}

/// A bitmap sort of distinct ids: each sets a bit, and the bits are read in order.
fn sort_by_bits(ids: &mut [u16]) {
    let (mut words, mut in_use) = ([0_u64; 64], 0_u64);
    for &id in ids.iter() {
        words[usize::from(id / 64)] |= 1 << (id % 64);
        in_use |= 1 << (id / 64);
    }
    for id in ids {
        let place = in_use.trailing_zeros();
        let word = &mut words[place as usize];
        *id = (64 * place + word.trailing_zeros()) as u16;
        *word &= *word - 1;
        in_use ^= u64::from(*word == 0) << place;
    }
}
