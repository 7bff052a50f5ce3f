//! The tree search of `expert`, guided by a value network.
//!
//! It differs from [`super::Uct`] in how it meets a new node. Random playouts are noisy, so that
//! tree tries each move in turn and averages them all into the moves above. A network can be
//! trusted, so this one evaluates every move at once, passes up only the best, and takes the
//! values as priors for where to look next.
//!
//! In both trees a simulation is one leaf evaluated. Here the leaves of a node share one descent.

use std::hint::select_unpredictable;

use super::nodes::{self, Edge as _, EdgeFinder, History, Nodes};
use super::proof::{Decision, Proof};
use super::{GuidedSearch, MoveStatistics, Search, Searchable, Settings, lead_per_margin};
use crate::engine::{Actor, Finite, MoveList, Rng, Seat, State};
use crate::network::{Features, Inference, MARGIN_WEIGHT, Prediction};

/// A move evaluated this much worse than the best has 1/e of its prior.
const PRIOR_TEMPERATURE: f32 = 0.06;
/// Added to every prior, so that the search can overrule the network.
const LEAST_PRIOR: f32 = 0.1;
/// A prior that puts a move below all that have a real one.
const SHUNNED: f32 = -1e15;

#[derive(Clone, Copy)]
struct Edge<M> {
    candidate: M,
    id: u16,
    is_proven: bool,
    /// The first is the network's own value of the position after the move.
    visits: u32,
    /// How often the move was legal when its node was passed.
    available: u32,
    /// The means over the visits, to the seat that makes the move.
    utility: f64,
    chance: f32,
    prior: f32,
}

impl<M: Copy> nodes::Edge for Edge<M> {
    fn id(&self) -> usize {
        self.id.into()
    }

    fn visits(&self) -> u32 {
        self.visits
    }

    fn value(&self) -> f64 {
        self.chance.clamp(0.0, 1.0).into()
    }

    fn utility(&self) -> f64 {
        self.utility
    }

    #[inline]
    fn is_proven(&self) -> bool {
        self.is_proven
    }

    fn set_proven(&mut self, proof: &Proof, mover: Seat) {
        self.is_proven = true;
        self.utility = proof.result.utility(mover.index()).into();
        self.chance = proof.result.chances[mover.index()];
        // Nothing is left to explore, and a loss is chosen only if there is nothing else.
        self.prior = if self.chance > 0.0 { 0.0 } else { SHUNNED };
    }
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

    /// Counts the move as available, and gives the square root of how often it has been.
    #[inline]
    fn offer(&mut self) -> f32 {
        self.available += 1;
        (self.available as f32).sqrt()
    }

