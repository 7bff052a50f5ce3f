//! The search of `mcts`: UCT over one observer's information sets (SO-ISMCTS; Cowling, Powley and
//! Whitehouse, 2012). `ai/python_loop.py` is the same algorithm, written to be read first.

use super::nodes::{self, Edge as _, EdgeFinder, History, Nodes};
use super::proof::{Decision, Proof};
use super::{MoveStatistics, Search, Searchable, Settings, lead_per_margin, rollout};
use crate::engine::{Actor, Finite, Game, MAX_SEATS, MoveList, Returns, Rng, Seat, State};
use crate::network::Prediction;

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

#[derive(Clone, Copy)]
struct Edge<M> {
    candidate: M,
    id: u16,
    /// Its place among the moves as they are listed, which breaks ties.
    rank: u8,
    is_proven: bool,
    visits: u32,
    /// How often the move was legal when its node was passed.
    available: u32,
    /// The sum of the values to the seat that makes the move.
    total: f64,
}

impl<M: Finite> Edge<M> {
    #[inline]
    fn new(candidate: M, rank: usize) -> Self {
        const { assert!(M::COUNT <= u16::MAX as usize) };
        let (id, rank) = (candidate.index() as u16, rank as u8);
        Self { candidate, id, rank, is_proven: false, visits: 0, available: 0, total: 0.0 }
    }
}

impl<M: Copy> nodes::Edge for Edge<M> {
    fn id(&self) -> usize {
        self.id.into()
    }

    fn visits(&self) -> u32 {
        self.visits
    }

    #[inline]
    fn value(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    fn utility(&self) -> f64 {
        self.value()
    }

    #[inline]
    fn is_proven(&self) -> bool {
        self.is_proven
    }

    fn set_proven(&mut self, proof: &Proof, mover: Seat) {
        self.is_proven = true;
        self.total = f64::from(proof.result.chances[mover.index()]) * f64::from(self.visits);
    }
}

pub struct Uct<G: Searchable> {
    searcher: Seat,
    lead_per_margin: Option<f64>,
    /// For each edge of the root, the sum of the searcher's margins.
    margins: Vec<f64>,
    worlds: G::Worlds,
    settings: Settings,
    rng: Rng,
    nodes: Nodes<Edge<G::Move>>,
    path: Vec<Decision>,
    moves: MoveList<G::Move>,
    finder: EdgeFinder,
    /// For each of `moves`, its edge.
    found: Vec<Option<usize>>,
    moves_played: u64,
}

impl<G: Searchable> Search<G> for Uct<G> {
    fn simulate(&mut self, game: &G, _allowed: u64) -> u64 {
        if self.nodes.is_expanded(0) && self.nodes[0].iter().all(|edge| edge.is_proven) {
            return 0;
        }
        // 1. Determinize: imagine a world that fits what the searcher knows.
        let mut state = game.resample(&self.worlds, &mut self.rng);
        // 2. Select and expand: follow the tree until a move is tried for the first time.
        let known = self.descend(game, &mut state);
        // 3. Evaluate the position reached.
        let (values, margin) = match known {
            Some(Proof { result, .. }) => {
                (result.chances.map(f64::from), result.margins[self.searcher.index()])
            }
            None => {
                if let Some(proof) = self.proof_of_end(game, &state) {
                    self.nodes.prove(&self.path, proof);
                }
                let (values, moves) = rollout(game, &mut state, &mut self.moves, &mut self.rng);
                self.moves_played += moves;
                (values, margins(game, &state)[self.searcher.index()])
            }
        };
        // 4. Back up: credit each decision with the value to the seat that made it.
        self.margins[self.path[0].edge] += f64::from(margin);
        match G::BACKUP {
            Backup::Mean => self.back_up_mean(values),
            Backup::Max => self.back_up_max(values[self.searcher.index()]),
        }
        1
    }

    fn root(&self) -> Vec<MoveStatistics> {
        let statistics = |(position, edge): (usize, &Edge<G::Move>)| {
            let (value, proof) = (edge.value(), self.nodes.proof(0, position));
            let mean = self.margins[position] / f64::from(edge.visits.max(1));
            let margin =
                proof.map_or(mean, |proof| proof.result.margins[self.searcher.index()].into());
            MoveStatistics {
                id: edge.id(),
                visits: edge.visits,
                value,
                utility: value,
                margin: self.lead_per_margin.map(|lead| lead * margin),
                plies: proof.map(|proof| proof.plies),
            }
        };
        self.nodes[0].iter().enumerate().map(statistics).collect()
    }

