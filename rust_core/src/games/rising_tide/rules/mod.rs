//! The rules, under the rulebook's headings.

pub mod actions;
pub mod decisions;
pub mod event_cards;
pub mod goals;
pub mod setup;
pub mod structures;
pub mod turn;
pub mod water;
pub mod works;
