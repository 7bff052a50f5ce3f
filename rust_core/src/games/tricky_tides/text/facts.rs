//! What the pictures of Tricky Tides show that takes a rule to work out.

use serde::Serialize;

use crate::engine::{Refusal, Seat};
use crate::games::tricky_tides::TrickyTides;
use crate::games::tricky_tides::nouns::{Card, Spaces};
use crate::games::tricky_tides::rules::sailing;
use crate::games::tricky_tides::view::View;

/// What the rules make of a view.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Facts {
    /// TT-5.1: one for each card that the view shows in a hand or in the trick.
    sailings: Vec<Sailing>,
}

/// Where a card takes its holder's ship from where that lies.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Sailing {
    seat: Seat,
    card: Card,
    spaces: Spaces,
}

impl Facts {
    pub fn of(game: &TrickyTides, view: &View) -> Result<Self, Refusal> {
        view.ensure_sound(game)?;
        let (table, mut sailings) = (view.known_table(), Vec::new());
        for seat in Seat::each(game.players).filter(|&seat| table.player(seat).ship.is_some()) {
            let player = table.player(seat);
            for card in player.hand.iter().chain(player.card) {
                let spaces = sailing::destinations(game, &table, seat, card);
                sailings.push(Sailing { seat, card, spaces });
            }
        }
        Ok(Self { sailings })
    }
}
