//! Choosing moves quickly enough to train on: one move ahead.

use std::sync::Arc;

use crate::engine::{Finite, Game, MoveList, Rng, Seat, Secrets, State};
use crate::network::{Features, Inference, Network};

/// Plays the move whose afterstate the network values most.
pub struct GreedyPolicy<G: Game> {
    pub inference: Inference,
    moves: MoveList<G::Move>,
}

impl<G: Secrets + Features> GreedyPolicy<G> {
    pub fn new(game: &G, network: &Arc<Network>) -> Self {
        Self { inference: Inference::new(game, network), moves: MoveList::default() }
    }

    /// The move whose position is judged best, with up to `noise` added to each utility, in one
    /// world that fits what the mover knows.
    pub fn choose(
        &mut self,
        game: &G,
        state: &State<G>,
        mover: Seat,
        noise: f32,
        rng: &mut Rng,
    ) -> G::Move {
        state.list_moves(game, &mut self.moves);
        let mut best = (f32::NEG_INFINITY, self.moves[0]);
        if self.moves.len() > 1 {
            let world = state.resample(game, mover, rng);
            for &candidate in self.moves.iter() {
                let mut next = world;
                next.step(game, candidate);
                let utility = self.inference.predict(game, &next).utility(mover.index());
                let noisy = utility + noise * rng.fraction() as f32;
                if noisy > best.0 {
                    best = (noisy, candidate);
                }
            }
        }
        best.1
    }
}
