//! Names and amounts as messages say them.

pub use crate::engine::words::{counted, listed};
use crate::engine::{Finite, Seat};
use crate::games::tricky_tides::TrickyTides;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{EventCard, Order, Space};
use crate::games::tricky_tides::table::Table;

pub fn name(seat: Seat) -> &'static str {
    ["Red", "Blue", "Green", "Yellow"][seat.index()]
}

/// "2 sugar and 1 silk".
pub fn amounts(cubes: Cubes) -> String {
    listed(cubes.iter().map(|(good, count)| format!("{count} {good}")), "and")
}

/// "Ember Cay (a1)" or "open sea (b2)".
pub fn place(game: &TrickyTides, table: &Table, space: Space) -> String {
    match table.islands().find(|&(island_space, _)| island_space == space) {
        Some((_, island)) => format!("{} ({space})", game.island(island).name),
        None => format!("open sea ({space})"),
    }
}

/// "order 5 (2 sugar and 1 silk for 5 points, dragon)".
pub fn order(game: &TrickyTides, order: Order) -> String {
    let face = game.order(order);
    let (needs, points) = (amounts(face.needs), counted(face.value, "point"));
    format!("order {order} ({needs} for {points}, {})", face.monster)
}

pub fn event(game: &TrickyTides, event: EventCard) -> String {
    game.event_faces.get(&event).map_or_else(|| event.to_string(), |face| face.name.clone())
}
