//! The search of `mcts`: UCT over one observer's information sets (SO-ISMCTS; Cowling, Powley and
//! Whitehouse, 2012). `ai/python_loop.py` is the same algorithm, written to be read first.

use super::nodes::{History, Nodes};
use super::{MoveStatistics, Search, Searchable, Settings, rollout};
use crate::engine::{Actor, Finite, MoveList, Returns, Rng, Seat, State};

/// How a leaf's value is passed up the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backup {
    /// A move is worth the mean of the simulations through it.
    Mean,
    /// A move is worth its best continuation, and the tree stops at the next draw. This is for
    /// players who share one estimate and have no secrets: a mean would count blunders that nobody
    /// has to make, and a few sampled draws would drown the small differences between plans.
    Max,
}

struct Edge<M> {
    candidate: M,
    visits: u32,
    /// How often the move was legal when its node was passed.
    available: u32,
    /// The sum of the values to the seat that makes the move.
    total: f64,
}

impl<M> Edge<M> {
    #[inline]
    fn value(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }
}

/// One decision taken on the way down.
struct Choice {
    node: usize,
    edge: usize,
    mover: Seat,
}

pub struct Uct<G: Searchable> {
    searcher: Seat,
    worlds: G::Worlds,
    settings: Settings,
    rng: Rng,
    nodes: Nodes<Edge<G::Move>>,
    path: Vec<Choice>,
    moves: MoveList<G::Move>,
    moves_played: u64,
}

impl<G: Searchable> Search<G> for Uct<G> {
    fn simulate(&mut self, game: &G, _allowed: u64) -> u64 {
        // 1. Determinize: imagine a world that fits what the searcher knows.
        let mut state = game.resample(&self.worlds, &mut self.rng);
        // 2. Select and expand: follow the tree until a move is tried for the first time.
        self.descend(game, &mut state);
        // 3. Evaluate the position reached.
        let (values, moves) = rollout(game, state, &mut self.moves, &mut self.rng);
        self.moves_played += moves;
        // 4. Back up: credit each decision with the value to the seat that made it.
        match G::BACKUP {
            Backup::Mean => self.back_up_mean(values),
            Backup::Max => self.back_up_max(values[self.searcher.index()]),
        }
        1
    }

    fn root(&self) -> Vec<MoveStatistics> {
        let statistics = |edge: &Edge<G::Move>| {
            let value = edge.value();
            MoveStatistics {
                id: edge.candidate.index(),
                visits: edge.visits,
                value,
                utility: value,
            }
        };
        self.nodes[0].iter().map(statistics).collect()
    }

    fn moves(&self) -> u64 {
        self.moves_played
    }

    fn bytes(&self) -> usize {
        self.nodes.bytes()
    }
}

impl<G: Searchable> Uct<G> {
    /// A tree for `searcher`, who is to act. It keeps only what that seat knows of `state`.
    pub fn new(game: &G, state: &State<G>, searcher: Seat, settings: Settings, rng: Rng) -> Self {
        Self {
            searcher,
            worlds: state.worlds(game, searcher),
            settings,
            rng,
            nodes: Nodes::new(settings.max_bytes),
            path: Vec::new(),
            moves: MoveList::default(),
            moves_played: 0,
        }
    }

    pub fn nodes(&self) -> usize {
        self.nodes.count()
    }

    fn back_up_mean(&mut self, values: Returns) {
        for choice in self.path.drain(..) {
            let edge = &mut self.nodes[choice.node][choice.edge];
            edge.visits += 1;
            edge.total += values[choice.mover.index()];
        }
    }

    /// Gives each move on the path the value of the best move after it. Until all of those have
    /// been tried, it keeps its own value if that is higher.
    fn back_up_max(&mut self, mut value: f64) {
        let mut is_settled = true;
        for choice in self.path.drain(..).rev() {
            let edges = &mut self.nodes[choice.node];
            let edge = &mut edges[choice.edge];
            if !is_settled {
                value = value.max(edge.value());
            }
            edge.visits += 1;
            edge.total = value * f64::from(edge.visits);
            is_settled = edges.iter().all(|edge| edge.visits > 0);
            value = edges.iter().map(Edge::value).fold(0.0, f64::max);
        }
    }

    fn descend(&mut self, game: &G, state: &mut State<G>) {
        let mut history = History::default();
        let mut at_leaf = false;
        while !at_leaf {
            let chosen = match state.actor() {
                Actor::Nobody => return,
                Actor::Chance if G::BACKUP == Backup::Max => return,
                Actor::Chance => game.sample_outcome(state, &mut self.rng),
                Actor::Seat(mover) => {
                    let Some(node) = self.nodes.find(history) else { return };
                    let Some(edge) = self.select(game, state, node) else { return };
                    self.path.push(Choice { node, edge, mover });
                    at_leaf = self.nodes[node][edge].visits == 0;
                    self.nodes[node][edge].candidate
                }
            };
            history = history.then(game.sees(state, chosen, self.searcher).then_some(chosen));
            state.step(game, chosen);
            self.moves_played += 1;
        }
    }

    /// The edge to follow among those that are legal in this world: an untried one at random,
    /// else the one with the best upper confidence bound. `None` if a full tree lacks them all.
    fn select(&mut self, game: &G, state: &State<G>, node: usize) -> Option<usize> {
        let may_grow = node == 0 || !self.nodes.is_full();
        let edges = &mut self.nodes[node];
        let mut best = Best::new(self.settings.exploration);
        if !G::HAS_SECRETS && !edges.is_empty() {
            // Without secrets a node is one position, so its moves are always legal.
            for (position, edge) in edges.iter_mut().enumerate() {
                best.consider(position, edge, &mut self.rng);
            }
            return best.position;
        }
        state.list_moves(game, &mut self.moves);
        let is_new = edges.is_empty();
        for &candidate in self.moves.iter() {
            let edges = &self.nodes[node];
            let known =
                if is_new { None } else { edges.iter().position(|e| e.candidate == candidate) };
            let position = match known {
                Some(position) => position,
                None if is_new || may_grow => {
                    let edge = Edge { candidate, visits: 0, available: 0, total: 0.0 };
                    self.nodes.add_edge(node, self.moves.len(), edge)
                }
                None => continue,
            };
            best.consider(position, &mut self.nodes[node][position], &mut self.rng);
        }
        best.position
    }
}

/// The most promising edge so far.
struct Best {
    exploration: f64,
    position: Option<usize>,
    bound: f64,
    /// The last availability count and its logarithm; siblings mostly share it.
    logarithm: (u32, f64),
}

impl Best {
    /// Above any confidence bound that a sane exploration weight gives.
    const UNTRIED: f64 = 1e6;

    fn new(exploration: f64) -> Self {
        Self { exploration, position: None, bound: f64::NEG_INFINITY, logarithm: (1, 0.0) }
    }

    #[inline]
    fn consider<M>(&mut self, position: usize, edge: &mut Edge<M>, rng: &mut Rng) {
        edge.available += 1;
        let bound = if edge.visits == 0 {
            Self::UNTRIED + rng.fraction()
        } else {
            if self.logarithm.0 != edge.available {
                // The platform's own logarithm may round differently from one machine to another.
                self.logarithm = (edge.available, libm::log(f64::from(edge.available)));
            }
            let share = 1.0 / f64::from(edge.visits);
            edge.total * share + self.exploration * (self.logarithm.1 * share).sqrt()
        };
        if bound > self.bound {
            (self.position, self.bound) = (Some(position), bound);
        }
    }
}
