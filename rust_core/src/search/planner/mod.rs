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
mod planning;
mod report;
mod steps;

use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashMap;

pub use self::guided::GuidedPlanner;
use self::history::History;
pub use self::planning::{DecisionKind, Planning};
pub use self::steps::Evaluator;
use self::steps::Stepper;
use crate::engine::{Finite, Game, MoveList, Rng, State};
use crate::search::Share;

/// Any shallower, and the shares would be uneven and would meet again in many transpositions.
const DIVIDING_DEPTH: usize = 2;

/// How much of the tree is pruned.
#[derive(Clone, Copy)]
pub struct PlannerLimits {
    /// How often a plan stops to try the reserves. Trying them all is most of an expansion's cost.
    pub reserves_at_root: f64,
    pub reserves_later: f64,
    /// For this many rounds, a move that keeps falling short of its alternatives is deferred.
    pub pruning_rounds: u64,
}

/// One step of a plan: a choice, with its follow-ups settled. Its position is made again on demand.
struct Step {
    /// Its moves, as places in the move buffer.
    moves: Range<usize>,
    /// The place of the [`Position`] that it starts from.
    origin: usize,
    /// The winning chance once every optional decision after it has been passed.
    value: f32,
    /// Whether a draw or the end of the game follows those decisions.
    ends_plan: bool,
    /// The place of the [`Position`] that it leads to, once that has been expanded.
    onward: Option<usize>,
}

/// A position that has been expanded.
#[derive(Default)]
struct Position {
    lane: usize,
    steps: Range<usize>,
    /// The steps for moves that were deferred at first, and for the last resort.
    late_steps: Vec<usize>,
}

impl Position {
    fn all_steps(&self) -> impl Iterator<Item = usize> {
        self.steps.clone().chain(self.late_steps.iter().copied())
    }
}

/// A move that waits until the rounds of pruning are over, or nothing else is left.
struct Deferred<G: Game> {
    origin: usize,
    /// The optional decisions that are passed before it, as places in the move buffer.
    passes: Range<usize>,
    candidate: G::Move,
    lane: usize,
}

