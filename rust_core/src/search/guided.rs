//! The tree search of `expert`, guided by a value network.
//!
//! It differs from [`super::Uct`] in how it meets a new node. Random playouts are noisy, so that
//! tree tries each move in turn and averages them all into the moves above. A network can be
//! trusted, so this one evaluates every move at once, passes up only the best, and takes the
//! values as priors for where to look next.
//!
//! In both trees a simulation is one leaf evaluated. Here the leaves of a node share one descent.

use std::hint::select_unpredictable;

use super::nodes::{EdgeFinder, History, Nodes};
use super::{GuidedSearch, MoveStatistics, Search, Searchable, Settings};
use crate::engine::{Actor, Finite, MoveList, Rng, Seat, State};
use crate::network::{Features, Inference, Prediction};

/// A move evaluated this much worse than the best has 1/e of its prior.
const PRIOR_TEMPERATURE: f32 = 0.06;
/// Added to every prior, so that the search can overrule the network.
const LEAST_PRIOR: f32 = 0.1;

#[derive(Clone, Copy)]
struct Edge<M> {
    candidate: M,
    id: u16,
    /// The first is the network's own value of the position after the move.
    visits: u32,
    /// How often the move was legal when its node was passed.
    available: u32,
    /// The means over the visits, to the seat that makes the move.
    utility: f64,
    chance: f32,
    prior: f32,
}

impl<M> Edge<M> {
    #[inline]
    fn credit(&mut self, result: &Prediction, mover: Seat) {
        self.visits += 1;
        let share = 1.0 / self.visits as f32;
        self.utility +=
            f64::from(share) * (f64::from(result.utility(mover.index())) - self.utility);
        self.chance += share * (result.chances[mover.index()] - self.chance);
    }

    /// Counts the move as available, and gives its upper confidence bound, as in PUCT.
    #[inline]
    fn offer(&mut self, exploration: f32) -> f32 {
        self.available += 1;
        let exploration_bonus = self.prior * (self.available as f32).sqrt() / self.visits as f32;
        self.utility as f32 + exploration * exploration_bonus
    }
}

/// The network, with the value of the imagined world as a control variate.
///
/// Worlds differ in value far more than moves do. Subtracting how much better than usual a world
/// looks at the root leaves every mean as it was, and removes much of that noise.
struct LeafEvaluator {
    inference: Inference,
    /// One world's root differs little from the next one's, and much from a leaf.
    root_inference: Option<Inference>,
    mean: Prediction,
    worlds: u32,
    luck: Prediction,
    leaves: u64,
}

impl LeafEvaluator {
    fn enter_world<G: Features>(&mut self, game: &G, root: &State<G>) {
        let inference = self.root_inference.get_or_insert_with(|| self.inference.twin(game));
        let here = inference.predict(game, root);
        self.worlds += 1;
        self.mean = here.blend(1.0 / self.worlds as f32, &self.mean);
        self.luck = here.less(&self.mean);
    }

    #[inline]
    fn evaluate<G: Features>(&mut self, game: &G, state: &State<G>) -> Prediction {
        self.leaves += 1;
        self.inference.predict(game, state).less(&self.luck)
    }
}

enum Selection {
    Follow(usize),
    Stop(Prediction),
}

pub struct GuidedTree<G: Searchable> {
    searcher: Seat,
    worlds: G::Worlds,
    evaluator: LeafEvaluator,
    settings: Settings,
    rng: Rng,
    nodes: Nodes<Edge<G::Move>>,
    /// The node, the edge and the mover of each decision on the way down.
    path: Vec<(usize, usize, Seat)>,
    moves: MoveList<G::Move>,
    /// Those of the moves just evaluated.
    values: Vec<Prediction>,
    finder: EdgeFinder,
    /// For each of `moves`, its edge.
    found: Vec<Option<usize>>,
    /// The count of leaves at which the budget is spent.
    last_leaf: u64,
    moves_played: u64,
}

impl<G: Searchable> GuidedSearch<G> for GuidedTree<G> {
    fn new(
        game: &G,
        state: &State<G>,
        searcher: Seat,
        inference: Inference,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        let even = Prediction::default();
        Self {
            searcher,
            worlds: state.worlds(game, searcher),
            evaluator: LeafEvaluator {
                inference,
                root_inference: None,

                mean: even,
                worlds: 0,
                luck: even,
                leaves: 0,
            },
            settings,
            rng,
            nodes: Nodes::new(settings.max_bytes),
            path: Vec::new(),
            moves: MoveList::default(),
            finder: EdgeFinder::new(G::Move::COUNT),
            found: Vec::new(),
            values: Vec::new(),
            last_leaf: 0,
            moves_played: 0,
        }
    }
}

impl<G: Searchable> Search<G> for GuidedTree<G> {
    fn moves(&self) -> u64 {
        self.moves_played
    }

    fn bytes(&self) -> usize {
        self.nodes.bytes()
    }

    fn root(&self) -> Vec<MoveStatistics> {
        self.nodes[0]
            .iter()
            .map(|edge| MoveStatistics {
                id: edge.id.into(),
                visits: edge.visits,
                value: edge.chance.clamp(0.0, 1.0).into(),
                utility: edge.utility,
            })
            .collect()
    }

