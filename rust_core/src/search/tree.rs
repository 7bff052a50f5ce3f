//! One search tree, grown a simulation at a time.

use super::Evaluator;
use super::nodes::{History, Nodes};
use crate::engine::{Actor, Finite, Game, MoveList, Rng, Seat, State};

#[derive(Clone, Copy)]
pub struct Settings {
    pub exploration: f64,
    /// Once the tree is this large it stops growing; simulations go on improving what it has.
    pub max_bytes: usize,
}

/// What the search found out about one move at the root.
#[derive(Clone, Copy, Debug)]
pub struct MoveStatistics {
    pub id: usize,
    pub visits: u32,
    /// The mean value to the searcher (in a tree that plans, the best), or 0 without visits.
    pub value: f64,
    /// What the search maximises: the value, and for `expert` also a little of the margin.
    pub utility: f64,
}

struct Edge<M> {
    option: M,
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

/// Where the players share one estimate and have no secrets, the tree *plans*: it stops at the next
/// draw, and a move is worth its best continuation. A mean would count blunders that nobody has to
/// make, and a few sampled draws would drown the small differences between plans.
pub struct Tree<G: Game, E> {
    searcher: Seat,
    plans: bool,
    worlds: G::Worlds,
    evaluator: E,
    settings: Settings,
    rng: Rng,
    nodes: Nodes<Edge<G::Move>>,
    path: Vec<Choice>,
    options: MoveList<G::Move>,
    moves: u64,
}

impl<G: Game, E: Evaluator<G>> Tree<G, E> {
    /// A tree for `searcher`, who is to act. It keeps only what that seat knows of `state`.
    pub fn new(
        game: &G,
        state: &State<G>,
        searcher: Seat,
        evaluator: E,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        Self {
            searcher,
            plans: !game.has_secrets() && evaluator.is_shared_estimate(game, state),
            worlds: state.worlds(game, searcher),
            evaluator,
            settings,
            rng,
            nodes: Nodes::new(settings.max_bytes),
            path: Vec::new(),
            options: MoveList::default(),
            moves: 0,
        }
    }

    /// Moves played in all simulations so far, in the tree and beyond it.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes()
    }

    pub fn nodes(&self) -> usize {
        self.nodes.count()
    }

    pub fn root(&self) -> impl Iterator<Item = MoveStatistics> {
        self.nodes[0].iter().map(|edge| {
            let value = edge.value();
            MoveStatistics { id: edge.option.index(), visits: edge.visits, value, utility: value }
        })
    }

    pub fn simulate(&mut self, game: &G) {
        // 1. Imagine a world that fits what the searcher knows.
        let mut state = game.resample(&self.worlds, &mut self.rng);
        // 2. Follow the tree until a move is tried for the first time.
        self.descend(game, &mut state);
        // 3. Judge the position reached.
        let (values, moves) = self.evaluator.evaluate(game, &state, &mut self.rng);
        self.moves += moves;
        // 4. Credit each decision with the value to the seat that made it.
        if self.plans {
            return self.credit_best(values[self.searcher.index()]);
        }
        for choice in self.path.drain(..) {
            let edge = &mut self.nodes[choice.node][choice.edge];
            edge.visits += 1;
            edge.total += values[choice.mover.index()];
        }
    }

    /// Gives each move on the path the value of the best move after it. Until all of those have
    /// been tried, it keeps its own value if that is higher.
    fn credit_best(&mut self, mut value: f64) {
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
                Actor::Chance if self.plans => return,
                Actor::Chance => game.sample_outcome(state, &mut self.rng),
                Actor::Seat(mover) => {
                    let Some(node) = self.nodes.find(history) else { return };
                    let Some(edge) = self.select(game, state, node) else { return };
                    self.path.push(Choice { node, edge, mover });
                    at_leaf = self.nodes[node][edge].visits == 0;
                    self.nodes[node][edge].option
                }
            };
            history = history.then(game.sees(state, chosen, self.searcher).then_some(chosen));
            state.step(game, chosen);
            self.moves += 1;
        }
    }

    /// The edge to follow among those that are legal in this world: an untried one at random,
    /// else the one with the best upper confidence bound. `None` if a full tree lacks them all.
    fn select(&mut self, game: &G, state: &State<G>, node: usize) -> Option<usize> {
        let may_grow = node == 0 || !self.nodes.is_full();
        let edges = &mut self.nodes[node];
        let mut best = Best::new(self.settings.exploration);
        if !game.has_secrets() && !edges.is_empty() {
            // Without secrets a node is one position, so its moves are always legal.
            for (position, edge) in edges.iter_mut().enumerate() {
                best.consider(position, edge, &mut self.rng);
            }
            return best.position;
        }
        state.options(game, &mut self.options);
        let is_new = edges.is_empty();
        for &option in self.options.iter() {
            let edges = &self.nodes[node];
            let known = if is_new { None } else { edges.iter().position(|e| e.option == option) };
            let position = match known {
                Some(position) => position,
                None if is_new || may_grow => {
                    let edge = Edge { option, visits: 0, available: 0, total: 0.0 };
                    self.nodes.add_edge(node, self.options.len(), edge)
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
