//! Small collections that are `Copy` or reusable, so that a playout allocates nothing.

mod bits;
mod counts;
mod map;
mod move_list;
#[cfg(test)]
mod schemas;
mod set;
mod stack;

pub use counts::Counts;
pub use map::Map;
pub use move_list::MoveList;
pub use set::{Set, Word};
pub use stack::Stack;