    /// Its upper confidence bound, as in PUCT.
    #[inline]
    fn bound(&self, exploration: f32, root_of_offers: f32) -> f32 {
        let exploration_bonus = self.prior * root_of_offers / self.visits as f32;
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
    /// The points by which the searcher leads its rivals, for each unit of margin.
    lead_per_margin: Option<f64>,
    worlds: G::Worlds,
    evaluator: LeafEvaluator,
    settings: Settings,
    rng: Rng,
    nodes: Nodes<Edge<G::Move>>,
    path: Vec<Decision>,
    /// Each node on the path whose best edge is a proven one, which is backed up in place of the
    /// edge that was followed.
    stand_ins: Vec<(usize, usize)>,
    moves: MoveList<G::Move>,
    /// Those of the moves just evaluated.
    values: Vec<Prediction>,
    finder: EdgeFinder,
    /// For each of `moves`, its edge.
    found: Vec<Option<usize>>,
    /// The count of leaves at which the budget is spent.
    last_leaf: u64,
    /// Whether a move of the node in hand has just been found to end the game.
    has_new_proof: bool,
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
            lead_per_margin: lead_per_margin(game, searcher)
                .map(|lead| lead * f64::from(G::POINTS_PER_UNIT)),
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
            stand_ins: Vec::new(),
            moves: MoveList::default(),
            finder: EdgeFinder::new(G::Move::COUNT),
            found: Vec::new(),
            values: Vec::new(),
            last_leaf: 0,
            has_new_proof: false,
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
            let margin = (edge.utility - f64::from(edge.chance)) / f64::from(MARGIN_WEIGHT);
            MoveStatistics {
                id: edge.id(),
                visits: edge.visits,
                value: edge.value(),
                utility: edge.utility,
                margin: self.lead_per_margin.map(|points| points * margin),
                plies: self.nodes.proof(0, position).map(|proof| proof.plies),
            }
        };
        self.nodes[0].iter().enumerate().map(statistics).collect()
    }

    fn line(&self, game: &G, first: usize) -> Vec<usize> {
        let world = game.resample(&self.worlds, &mut self.rng.clone());
        self.nodes.line(game, world, self.searcher, first)
    }

    /// Descends once, and gives the number of leaves evaluated. That is at most `allowed`, but for
    /// the first descent, which evaluates every move of the root.
    fn simulate(&mut self, game: &G, allowed: u64) -> u64 {
        if self.nodes.is_expanded(0) && self.nodes[0].iter().all(|edge| edge.is_proven) {
            return 0;
        }
        self.last_leaf = self.evaluator.leaves + allowed;
        let leaves_before = self.evaluator.leaves;
        let mut state = game.resample(&self.worlds, &mut self.rng);
        if G::HAS_SECRETS {
            self.evaluator.enter_world(game, &state);
        }
        let mut result = self.descend(game, &mut state);
        for Decision { node, edge, mover, .. } in self.path.drain(..).rev() {
            result = self.nodes.proof(node, edge).map_or(result, |proof| proof.result);
            self.nodes[node][edge].credit(&result, mover);
            if let Some((_, proven)) = self.stand_ins.pop_if(|(at, _)| *at == node) {
                result = self.nodes.proof(node, proven).map_or(result, |proof| proof.result);
            }
        }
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
        self.evaluator.worlds = 0;
        Self { searcher, worlds: state.worlds(game, searcher), rng, ..self }
    }

    /// # Panics
    /// Before the first simulation.
    pub fn best_move(&self) -> G::Move {
        let best = self.nodes.best_edge(0, self.searcher).expect("every move has been evaluated");
        self.nodes[0][best].candidate
    }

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
                            self.path.push(Decision { node, edge, mover, is_certain: true });
                            if let Some(proof) = self.nodes.proof(node, edge) {
                                self.evaluator.leaves += 1;
                                return proof.result;
                            }
                            let Edge { candidate, id, .. } = self.nodes[node][edge];
                            (candidate, id.into())
                        }
                    }
                }
            };
            let is_seen = game.sees(state, chosen, self.searcher);
            if let Some(last) = self.path.last_mut() {
                last.is_certain &= is_seen && state.actor() != Actor::Chance;
            }
            history = history.then(is_seen.then_some(id));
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
            // These moves are all available equally often, so the first counts for the others.
            let edges = &mut self.nodes[node];
            let offers = edges[0].offer();
            for (position, edge) in edges.iter().enumerate() {
                best.consider_next(position, edge.bound(exploration, offers));
            }
            if let Some(proven) = best.position().filter(|&position| edges[position].is_proven) {
                // There is nothing more to learn from it, so the descent tries a rival to it.
                let mut rival = Best::default();
                for (position, edge) in edges.iter().enumerate().filter(|(_, edge)| !edge.is_proven)
                {
                    rival.consider_next(position, edge.bound(exploration, offers));
                }
                if let Some(position) = rival.position() {
                    self.stand_ins.push((node, proven));
                    return Selection::Follow(position);
                }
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
            if std::mem::take(&mut self.has_new_proof)
                && let Some(proof) = self.nodes.solve(node, mover)
            {
                self.nodes.prove(&self.path, proof);
                return Selection::Stop(proof.result);
            }
            let edges = &mut self.nodes[node];
            for &position in self.found.iter().flatten() {
                let offers = edges[position].offer();
                best.consider(position, edges[position].bound(exploration, offers));
            }
        }
        match (best.position(), best_new) {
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
                is_proven: false,
                visits: 0,
                available: 0,
                utility: 0.0,
                chance: 0.0,
                prior: 0.0,
            };
            edge.credit(&value, mover);
            let position = self.nodes.add_edge(node, capacity, edge);
            *found = Some(position);
            if next.actor() == Actor::Nobody && !game.hides_result(self.searcher) {
                let proof = Proof::of_end(self.evaluator.inference.predict(game, &next));
                self.nodes.set_proof(node, position, mover, proof);
                self.has_new_proof = true;
            }
            self.values.push(value);
        }
        let mut best = Best::default();
        for (position, value) in self.values.iter().enumerate() {
            best.consider_next(position, utility(value));
        }
        let top = best.bound;
        for edge in self.nodes[node][known..].iter_mut().filter(|edge| !edge.is_proven) {
            edge.prior = LEAST_PRIOR + libm::expf((edge.utility as f32 - top) / PRIOR_TEMPERATURE);
        }
        best.position().map(|position| self.values[position])
    }
}

/// The edge with the highest bound so far; of equals, the one that was added first.
struct Best {
    position: usize,
    bound: f32,
}

impl Default for Best {
    fn default() -> Self {
        Self { position: usize::MAX, bound: f32::NEG_INFINITY }
    }
}

impl Best {
    fn position(&self) -> Option<usize> {
        (self.position != usize::MAX).then_some(self.position)
    }

    #[inline]
    fn consider(&mut self, position: usize, bound: f32) {
        let wins_tie = (bound == self.bound) & (position < self.position);
        self.position = select_unpredictable(wins_tie, position, self.position);
        self.consider_next(position, bound);
    }

    /// For edges that come in order.
    #[inline]
    fn consider_next(&mut self, position: usize, bound: f32) {
        let is_better = bound > self.bound;
        self.position = select_unpredictable(is_better, position, self.position);
        self.bound = if is_better { bound } else { self.bound };
    }
}
