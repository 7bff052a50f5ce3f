//! Choosing moves quickly enough to train on.

use std::sync::Arc;

use crate::engine::{Finite, MoveList, Rng, Seat, State};
use crate::network::{Inference, Network, Prediction};
use crate::search::{GuidedTree, Search, Searchable};

/// Plays the move whose afterstate the network values most, or else that of a small search.
pub struct Policy<G: Searchable> {
    pub inference: Inference,
    /// 0 for the greedy policy.
    simulations: u64,
    /// Kept from move to move, with its caches.
    tree: Option<GuidedTree<G>>,
    moves: MoveList<G::Move>,
    /// Of each move of the last choice, unless that was forced.
    utilities: Vec<f32>,
}

impl<G: Searchable> Policy<G> {
    pub fn new(game: &G, network: &Arc<Network>, simulations: u64) -> Self {
        let inference = Inference::new(game, network);
        Self {
            inference,
            simulations,
            tree: None,
            moves: MoveList::default(),
            utilities: Vec::new(),
        }
    }

    /// The best move, from what the mover knows.
    pub fn choose(&mut self, game: &G, state: &State<G>, mover: Seat, rng: &mut Rng) -> G::Move {
        state.list_moves(game, &mut self.moves);
        self.utilities.clear();
        match (self.moves.len(), self.simulations) {
            (1, _) => self.moves[0],
            (_, 0) => self.look_ahead(game, state, mover, rng),
            _ => self.search(game, state, mover, rng),
        }
    }

    /// How much better than the network the last choice's search found the position.
    pub fn improvement(&self) -> Option<Prediction> {
        self.tree.as_ref().filter(|_| !self.utilities.is_empty()).map(GuidedTree::improvement)
    }

    fn look_ahead(&mut self, game: &G, state: &State<G>, mover: Seat, rng: &mut Rng) -> G::Move {
        let world = state.resample(game, mover, rng);
        for &candidate in self.moves.iter() {
            let mut next = world;
            next.step(game, candidate);
            self.utilities.push(self.inference.predict(game, &next).utility(mover.index()));
        }
        self.best_with(|_| 0.0)
    }

    fn search(&mut self, game: &G, state: &State<G>, mover: Seat, rng: &mut Rng) -> G::Move {
        let rng = Rng::new(rng.bits().into());
        let tree = match self.tree.take() {
            Some(tree) => tree.restarted(game, state, mover, rng),
            None => GuidedTree::unbounded(game, state, mover, self.inference.twin(game), rng),
        };
        let tree = self.tree.insert(tree);
        let mut done = 0;
        while done < self.simulations
            && let more @ 1.. = tree.simulate(game, self.simulations - done)
        {
            done += more;
        }
        let root = tree.root();
        let utility = |candidate: &G::Move| {
            root.iter()
                .find(|one| one.id == candidate.index())
                .map_or(0.0, |one| one.utility as f32)
        };
        self.utilities.extend(self.moves.iter().map(utility));
        tree.best_move()
    }

    /// The last choice again, with something added to the utility of each move.
    pub fn best_with(&self, mut bonus: impl FnMut(G::Move) -> f32) -> G::Move {
        let mut best = (f32::NEG_INFINITY, self.moves[0]);
        for (&utility, &candidate) in self.utilities.iter().zip(self.moves.iter()) {
            let biased = utility + bonus(candidate);
            if biased > best.0 {
                best = (biased, candidate);
            }
        }
        best.1
    }
}
