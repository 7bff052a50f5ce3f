//! Small collections that are `Copy` or reusable, so that a playout allocates nothing.

mod bits;
mod counts;
mod move_list;
#[cfg(test)]
mod schemas;
mod set;
mod stack;
mod subsets;

pub use counts::Counts;
pub use move_list::MoveList;
pub use set::Set;
pub use stack::Stack;
pub use subsets::{SubsetMaxima, SubsetSums};
