//! The search of `expert` where the players share one goal and have no secrets.
//!
//! Up to the next draw, such a game is one long run of the team's own choices, and many orders of
//! them reach the same position. So this looks for the best *plan* that ends at a draw. It is a
//! beam search that widens for as long as the budget lasts: each *round* goes through the depths
//! in turn, and at each expands the best position not yet expanded.
//!
//! Plans that spend a reserve have a lane of their own at each depth, so that they never crowd out
//! the plans that keep it.

use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::MoveStatistics;
use super::steps::{Judge, Stepper};
use crate::engine::{Choice, Finite, Game, MoveList, Rng, State};

/// How often a plan stops to try the reserves. Trying them all is most of an expansion's cost.
#[derive(Clone, Copy)]
pub struct Attention {
    pub at_the_root: f64,
    pub later: f64,
}

/// One step of a plan: a choice, with its details settled. Its position is made again on demand.
struct Step {
    /// Its moves, as places in the trail.
    moves: Range<usize>,
    /// The place of the [`Position`] that it starts from.
    origin: usize,
    /// The winning chance once every window after it has been passed.
    judged: f32,
    /// Whether a draw or the end of the game follows those windows.
    ends_plan: bool,
    /// The place of the [`Position`] that it leads to, once that has been expanded.
    onward: Option<usize>,
}

/// A position that has been expanded.
struct Position<G: Game> {
    state: State<G>,
    steps: Range<usize>,
}

/// The best way on from a step or a position.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Worth {
    chance: f32,
    /// Less for each move, so that of two equal plans the shorter wins.
    brevity: i32,
}

pub struct Planner<G: Game> {
    stepper: Stepper<G>,
    attention: Attention,
    rng: Rng,
    steps: Vec<Step>,
    positions: Vec<Position<G>>,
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
}

impl<G: Game> Planner<G> {
    pub fn new(state: &State<G>, attention: Attention, rng: Rng) -> Self {
        Self {
            stepper: Stepper::default(),
            attention,
            rng,
            steps: Vec::new(),
            positions: vec![Position { state: *state, steps: 0..0 }],
            places: FxHashMap::default(),
            lanes: Vec::new(),
            next_lane: 0,
            bar: 0.0,
            rounds: 0,
            has_plan: false,
            reserves: Vec::new(),
        }
    }

    pub fn moves(&self) -> u64 {
        self.stepper.moves
    }

    pub fn bytes(&self) -> usize {
        self.positions.capacity() * (size_of::<Position<G>>() + 16)
            + self.steps.capacity() * (size_of::<Step>() + 16)
            + self.stepper.trail.capacity() * size_of::<G::Move>()
    }

    /// Whether it has made this many rounds, and found a whole plan.
    pub fn is_as_wide_as(&self, rounds: u64) -> bool {
        self.has_plan && self.rounds >= rounds
    }

    /// Expands one position, and gives the number of positions judged; `None` if none is left.
    pub fn expand_next(&mut self, game: &G, judge: &mut impl Judge<G>) -> Option<u64> {
        let before = self.stepper.leaves;
        if self.steps.is_empty() {
            self.bar = self.stepper.judge_at_rest(game, &self.positions[0].state, judge).0;
            self.expand(game, 0, 0, judge);
            self.next_lane = 1;
        } else {
            let (lane, place) = self.next_position(game)?;
            self.expand(game, place, lane, judge);
        }
        Some(self.stepper.leaves - before)
    }

