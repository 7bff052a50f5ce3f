//! Games as reinforcement-learning environments: observations, and batches stepped together.

pub mod batch;
pub mod observation;

pub use observation::{Observation, Observer};
