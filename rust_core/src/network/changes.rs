//! The inputs that have come on or gone off since the position before.

use crate::engine::MAX_SEATS;

/// An input, with 1 if it has come on, or -1 if it has gone off.
pub type Change = (u16, i16);

/// The changes of the shared group, and then of each seat's.
#[derive(Default)]
pub struct Changes {
    list: Vec<Change>,
    /// Where each group's start in the list, and where the last ends.
    bounds: [usize; MAX_SEATS + 2],
}

impl Changes {
    /// Finds those of one group, and brings `was_on` up to date. Groups come in order, from 0.
    ///
    /// It is one loop over all the words, since the end of a loop for each would be mispredicted.
    #[inline(always)]
    pub fn find(&mut self, group: usize, was_on: &mut [u64], now_on: &[u64]) {
        let (now_on, mut len) = (&now_on[..was_on.len()], self.bounds[group]);
        if self.list.len() < len + 64 * was_on.len() {
            self.list.resize(len + 64 * was_on.len(), (0, 0));
        }
        let mut changed_words = 0u64;
        for (was, now) in was_on.iter().zip(now_on).rev() {
            changed_words = 2 * changed_words + u64::from(was != now);
        }
        while changed_words != 0 {
            let number = changed_words.trailing_zeros() as usize;
            let changes = was_on[number] ^ now_on[number];
            let (bit, rest) = (changes.trailing_zeros(), changes & (changes - 1));
            was_on[number] = now_on[number] ^ rest;
            changed_words &= changed_words - u64::from(rest == 0);
            self.list[len] =
                (64 * number as u16 + bit as u16, 2 * (now_on[number] >> bit & 1) as i16 - 1);
            len += 1;
        }
        self.bounds[group + 1] = len;
    }

    #[inline(always)]
    pub fn shared(&self) -> &[Change] {
        &self.list[..self.bounds[1]]
    }

    #[inline(always)]
    pub fn of_seat(&self, seat: usize) -> &[Change] {
        &self.list[self.bounds[seat + 1]..self.bounds[seat + 2]]
    }
}