    fn line(&self, game: &G, first: usize) -> Vec<usize> {
        let world = game.resample(&self.worlds, &mut self.rng.clone());
        let mut history = History::default();
        self.nodes.line(game, world, self.searcher, first, |_, id| {
            history = history.then(Some(id));
            self.nodes.get(history)
        })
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
        let mut tree = Self {
            searcher,
            lead_per_margin: lead_per_margin(game, searcher),
            margins: Vec::new(),
            worlds: state.worlds(game, searcher),
            settings,
            rng,
            nodes: Nodes::new(settings.max_bytes),
            path: Vec::new(),
            moves: MoveList::default(),
            finder: EdgeFinder::new(G::Move::COUNT),
            found: Vec::new(),
            moves_played: 0,
        };
        tree.prove_endings(game);
        tree
    }

    pub fn nodes(&self) -> usize {
        self.nodes.count()
    }

    /// However small the budget, a move that ends the game is seen.
    fn prove_endings(&mut self, game: &G) {
        let world = game.resample(&self.worlds, &mut self.rng.clone());
        world.list_moves(game, &mut self.moves);
        self.margins.resize(self.moves.len(), 0.0);
        self.nodes.set_moves(0, self.moves.len());
        for (rank, &candidate) in self.moves.iter().enumerate() {
            let mut next = world;
            next.step(game, candidate);
            if let Some(proof) = self.proof_of_end(game, &next) {
                let edge = Edge { visits: 1, available: 1, ..Edge::new(candidate, rank) };
                let position = self.nodes.add_edge(0, self.moves.len(), edge);
                self.nodes.set_proof(0, position, self.searcher, proof);
            }
        }
    }

    #[inline]
    fn proof_of_end(&self, game: &G, state: &State<G>) -> Option<Proof> {
        (state.actor() == Actor::Nobody && !game.hides_result(self.searcher)).then(|| {
            let chances = game.returns(state).map(|share| share as f32);
            Proof::of_end(Prediction { chances, margins: margins(game, state) })
        })
    }

    fn back_up_mean(&mut self, mut values: Returns) {
        for Decision { node, edge, mover, .. } in self.path.drain(..).rev() {
            if let Some(proof) = self.nodes.proof(node, edge) {
                values = proof.result.chances.map(f64::from);
            }
            let edge = &mut self.nodes[node][edge];
            edge.visits += 1;
            edge.total += values[mover.index()];
        }
    }

    /// Gives each move on the path the value of the best move after it. Until all of those have
    /// been tried, it keeps its own value if that is higher.
    fn back_up_max(&mut self, mut value: f64) {
        let mut is_settled = true;
        for choice in self.path.drain(..).rev() {
            let proof = self.nodes.proof(choice.node, choice.edge);
            let edge = &mut self.nodes[choice.node][choice.edge];
            if !is_settled {
                value = value.max(edge.value());
            }
            if let Some(proof) = proof {
                value = proof.result.chances[choice.mover.index()].into();
            }
            edge.visits += 1;
            edge.total = value * f64::from(edge.visits);
            is_settled = self.nodes.is_expanded(choice.node);
            value = self.nodes[choice.node].iter().map(Edge::value).fold(0.0, f64::max);
        }
    }

    /// Stops early at a proven move, and gives its proof.
    fn descend(&mut self, game: &G, state: &mut State<G>) -> Option<Proof> {
        let mut history = History::default();
        let mut at_leaf = false;
        while !at_leaf {
            let chosen = match state.actor() {
                Actor::Nobody => break,
                Actor::Chance if G::BACKUP == Backup::Max => break,
                Actor::Chance => game.sample_outcome(state, &mut self.rng),
                Actor::Seat(mover) => {
                    let node = self.nodes.find(history)?;
                    let edge = self.select(game, state, node)?;
                    self.path.push(Decision { node, edge, mover, is_certain: true });
                    if let proof @ Some(_) = self.nodes.proof(node, edge) {
                        return proof;
                    }
                    at_leaf = self.nodes[node][edge].visits == 0;
                    self.nodes[node][edge].candidate
                }
            };
            let is_seen = game.sees(state, chosen, self.searcher);
            if let Some(last) = self.path.last_mut() {
                last.is_certain &= is_seen && state.actor() != Actor::Chance;
            }
            history = history.then(is_seen.then_some(chosen.index()));
            state.step(game, chosen);
            self.moves_played += 1;
        }
        None
    }

