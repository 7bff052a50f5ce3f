//! What every game is built from. [`Game`] is its rules, and [`Words`], [`Validation`] and
//! [`Secrets`] go with them. Only events change a [`State`].

mod collections;
mod finite;
mod game;
mod knowledge;
mod playout;
mod rng;
mod seat;
mod secrets;
mod state;
mod validation;
pub mod words;

pub use collections::{Counts, Map, MoveList, Set, Stack, Word};
pub use finite::{Below, Finite};
pub(crate) use finite::{move_table, noun};
pub use game::{Config, Game, Refusal, Returns, Scores, ensure, share_win};
pub use playout::{
    LONGEST_GAME, Playouts, perft, play_one_at_random, play_out, play_rarer_at_random, playouts,
    random_move,
};
pub use rng::Rng;
pub use seat::{Actor, MAX_SEATS, Seat};
pub use secrets::{PerfectInformation, Secrets};
pub use state::{Discard, Play, Sink, State};
pub use validation::Validation;
pub use words::{Prompt, Words};
