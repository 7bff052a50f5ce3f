//! The tree search of `expert`, guided by a value network.
//!
//! Random playouts are noisy, so [`super::Uct`] tries each move in turn and averages them all into
//! the moves above. A network can be trusted, so this search evaluates every move of a new node at
//! once, passes up little but the best, and takes the values as priors for where to look next.
//!
//! In both trees a simulation is one leaf evaluated. Here the leaves of a node share one descent.

mod best;
mod descent;
mod edge;
mod leaves;
mod selection;
mod values;

use rustc_hash::FxHashMap;

pub use self::edge::CAUTION;
use self::edge::{Edge, Link};
use self::leaves::LeafEvaluator;
use self::values::{Draw, NodeValue};
use super::nodes::{Edge as _, EdgeFinder, Nodes};
use super::{
    GuidedSearch, MoveStatistics, Reserves, Search, Searchable, Settings, Thrift, lead_per_margin,
};
use crate::engine::{Finite, MoveList, Rng, Seat, State};
use crate::network::{Inference, Prediction};

/// The root is judged in some worlds before the first descent, as far as the budget allows. Otherwise
/// the luck of one world would stay in the first value of each of its moves.
const MOST_FIRST_WORLDS: u64 = 16;
const LEAVES_FOR_A_FIRST_WORLD: u64 = 64;

/// One decision on the way down.
#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    edge: usize,
}

pub struct GuidedTree<G: Searchable> {
    searcher: Seat,
    /// The points by which the searcher leads its rivals, for each unit of margin.
    lead_per_margin: Option<f64>,
    worlds: G::Worlds,
    evaluator: LeafEvaluator,
    settings: Settings,
    rng: Rng,
    nodes: Nodes<Edge<G::Move>>,
    /// Those of the nodes, in the same order.
    values: Vec<NodeValue>,
    draws: Vec<Draw>,
    /// The most reserves with which a run of one seat's moves has reached a position.
    reserves: FxHashMap<u64, Reserves>,
    path: Vec<Visit>,
    moves: MoveList<G::Move>,
    /// Those of the moves just evaluated.
    thrifts: Vec<Thrift>,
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
        Self {
            searcher,
            lead_per_margin: lead_per_margin(game, searcher)
                .map(|lead| lead * f64::from(G::POINTS_PER_UNIT)),
            worlds: state.worlds(game, searcher),
            evaluator: LeafEvaluator::new(inference),
            settings,
            rng,
            nodes: Nodes::new(settings.max_bytes),
            values: Vec::new(),
            draws: Vec::new(),
            reserves: FxHashMap::default(),
            path: Vec::new(),
            moves: MoveList::default(),
            thrifts: Vec::new(),
            finder: EdgeFinder::new(G::Move::COUNT),
            found: Vec::new(),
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
        let statistics = |(position, edge): (usize, &Edge<G::Move>)| {
            let margin = f64::from(edge.value.margins[self.searcher.index()]);
            MoveStatistics {
                id: edge.id(),
                visits: edge.visits(),
                value: edge.value(),
                utility: edge.utility(),
                margin: self.lead_per_margin.map(|points| points * margin),
                plies: self.nodes.proof(0, position).map(|proof| proof.plies),
            }
        };
        self.nodes[0].iter().enumerate().map(statistics).collect()
    }

    fn line(&self, game: &G, first: usize) -> Vec<usize> {
        let world = game.resample(&self.worlds, &mut self.rng.clone());
        self.nodes.line(game, world, self.searcher, first, |node, id| {
            match self.nodes[node].iter().find(|edge| edge.id() == id)?.link {
                Link::Node(child) => Some(child as usize),
                Link::None | Link::Draw(_) => None,
            }
        })
    }

    /// Descends once, and gives the number of leaves evaluated. That is at most `allowed`, but for
    /// the first descent, which evaluates every move of the root.
    fn simulate(&mut self, game: &G, allowed: u64) -> u64 {
        if self.nodes.is_expanded(0) && self.nodes[0].iter().all(|edge| edge.is_proven) {
            return 0;
        }
        let leaves_before = self.evaluator.leaves;
        self.last_leaf = leaves_before + allowed;
        if G::HAS_SECRETS && self.values.is_empty() {
            for _ in 0..MOST_FIRST_WORLDS.min(allowed / LEAVES_FOR_A_FIRST_WORLD) {
                self.evaluator.enter_world(game, &game.imagine(&self.worlds, &mut self.rng));
            }
        }
        let mut state = game.imagine(&self.worlds, &mut self.rng);
        if G::HAS_SECRETS || self.values.is_empty() {
            self.evaluator.enter_world(game, &state);
        }
        if self.values.is_empty() {
            self.values.push(NodeValue::new(self.evaluator.mean));
        }
        let leaf = self.descend(game, &mut state);
        self.back_up(leaf);
        self.nodes.set_other_bytes(
            size_of_val(&self.values[..])
                + size_of_val(&self.draws[..])
                + 2 * self.reserves.len() * size_of::<(u64, Reserves)>(),
        );
        self.evaluator.leaves = self.evaluator.leaves.max(leaves_before + 1);
        self.evaluator.leaves - leaves_before
    }
}

impl<G: Searchable> GuidedTree<G> {
    /// With the game's own settings, and no bound on its memory.
    pub fn unbounded(
        game: &G,
        state: &State<G>,
        searcher: Seat,
        inference: Inference,
        rng: Rng,
    ) -> Self {
        Self::new(game, state, searcher, inference, Settings::unbounded(G::PUCT_EXPLORATION), rng)
    }

    /// A new search, which has this one's buffers and caches.
    pub fn restarted(mut self, game: &G, state: &State<G>, searcher: Seat, rng: Rng) -> Self {
        self.nodes.clear();
        self.values.clear();
        self.draws.clear();
        self.reserves.clear();
        self.evaluator.forget_worlds();
        Self { searcher, worlds: state.worlds(game, searcher), rng, ..self }
    }

    /// # Panics
    /// Before the first simulation.
    pub fn best_move(&self) -> G::Move {
        let best = self.nodes.best_edge(0, self.searcher).expect("every move has been evaluated");
        self.nodes[0][best].candidate
    }

    /// The value of the best move, less the network's value of the root.
    pub fn improvement(&self) -> Prediction {
        let best = self.nodes.best_edge(0, self.searcher).expect("every move has been evaluated");
        self.nodes[0][best].value.less(&self.evaluator.mean)
    }
}