pub struct Planner<G: Game> {
    stepper: Stepper<G>,
    limits: PlannerLimits,
    share: Share,
    history: History,
    deferred: VecDeque<Deferred<G>>,
    rng: Rng,
    steps: Vec<Step>,
    positions: Vec<Position>,
    /// The state of each position, in the same order.
    states: Vec<State<G>>,
    places: FxHashMap<u64, usize>,
    /// The steps not yet expanded, by the bits of their chance. Lane `2 * depth` keeps every
    /// reserve, and the one after it has spent some.
    lanes: Vec<BinaryHeap<(u32, usize)>>,
    next_lane: usize,
    /// The chance of the step last taken from a lane that keeps its reserves.
    bar: f32,
    rounds: u64,
    has_plan: bool,
    /// The moves of the root that spend a reserve.
    reserves: Vec<G::Move>,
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
            bar: 0.0,
            rounds: 0,
            has_plan: false,
            reserves: Vec::new(),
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
            + self.deferred.capacity() * size_of::<Deferred<G>>()
            + self.stepper.move_buffer.capacity() * size_of::<G::Move>()
    }

    /// Whether it has made this many rounds, and found a whole plan.
    pub fn is_as_wide_as(&self, rounds: u64) -> bool {
        self.has_plan && self.rounds >= rounds
    }

    /// Expands one position or takes up one move, and gives the number of positions evaluated;
    /// `None` if none is left.
    pub fn expand_next(&mut self, game: &G, evaluator: &mut impl Evaluator<G>) -> Option<u64> {
        let before = self.stepper.leaves;
        if self.steps.is_empty() {
            let mut root = self.states[0];
            self.bar = self.stepper.evaluate_at_rest(game, &mut root, evaluator).0;
            self.expand(game, 0, evaluator);
            self.next_lane = 1;
        } else if (self.is_pruning() || self.deferred.is_empty())
            && let Some(place) = self.next_position(game)
        {
            self.expand(game, place, evaluator);
        } else if let Some(deferred) = self.deferred.pop_front() {
            self.take_up(game, deferred, evaluator);
        } else if self.needs_last_resort() {
            self.reopen_reserves(game, evaluator);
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
                (self.next_lane, self.bar) = (0, 0.0);
                self.rounds += 1;
                if self.lanes.iter().all(BinaryHeap::is_empty) {
                    return None;
                }
            }
            let lane = self.next_lane;
            self.next_lane += 1;
            let keeps_reserves = lane.is_multiple_of(2);
            if keeps_reserves {
                self.bar = 0.0;
            }
            while let Some(&(chance, step)) = self.lanes[lane].peek()
                && f32::from_bits(chance) >= self.bar
            {
                self.lanes[lane].pop();
                if let Some(place) = self.reach(game, step, lane) {
                    if keeps_reserves {
                        self.bar = f32::from_bits(chance);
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
        self.positions.push(Position { lane, ..Position::default() });
        Some(fresh)
    }

    /// Adds a step for each move of the position, and of the optional decisions before them.
    fn expand(&mut self, game: &G, place: usize, evaluator: &mut impl Evaluator<G>) {
        let (mut state, lane) = (self.states[place], self.positions[place].lane);
        let odds =
            if place == 0 { self.limits.reserves_at_root } else { self.limits.reserves_later };
        let is_doomed = self.stepper.loses_by_passing(game, &state);
        let tries_reserves = is_doomed || self.rng.fraction() < odds;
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
                if spends && is_in_hand {
                    self.reserves.push(candidate);
                }
                if spends && !tries_reserves {
                    continue;
                }
                let start = self.stepper.move_buffer.len();
                self.stepper.move_buffer.extend(&self.line);
                let lane = if spends && lane.is_multiple_of(2) { lane + 1 } else { lane + 2 };
                if may_defer && !spends && self.history.is_poor(candidate.index()) {
                    let passes = start..self.stepper.move_buffer.len();
                    self.deferred.push_back(Deferred { origin: place, passes, candidate, lane });
                    continue;
                }
                let mut next = state;
                self.stepper.step(game, &mut next, candidate, settles, evaluator);
                let chance = self.add_step(game, place, start, &mut next, lane, evaluator);
                if is_pruning && !spends {
                    self.history.try_move(candidate.index(), log_odds(chance));
                }
            }
            let Some(pass) = pass else { break };
            self.line.push(pass);
            state.step(game, pass);
        }
        if place == 0 && state.actor().seat().is_none() {
            let start = self.stepper.move_buffer.len();
            self.stepper.move_buffer.extend(&self.line);
            self.add_step(game, place, start, &mut state, lane, evaluator);
        }
        self.history.compare_tried();
        self.positions[place].steps = first_step..self.steps.len();
    }

    fn take_up(&mut self, game: &G, deferred: Deferred<G>, evaluator: &mut impl Evaluator<G>) {
        let Deferred { origin, passes, candidate, lane } = deferred;
        let (mut state, start) = (self.states[origin], self.stepper.move_buffer.len());
        self.stepper.move_buffer.extend_from_within(passes);
        self.stepper.move_buffer[start..].iter().for_each(|&pass| state.step(game, pass));
        let settles = settles(game.decision_kind(&state));
        self.stepper.step(game, &mut state, candidate, settles, evaluator);
        self.positions[origin].late_steps.push(self.steps.len());
        self.add_step(game, origin, start, &mut state, lane, evaluator);
    }

    /// Whether every plan loses, though the reserves in hand were tried with their best-looking
    /// follow-ups. Self-play, which does not always try them, gives such a game up.
    fn needs_last_resort(&self) -> bool {
        self.limits.reserves_at_root >= 1.0
            && self.positions[0].late_steps.is_empty()
            && !self.reserves.is_empty()
            && self.steps.iter().all(|step| !step.ends_plan || step.value == 0.0)
    }

    /// Adds each reserve in hand again, with its follow-ups left to be searched one by one.
    fn reopen_reserves(&mut self, game: &G, evaluator: &mut impl Evaluator<G>) {
        for reserve in self.reserves.clone() {
            let (mut next, start) = (self.states[0], self.stepper.move_buffer.len());
            next.step(game, reserve);
            self.stepper.move_buffer.push(reserve);
            self.positions[0].late_steps.push(self.steps.len());
            self.add_step(game, 0, start, &mut next, 1, evaluator);
        }
    }

    /// The step's moves are those of the move buffer from `start`, and lead to `next`, which is
    /// left at rest. Gives its chance.
    fn add_step(
        &mut self,
        game: &G,
        origin: usize,
        start: usize,
        next: &mut State<G>,
        lane: usize,
        evaluator: &mut impl Evaluator<G>,
    ) -> f32 {
        let can_go_on = next.actor().seat().is_some();
        let (value, ends_plan) = self.stepper.evaluate_at_rest(game, next, evaluator);
        self.has_plan |= ends_plan;
        if can_go_on {
            if self.lanes.len() <= lane {
                self.lanes.resize_with(lane + 1, BinaryHeap::new);
            }
            self.lanes[lane].push((value.to_bits(), self.steps.len()));
        }
        let moves = start..self.stepper.move_buffer.len();
        self.steps.push(Step { moves, origin, value, ends_plan, onward: None });
        value
    }
}

/// A plan that starts among the follow-ups of a choice weighs them one by one.
fn settles<M>(kind: DecisionKind<M>) -> bool {
    !matches!(kind, DecisionKind::FollowUp | DecisionKind::Intermediate)
}

/// The utility of a plan. Unlike the chance, it still tells plans apart when the game is nearly
/// won or nearly lost.
fn log_odds(chance: f32) -> f64 {
    let chance = f64::from(chance).clamp(1e-30, 1.0 - 1e-9);
    libm::log(chance / (1.0 - chance))
}
