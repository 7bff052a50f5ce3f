//! The search of `expert` where the players share one goal and have no secrets.
//!
//! Up to the next draw, such a game is one long run of the team's own choices, and many orders of
//! them reach the same position. So this looks for the best *plan* that ends at a draw, and visits
//! each position once. It is a beam search that widens for as long as the budget lasts: it goes
//! through the depths in turn, and at each expands the best position not yet expanded.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{MoveStatistics, Settings};
use crate::engine::{Actor, Finite, Game, MoveList, Seat, State};
use crate::network::{Prediction, Reader};

/// A position in the middle of a plan.
struct Open<G: Game> {
    utility: f32,
    /// The plan's first move, as a place among the [`Opening`]s. `None` at the root.
    opening: Option<usize>,
    /// The last move to it, as a place in the trail.
    step: Option<usize>,
    state: Box<State<G>>,
}

/// A move of the root.
struct Opening {
    id: usize,
    leaves: u32,
    /// The network's judgement of the position after it.
    at_once: Prediction,
    /// The end of the best whole plan that starts with it.
    planned: Option<Prediction>,
}

pub struct Planner<G: Game> {
    reader: Reader,
    /// Each move tried, after the place of the move before it.
    trail: Vec<(Option<usize>, G::Move)>,
    /// The utility and the last step of the best whole plan.
    best: Option<(f32, usize)>,
    settings: Settings,
    openings: Vec<Opening>,
    /// For each number of moves from the root, the positions waiting to be expanded.
    frontier: Vec<BinaryHeap<Open<G>>>,
    depth: usize,
    seen: FxHashSet<u64>,
    options: MoveList<G::Move>,
    moves: u64,
}

impl<G: Game> Planner<G> {
    pub fn suits(game: &G) -> bool {
        let is_ally = |seat| game.side(seat) == game.side(Seat::FIRST);
        !game.has_secrets() && Seat::each(game.players()).all(is_ally)
    }

    pub fn new(state: &State<G>, reader: Reader, settings: Settings) -> Self {
        let root = Open { utility: 0.0, opening: None, step: None, state: Box::new(*state) };
        Self {
            reader,
            trail: Vec::new(),
            best: None,
            settings,
            openings: Vec::new(),
            frontier: vec![BinaryHeap::from([root])],
            depth: 0,
            seen: FxHashSet::default(),
            options: MoveList::default(),
            moves: 0,
        }
    }

    pub fn into_reader(self) -> Reader {
        self.reader
    }

    /// The moves of the best whole plan so far, last first.
    pub fn best_plan(&self) -> Vec<G::Move> {
        let steps =
            std::iter::successors(self.best.map(|(_, step)| step), |&step| self.trail[step].0);
        steps.map(|step| self.trail[step].1).collect()
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn bytes(&self) -> usize {
        let waiting: usize = self.frontier.iter().map(BinaryHeap::len).sum();
        waiting * (size_of::<State<G>>() + 2 * size_of::<Open<G>>()) + 64 * self.trail.len()
    }

    /// A move that starts no whole plan is ranked below those that do.
    pub fn root(&self) -> impl Iterator<Item = MoveStatistics> {
        let planned = self.openings.iter().filter_map(|opening| opening.planned);
        let best = planned.max_by(|a, b| a.utility(0).total_cmp(&b.utility(0)));
        self.openings.iter().map(move |opening| {
            let judged = opening.planned.unwrap_or(opening.at_once);
            let (mut value, mut utility) = (judged.chances[0], judged.utility(0));
            if let (None, Some(best)) = (opening.planned, best) {
                value = value.min(best.chances[0]);
                utility = utility.min(best.utility(0).next_down());
            }
            let (id, visits) = (opening.id, opening.leaves);
            MoveStatistics { id, visits, value: value.into(), utility: utility.into() }
        })
    }

    /// Expands positions until it has judged a leaf, and gives the number judged. That is 0 once
    /// every plan has been seen, or the memory is used up.
    pub fn simulate(&mut self, game: &G) -> u64 {
        while self.bytes() < self.settings.max_bytes {
            let depths = (self.depth..self.frontier.len()).chain(0..self.depth);
            let Some((depth, open)) = { depths }.find_map(|d| Some((d, self.frontier[d].pop()?)))
            else {
                break;
            };
            self.depth = depth + 1;
            if self.depth == self.frontier.len() {
                self.frontier.push(BinaryHeap::new());
            }
            match self.expand(game, &open) {
                0 => {}
                leaves => return leaves,
            }
        }
        0
    }

    fn expand(&mut self, game: &G, open: &Open<G>) -> u64 {
        open.state.options(game, &mut self.options);
        let mut leaves = 0;
        for &option in self.options.iter() {
            let mut next = *open.state;
            next.step(game, option);
            self.moves += 1;
            let is_new = self.seen.insert(FxBuildHasher.hash_one(next));
            if !is_new && open.opening.is_some() {
                continue;
            }
            let judged = self.reader.predict(game, &next);
            let place = open.opening.unwrap_or_else(|| {
                self.openings.push(Opening {
                    id: option.index(),
                    leaves: 0,
                    at_once: judged,
                    planned: None,
                });
                self.openings.len() - 1
            });
            let (opening, utility) = (&mut self.openings[place], judged.utility(0));
            opening.leaves += 1;
            leaves += 1;
            let step = self.trail.len();
            self.trail.push((open.step, option));
            if let Actor::Seat(_) = next.actor() {
                let (opening, step, state) = (Some(place), Some(step), Box::new(next));
                self.frontier[self.depth].push(Open { utility, opening, step, state });
                continue;
            }
            if opening.planned.is_none_or(|best| utility > best.utility(0)) {
                opening.planned = Some(judged);
            }
            if self.best.is_none_or(|(best, _)| utility > best) {
                self.best = Some((utility, step));
            }
        }
        leaves
    }
}

impl<G: Game> Ord for Open<G> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.utility.total_cmp(&other.utility)
    }
}

impl<G: Game> PartialOrd for Open<G> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<G: Game> PartialEq for Open<G> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<G: Game> Eq for Open<G> {}
