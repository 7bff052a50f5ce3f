//! What the generated Python has beyond the types of the events and the view.

use schemars::{JsonSchema, Schema};
use serde_json::json;

use super::board::{Border, Region};
use super::nouns::{Card, Colour, EventCard, Objective};
use crate::engine::Finite;
use crate::python_types::source::{all_of, literal, table};

/// A region that has cards.
#[derive(JsonSchema)]
#[schemars(extend("enum" = Region::coloured()))]
pub struct Coloured;

pub fn list_borders(schema: &mut Schema) {
    schema.insert("enum".to_owned(), json!(Border::all().collect::<Vec<_>>()));
}

pub fn list_cards(schema: &mut Schema) {
    let regions = Region::coloured().iter().map(Card::Region);
    let cards = regions.chain(EventCard::all().map(Card::Event)).chain([Card::Storm]);
    schema.insert("enum".to_owned(), json!(cards.collect::<Vec<_>>()));
}

/// Python's [`PlayerDeck::len`](super::cards::PlayerDeck::len).
pub const DECK_SIZE: &str = "\
@property
def size(self) -> int:
    storms = sum(pile.storm for pile in self.piles)
    return len(self.known) + len(self.regions) + self.event_slots + storms
";

pub fn constants() -> Vec<String> {
    vec![
        literal("Sea", Region::seas()),
        literal("High", Region::high()),
        literal("Land", Region::coloured() | Region::high()),
        literal("Colour", Colour::ALL),
        all_of("SEAS", "Sea"),
        all_of("COLOURED", "Coloured"),
        all_of("HIGH", "High"),
        all_of("BORDERS", "Border"),
        all_of("COLOURS", "Colour"),
        all_of("STRUCTURES", "Structure"),
        all_of("OBJECTIVES", "Objective"),
        table(
            "OBJECTIVE_COLOURS: dict[Objective, Colour]",
            Objective::all().map(|objective| (objective, objective.colour())),
        ),
    ]
}
