//! AlphaZero's search (PUCT), over information sets, for an evaluator that lives outside the core.
//!
//! [`Puct::gather`] walks down many times, and lists the positions at which the walks stop. A walk
//! that awaits its value counts as a loss meanwhile (virtual loss), so that the next goes elsewhere.
//! [`Puct::absorb`] then takes the values and priors of them all.

use std::ops::Range;

use super::nodes::{self, Edge as _, EdgeFinder, History, Nodes};
use super::proof::{Decision, Proof};
use super::{MoveStatistics, Searchable, Settings};
use crate::engine::{Actor, Finite, MAX_SEATS, MoveList, Rng, Seat, State};
use crate::env::observation::{Observation, observe};
use crate::network::Prediction;

type Values = [f32; MAX_SEATS];

#[derive(Clone, Copy)]
struct Edge {
    id: u16,
    is_proven: bool,
    /// Walks through it that have no value yet.
    waiting: u32,
    visits: u32,
    /// How often the move was legal when its node was passed.
    available: u32,
    prior: f32,
    /// The evaluator's value of the node, which stands in for the move's until that has a visit.
    first: f32,
    /// The sum of the values to the seat that makes the move.
    total: f64,
}

impl Edge {
    fn bound(&self, exploration: f32) -> f32 {
        let walks = (self.visits + self.waiting) as f32;
        let value = if walks == 0.0 { self.first } else { self.total as f32 / walks };
        value + exploration * self.prior * (self.available as f32).sqrt() / (1.0 + walks)
    }
}

impl nodes::Edge for Edge {
    fn id(&self) -> usize {
        self.id.into()
    }

    fn visits(&self) -> u32 {
        self.visits
    }

    fn value(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    fn utility(&self) -> f64 {
        self.value()
    }

    fn is_proven(&self) -> bool {
        self.is_proven
    }

    fn set_proven(&mut self, proof: &Proof, mover: Seat) {
        (self.is_proven, self.visits) = (true, self.visits.max(1));
        self.total = f64::from(proof.result.chances[mover.index()]) * f64::from(self.visits);
    }
}

/// What the evaluator is asked, with a row for each position.
#[derive(Default)]
pub struct Questions {
    /// By the seat that is to act.
    pub observations: Vec<u8>,
    pub masks: Vec<u8>,
    pub actors: Vec<u8>,
    /// Where each 1 of the masks is. The priors are wanted in this order.
    pub legal: Vec<u64>,
}

/// A position that awaits its value.
struct Leaf {
    /// `None` if the tree is full.
    node: Option<usize>,
    mover: Seat,
    /// Its part of the paths, and of the legal moves.
    path: Range<usize>,
    ids: Range<usize>,
}

/// Where a walk ends.
enum Stop {
    Known(Values),
    Unknown(Option<usize>, Seat),
}

pub struct Puct<G: Searchable> {
    searcher: Seat,
    worlds: G::Worlds,
    exploration: f32,
    observation_size: usize,
    rng: Rng,
    nodes: Nodes<Edge>,
    /// The walks of this batch, one after another.
    paths: Vec<Decision>,
    leaves: Vec<Leaf>,
    ids: Vec<u16>,
    /// For each node, whether it is among the leaves.
    is_asked: Vec<bool>,
    moves: MoveList<G::Move>,
    finder: EdgeFinder,
    /// For each of `moves`, its edge.
    found: Vec<Option<usize>>,
    pub moves_played: u64,
}

impl<G: Searchable + Observation> Puct<G> {
    /// A tree for `searcher`, who is to act. It keeps only what that seat knows of `state`.
    pub fn new(
        game: &G,
        state: &State<G>,
        searcher: Seat,
        observation_size: usize,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        Self {
            searcher,
            worlds: state.worlds(game, searcher),
            exploration: settings.exploration as f32,
            observation_size,
            rng,
            nodes: Nodes::new(settings.max_bytes),
            paths: Vec::new(),
            leaves: Vec::new(),
            ids: Vec::new(),
            is_asked: Vec::new(),
            moves: MoveList::default(),
            finder: EdgeFinder::new(G::Move::COUNT),
            found: Vec::new(),
            moves_played: 0,
        }
    }

