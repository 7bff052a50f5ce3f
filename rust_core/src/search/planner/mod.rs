//! The search of `expert` where the players share one goal and have no secrets.
//!
//! Up to the next draw, such a game is one long run of the team's own choices, and many orders of
//! them reach the same position. So this looks for the best *plan* that ends at a draw. It is a
//! beam search that widens for as long as the budget lasts: each *round* goes through the depths
//! in turn, and at each expands the best position not yet expanded.
//!
//! Plans that spend a reserve have a lane of their own at each depth, so that they never crowd out
//! the plans that keep it.
//!
//! Several planners can divide a search without a word between them. All of them make the first
//! steps, and the key of a position at [`DIVIDING_DEPTH`] says which one goes on from there.

mod guided;
mod history;
mod look_ahead;
mod planning;
mod report;
mod steps;
mod worth;

use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashMap;

pub use self::guided::GuidedPlanner;
use self::history::History;
pub use self::planning::{DecisionKind, Planning};
pub use self::steps::Evaluator;
use self::steps::Stepper;
pub use self::worth::Worth;
use crate::engine::{Finite, Game, MoveList, Rng, State};
use crate::search::Share;

/// Any shallower, and the shares would be uneven and would meet again in many transpositions.
const DIVIDING_DEPTH: usize = 2;
/// Going back for a reserve, or for the follow-ups of a move, seldom gains more utility than this.
const GAIN_BY_GOING_BACK: f32 = 0.1;

/// How much of the tree is pruned.
#[derive(Clone, Copy)]
pub struct PlannerLimits {
    /// How often a plan stops to try the reserves. Trying them all is most of an expansion's cost.
    pub reserves_at_root: f64,
    pub reserves_later: f64,
    /// For this many rounds, a move that keeps falling short of its alternatives is deferred.
    pub pruning_rounds: u64,
    /// Whether it goes back for the reserves that it did not try, and to search the follow-ups that
    /// it settled greedily.
    pub goes_back: bool,
}

/// One step of a plan: a choice, with its follow-ups settled. Its position is made again on demand.
struct Step {
    /// Its moves, as places in the move buffer.
    moves: Range<usize>,
    /// The place of the [`Position`] that it starts from.
    origin: usize,
    /// Once every optional decision after it has been passed.
    worth: Worth,
    utility: f32,
    /// The utility that it must gain to be worth the reserve that it spends.
    restraint: f32,
    /// The key of the position after those decisions, if a draw or the end of the game follows.
    end: Option<u64>,
    /// The place of the [`Position`] that it leads to, once that has been expanded.
    onward: Option<usize>,
}

/// A position that has been expanded.
#[derive(Default)]
struct Position {
    lane: usize,
    /// That of the step that first led here.
    utility: f32,
    steps: Range<usize>,
    /// The steps for moves that were deferred at first.
    late_steps: Vec<usize>,
}

impl Position {
    fn all_steps(&self) -> impl Iterator<Item = usize> {
        self.steps.clone().chain(self.late_steps.iter().copied())
    }
}

/// A move that is to become a step.
struct Choice<G: Game> {
    origin: usize,
    /// The optional decisions that are passed before it, as places in the move buffer.
    passes: Range<usize>,
    candidate: G::Move,
    lane: usize,
    /// Whether its follow-ups are to be settled greedily, and not searched as steps of their own.
    settles: bool,
    /// It is not worth making once a whole plan has more utility than this.
    ceiling: f32,
}

pub struct Planner<G: Game> {
    stepper: Stepper<G>,
    limits: PlannerLimits,
    share: Share,
    history: History,
    /// These wait until the rounds of pruning are over, or nothing else is left.
    deferred: VecDeque<Choice<G>>,
    rng: Rng,
    steps: Vec<Step>,
    positions: Vec<Position>,
    /// The state of each position, in the same order.
    states: Vec<State<G>>,
    places: FxHashMap<u64, usize>,
    /// The steps not yet expanded, by the [`rank`] of their utility. Lane `2 * depth` keeps every
    /// reserve, and the one after it has spent some.
    lanes: Vec<BinaryHeap<(i32, usize)>>,
    next_lane: usize,
    /// The rank of the step last taken from a lane that keeps its reserves.
    bar: i32,
    rounds: u64,
    /// The utility of the best whole plan.
    best_end: f32,
    /// The move that passes the decision in hand, if it is optional.
    first_pass: Option<G::Move>,
    /// What looking past the draw has added to the utility of plans, by the key of their end.
    corrections: FxHashMap<u64, f32>,
    /// The passes so far in the expansion under way.
    line: Vec<G::Move>,
}

impl<G: Planning> Planner<G> {
    pub fn new(state: &State<G>, limits: PlannerLimits, rng: Rng) -> Self {
        Self {
            stepper: Stepper::default(),
            limits,
            share: Share::WHOLE,
            history: History::default(),
            deferred: VecDeque::new(),
            rng,
            steps: Vec::new(),
            positions: vec![Position::default()],
            states: vec![*state],
            places: FxHashMap::default(),
            lanes: Vec::new(),
            next_lane: 0,
            bar: i32::MIN,
            rounds: 0,
            best_end: f32::NEG_INFINITY,
            first_pass: None,
            corrections: FxHashMap::default(),
            line: Vec::new(),
        }
    }

