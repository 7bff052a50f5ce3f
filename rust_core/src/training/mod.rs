//! Learning a network by self-play. `ai/training/` owns the schedule, the checkpoints and the
//! choice of which network to keep.

mod learner;
mod optimiser;
mod policy;
mod samples;
mod self_play;
mod team_play;
mod weights;

use std::sync::Arc;

pub use learner::{Descent, learn};
pub use samples::{Sample, Samples};
pub use weights::{TrainingWeights, fresh_weights};

use crate::engine::{Game, Rng, Seat};
use crate::network::Network;

/// How the network of one kind of search is trained.
pub trait Trainable<G: Game> {
    /// Plays one game, and gives each position that the search could ask about with its target.
    fn self_play(game: &G, network: &Arc<Network>, settings: SelfPlay, rng: &mut Rng) -> Samples;

    /// The returns of a challenger, which plays the side of `seat`, and of the holder. Where all
    /// are on one side, each network plays a game of its own from the same seed.
    fn contest(
        game: &G,
        networks: [&Arc<Network>; 2],
        seat: Seat,
        simulations: u64,
        rng: &Rng,
    ) -> [f64; 2];
}

#[derive(Clone, Copy)]
pub struct SelfPlay {
    /// TD(lambda): how much of a position's target comes from beyond the next position.
    pub lambda: f32,
    /// The share of decisions that try something else than the best move.
    pub exploring: f64,
    /// An exploring decision adds up to this much noise to the utility of each move.
    pub noise: f32,
    /// The share of games that start part of the way through a game of random moves.
    pub wandering: f64,
    /// The share of seats that have whims: for a whole game, they overrate a fifth of all moves.
    pub whims: f64,
    /// For each move or plan. With 0, a tree search looks one move ahead, and the planner makes
    /// one round.
    pub simulations: u64,
    /// In a planned game, whether the game's own estimate gives the chances.
    pub taught: bool,
}
