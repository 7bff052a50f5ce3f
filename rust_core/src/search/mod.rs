//! The native loop of information-set Monte Carlo tree search.
//!
//! `ai/python_loop.py` is the same algorithm written to be read first.

mod evaluator;
mod guided;
mod nodes;
mod tree;

pub use evaluator::{Evaluator, Rollout};
pub use guided::GuidedTree;
pub use tree::{MoveStatistics, Settings, Tree};
