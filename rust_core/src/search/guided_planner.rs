//! The planner as `expert` runs it: judged by a network, within a memory bound.

use super::{Attention, MoveStatistics, Planner, Settings};
use crate::engine::{Game, Rng, State};
use crate::network::Reader;

/// A reserve that is overlooked later in a plan is tried when the game gets there.
const ATTENTION: Attention = Attention { at_the_root: 1.0, later: 0.2, hasty_rounds: 32 };

pub struct GuidedPlanner<G: Game> {
    planner: Planner<G>,
    reader: Reader,
    max_bytes: usize,
}

impl<G: Game> GuidedPlanner<G> {
    pub fn new(state: &State<G>, reader: Reader, settings: Settings, rng: Rng) -> Self {
        Self { planner: Planner::new(state, ATTENTION, rng), reader, max_bytes: settings.max_bytes }
    }

    /// Gives the number of positions judged: 0 once every plan has been seen, or memory is full.
    pub fn simulate(&mut self, game: &G) -> u64 {
        let mut judge = |state: &State<G>| self.reader.predict(game, state).chances[0];
        // Its lists grow by doubling.
        while 2 * self.planner.bytes() < self.max_bytes {
            match self.planner.expand_next(game, &mut judge) {
                Some(0) => {}
                Some(leaves) => return leaves,
                None => break,
            }
        }
        0
    }

    pub fn root(&self) -> impl Iterator<Item = MoveStatistics> {
        self.planner.root().into_iter()
    }

    pub fn moves(&self) -> u64 {
        self.planner.moves()
    }

    pub fn bytes(&self) -> usize {
        self.planner.bytes()
    }
}