    /// Descends once, and gives the number of leaves evaluated. That is at most `allowed`, but for
    /// the first descent, which evaluates every move of the root.
    fn simulate(&mut self, game: &G, allowed: u64) -> u64 {
        self.last_leaf = self.evaluator.leaves + allowed;
        let leaves_before = self.evaluator.leaves;
        let mut state = game.resample(&self.worlds, &mut self.rng);
        if G::HAS_SECRETS {
            self.evaluator.enter_world(game, &state);
        }
        let result = self.descend(game, &mut state);
        for (node, edge, mover) in self.path.drain(..) {
            self.nodes[node][edge].credit(&result, mover);
        }
        self.evaluator.leaves - leaves_before
    }
}

impl<G: Searchable> GuidedTree<G> {
    fn descend(&mut self, game: &G, state: &mut State<G>) -> Prediction {
        let mut history = History::default();
        loop {
            let (chosen, id) = match state.actor() {
                Actor::Nobody => break,
                Actor::Chance => {
                    let drawn = game.sample_outcome(state, &mut self.rng);
                    (drawn, drawn.index())
                }
                Actor::Seat(mover) => {
                    let Some(node) = self.nodes.find(history) else { break };
                    match self.select(game, state, node, mover) {
                        Selection::Stop(result) => return result,
                        Selection::Follow(edge) => {
                            self.path.push((node, edge, mover));
                            let Edge { candidate, id, .. } = self.nodes[node][edge];
                            (candidate, id.into())
                        }
                    }
                }
            };
            history = history.then(game.sees(state, chosen, self.searcher).then_some(id));
            state.step(game, chosen);
            self.moves_played += 1;
        }
        self.evaluator.evaluate(game, state)
    }

    /// The edge with the best bound, unless that is a move just evaluated for the first time.
    #[inline]
    fn select(&mut self, game: &G, state: &State<G>, node: usize, mover: Seat) -> Selection {
        let (known, exploration) = (self.nodes[node].len(), self.settings.exploration as f32);
        let (mut best, mut best_new) = (Best::default(), None);
        if self.nodes.is_expanded(node) {
            for (position, edge) in self.nodes[node].iter_mut().enumerate() {
                best.consider(position, edge.offer(exploration));
            }
        } else {
            state.list_moves(game, &mut self.moves);
            if !game.hides_moves(state, self.searcher) {
                self.nodes.set_moves(node, self.moves.len());
            }
            let ids = self.nodes[node].iter().map(|edge| edge.id);
            self.finder.find(ids, &self.moves, &mut self.found);
            let is_in_budget = self.evaluator.leaves + (self.moves.len() as u64) < self.last_leaf;
            let has_room = known == 0 || !self.nodes.is_full();
            if node == 0 || (is_in_budget && has_room) {
                best_new = self.add_edges(game, state, node, mover);
            }
            let edges = &mut self.nodes[node];
            for &position in self.found.iter().flatten() {
                best.consider(position, edges[position].offer(exploration));
            }
        }
        match (best.position, best_new) {
            (Some(position), Some(value)) if position >= known => Selection::Stop(value),
            (Some(position), _) => Selection::Follow(position),
            (None, _) => Selection::Stop(self.evaluator.evaluate(game, state)),
        }
    }

    /// Evaluates each listed move that the node lacks, and gives the best of those values.
    fn add_edges(
        &mut self,
        game: &G,
        state: &State<G>,
        node: usize,
        mover: Seat,
    ) -> Option<Prediction> {
        let known = self.nodes[node].len();
        let capacity = self.moves.len().max(2 * known);
        let utility = |value: &Prediction| value.utility(mover.index());
        self.values.clear();
        for (&candidate, found) in self.moves.iter().zip(&mut self.found) {
            if found.is_some() {
                continue;
            }
            let mut next = *state;
            next.step(game, candidate);
            self.moves_played += 1;
            let value = self.evaluator.evaluate(game, &next);
            let id = candidate.index() as u16;
            let mut edge = Edge {
                candidate,
                id,
                visits: 0,
                available: 0,
                utility: 0.0,
                chance: 0.0,
                prior: 0.0,
            };
            edge.credit(&value, mover);
            *found = Some(self.nodes.add_edge(node, capacity, edge));
            self.values.push(value);
        }
        let mut best = Best::default();
        for (position, value) in self.values.iter().enumerate() {
            best.consider(position, utility(value));
        }
        let top = best.bound;
        for edge in &mut self.nodes[node][known..] {
            edge.prior = LEAST_PRIOR + libm::expf((edge.utility as f32 - top) / PRIOR_TEMPERATURE);
        }
        best.position.map(|position| self.values[position])
    }
}

/// The edge with the highest bound so far; of equals, the one that was added first.
struct Best {
    position: Option<usize>,
    bound: f32,
}

impl Default for Best {
    fn default() -> Self {
        Self { position: None, bound: f32::NEG_INFINITY }
    }
}

impl Best {
    #[inline]
    fn consider(&mut self, position: usize, bound: f32) {
        let is_better =
            (bound > self.bound) | ((bound == self.bound) & (Some(position) < self.position));
        self.position = select_unpredictable(is_better, Some(position), self.position);
        self.bound = self.bound.max(bound);
    }
}
