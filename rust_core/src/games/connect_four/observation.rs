//! A view as a row of numbers: for each player, a flag for each cell.

use super::ConnectFour;
use super::board::Column;
use super::view::View;
use crate::engine::{Finite, Observer};

const ROWS: [&str; 7] = ["1", "2", "3", "4", "5", "6", "7"];

pub fn write(game: &ConnectFour, view: &View, out: &mut Observer) {
    out.each_seat(|out, seat| {
        for (column, discs) in Column::all().zip(&view.columns) {
            out.within(column, |out| {
                for (row, name) in ROWS.into_iter().enumerate().take(game.rows.into()) {
                    out.flag(name, discs.get(row) == Some(&seat));
                }
            });
        }
    });
}
