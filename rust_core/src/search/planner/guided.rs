//! The planner as `expert` runs it: judged by a network, within a memory bound.

use super::{Planner, PlannerLimits, Planning};
use crate::engine::{Finite, Game, Rng, Seat, State};
use crate::network::{Features, Inference, Memo};
use crate::search::{GuidedSearch, MoveStatistics, Search, Settings};

/// A reserve that is overlooked later in a plan is tried when the game gets there.
const LIMITS: PlannerLimits =
    PlannerLimits { reserves_at_root: 1.0, reserves_later: 0.2, pruning_rounds: 32 };

/// The most that the network may say, so that a chance of 1 is always a game that has been won.
const NEARLY_WON: f32 = 1.0f32.next_down();

/// Address space for this many states is taken at once. It costs no memory until it is used, and
/// spares a search of the usual size the copying and the page faults of a growing list.
const ROOM_FOR_STATES: usize = 8192;

pub struct GuidedPlanner<G: Game> {
    planner: Planner<G>,
    inference: Inference,
    /// Chances by the key of their position, since many orders of moves lead to the same one.
    judged: Memo<f32>,
    max_bytes: usize,
}

impl<G: Planning + Features> GuidedSearch<G> for GuidedPlanner<G> {
    const DIVIDES_WORK: bool = true;

    fn new(
        _game: &G,
        state: &State<G>,
        _searcher: Seat,
        inference: Inference,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        let mut planner = Planner::new(state, LIMITS, rng).taking(settings.share);
        planner.states.reserve(ROOM_FOR_STATES);
        Self { planner, inference, judged: Memo::default(), max_bytes: settings.max_bytes }
    }
}

impl<G: Planning + Features> Search<G> for GuidedPlanner<G> {
    /// Gives the number of positions judged: 0 once every plan has been seen, or memory is full.
    fn simulate(&mut self, game: &G, _allowed: u64) -> u64 {
        let mut evaluator = |state: &State<G>| {
            let judge = |chance: &mut f32| {
                *chance = self.inference.predict(game, state).chances[0].min(NEARLY_WON)
            };
            *self.judged.get(game.key(state), judge)
        };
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

    fn line(&self, _game: &G, first: usize) -> Vec<usize> {
        self.planner.plan_from(first).into_iter().map(Finite::index).collect()
    }

    fn moves(&self) -> u64 {
        self.planner.moves()
    }

    fn bytes(&self) -> usize {
        self.planner.bytes()
    }
}
