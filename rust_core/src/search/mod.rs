//! The native loop of information-set Monte Carlo tree search.
//!
//! `ai/python_loop.py` is the same algorithm written to be read first.

mod evaluator;
mod guided;
mod guided_planner;
mod nodes;
mod planner;
mod steps;
mod tree;

pub use evaluator::{Evaluator, Rollout};
pub use guided::GuidedTree;
pub use guided_planner::GuidedPlanner;
pub use planner::{Attention, Planner};
pub use steps::Judge;
pub use tree::{MoveStatistics, Settings, Tree};
