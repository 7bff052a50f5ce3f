//! The rules and search core of Springtide.
//!
//! [`engine`] holds what all games share, [`games`] their rules, [`search`] the native loop of
//! the tree search, [`network`] the value network that guides it and [`training`] its self-play.
//! The `python` feature adds the `springtide._core` extension module.

pub mod engine;
pub mod games;
pub mod network;
#[cfg(feature = "python")]
mod python;
pub mod search;
pub mod training;
