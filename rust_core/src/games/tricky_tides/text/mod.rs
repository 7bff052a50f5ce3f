//! Moves and refusals in the player's words.

mod describe;
mod explain;
mod facts;
mod prompts;
pub mod words;

use self::facts::Facts;
use super::moves::Move;
use super::view::View;
use super::{State, TrickyTides};
use crate::engine::{Prompt, Refusal, Seat, Words};

impl Words for TrickyTides {
    type Facts = Facts;

    fn facts(&self, view: &View) -> Result<Facts, Refusal> {
        Facts::of(self, view)
    }

    fn prompt(&self, state: &State) -> Prompt {
        prompts::prompt(self, state)
    }

    fn seat_name(&self, seat: Seat) -> String {
        words::name(seat).to_owned()
    }

    fn describe(&self, state: &State, legal: Move) -> String {
        describe::describe(self, state, legal)
    }

    fn explain(&self, state: &State, illegal: Move) -> Refusal {
        explain::explain(self, state, illegal)
    }
}