    /// Makes up to `walks` simulations, and gives how many: 0 once all the moves are proven. Those
    /// that reach the end of the game need no question.
    pub fn gather(&mut self, game: &G, walks: usize) -> (usize, Questions) {
        let mut questions = Questions::default();
        questions.observations.reserve(walks * self.observation_size);
        questions.masks.reserve(walks * G::Move::COUNT);
        let (mut done, mut collisions) = (0, 0);
        while done < walks && collisions < walks && !self.is_settled() {
            let (mut state, start) = (game.imagine(&self.worlds, &mut self.rng), self.paths.len());
            match self.descend(game, &mut state, start) {
                Stop::Known(values) => self.back_up(start..self.paths.len(), values),
                // Its virtual loss stays until the answers come, and it counts for nothing.
                Stop::Unknown(Some(node), _) if self.is_asked[node] => {
                    collisions += 1;
                    continue;
                }
                Stop::Unknown(node, mover) => {
                    self.ask(game, &state, node, mover, start, &mut questions);
                }
            }
            done += 1;
        }
        (done, questions)
    }

    /// Takes each seat's value for each question, and the priors of [`Questions::legal`].
    pub fn absorb(&mut self, game: &G, values: &[f32], priors: &[f32]) {
        assert_eq!(values.len(), self.leaves.len() * game.players(), "each leaf needs its values");
        let is_first = self.nodes[0].is_empty();
        let mut leaves = std::mem::take(&mut self.leaves);
        for (leaf, given) in leaves.drain(..).zip(values.chunks(game.players())) {
            let mut values = Values::default();
            values[..given.len()].copy_from_slice(given);
            if let Some(node) = leaf.node {
                let (first, priors) = (values[leaf.mover.index()], &priors[leaf.ids.clone()]);
                self.expand(node, leaf.ids, priors, first);
            }
            self.back_up(leaf.path, values);
        }
        self.leaves = leaves;
        for Decision { node, edge, .. } in self.paths.drain(..) {
            self.nodes[node][edge].waiting = 0;
        }
        self.ids.clear();
        if is_first {
            self.prove_endings(game);
        }
    }

    /// Before any move has a visit, the likeliest one stands for the root.
    pub fn root(&self) -> Vec<MoveStatistics> {
        let edges = &self.nodes[0];
        let is_unvisited = edges.iter().all(|edge| edge.visits == 0 || edge.is_proven);
        let open = edges.iter().filter(|edge| is_unvisited && !edge.is_proven);
        let likeliest = open.max_by(|one, other| one.prior.total_cmp(&other.prior));
        let statistics = |(position, edge): (usize, &Edge)| {
            let (visits, value) = match likeliest {
                Some(likeliest) if likeliest.id == edge.id => (1, edge.first.into()),
                _ => (edge.visits, edge.value()),
            };
            let plies = self.nodes.proof(0, position).map(|proof| proof.plies);
            MoveStatistics { id: edge.id(), visits, value, utility: value, margin: None, plies }
        };
        edges.iter().enumerate().map(statistics).collect()
    }

    pub fn line(&self, game: &G, first: usize) -> Vec<usize> {
        let world = game.resample(&self.worlds, &mut self.rng.clone());
        let mut history = History::default();
        self.nodes.line(game, world, self.searcher, first, |_, id| {
            history = history.then(Some(id));
            self.nodes.get(history)
        })
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes()
    }

    fn is_settled(&self) -> bool {
        self.nodes.is_expanded(0) && self.nodes[0].iter().all(|edge| edge.is_proven)
    }

    fn descend(&mut self, game: &G, state: &mut State<G>, start: usize) -> Stop {
        let mut history = History::default();
        loop {
            let chosen = match state.actor() {
                Actor::Nobody => {
                    if let Some(proof) = self.proof_of_end(game, state) {
                        self.nodes.prove(&self.paths[start..], proof);
                    }
                    return Stop::Known(game.returns(state).map(|share| share as f32));
                }
                Actor::Chance => game.sample_outcome(state, &mut self.rng),
                Actor::Seat(mover) => {
                    let node = self.nodes.find(history);
                    self.is_asked.resize(self.nodes.count(), false);
                    let Some((node, edge)) =
                        node.and_then(|node| Some((node, self.select(game, state, node)?)))
                    else {
                        return Stop::Unknown(node, mover);
                    };
                    self.nodes[node][edge].waiting += 1;
                    self.paths.push(Decision { node, edge, mover, is_certain: true });
                    if let Some(proof) = self.nodes.proof(node, edge) {
                        return Stop::Known(proof.result.chances);
                    }
                    G::Move::from_index(self.nodes[node][edge].id())
                }
            };
            let is_seen = game.sees(state, chosen, self.searcher);
            if let Some(last) = self.paths[start..].last_mut() {
                last.is_certain &= is_seen && state.actor() != Actor::Chance;
            }
            history = history.then(is_seen.then_some(chosen.index()));
            state.step(game, chosen);
            self.moves_played += 1;
        }
    }

