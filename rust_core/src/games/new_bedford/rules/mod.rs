//! The rules, under the rulebook's headings.

pub mod building;
pub mod placement;
pub mod returns;
pub mod round;
pub mod scoring;
pub mod selling;
pub mod ships;
pub mod whaling;
