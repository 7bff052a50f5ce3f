//! Choosing moves quickly enough to train on: one move ahead.

use std::sync::Arc;

use crate::engine::{Finite, Game, MoveList, Rng, Seat, Secrets, State};
use crate::network::{Features, Inference, Network};

/// Plays the move whose afterstate the network values most.
pub struct GreedyPolicy<G: Game> {
    pub inference: Inference,
    moves: MoveList<G::Move>,
    /// Of each move of the last choice, unless that was forced.
    utilities: Vec<f32>,
}

impl<G: Secrets + Features> GreedyPolicy<G> {
    pub fn new(game: &G, network: &Arc<Network>) -> Self {
        Self {
            inference: Inference::new(game, network),
            moves: MoveList::default(),
            utilities: Vec::new(),
        }
    }

    /// The move whose position is valued most, in one world that fits what the mover knows.
    pub fn choose(&mut self, game: &G, state: &State<G>, mover: Seat, rng: &mut Rng) -> G::Move {
        state.list_moves(game, &mut self.moves);
        self.utilities.clear();
        if self.moves.len() > 1 {
            let world = state.resample(game, mover, rng);
            for &candidate in self.moves.iter() {
                let mut next = world;
                next.step(game, candidate);
                self.utilities.push(self.inference.predict(game, &next).utility(mover.index()));
            }
        }
        self.best_with(|| 0.0)
    }

    /// The last choice again, with up to `noise` added to each utility.
    pub fn explore(&self, noise: f32, rng: &mut Rng) -> G::Move {
        self.best_with(|| noise * rng.fraction() as f32)
    }

    fn best_with(&self, mut noise: impl FnMut() -> f32) -> G::Move {
        let mut best = (f32::NEG_INFINITY, self.moves[0]);
        for (&utility, &candidate) in self.utilities.iter().zip(self.moves.iter()) {
            let noisy = utility + noise();
            if noisy > best.0 {
                best = (noisy, candidate);
            }
        }
        best.1
    }
}
