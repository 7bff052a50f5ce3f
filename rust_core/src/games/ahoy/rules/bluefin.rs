//! AH-13: the Bluefin Squadron.

use super::move_set::MoveSet;
use super::{damage, squad};
use crate::engine::Sink;
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Figure, Kind, Space, Spaces};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play, State};

/// AH-13.8
const PATROLS_PER_STRONGHOLD: u8 = 2;

/// AH-13.1, AH-13.4
#[inline(always)]
pub fn offer_deployment(game: &Ahoy, table: &Table, rider: bool, moves: &mut MoveSet) {
    if squad::spare(game, table, table.turn.seat, Kind::Patrol).is_some() {
        let here = table.space(game.flagship(table.turn.seat));
        let beside = if rider { Spaces::empty() } else { table.map.adjacent(here) };
        moves.offer(Spaces::only(here) | beside, Move::Place);
        moves.offer_pass_if(rider);
    }
}

#[inline]
pub fn deploy(play: &mut Play<impl Sink<Ahoy>>, space: Space) {
    if let Some(patrol) = squad::spare(play.game, play.table(), play.active(), Kind::Patrol) {
        play.place(patrol, space);
    }
}

/// AH-13.8, AH-18.5
#[inline(always)]
pub fn offer_strongholds(game: &Ahoy, table: &Table, moves: &mut MoveSet) {
    if squad::spare(game, table, table.turn.seat, Kind::Stronghold).is_none() {
        return;
    }
    let (mut held, mut held_twice) = (Spaces::empty(), Spaces::empty());
    for patrol in table.figures.patrols() {
        let space = Spaces::only(table.space(patrol));
        held_twice |= held & space;
        held |= space;
    }
    moves.offer(held_twice.filter(|space| table.map.island_at(space).is_some()), Move::Place);
    moves.offer_pass();
}

pub fn fortify(play: &mut Play<impl Sink<Ahoy>>, space: Space) {
    play.push(Step::Fortify);
    play.push(Step::Garrison { space, left: PATROLS_PER_STRONGHOLD });
}

pub fn offer_garrison(game: &Ahoy, state: &State, space: Space, moves: &mut MoveSet) {
    let patrols = state.table().figures.at(space) & Figure::patrols();
    moves.offer(squad::distinct(game, state, patrols), Move::Remove);
}

pub fn garrison(play: &mut Play<impl Sink<Ahoy>>, space: Space, left: u8, patrol: Figure) {
    damage::remove(play, patrol);
    if left > 1 {
        play.push(Step::Garrison { space, left: left - 1 });
    } else if let Some(stronghold) =
        squad::spare(play.game, play.table(), play.active(), Kind::Stronghold)
    {
        play.place(stronghold, space);
    }
}
