//! TT-7.1 to TT-7.4: a monster moves once and uses its power once, in either order.

use super::{powers, sailing};
use crate::engine::{Seat, Sink};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::chart::Reach;
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::moves::Move;
use crate::games::tricky_tides::nouns::{EventCard, Headings, Space, Spaces};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{Play, TrickyTides};

/// TT-1.8, TT-8.4
#[inline]
pub fn adjacent(game: &TrickyTides, table: &Table, from: Space) -> Spaces {
    let wraps = table.is_under(EventCard::EdgeOfTheWorld);
    let reach = if wraps { Reach::RoundTheEdge } else { Reach::FirstIsland };
    game.chart.reached(table.land, reach, from, Headings::full()) & table.land
}

/// TT-7.3: where the active monster can move.
#[inline]
pub fn free_islands(game: &TrickyTides, table: &Table) -> Spaces {
    adjacent(game, table, table.lair()) - table.lairs()
}

/// TT-7.4: where the monster may go first. Its own island stands for using the power first.
#[inline]
pub fn first_steps(game: &TrickyTides, table: &Table) -> Spaces {
    let free = free_islands(game, table);
    let usable = powers::usable_on(game, table, free | Spaces::only(table.lair()));
    if usable.is_empty() { free } else { usable }
}

#[inline]
pub fn first_move(table: &Table, step: Space) -> Move {
    if step == table.lair() { Move::Power } else { Move::Swim(step) }
}

/// TT-7.1
pub fn activate(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat) {
    play.emit(Event::MonsterActivated { seat, monster: play.table().active_monster() });
    let steps = first_steps(play.game, play.table());
    match steps.sole() {
        Some(space) if space == play.table().lair() => powers::begin(play, false),
        Some(space) => move_first(play, space),
        None if steps.is_empty() => sailing::begin_turn(play),
        None => play.ask(seat, Step::Monster),
    }
}

pub fn move_first(play: &mut Play<impl Sink<TrickyTides>>, space: Space) {
    play.emit(Event::MonsterMoved { monster: play.table().active_monster(), space });
    if powers::usable_on(play.game, play.table(), Spaces::only(space)).is_empty() {
        sailing::begin_turn(play);
    } else {
        powers::begin(play, true);
    }
}

pub fn after_power(play: &mut Play<impl Sink<TrickyTides>>, moved: bool) {
    if moved {
        sailing::begin_turn(play);
    } else {
        offer_move(play);
    }
}

/// TT-7.4: once the power is used, any move will do.
pub fn offer_move(play: &mut Play<impl Sink<TrickyTides>>) {
    let free = free_islands(play.game, play.table());
    match free.sole() {
        Some(space) => move_last(play, space),
        None if free.is_empty() => sailing::begin_turn(play),
        None => play.ask_activator(Step::MonsterMove),
    }
}

pub fn move_last(play: &mut Play<impl Sink<TrickyTides>>, space: Space) {
    play.emit(Event::MonsterMoved { monster: play.table().active_monster(), space });
    sailing::begin_turn(play);
}
