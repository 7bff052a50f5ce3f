//! What the generated Python has beyond the types of the events and the view.

use super::cards::{Card, Reward};
use super::nouns::{Faction, Figure, Suit};
use super::text::words;
use crate::python_types::source::{literal, table};

/// A faction, or for a Smuggler's Flagship `red` or `white`.
fn owner(figure: Figure) -> &'static str {
    let faction = Faction::ALL.into_iter().find(|faction| faction.pieces().contains(figure));
    faction.map_or(figure.id().trim_end_matches("_flagship"), Faction::id)
}

pub fn constants() -> Vec<String> {
    let figures = Figure::ALL;
    vec![
        literal("Suit", Suit::ALL),
        table("FIGURE_KINDS: dict[Figure, str]", figures.map(|one| (one, one.kind()))),
        table("FIGURE_OWNERS: dict[Figure, str]", figures.map(|one| (one, owner(one)))),
        table("FIGURE_NAMES: dict[Figure, str]", figures.map(|one| (one, words::figure(one)))),
        table("CARD_NAMES: dict[str, str]", Card::ALL.map(|card| (card, words::card(card)))),
        table("REWARD_TEXTS: dict[Reward, str]", Reward::ALL.map(|one| (one, words::reward(one)))),
    ]
}
