//! The rules and search core of Springtide.
//!
//! [`engine`] holds what all games share, and [`games`] their rules. [`search`] has the native
//! searches, [`network`] the value network that guides them, and [`training`] its self-play.
//! [`env`](mod@env) serves other people's learners. The `python` feature adds the
//! `springtide._core` extension module.

pub mod bench;
pub mod engine;
pub mod env;
pub mod games;
pub mod network;
#[cfg(feature = "python")]
mod python;
#[cfg(test)]
mod python_types;
pub mod search;
mod simd;
pub mod training;

use self::engine::{Validation, Words};

/// All that a game implements in order to be played from Python.
pub trait Playable:
    Words
    + Validation
    + search::Searchable<Expert: training::Trainable<Self>>
    + env::Observation
    + bench::Microbenchmarks
{
}

impl<G> Playable for G where
    G: Words
        + Validation
        + search::Searchable<Expert: training::Trainable<G>>
        + env::Observation
        + bench::Microbenchmarks
{
}
