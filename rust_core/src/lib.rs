//! The rules and search core of Springtide.
//!
//! [`engine`] holds what all games share, [`games`] their rules and [`search`] the native loop
//! of the tree search. The `python` feature adds the `springtide._core` extension module.

pub mod engine;
pub mod games;
#[cfg(feature = "python")]
mod python;
pub mod search;
