//! The table, what can happen, and how each event changes the table.

use serde::{Deserialize, Serialize};

use super::board::{Cells, Column, Row};
use crate::engine::{Finite, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    /// Each seat's discs.
    pub discs: [Cells; 2],
    pub winner: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// `row` counts from 0 at the bottom.
    DiscDropped {
        seat: Seat,
        column: Column,
        row: Row,
    },
    FourConnected {
        seat: Seat,
    },
    BoardFilled,
}

impl Table {
    #[inline]
    pub fn filled(&self) -> Cells {
        self.discs[0] | self.discs[1]
    }

    #[inline(always)]
    pub fn evolve(&mut self, event: Event) {
        match event {
            Event::DiscDropped { seat, column, row } => {
                let discs = &mut self.discs[seat.index()];
                *discs = *discs | Cells::only(column, row);
            }
            Event::FourConnected { seat } => self.winner = Some(seat),
            Event::BoardFilled => {}
        }
    }
}
