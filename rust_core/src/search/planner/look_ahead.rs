//! Looking past the draw, to choose among the few best plans.
//!
//! Each plan is played on through the same sampled draws. Every sample goes as far as the start of
//! the next turn, which is cheap and shows what the cards can do. Some go on through that turn,
//! which shows what the next player can do about it.

use super::report::Plan;
use super::steps::Stepper;
use super::{Evaluator, Planner, PlannerLimits, Planning, Worth};
use crate::engine::{Actor, Game, Rng, State};

/// The plans that may be compared at one time.
const RIVALS: usize = 4;
/// A plan that has had no samples is a rival within this much utility of the best.
const CLOSE: f32 = 0.12;
/// Of the samples in a batch, the first goes on through the next turn.
const BATCH: usize = 8;
const MOST_BATCHES: usize = 32;

/// How far to believe what so many batches say: half of `at_most` once there are `halfway`.
struct Trust {
    at_most: f32,
    halfway: f32,
}

impl Trust {
    const IN_DRAWS: Self = Self { at_most: 0.9, halfway: 2.0 };
    const IN_TURNS: Self = Self { at_most: 0.8, halfway: 8.0 };

    fn after(self, batches: f32) -> f32 {
        self.at_most * batches / (batches + self.halfway)
    }
}

/// Past the draw, a reserve is tried only to save the game.
const LIMITS: PlannerLimits = PlannerLimits {
    reserves_at_root: 0.0,
    reserves_later: 0.0,
    pruning_rounds: 0,
    goes_back: false,
};

/// Sums over the samples of one plan, up to some batch.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// At the start of the next turn.
    drawn: Worth,
    /// At the start and at the end of the next turn, in the samples that go on through it.
    before_turn: Worth,
    after_turn: Worth,
}

/// Where a plan ends, and how it has fared from there.
struct Trial<G: Game> {
    key: u64,
    state: State<G>,
    worth: Worth,
    /// After each batch.
    totals: Vec<Totals>,
}

impl<G: Game> Trial<G> {
    /// What this many batches add to its utility. Few samples are shrunk towards nothing.
    fn gain(&self, batches: usize) -> f32 {
        let Totals { drawn, before_turn, after_turn } = self.totals[batches - 1];
        let batches = batches as f32;
        let mean =
            |sum: Worth, count: f32| Worth::default().plus(1.0 / count, sum).smooth_utility();
        let by_draws = mean(drawn, batches * BATCH as f32) - self.worth.smooth_utility();
        let by_turn = mean(after_turn, batches) - mean(before_turn, batches);
        Trust::IN_DRAWS.after(batches) * by_draws + Trust::IN_TURNS.after(batches) * by_turn
    }
}

pub struct LookAhead<G: Game> {
    /// The first is the yardstick. The rest are set beside it in the same samples, which takes out
    /// the luck that they share.
    trials: Vec<Trial<G>>,
    stepper: Stepper<G>,
}

impl<G: Planning> LookAhead<G> {
    pub fn new() -> Self {
        Self { trials: Vec::new(), stepper: Stepper::default() }
    }

    pub fn leaves(&self) -> u64 {
        self.stepper.leaves
    }

    pub fn moves(&self) -> u64 {
        self.stepper.moves
    }

    /// Gives one more batch to a plan that could yet prove the best, if there is a choice.
    pub fn refine(
        &mut self,
        game: &G,
        planner: &mut Planner<G>,
        evaluator: &mut impl Evaluator<G>,
    ) -> bool {
        let plans = planner.rival_plans(RIVALS);
        let Some(best) = plans.first().filter(|best| !best.worth.is_won()) else { return false };
        let close: Vec<_> = plans
            .iter()
            .filter(|plan| best.utility - plan.utility < reach(self.batches(plan)))
            .collect();
        let neediest = close.iter().min_by_key(|plan| self.batches(plan));
        let Some(&plan) =
            neediest.filter(|plan| close.len() > 1 && self.batches(plan) < MOST_BATCHES)
        else {
            return false;
        };
        let root = planner.states[0];
        if self.trials.is_empty() && planner.share.count > 1 {
            self.add_common_yardstick(game, root, evaluator);
        }
        let place = self.place_of(game, &root, plan);
        let batches = self.trials[place].totals.len() + 1;
        for trial in [0, place] {
            if self.trials[trial].totals.len() < batches {
                self.add_batch(game, trial, evaluator);
            }
        }
        let correction = self.trials[place].gain(batches) - self.trials[0].gain(batches);
        planner.corrections.insert(plan.end, correction);
        true
    }