    /// The edge to follow among those that are legal in this world: an untried one at random,
    /// else the one with the best upper confidence bound. `None` if a full tree lacks them all.
    #[inline]
    fn select(&mut self, game: &G, state: &State<G>, node: usize) -> Option<usize> {
        let mut best = Best::new(self.settings.exploration);
        if self.nodes.is_expanded(node) {
            for (position, edge) in self.nodes[node].iter_mut().enumerate() {
                // A proven loss is never worth a look. At the root, no proven move is.
                if !edge.is_proven || (node > 0 && edge.total > 0.0) {
                    best.consider(position, edge.rank, edge, &mut self.rng);
                }
            }
            return best.position;
        }
        state.list_moves(game, &mut self.moves);
        let ids = self.nodes[node].iter().map(|edge| edge.id);
        self.finder.find(ids, &self.moves, &mut self.found);
        let may_grow = node == 0 || !self.nodes.is_full();
        if game.hides_moves(state, self.searcher) {
            self.select_among_hidden(node, may_grow, best)
        } else {
            self.nodes.set_moves(node, self.moves.len());
            may_grow.then(|| self.try_new_move(node))
        }
    }

    /// Where the moves are the same in every world, each is available at every visit. So a move
    /// needs no edge until it is tried, and most never are.
    fn try_new_move(&mut self, node: usize) -> usize {
        let (mut rank, mut highest) = (0, f64::NEG_INFINITY);
        for (untried, _) in self.found.iter().enumerate().filter(|(_, found)| found.is_none()) {
            let lot = Best::UNTRIED + self.rng.fraction();
            if lot > highest {
                (rank, highest) = (untried, lot);
            }
        }
        // Each earlier visit tried one move.
        let tried = self.nodes[node].len();
        self.nodes[node].iter_mut().for_each(|edge| edge.available += 1);
        let edge = Edge { available: tried as u32 + 1, ..Edge::new(self.moves[rank], rank) };
        self.nodes.add_edge(node, self.moves.len().min((4 * tried).max(2)), edge)
    }

    /// Elsewhere every move that has been met has an edge, which counts its availability.
    fn select_among_hidden(
        &mut self,
        node: usize,
        may_grow: bool,
        mut best: Best,
    ) -> Option<usize> {
        for (rank, (&candidate, found)) in self.moves.iter().zip(&self.found).enumerate() {
            let position = match *found {
                Some(position) => position,
                None if may_grow => {
                    let capacity = self.moves.len().max(2 * self.nodes[node].len());
                    self.nodes.add_edge(node, capacity, Edge::new(candidate, rank))
                }
                None => continue,
            };
            best.consider(position, rank as u8, &mut self.nodes[node][position], &mut self.rng);
        }
        best.position
    }
}

/// Each seat's points, less the mean of all seats.
#[inline]
fn margins<G: Game>(game: &G, state: &State<G>) -> [f32; MAX_SEATS] {
    let scores = game.scores(state);
    let mean = scores.iter().sum::<i32>() as f32 / game.players() as f32;
    scores.map(|points| points as f32 - mean)
}

/// The most promising edge so far.
struct Best {
    exploration: f64,
    position: Option<usize>,
    rank: u8,
    bound: f64,
    /// The last availability count and its logarithm; siblings mostly share it.
    logarithm: (u32, f64),
}

impl Best {
    /// Above any confidence bound that a sane exploration weight gives.
    const UNTRIED: f64 = 1e6;

    fn new(exploration: f64) -> Self {
        Self { exploration, position: None, rank: 0, bound: f64::NEG_INFINITY, logarithm: (1, 0.0) }
    }

    #[inline]
    fn consider<M>(&mut self, position: usize, rank: u8, edge: &mut Edge<M>, rng: &mut Rng) {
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
        if bound > self.bound || (bound == self.bound && rank < self.rank) {
            (self.position, self.rank, self.bound) = (Some(position), rank, bound);
        }
    }
}
