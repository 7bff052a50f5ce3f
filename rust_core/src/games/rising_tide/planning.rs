//! Which decisions the planner searches, settles or passes.

use super::agenda::{Phase, Step};
use super::moves::Move;
use super::nouns::EventCard;
use super::{RisingTide, State};
use crate::engine::Choice;

#[inline]
pub fn choice(game: &RisingTide, state: &State) -> Choice<Move> {
    match state.agenda().step {
        Step::Window => Choice::Window { pass: Move::Pass },
        Step::Action if state.agenda().phase == (Phase::Actions { left: 0 }) => {
            Choice::Window { pass: Move::End }
        }
        Step::Action | Step::HandLimit | Step::WeakDike { .. } | Step::Stations { .. } => {
            Choice::Main
        }
        // Two players are named, and no card has moved.
        Step::Offer { offered: None, .. } => Choice::Blind,
        Step::Gift { left, .. } if left == game.amount(EventCard::Stormvloedseindienst) => {
            Choice::Blind
        }
        _ => Choice::Detail,
    }
}

/// Over the hand limit, some card must go whether an event is played or not.
#[inline]
pub fn spends_reserve(state: &State, chosen: Move) -> bool {
    matches!(chosen, Move::Play(_)) && state.agenda().step != Step::HandLimit
}