    fn batches(&self, plan: &Plan<G>) -> usize {
        self.trials.iter().find(|trial| trial.key == plan.end).map_or(0, |trial| trial.totals.len())
    }

    /// The corrections of several threads can be compared only if all measure from the same plan.
    fn add_common_yardstick(
        &mut self,
        game: &G,
        mut state: State<G>,
        evaluator: &mut impl Evaluator<G>,
    ) {
        self.plan(game, &mut state, evaluator);
        let worth = self.stepper.evaluate_at_rest(game, &mut state, evaluator).0;
        self.trials.push(Trial { key: game.key(&state), state, worth, totals: Vec::new() });
    }

    fn place_of(&mut self, game: &G, root: &State<G>, plan: &Plan<G>) -> usize {
        self.trials.iter().position(|trial| trial.key == plan.end).unwrap_or_else(|| {
            let mut state = *root;
            self.follow(game, &mut state, &plan.moves);
            self.trials.push(Trial { key: plan.end, state, worth: plan.worth, totals: Vec::new() });
            self.trials.len() - 1
        })
    }

    /// The draws depend on the turn and not on the search's seed. So the searches of one turn agree,
    /// and a pawn does not set out on one plan only to turn back for another.
    fn add_batch(&mut self, game: &G, place: usize, evaluator: &mut impl Evaluator<G>) {
        let Trial { state: end, ref totals, .. } = self.trials[place];
        let (batch, mut totals) = (totals.len(), totals.last().copied().unwrap_or_default());
        let turn = game.turn(&end);
        for sample in 0..BATCH {
            let seed = u128::from(turn) << 64 | (batch * BATCH + sample) as u128;
            let (mut state, mut draws) = (end, Rng::new(seed));
            while state.actor() != Actor::Nobody && game.turn(&state) == turn {
                self.advance(game, &mut state, &mut draws, evaluator);
            }
            let drawn = self.stepper.evaluate_at_rest(game, &mut state, evaluator).0;
            totals.drawn = totals.drawn.plus(1.0, drawn);
            if sample == 0 {
                if state.actor().seat().is_some() {
                    self.plan(game, &mut state, evaluator);
                }
                let planned = self.stepper.evaluate_at_rest(game, &mut state, evaluator).0;
                totals.before_turn = totals.before_turn.plus(1.0, drawn);
                totals.after_turn = totals.after_turn.plus(1.0, planned);
            }
        }
        self.trials[place].totals.push(totals);
    }

    /// Makes the pending draw or decision.
    fn advance(
        &mut self,
        game: &G,
        state: &mut State<G>,
        draws: &mut Rng,
        evaluator: &mut impl Evaluator<G>,
    ) {
        self.stepper.moves += 1;
        if state.actor() == Actor::Chance {
            return state.step(game, game.sample_outcome(state, draws));
        }
        let is_doomed = self.stepper.loses_by_passing(game, state);
        match game.decision_kind(state).pass() {
            Some(pass) if !is_doomed => state.step(game, pass),
            Some(_) => self.plan(game, state, evaluator),
            None => {
                let greedy = self.stepper.greedy_move(game, state, evaluator).1;
                state.step(game, greedy);
            }
        }
    }

    /// Plays the plan that one round finds.
    fn plan(&mut self, game: &G, state: &mut State<G>, evaluator: &mut impl Evaluator<G>) {
        let mut planner = Planner::new(state, LIMITS, Rng::new(0));
        planner.search(game, 0, evaluator);
        self.stepper.leaves += planner.stepper.leaves;
        self.stepper.moves += planner.stepper.moves;
        self.follow(game, state, &planner.best_plan());
    }

    fn follow(&mut self, game: &G, state: &mut State<G>, moves: &[G::Move]) {
        moves.iter().for_each(|&made| state.step(game, made));
        self.stepper.come_to_rest(game, state);
    }
}

/// How much utility more samples may yet add to a plan that has had this many batches.
fn reach(batches: usize) -> f32 {
    CLOSE / (1.0 + batches as f32 / 4.0).sqrt()
}