    /// The edge with the best bound, or `None` if a legal move has no prior yet.
    fn select(&mut self, game: &G, state: &State<G>, node: usize) -> Option<usize> {
        if self.nodes.is_expanded(node) {
            self.found.clear();
            self.found.extend((0..self.nodes[node].len()).map(Some));
        } else {
            state.list_moves(game, &mut self.moves);
            if !game.hides_moves(state, self.searcher) {
                self.nodes.set_moves(node, self.moves.len());
            }
            let ids = self.nodes[node].iter().map(|edge| edge.id);
            self.finder.find(ids, &self.moves, &mut self.found);
            if self.found.contains(&None) {
                return None;
            }
        }
        let (edges, mut best) = (&mut self.nodes[node], (None, f32::NEG_INFINITY));
        for &position in self.found.iter().flatten() {
            let edge = &mut edges[position];
            edge.available += 1;
            // A proven loss is the last resort. At the root, any proven move is.
            let is_spent = edge.is_proven && (node == 0 || edge.total == 0.0);
            let bound = if is_spent { -1.0 } else { edge.bound(self.exploration) };
            if bound > best.1 {
                best = (Some(position), bound);
            }
        }
        best.0
    }

    fn ask(
        &mut self,
        game: &G,
        state: &State<G>,
        node: Option<usize>,
        mover: Seat,
        start: usize,
        questions: &mut Questions,
    ) {
        let Questions { observations, masks, actors, legal } = questions;
        let (observation, mask, first_id) = (observations.len(), masks.len(), self.ids.len());
        observations.resize(observation + self.observation_size, 0);
        observe(game, state, mover, &mut observations[observation..]);
        masks.resize(mask + G::Move::COUNT, 0);
        actors.push(mover.index() as u8);
        match node {
            Some(node) => self.is_asked[node] = true,
            None => state.list_moves(game, &mut self.moves),
        }
        for id in self.moves.iter().map(|candidate| candidate.index()) {
            masks[mask + id] = 1;
            legal.push((mask + id) as u64);
            self.ids.push(id as u16);
        }
        let (path, ids) = (start..self.paths.len(), first_id..self.ids.len());
        self.leaves.push(Leaf { node, mover, path, ids });
    }

    /// Adds the moves that the node lacks. Priors that are all 0 count as equal.
    fn expand(&mut self, node: usize, ids: Range<usize>, priors: &[f32], first: f32) {
        self.is_asked[node] = false;
        let (known, sum) = (self.nodes[node].len(), priors.iter().sum::<f32>());
        for (&id, &prior) in self.ids[ids].iter().zip(priors) {
            if self.nodes[node][..known].iter().all(|edge| edge.id != id) {
                let prior = if sum > 0.0 { prior / sum } else { 1.0 / priors.len() as f32 };
                let (waiting, visits, available, total) = (0, 0, 0, 0.0);
                let edge =
                    Edge { id, is_proven: false, waiting, visits, available, prior, first, total };
                self.nodes.add_edge(node, priors.len().max(2 * known), edge);
            }
        }
    }

    fn back_up(&mut self, path: Range<usize>, mut values: Values) {
        for &Decision { node, edge, mover, .. } in self.paths[path].iter().rev() {
            if let Some(proof) = self.nodes.proof(node, edge) {
                values = proof.result.chances;
            }
            let edge = &mut self.nodes[node][edge];
            edge.waiting -= 1;
            edge.visits += 1;
            edge.total += f64::from(values[mover.index()]);
        }
    }

    /// However small its prior, a move that ends the game is seen.
    fn prove_endings(&mut self, game: &G) {
        let world = game.resample(&self.worlds, &mut self.rng.clone());
        for edge in 0..self.nodes[0].len() {
            let mut next = world;
            next.step(game, G::Move::from_index(self.nodes[0][edge].id()));
            if let Some(proof) = self.proof_of_end(game, &next) {
                self.nodes.set_proof(0, edge, self.searcher, proof);
            }
        }
    }

    fn proof_of_end(&self, game: &G, state: &State<G>) -> Option<Proof> {
        (state.actor() == Actor::Nobody && !game.hides_result(self.searcher)).then(|| {
            let chances = game.returns(state).map(|share| share as f32);
            Proof::of_end(Prediction { chances, ..Prediction::default() })
        })
    }
}
