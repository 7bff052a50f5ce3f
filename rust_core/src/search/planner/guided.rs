//! The planner as `expert` runs it: judged by a network, within a memory bound.

use super::look_ahead::LookAhead;
use super::{Planner, PlannerLimits, Planning, Worth};
use crate::engine::{Finite, Game, Rng, Seat, State};
use crate::network::{Inference, Memo};
use crate::search::{GuidedSearch, MoveStatistics, Search, Settings};

/// A reserve that is overlooked later in a plan is tried when the game gets there.
const LIMITS: PlannerLimits = PlannerLimits {
    reserves_at_root: 1.0,
    reserves_later: 0.2,
    pruning_rounds: 32,
    goes_back: true,
};

/// Until it has evaluated this many positions, a wider beam gains more than a look past the draw.
const FIRST_BEAM: u64 = 1000;
/// From then on, the positions that the beam gets for each one past the draw.
const BEAM_SHARE: f32 = 0.4;

/// Address space for this many states is taken at once. It costs no memory until it is used, and
/// spares a search of the usual size the copying and the page faults of a growing list.
const ROOM_FOR_STATES: usize = 8192;

pub struct GuidedPlanner<G: Game> {
    planner: Planner<G>,
    look_ahead: LookAhead<G>,
    /// The beam alone goes on until it has evaluated this many positions.
    next_look: u64,
    inference: Inference,
    /// Worths by the key of their position, since many orders of moves lead to the same one.
    judged: Memo<Worth>,
    max_bytes: usize,
}

impl<G: Planning> GuidedSearch<G> for GuidedPlanner<G> {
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
        Self {
            planner,
            look_ahead: LookAhead::new(),
            next_look: FIRST_BEAM,
            inference,
            judged: Memo::default(),
            max_bytes: settings.max_bytes,
        }
    }
}

impl<G: Planning> Search<G> for GuidedPlanner<G> {
    /// Gives the number of positions judged: 0 once there is nothing more to find.
    fn simulate(&mut self, game: &G, _allowed: u64) -> u64 {
        let Self { planner, look_ahead, inference, judged, .. } = self;
        let mut judge = |state: &State<G>| Worth::of(&inference.predict(game, state));
        let (in_beam, ahead) = (planner.stepper.leaves, look_ahead.leaves());
        let is_due = in_beam >= self.next_look + (ahead as f32 * BEAM_SHARE) as u64
            && planner.is_as_wide_as(1);
        if is_due && look_ahead.refine(game, planner, &mut judge) {
            return look_ahead.leaves() - ahead;
        } else if is_due {
            self.next_look += in_beam;
        }
        // A key tells positions apart only up to the draw.
        let mut evaluator =
            |state: &State<G>| *judged.get(game.key(state), |worth| *worth = judge(state));
        // Its lists grow by doubling.
        while 2 * planner.bytes() < self.max_bytes {
            match planner.expand_next(game, &mut evaluator) {
                Some(0) => {}
                Some(leaves) => return leaves,
                None => break,
            }
        }
        look_ahead.refine(game, planner, &mut judge);
        look_ahead.leaves() - ahead
    }

    fn root(&self) -> Vec<MoveStatistics> {
        self.planner.root()
    }

    fn line(&self, _game: &G, first: usize) -> Vec<usize> {
        self.planner.plan_from(first).into_iter().map(Finite::index).collect()
    }

    fn moves(&self) -> u64 {
        self.planner.moves() + self.look_ahead.moves()
    }

    fn bytes(&self) -> usize {
        self.planner.bytes()
    }
}