    /// The lane and place of the next position to expand.
    fn next_position(&mut self, game: &G) -> Option<(usize, usize)> {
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
                if let Some(place) = self.reach(game, step) {
                    if keeps_reserves {
                        self.bar = f32::from_bits(chance);
                    }
                    return Some((lane, place));
                }
            }
        }
    }

    /// Links a step to its position, and gives that position's place if it is a new one.
    fn reach(&mut self, game: &G, step: usize) -> Option<usize> {
        let step = &mut self.steps[step];
        let mut state = self.positions[step.origin].state;
        self.stepper.trail[step.moves.clone()].iter().for_each(|&made| state.step(game, made));
        let fresh = self.positions.len();
        let known = *self.places.entry(FxBuildHasher.hash_one(state)).or_insert(fresh);
        if known != fresh && self.positions[known].state == state {
            step.onward = Some(known);
            return None;
        }
        step.onward = Some(fresh);
        self.positions.push(Position { state, steps: 0..0 });
        Some(fresh)
    }

    /// Adds a step for each option of the position, and of the windows that come before them.
    fn expand(&mut self, game: &G, place: usize, lane: usize, judge: &mut impl Judge<G>) {
        let mut state = self.positions[place].state;
        let attention = if place == 0 { self.attention.at_the_root } else { self.attention.later };
        let is_doomed = self.stepper.loses_by_passing(game, &state);
        let attends = is_doomed || self.rng.fraction() < attention;
        let (first_step, mut line, mut options) =
            (self.steps.len(), Vec::new(), MoveList::default());
        while state.actor().seat().is_some() {
            let choice = game.choice(&state);
            // A plan that starts among the details of a choice weighs them one by one.
            let settles = !matches!(choice, Choice::Detail | Choice::Blind);
            let pass = choice.pass();
            state.options(game, &mut options);
            let is_in_hand = place == 0 && line.is_empty();
            let count =
                if is_in_hand { options.len() } else { game.shortlist(&state, &mut options) };
            for &option in options[..count].iter().filter(|&&option| Some(option) != pass) {
                let spends = game.spends_reserve(&state, option);
                if spends && is_in_hand {
                    self.reserves.push(option);
                }
                if attends || !spends {
                    let start = self.stepper.trail.len();
                    self.stepper.trail.extend(&line);
                    let next = self.stepper.step(game, &state, option, settles, judge);
                    let lane = if spends && lane.is_multiple_of(2) { lane + 1 } else { lane + 2 };
                    self.add_step(game, place, start, &next, lane, judge);
                }
            }
            let Some(pass) = pass else { break };
            line.push(pass);
            state.step(game, pass);
        }
        if place == 0 && state.actor().seat().is_none() {
            let start = self.stepper.trail.len();
            self.stepper.trail.extend(&line);
            self.add_step(game, place, start, &state, lane, judge);
        }
        self.positions[place].steps = first_step..self.steps.len();
    }

    /// The step's moves are those of the trail from `start`.
    fn add_step(
        &mut self,
        game: &G,
        origin: usize,
        start: usize,
        next: &State<G>,
        lane: usize,
        judge: &mut impl Judge<G>,
    ) {
        let (judged, ends_plan) = self.stepper.judge_at_rest(game, next, judge);
        self.has_plan |= ends_plan;
        if next.actor().seat().is_some() {
            if self.lanes.len() <= lane {
                self.lanes.resize_with(lane + 1, BinaryHeap::new);
            }
            self.lanes[lane].push((judged.to_bits(), self.steps.len()));
        }
        let moves = start..self.stepper.trail.len();
        self.steps.push(Step { moves, origin, judged, ends_plan, onward: None });
    }

    /// The moves of the best whole plan so far, but for the passes at its end.
    pub fn best_plan(&self) -> Vec<G::Move> {
        let (mut plan, mut worths) = (Vec::new(), Worths::of(self));
        let mut place = Some(0);
        while let Some((worth, step)) = place.and_then(|place| worths.best_step(place)) {
            plan.extend(&self.stepper.trail[step.moves.clone()]);
            place = step.onward.filter(|_| !step.ends_plan || worth.chance > step.judged);
        }
        plan
    }

    /// Each move's value is that of its best whole plan, or what it looked like at first if that is
    /// more. But once a round is complete, no such promise outranks the best whole plan that spends
    /// no reserve at once: a player who holds the reserve back must find that plan next in line.
    pub fn root(&self) -> Vec<MoveStatistics> {
        let (mut worths, steps) = (Worths::of(self), &self.steps[self.positions[0].steps.clone()]);
        let first_move = |step: &Step| self.stepper.trail[step.moves.start];
        let thrifty = steps.iter().filter(|step| !self.reserves.contains(&first_move(step)));
        let plans = thrifty.filter_map(|step| worths.step(step));
        let best = plans.reduce(|best, plan| if plan > best { plan } else { best });
        let best = best.filter(|_| self.is_as_wide_as(1));
        let mut reports: Vec<MoveStatistics> = Vec::new();
        for step in steps {
            let planned = worths.step(step);
            let chance = planned.map_or(step.judged, |plan| plan.chance.max(step.judged));
            let (value, utility) = match (best, planned) {
                (None, _) => (chance, log_odds(chance)),
                (Some(best), Some(plan)) if plan >= best => (plan.chance, log_odds(plan.chance)),
                (Some(best), _) => {
                    let chance = chance.min(best.chance);
                    (chance, log_odds(chance) - RUNNER_UP)
                }
            };
            let id = first_move(step).index();
            let report = MoveStatistics { id, visits: 1, value: value.into(), utility };
            match reports.iter_mut().find(|known| known.id == id) {
                Some(known) if known.utility < utility => *known = report,
                Some(_) => {}
                None => reports.push(report),
            }
        }
        reports
    }
}

/// Taken from the utility of every move that does not start the best plan.
const RUNNER_UP: f64 = 1e-6;

/// The utility of a plan. Unlike the chance, it still tells plans apart when the game is nearly
/// won or nearly lost.
fn log_odds(chance: f32) -> f64 {
    let chance = f64::from(chance).clamp(1e-30, 1.0 - 1e-9);
    libm::log(chance / (1.0 - chance))
}

/// The best whole plan from each position, worked out once, however many ways lead there.
struct Worths<'a, G: Game> {
    planner: &'a Planner<G>,
    known: Vec<Option<Option<(Worth, &'a Step)>>>,
}

impl<'a, G: Game> Worths<'a, G> {
    fn of(planner: &'a Planner<G>) -> Self {
        Self { planner, known: vec![None; planner.positions.len()] }
    }

    fn best_step(&mut self, place: usize) -> Option<(Worth, &'a Step)> {
        if let Some(known) = self.known[place] {
            return known;
        }
        let mut best: Option<(Worth, &Step)> = None;
        for step in &self.planner.steps[self.planner.positions[place].steps.clone()] {
            if let Some(worth) = self.step(step)
                && best.is_none_or(|(best, _)| worth > best)
            {
                best = Some((worth, step));
            }
        }
        self.known[place] = Some(best);
        best
    }

    fn step(&mut self, step: &Step) -> Option<Worth> {
        let here = step.ends_plan.then_some(Worth { chance: step.judged, brevity: 0 });
        let onward = step.onward.and_then(|place| self.best_step(place)).map(|(worth, _)| worth);
        let best = if onward > here { onward } else { here }?;
        Some(Worth { brevity: best.brevity - step.moves.len() as i32, ..best })
    }
}
