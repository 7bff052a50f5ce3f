//! Moves and refusals in the player's words.

mod describe;
mod explain;
pub mod words;

use super::moves::Move;
use super::{NewBedford, State};
use crate::engine::{Refusal, Seat, Words};

impl Words for NewBedford {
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
