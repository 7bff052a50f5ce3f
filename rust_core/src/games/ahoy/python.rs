//! What the generated Python has beyond the types of the events and the view.

use super::nouns::Suit;
use crate::python_types::source::literal;

pub fn constants() -> Vec<String> {
    vec![literal("Suit", Suit::ALL)]
}
