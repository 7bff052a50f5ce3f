//! What the generated Python has beyond the types of the events and the view.

use schemars::{JsonSchema, Schema};
use serde_json::json;

use super::board::{Border, Region};
use super::nouns::{Card, Colour, EventCard, Objective, Piece, Role, Structure};
use super::text::words;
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
        table("PRINTED: dict[str, str]", printed_names()),
    ]
}

fn printed_names() -> Vec<(&'static str, String)> {
    let mut names = vec![("storm", words::title("storm"))];
    names.extend(Region::ALL.map(|region| (region.id(), words::region(region))));
    names.extend(EventCard::ALL.map(|card| (card.id(), words::event(card))));
    names.extend(Role::ALL.map(|role| (role.id(), words::role(role))));
    names.extend(Structure::ALL.map(|works| (works.id(), words::structure(works))));
    names.extend(Piece::ALL.map(|piece| (piece.id(), words::piece(piece).to_owned())));
    names.extend(Objective::ALL.map(|objective| match objective {
        Objective::DutchCreatedTheNetherlands => {
            (objective.id(), "...But the Dutch Created the Netherlands".to_owned())
        }
        _ => (objective.id(), words::title(objective.id())),
    }));
    names
}
