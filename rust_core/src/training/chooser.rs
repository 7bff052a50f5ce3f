//! Choosing moves quickly enough to train on: one move ahead, or by a narrow plan.

use std::sync::Arc;

use crate::engine::{Finite, Game, MoveList, Rng, Seat, State};
use crate::network::{Network, Reader};
use crate::search::{Planner, Settings};

/// Leaves for each plan, where the game suits the planner.
const PLANNING: u64 = 250;

/// A network's eyes on one game.
pub struct Chooser<G: Game> {
    /// Lent to the planner while it works.
    reader: Option<Reader>,
    options: MoveList<G::Move>,
    /// What is left of the plan in hand, last move first.
    plan: Vec<G::Move>,
}

impl<G: Game> Chooser<G> {
    pub fn new(game: &G, network: &Arc<Network>) -> Self {
        Self {
            reader: Some(Reader::new(game, network)),
            options: MoveList::default(),
            plan: Vec::new(),
        }
    }

    pub fn reader(&mut self) -> &mut Reader {
        self.reader.as_mut().expect("the planner has given the reader back")
    }

    /// The move must be played, unless [`Chooser::stray`] is called next.
    pub fn best(&mut self, game: &G, state: &State<G>, mover: Seat, rng: &mut Rng) -> G::Move {
        if self.plan.is_empty() && Planner::suits(game) {
            self.make_plan(game, state);
        }
        self.plan.pop().unwrap_or_else(|| self.stray(game, state, mover, 0.0, rng))
    }

    /// The move whose position is judged best, with up to `noise` added to each utility, in one
    /// world that fits what the mover knows.
    pub fn stray(
        &mut self,
        game: &G,
        state: &State<G>,
        mover: Seat,
        noise: f32,
        rng: &mut Rng,
    ) -> G::Move {
        self.plan.clear();
        state.options(game, &mut self.options);
        let mut best = (f32::NEG_INFINITY, self.options[0]);
        if self.options.len() > 1 {
            let world = state.resample(game, mover, rng);
            for number in 0..self.options.len() {
                let (option, mut next) = (self.options[number], world);
                next.step(game, option);
                let utility = self.reader().predict(game, &next).utility(mover.index());
                let merit = utility + noise * rng.fraction() as f32;
                if merit > best.0 {
                    best = (merit, option);
                }
            }
        }
        best.1
    }

    fn make_plan(&mut self, game: &G, state: &State<G>) {
        let Some(reader) = self.reader.take() else { return };
        let mut planner =
            Planner::new(state, reader, Settings { exploration: 0.0, max_bytes: usize::MAX });
        let mut leaves = 0;
        while leaves < PLANNING {
            match planner.simulate(game) {
                0 => break,
                more => leaves += more,
            }
        }
        self.plan = planner.best_plan();
        self.reader = Some(planner.into_reader());
    }
}
