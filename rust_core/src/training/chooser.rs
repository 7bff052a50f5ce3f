//! Choosing moves quickly enough to train on: one move ahead.

use std::sync::Arc;

use crate::engine::{Finite, Game, MoveList, Rng, Seat, State};
use crate::network::{Network, Reader};

/// A network's eyes on one game.
pub struct Chooser<G: Game> {
    pub reader: Reader,
    options: MoveList<G::Move>,
}

impl<G: Game> Chooser<G> {
    pub fn new(game: &G, network: &Arc<Network>) -> Self {
        Self { reader: Reader::new(game, network), options: MoveList::default() }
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
        state.options(game, &mut self.options);
        let mut best = (f32::NEG_INFINITY, self.options[0]);
        if self.options.len() > 1 {
            let world = state.resample(game, mover, rng);
            for &option in self.options.iter() {
                let mut next = world;
                next.step(game, option);
                let utility = self.reader.predict(game, &next).utility(mover.index());
                let merit = utility + noise * rng.fraction() as f32;
                if merit > best.0 {
                    best = (merit, option);
                }
            }
        }
        best.1
    }
}
