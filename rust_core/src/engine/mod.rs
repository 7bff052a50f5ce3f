//! What every game is built from: the [`Game`] trait, states that only events change, small
//! `Copy` collections, random numbers and playouts.

pub mod batch;
mod bits;
mod choice;
mod counts;
mod finite;
mod game;
mod inputs;
mod move_list;
pub mod observation;
mod playout;
mod rng;
mod seat;
mod set;
mod stack;
mod state;
mod vector;
pub mod words;

pub use choice::Choice;
pub use counts::Counts;
pub use finite::{Below, Finite};
pub(crate) use finite::{move_table, noun};
pub use game::{Config, Game, Refusal, Returns, Scores, ensure, share_win};
pub use inputs::{Group, Inputs, STAGES, Sides, Standing, Writer, for_each_bit, for_each_change};
pub use move_list::MoveList;
pub use observation::Observer;
pub use playout::{
    LONGEST_GAME, Playouts, perft, play_one_at_random, play_out, play_rarer_at_random, playouts,
    random_move,
};
pub use rng::Rng;
pub use seat::{Actor, MAX_SEATS, Seat};
pub use set::Set;
pub use stack::Stack;
pub use state::{Discard, Play, Sink, State};
pub use vector::Instructions;
pub(crate) use vector::vectorised;
