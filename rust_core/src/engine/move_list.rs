//! The options of one decision.

use std::ops::{Deref, DerefMut};

use super::Finite;

const CAPACITY: usize = 256;

/// A reusable buffer of moves. A decision has fewer than 256 options.
pub struct MoveList<M> {
    len: usize,
    moves: [M; CAPACITY],
}

impl<M: Finite> MoveList<M> {
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, option: M) {
        self.push_if(true, option);
    }

    /// Adds `option` if it is `legal`, without a branch.
    #[inline]
    pub fn push_if(&mut self, legal: bool, option: M) {
        // A list that has overflowed panics when it is read, which spares a check for each move.
        self.moves[self.len % CAPACITY] = option;
        self.len += usize::from(legal);
    }
}

impl<M: Finite> Default for MoveList<M> {
    fn default() -> Self {
        Self { len: 0, moves: [M::from_index(0); CAPACITY] }
    }
}

impl<M: Finite> Extend<M> for MoveList<M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, options: I) {
        options.into_iter().for_each(|option| self.push(option));
    }
}

impl<M> Deref for MoveList<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.moves[..self.len]
    }
}

impl<M> DerefMut for MoveList<M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        &mut self.moves[..self.len]
    }
}
