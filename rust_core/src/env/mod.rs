//! Games as reinforcement-learning environments: observations, and batches stepped together.

pub mod batch;
mod flags;
pub mod observation;
pub mod spares;

pub use observation::{Observation, Observer};
