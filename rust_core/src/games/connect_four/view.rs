//! The whole state in the form that Python reads and writes.

use serde::{Deserialize, Serialize};

use super::board::{Column, Row};
use super::events::{Event, Table};
use super::{Agenda, ConnectFour, State};
use crate::engine::{Finite, Refusal, Seat, Stack, Validation, ensure};
#[cfg(test)]
use crate::python_types::source;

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
        let owner = |column, row| {
            Seat::each(2).find(|seat| table.discs[seat.index()].contains(column, row))
        };
        let stack = |column| Row::all().map_while(|row| owner(column, row)).collect();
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
