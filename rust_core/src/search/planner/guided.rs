//! The planner as `expert` runs it: judged by a network, within a memory bound.

use super::{Planner, PlannerLimits, Planning};
use crate::engine::{Game, Rng, Seat, State};
use crate::network::{Features, Inference};
use crate::search::{GuidedSearch, MoveStatistics, Search, Settings};

/// A reserve that is overlooked later in a plan is tried when the game gets there.
const LIMITS: PlannerLimits =
    PlannerLimits { reserves_at_root: 1.0, reserves_later: 0.2, pruning_rounds: 32 };

pub struct GuidedPlanner<G: Game> {
    planner: Planner<G>,
    inference: Inference,
    max_bytes: usize,
}

impl<G: Planning + Features> GuidedSearch<G> for GuidedPlanner<G> {
    fn new(
        _game: &G,
        state: &State<G>,
        _searcher: Seat,
        inference: Inference,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        Self { planner: Planner::new(state, LIMITS, rng), inference, max_bytes: settings.max_bytes }
    }
}

impl<G: Planning + Features> Search<G> for GuidedPlanner<G> {
    /// Gives the number of positions judged: 0 once every plan has been seen, or memory is full.
    fn simulate(&mut self, game: &G, _allowed: u64) -> u64 {
        let mut evaluator = |state: &State<G>| self.inference.predict(game, state).chances[0];
        // Its lists grow by doubling.
        while 2 * self.planner.bytes() < self.max_bytes {
            match self.planner.expand_next(game, &mut evaluator) {
                Some(0) => {}
                Some(leaves) => return leaves,
                None => break,
            }
        }
        0
    }

    fn root(&self) -> Vec<MoveStatistics> {
        self.planner.root()
    }

    fn moves(&self) -> u64 {
        self.planner.moves()
    }

    fn bytes(&self) -> usize {
        self.planner.bytes()
    }
}
