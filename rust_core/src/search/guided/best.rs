//! Finding the best edge without a branch to mispredict.

use std::hint::select_unpredictable;

/// The edge with the highest bound so far; of equals, the one that was added first.
pub struct Best {
    position: usize,
    pub bound: f32,
}

impl Default for Best {
    fn default() -> Self {
        Self { position: usize::MAX, bound: f32::NEG_INFINITY }
    }
}

impl Best {
    pub fn position(&self) -> Option<usize> {
        (self.position != usize::MAX).then_some(self.position)
    }

    #[inline]
    pub fn consider(&mut self, position: usize, bound: f32) {
        let wins_tie = (bound == self.bound) & (position < self.position);
        self.position = select_unpredictable(wins_tie, position, self.position);
        self.consider_next(position, bound);
    }

    /// For edges that come in order.
    #[inline]
    pub fn consider_next(&mut self, position: usize, bound: f32) {
        let is_better = bound > self.bound;
        self.position = select_unpredictable(is_better, position, self.position);
        self.bound = if is_better { bound } else { self.bound };
    }
}
