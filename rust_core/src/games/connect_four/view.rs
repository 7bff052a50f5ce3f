//! The whole state in the form that Python reads and writes.

use std::array;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::board::{Column, Row};
use super::events::{Event, Table};
use super::{Agenda, ConnectFour, State};
use crate::engine::{Finite, Refusal, Seat, Stack, Validation, ensure};
#[cfg(test)]
use crate::python_types::source;

/// Every column that there can be. In its index the highest bit marks the height, and each bit
/// below is a disc's owner.
static STACKS: LazyLock<[Stack<Seat, { Row::COUNT }>; 2 << Row::COUNT]> = LazyLock::new(|| {
    array::from_fn(|bits| {
        (0..bits.max(1).ilog2()).map(|row| Seat::from_index(bits >> row & 1)).collect()
    })
});

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(extend("constants" = [source::all_of("COLUMNS", "Column")])))]
pub struct View {
    /// From the left, the owners of each column's discs from the bottom.
    pub columns: Vec<Stack<Seat, { Row::COUNT }>>,
    pub winner: Option<Seat>,
    pub agenda: Agenda,
}

impl View {
    pub fn of(game: &ConnectFour, state: &State) -> Self {
        let table = state.table();
        let [first, second] = table.discs;
        let stack = |column| {
            let is_second = |row: Row| usize::from(second.contains(column, row)) << row.index();
            STACKS[1 << (first | second).height(column) | Row::all().map(is_second).sum::<usize>()]
        };
        Self {
            columns: Column::all().take(game.columns).map(stack).collect(),
            winner: table.winner,
            agenda: *state.agenda(),
        }
    }

    pub fn to_state(&self, game: &ConnectFour) -> Result<State, Refusal> {
        ensure(self.columns.len() == game.columns, "the view has another number of columns")?;
        let mut table = Table { winner: self.winner, ..Table::default() };
        for (column, owners) in Column::all().zip(&self.columns) {
            for (row, &seat) in Row::all().zip(owners.iter()) {
                let dropped = Event::DiscDropped { seat, column, row };
                game.admit(&table, &dropped)?;
                table.evolve(dropped);
            }
        }
        Ok(State::new(table, self.agenda))
    }
}
