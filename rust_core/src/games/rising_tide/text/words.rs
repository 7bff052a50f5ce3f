//! Names and amounts as messages say them.

pub use crate::engine::words::counted;
use crate::engine::{Finite, Seat};
use crate::games::rising_tide::board::{Border, Region};
use crate::games::rising_tide::nouns::{Card, EventCard, Piece, Role, Structure};

pub fn name(seat: Seat) -> &'static str {
    ["Anna", "Bram", "Cato", "Daan", "Eva"][seat.index()]
}

/// An id with capitals, except on the small words of a Dutch name.
pub fn title(id: &str) -> String {
    let word = |(place, word): (usize, &str)| match word {
        "en" | "van" | "voor" | "de" | "the" | "on" if place > 0 => word.to_owned(),
        _ if word.starts_with("ij") => format!("IJ{}", &word[2..]),
        _ => word[..1].to_uppercase() + &word[1..],
    };
    id.split('_').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

pub fn region(region: Region) -> String {
    use Region::*;
    match region {
        Fryslan => "Fryslân".to_owned(),
        VoornePutten | GoereeOverflakkee | SchouwenDuiveland | ZuidBeveland | ZeeuwsVlaanderen
        | WestBrabant | OostBrabant => title(region.id()).replace(' ', "-"),
        _ => title(region.id()),
    }
}

/// "between Noordzee and Delfland".
pub fn between(border: Border) -> String {
    let [one, other] = border.sides().map(region);
    format!("between {one} and {other}")
}

pub fn event(card: EventCard) -> String {
    match card {
        EventCard::CalmBeforeTheStorm | EventCard::LittleDutchBoy => {
            format!("The {}", title(card.id()))
        }
        _ => title(card.id()),
    }
}

pub fn card(card: Card) -> String {
    match card {
        Card::Region(at) => region(at),
        Card::Event(which) => event(which),
        Card::Storm => "a storm".to_owned(),
    }
}

pub fn role(role: Role) -> String {
    title(role.id())
}

pub fn structure(structure: Structure) -> String {
    title(structure.id())
}

pub fn piece(piece: Piece) -> &'static str {
    match piece {
        Piece::Port => "port",
        Piece::Station => "pumping station",
    }
}
