//! A turn, and the end of the game.

use super::board::{Column, Row};
use super::events::{Event, Table};
use super::{ConnectFour, Play};
use crate::engine::{Actor, Finite, Seat, Sink};

/// CF-2.1: a disc may go into any column of the board that is not full.
#[inline]
pub fn is_open(game: &ConnectFour, table: &Table, column: Column) -> bool {
    column.index() < game.columns && table.filled().height(column) < game.rows
}

/// CF-2.2: the disc falls to the lowest empty cell.
#[inline(always)]
pub fn drop_disc(play: &mut Play<impl Sink<ConnectFour>>, seat: Seat, column: Column) {
    let row = Row::new(play.table().filled().height(column));
    play.emit(Event::DiscDropped { seat, column, row });
    play.agenda_mut().actor = if play.table().discs[seat.index()].has_four() {
        play.emit(Event::FourConnected { seat });
        Actor::Nobody
    } else if play.table().filled() == play.game.cells {
        play.emit(Event::BoardFilled);
        Actor::Nobody
    } else {
        Actor::Seat(seat.left(2))
    };
}
