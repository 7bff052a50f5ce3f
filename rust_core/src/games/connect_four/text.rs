//! Moves and refusals in the player's words.

use super::{ConnectFour, Move, State};
use crate::engine::{Finite, Prompt, Refusal, Seat, Words};

impl Words for ConnectFour {
    type Facts = ();

    fn prompt(&self, _state: &State) -> Prompt {
        Prompt::new("drop a disc", "CF-2.1")
    }

    fn seat_name(&self, seat: Seat) -> String {
        ["Red", "Yellow"][seat.index()].to_owned()
    }

    fn describe(&self, state: &State, legal: Move) -> String {
        let Move::Drop(column) = legal;
        let mut after = *state;
        after.step(self, legal);
        let row = after.table().filled().height(column);
        let win = if after.table().winner.is_some() { ", which makes four in a line" } else { "" };
        format!("drop a disc to {column}{row}{win}")
    }

    fn explain(&self, _state: &State, Move::Drop(column): Move) -> Refusal {
        if column.index() < self.columns {
            format!("column {column} is full (CF-2.1)")
        } else {
            format!("this board has only {} columns (CF-1.1)", self.columns)
        }
    }
}
