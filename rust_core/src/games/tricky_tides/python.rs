//! What the generated Python has beyond the types of the events and the view.

use super::nouns::{Card, Colour};
use crate::python_types::source::{literal, table};

pub fn constants() -> Vec<String> {
    let suits = Card::ALL.iter().step_by(Card::RANKS).map(|card| (&card.id()[..1], card.suit()));
    vec![literal("Colour", Colour::ALL), table("SUITS: dict[str, Monster]", suits)]
}
