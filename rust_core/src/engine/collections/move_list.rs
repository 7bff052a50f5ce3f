//! The legal moves of one decision.

use std::ops::{Deref, DerefMut};

use crate::engine::Finite;

const CAPACITY: usize = 256;

/// A reusable buffer of moves. A decision has fewer than 256.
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
    pub fn push(&mut self, candidate: M) {
        self.push_if(true, candidate);
    }

    /// Adds `candidate` if it is `legal`, without a branch.
    #[inline]
    pub fn push_if(&mut self, legal: bool, candidate: M) {
        // A list that has overflowed panics when it is read, which spares a check for each move.
        self.moves[self.len % CAPACITY] = candidate;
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
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        moves.into_iter().for_each(|candidate| self.push(candidate));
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
