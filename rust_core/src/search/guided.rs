//! The tree search of `expert`, guided by a value network.
//!
//! It differs from [`super::Tree`] in how it meets a new node. Random playouts are noisy, so that
//! tree tries each move in turn and averages them all into the moves above. A network can be
//! trusted, so this one judges every move at once, passes up only the best, and takes the
//! judgements as priors for where to look next.
//!
//! In both trees a simulation is one leaf judged. Here the leaves of a node share one descent.

use super::nodes::{History, Nodes};
use super::{MoveStatistics, Settings};
use crate::engine::{Actor, Finite, Game, MoveList, Rng, Seat, State};
use crate::network::{Prediction, Reader};

/// A move judged this much worse than the best has 1/e of its prior.
const PRIOR_TEMPERATURE: f32 = 0.06;
/// Added to every prior, so that the search can overrule the network.
const LEAST_PRIOR: f32 = 0.1;

struct Edge<M> {
    option: M,
    /// The first is the network's own judgement of the position after the move.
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

    /// Counts the move as available, and gives its upper confidence bound.
    #[inline]
    fn offer(&mut self, exploration: f32) -> f32 {
        self.available += 1;
        let doubt = self.prior * (self.available as f32).sqrt() / self.visits as f32;
        self.utility as f32 + exploration * doubt
    }
}

/// The network, with the luck of the imagined world taken out.
///
/// Worlds differ in value far more than moves do. Subtracting how much better than usual a world
/// looks at the root leaves every mean as it was, and removes much of that noise.
struct Judge {
    reader: Reader,
    usual: Prediction,
    worlds: u32,
    luck: Prediction,
    leaves: u64,
}

impl Judge {
    fn enter_world<G: Game>(&mut self, game: &G, root: &State<G>) {
        let here = self.reader.predict(game, root);
        self.worlds += 1;
        self.usual = here.blend(1.0 / self.worlds as f32, &self.usual);
        self.luck = here.less(&self.usual);
    }

    #[inline]
    fn judge<G: Game>(&mut self, game: &G, state: &State<G>) -> Prediction {
        self.leaves += 1;
        self.reader.predict(game, state).less(&self.luck)
    }
}

enum Selection {
    Follow(usize),
    Stop(Prediction),
}

pub struct GuidedTree<G: Game> {
    searcher: Seat,
    worlds: G::Worlds,
    judge: Judge,
    settings: Settings,
    rng: Rng,
    nodes: Nodes<Edge<G::Move>>,
    /// The node, the edge and the mover of each decision on the way down.
    path: Vec<(usize, usize, Seat)>,
    options: MoveList<G::Move>,
    /// The count of leaves at which the budget is spent.
    last_leaf: u64,
    moves: u64,
}

impl<G: Game> GuidedTree<G> {
    /// A tree for `searcher`, who is to act. It keeps only what that seat knows of `state`.
    pub fn new(
        game: &G,
        state: &State<G>,
        searcher: Seat,
        reader: Reader,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        let even = Prediction::default();
        Self {
            searcher,
            worlds: state.worlds(game, searcher),
            judge: Judge { reader, usual: even, worlds: 0, luck: even, leaves: 0 },
            settings,
            rng,
            nodes: Nodes::new(settings.max_bytes),
            path: Vec::new(),
            options: MoveList::default(),
            last_leaf: 0,
            moves: 0,
        }
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes()
    }

    pub fn root(&self) -> impl Iterator<Item = MoveStatistics> {
        self.nodes[0].iter().map(|edge| MoveStatistics {
            id: edge.option.index(),
            visits: edge.visits,
            value: edge.chance.clamp(0.0, 1.0).into(),
            utility: edge.utility,
        })
    }

    /// Descends once, and gives the number of leaves judged. That is at most `allowed`, but for
    /// the first descent, which judges every move of the root.
    pub fn simulate(&mut self, game: &G, allowed: u64) -> u64 {
        self.last_leaf = self.judge.leaves + allowed;
        let leaves_before = self.judge.leaves;
        let mut state = game.resample(&self.worlds, &mut self.rng);
        if game.has_secrets() {
            self.judge.enter_world(game, &state);
        }
        let result = self.descend(game, &mut state);
        for (node, edge, mover) in self.path.drain(..) {
            self.nodes[node][edge].credit(&result, mover);
        }
        self.judge.leaves - leaves_before
    }

    fn descend(&mut self, game: &G, state: &mut State<G>) -> Prediction {
        let mut history = History::default();
        loop {
            let chosen = match state.actor() {
                Actor::Nobody => break,
                Actor::Chance => game.sample_outcome(state, &mut self.rng),
                Actor::Seat(mover) => {
                    let Some(node) = self.nodes.find(history) else { break };
                    match self.select(game, state, node, mover) {
                        Selection::Stop(result) => return result,
                        Selection::Follow(edge) => {
                            self.path.push((node, edge, mover));
                            self.nodes[node][edge].option
                        }
                    }
                }
            };
            history = history.then(game.sees(state, chosen, self.searcher).then_some(chosen));
            state.step(game, chosen);
            self.moves += 1;
        }
        self.judge.judge(game, state)
    }

    /// The edge with the best bound, unless that is a move just judged for the first time.
    fn select(&mut self, game: &G, state: &State<G>, node: usize, mover: Seat) -> Selection {
        let known = self.nodes[node].len();
        // Without secrets a node is one position, so its moves never change.
        let all_legal = !game.has_secrets();
        let mut best_new = None;
        if known == 0 || !all_legal {
            state.options(game, &mut self.options);
            let is_in_budget = self.judge.leaves + (self.options.len() as u64) < self.last_leaf;
            let has_room = known == 0 || !self.nodes.is_full();
            if node == 0 || (is_in_budget && has_room) {
                best_new = self.add_edges(game, state, node, mover);
            }
        }
        let (mut best, mut best_bound) = (None, f32::NEG_INFINITY);
        for (position, edge) in self.nodes[node].iter_mut().enumerate() {
            if all_legal || self.options.contains(&edge.option) {
                let bound = edge.offer(self.settings.exploration as f32);
                if bound > best_bound {
                    (best, best_bound) = (Some(position), bound);
                }
            }
        }
        match (best, best_new) {
            (Some(position), Some(judged)) if position >= known => Selection::Stop(judged),
            (Some(position), _) => Selection::Follow(position),
            (None, _) => Selection::Stop(self.judge.judge(game, state)),
        }
    }

    /// Judges each listed option that the node lacks, and gives the best of those judgements.
    fn add_edges(
        &mut self,
        game: &G,
        state: &State<G>,
        node: usize,
        mover: Seat,
    ) -> Option<Prediction> {
        let known = self.nodes[node].len();
        let utility = |judged: &Prediction| judged.utility(mover.index());
        let mut best: Option<Prediction> = None;
        for &option in self.options.iter() {
            if self.nodes[node][..known].iter().any(|edge| edge.option == option) {
                continue;
            }
            let mut next = *state;
            next.step(game, option);
            self.moves += 1;
            let judged = self.judge.judge(game, &next);
            let mut edge =
                Edge { option, visits: 0, available: 0, utility: 0.0, chance: 0.0, prior: 0.0 };
            edge.credit(&judged, mover);
            self.nodes.add_edge(node, self.options.len(), edge);
            if best.is_none_or(|best| utility(&judged) > utility(&best)) {
                best = Some(judged);
            }
        }
        let top = utility(best.as_ref()?);
        for edge in &mut self.nodes[node][known..] {
            edge.prior = LEAST_PRIOR + libm::expf((edge.utility as f32 - top) / PRIOR_TEMPERATURE);
        }
        best
    }
}