    /// Leaves the plans outside this share to other planners.
    pub fn taking(self, share: Share) -> Self {
        Self { share, ..self }
    }

    pub fn moves(&self) -> u64 {
        self.stepper.moves
    }

    pub fn bytes(&self) -> usize {
        self.positions.capacity() * (size_of::<Position>() + size_of::<State<G>>() + 16)
            + self.steps.capacity() * (size_of::<Step>() + 16)
            + self.deferred.capacity() * size_of::<Choice<G>>()
            + self.stepper.move_buffer.capacity() * size_of::<G::Move>()
    }

    /// Whether it has made this many rounds, and found a whole plan.
    pub fn is_as_wide_as(&self, rounds: u64) -> bool {
        self.best_end.is_finite() && self.rounds >= rounds
    }

    /// Plans for one round, and then for as long as it has evaluated fewer positions than this.
    pub fn search(&mut self, game: &G, leaves: u64, evaluator: &mut impl Evaluator<G>) {
        while (!self.is_as_wide_as(1) || self.stepper.leaves < leaves)
            && self.expand_next(game, evaluator).is_some()
        {}
    }

    /// Expands one position or takes up one move, and gives the number of positions evaluated;
    /// `None` if none is left.
    pub fn expand_next(&mut self, game: &G, evaluator: &mut impl Evaluator<G>) -> Option<u64> {
        let before = self.stepper.leaves;
        if self.steps.is_empty() {
            let mut root = self.states[0];
            self.first_pass = game.decision_kind(&root).pass();
            self.bar = rank(self.stepper.evaluate_at_rest(game, &mut root, evaluator).0.utility());
            self.expand(game, 0, evaluator);
            self.next_lane = 1;
        } else if (self.is_pruning() || self.deferred.is_empty())
            && let Some(place) = self.next_position(game)
        {
            self.expand(game, place, evaluator);
        } else if let Some(deferred) = self.deferred.pop_front() {
            if deferred.ceiling >= self.best_end {
                self.take_up(game, deferred, evaluator);
            }
        } else {
            return None;
        }
        Some(self.stepper.leaves - before)
    }

    fn is_pruning(&self) -> bool {
        self.rounds < self.limits.pruning_rounds
    }

    /// The place of the next position to expand.
    fn next_position(&mut self, game: &G) -> Option<usize> {
        loop {
            if self.next_lane >= self.lanes.len() {
                (self.next_lane, self.bar) = (0, i32::MIN);
                self.rounds += 1;
                if self.lanes.iter().all(BinaryHeap::is_empty) {
                    return None;
                }
            }
            let lane = self.next_lane;
            self.next_lane += 1;
            let keeps_reserves = lane.is_multiple_of(2);
            if keeps_reserves {
                self.bar = i32::MIN;
            }
            while let Some(&(rank, step)) = self.lanes[lane].peek()
                && rank >= self.bar
            {
                self.lanes[lane].pop();
                if let Some(place) = self.reach(game, step, lane) {
                    if keeps_reserves {
                        self.bar = rank;
                    }
                    return Some(place);
                }
            }
        }
    }

    /// Links a step to its position, and gives that position's place if it is new and in our share.
    fn reach(&mut self, game: &G, step: usize, lane: usize) -> Option<usize> {
        // The first round is never divided, so that every planner has a whole plan to report.
        let may_divide = lane / 2 == DIVIDING_DEPTH && self.is_as_wide_as(1);
        let (step, fresh) = (&mut self.steps[step], self.states.len());
        self.states.extend_from_within(step.origin..step.origin + 1);
        let state = &mut self.states[fresh];
        self.stepper.move_buffer[step.moves.clone()]
            .iter()
            .for_each(|&made| state.step(game, made));
        let key = game.key(state);
        let divides = may_divide && self.positions[step.origin].lane / 2 < DIVIDING_DEPTH;
        step.onward = if divides && !self.share.includes(key) {
            self.places.get(&key).copied()
        } else {
            Some(*self.places.entry(key).or_insert(fresh))
        };
        if step.onward != Some(fresh) {
            self.states.truncate(fresh);
            return None;
        }
        self.positions.push(Position { lane, utility: step.utility, ..Position::default() });
        Some(fresh)
    }

