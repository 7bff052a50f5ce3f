//! What a forged event or position is refused for.

use super::events::{Event, Table};
use super::view::View;
use super::{ConnectFour, State, rules};
use crate::engine::{Actor, Finite, Refusal, Seat, Validation, ensure};

impl Validation for ConnectFour {
    fn admit(&self, table: &Table, event: &Event) -> Result<(), Refusal> {
        match *event {
            Event::DiscDropped { seat, column, row } => {
                ensure(seat.index() < 2, "only seats 0 and 1 have discs")?;
                ensure(rules::is_open(self, table, column), "a disc lies off the board")?;
                ensure(
                    row.get() == table.filled().height(column),
                    "a disc does not rest on another",
                )
            }
            Event::FourConnected { seat } => ensure(seat.index() < 2, "only seats 0 and 1 can win"),
            Event::BoardFilled => ensure(table.filled() == self.cells, "the board is not full"),
        }
    }

    /// Every disc has passed `admit`, which leaves the turn and the result to check.
    fn check(&self, state: &State) -> Result<(), Refusal> {
        let table = state.table();
        let [red, yellow] = table.discs.map(|discs| discs.count());
        ensure(red == yellow || red == yellow + 1, "the seats have not taken turns")?;
        let next = Seat::from_index((red - yellow) as usize);
        let last = next.left(2);
        ensure(!table.discs[next.index()].has_four(), "play went on after four in a line")?;
        let winner = table.discs[last.index()].has_four().then_some(last);
        ensure(table.winner == winner, "the winner is not the seat with four in a line")?;
        let is_over = winner.is_some() || table.filled() == self.cells;
        let actor = if is_over { Actor::Nobody } else { Actor::Seat(next) };
        ensure(state.actor() == actor, "the turn does not fit the discs")
    }

    fn state_from(&self, view: &View) -> Result<State, Refusal> {
        view.to_state(self)
    }
}
