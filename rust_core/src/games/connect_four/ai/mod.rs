//! What searches, networks and learning environments are told about the game.

mod book;
mod inputs;
mod solver;

use super::board::Column;
use super::view::View;
use super::{ConnectFour, State};
use crate::bench::Microbenchmarks;
use crate::engine::Finite;
use crate::engine::Seat;
use crate::env::{Observation, Observer};
use crate::network::{Features, Inputs};
use crate::search::exact::Solver;
use crate::search::{GuidedTree, Searchable};

const ROWS: [&str; 7] = ["1", "2", "3", "4", "5", "6", "7"];

impl Searchable for ConnectFour {
    /// With less, one bad start can hide a forced win for 100,000 simulations.
    const EXPLORATION: f64 = 1.0;

    type Expert = GuidedTree<Self>;

    fn transposition_key(&self, state: &State, _seat: Seat) -> Option<u64> {
        Some(state.key())
    }

    fn solver(&self, _state: &State, nodes: u64) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(solver::Solver::new(self.cells.bits(), nodes)))
    }

    fn latitude(&self, state: &State) -> f64 {
        if state.table().filled().count() < 10 { 0.012 } else { 0.0 }
    }
}

impl Features for ConnectFour {
    const INPUTS_REVISION: u32 = 1;

    fn inputs(&self, state: &State, inputs: &mut Inputs) {
        inputs::write(self, state, inputs);
    }
}

impl Observation for ConnectFour {
    /// For each player, a flag for each cell.
    fn observe(&self, view: &View, out: &mut Observer) {
        out.each_seat(|out, seat| {
            for (column, &discs) in Column::all().zip(&view.columns) {
                let is_own = |row| u64::from(discs.get(row) == Some(&seat));
                let own = (0..ROWS.len()).fold(0, |rows, row| rows | is_own(row) << row);
                out.within(column, |out| out.bits(&ROWS[..self.rows.into()], own));
            }
        });
    }
}

impl Microbenchmarks for ConnectFour {}