    /// Adds a step for each move of the position, and of the optional decisions before them.
    fn expand(&mut self, game: &G, place: usize, evaluator: &mut impl Evaluator<G>) {
        let (mut state, lane) = (self.states[place], self.positions[place].lane);
        let odds =
            if place == 0 { self.limits.reserves_at_root } else { self.limits.reserves_later };
        let is_doomed = self.stepper.loses_by_passing(game, &state);
        let tries_reserves = is_doomed || self.rng.fraction() < odds;
        let untried_ceiling = self.positions[place].utility + GAIN_BY_GOING_BACK;
        let (first_step, is_pruning) = (self.steps.len(), self.is_pruning());
        let mut legal = MoveList::default();
        self.line.clear();
        while state.actor().seat().is_some() {
            let kind = game.decision_kind(&state);
            let settles = settles(kind);
            let pass = kind.pass();
            state.list_moves(game, &mut legal);
            let is_in_hand = place == 0 && self.line.is_empty();
            let count = if is_in_hand { legal.len() } else { game.shortlist(&state, &mut legal) };
            let choices = || legal[..count].iter().copied().filter(|&one| Some(one) != pass);
            let is_promising = |one: G::Move| {
                !game.spends_reserve(&state, one) && !self.history.is_poor(one.index())
            };
            let may_defer = is_pruning && choices().any(is_promising);
            for candidate in choices() {
                let spends = game.spends_reserve(&state, candidate);
                let restraint = game.restraint(&state, candidate) as f32;
                let is_untried = spends && !tries_reserves;
                if (is_untried && !self.limits.goes_back)
                    || (restraint.is_infinite() && !is_in_hand)
                {
                    continue;
                }
                let start = self.stepper.move_buffer.len();
                self.stepper.move_buffer.extend(&self.line);
                let lane = if spends && lane.is_multiple_of(2) { lane + 1 } else { lane + 2 };
                let passes = start..self.stepper.move_buffer.len();
                let ceiling = if is_untried { untried_ceiling } else { f32::INFINITY };
                let choice = Choice { origin: place, passes, candidate, lane, settles, ceiling };
                if is_untried || (may_defer && !spends && self.history.is_poor(candidate.index())) {
                    self.deferred.push_back(choice);
                    continue;
                }
                let utility = self.add_choice(game, choice, state, evaluator);
                if is_pruning && !spends {
                    self.history.try_move(candidate.index(), utility.into());
                }
            }
            let Some(pass) = pass else { break };
            self.line.push(pass);
            state.step(game, pass);
        }
        if place == 0 && state.actor().seat().is_none() {
            let start = self.stepper.move_buffer.len();
            self.stepper.move_buffer.extend(&self.line);
            let step = self.step_to(game, place, start, &mut state, evaluator);
            self.steps.push(step);
        }
        self.history.compare_tried();
        self.positions[place].steps = first_step..self.steps.len();
    }

    fn take_up(&mut self, game: &G, deferred: Choice<G>, evaluator: &mut impl Evaluator<G>) {
        let (mut state, start) = (self.states[deferred.origin], self.stepper.move_buffer.len());
        self.stepper.move_buffer.extend_from_within(deferred.passes.clone());
        self.stepper.move_buffer[start..].iter().for_each(|&pass| state.step(game, pass));
        self.positions[deferred.origin].late_steps.push(self.steps.len());
        let passes = start..self.stepper.move_buffer.len();
        self.add_choice(game, Choice { passes, ..deferred }, state, evaluator);
    }

    /// Its passes end the move buffer, and have led to `state`. Gives its utility.
    fn add_choice(
        &mut self,
        game: &G,
        choice: Choice<G>,
        mut state: State<G>,
        evaluator: &mut impl Evaluator<G>,
    ) -> f32 {
        let Choice { origin, candidate, lane, settles, .. } = choice;
        let (start, restraint) = (choice.passes.start, game.restraint(&state, candidate) as f32);
        let has_settled = self.stepper.step(game, &mut state, candidate, settles, evaluator);
        let can_go_on = state.actor().seat().is_some();
        let step = Step { restraint, ..self.step_to(game, origin, start, &mut state, evaluator) };
        let utility = step.utility;
        if has_settled && self.limits.goes_back {
            let ceiling = utility + GAIN_BY_GOING_BACK;
            self.deferred.push_back(Choice { settles: false, ceiling, ..choice });
        }
        if can_go_on {
            if self.lanes.len() <= lane {
                self.lanes.resize_with(lane + 1, BinaryHeap::new);
            }
            self.lanes[lane].push((rank(utility), self.steps.len()));
        }
        self.steps.push(step);
        utility
    }

    /// Its moves are those of the move buffer from `start`, and lead to `next`, which is left at rest.
    fn step_to(
        &mut self,
        game: &G,
        origin: usize,
        start: usize,
        next: &mut State<G>,
        evaluator: &mut impl Evaluator<G>,
    ) -> Step {
        let (worth, ends_plan) = self.stepper.evaluate_at_rest(game, next, evaluator);
        let utility = worth.utility();
        if ends_plan {
            self.best_end = self.best_end.max(utility);
        }
        let (moves, end) =
            (start..self.stepper.move_buffer.len(), ends_plan.then(|| game.key(next)));
        Step { moves, origin, worth, utility, restraint: 0.0, end, onward: None }
    }
}

/// A plan that starts among the follow-ups of a choice weighs them one by one.
fn settles<M>(kind: DecisionKind<M>) -> bool {
    !matches!(kind, DecisionKind::FollowUp | DecisionKind::Intermediate)
}

/// A whole number that sorts as the utility does, since a heap cannot hold floats.
fn rank(utility: f32) -> i32 {
    let size = utility.abs().to_bits() as i32;
    if utility < 0.0 { -size } else { size }
}
