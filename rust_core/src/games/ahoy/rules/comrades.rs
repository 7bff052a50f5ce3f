//! AH-14.0 and AH-17.1: gaining, placing and removing Comrades. With too few, what there is.

use super::move_set::MoveSet;
use crate::engine::{Seat, Sink};
use crate::games::ahoy::agenda::{Purpose, Step};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Camp, Figure, Kind, Region};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-14.0, AH-17.9, AH-17.14
const ASSEMBLED: u8 = 4;
const BUILT_IN_BY_PLAN: u8 = 4;
const RALLIED_TO_A_LAUNCHER: u8 = 2;

#[inline]
pub fn gain(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, count: u8) {
    let count = count.min(play.table().rebels(seat).supply);
    if count > 0 {
        play.emit(Event::ComradesGained { seat, count });
    }
}

#[inline]
pub fn place(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, region: Region, count: u8) {
    let count = count.min(play.table().rebels(seat).ready);
    if count > 0 {
        play.emit(Event::ComradesPlaced { seat, region, count });
    }
}

/// AH-13.3, AH-16.5
pub fn clear_island(play: &mut Play<impl Sink<Ahoy>>, region: Region) {
    for camp in play.table().camps_on(region) {
        let count = play.table().camp(camp).on_islands[region];
        play.emit(Event::ComradesRemoved { seat: play.game.leader(camp), region, count });
    }
}

/// AH-18.5: removes one of `left` Comrades, of the faction that `seat` picked.
pub fn dismiss(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, region: Region, left: u8, camp: Camp) {
    play.emit(Event::ComradesRemoved { seat: play.game.leader(camp), region, count: 1 });
    if left > 1 {
        play.push(Step::Dismiss { seat, region, left: left - 1 });
    }
}

/// AH-17.7: the Comrades that a Shellfire figure could send.
#[inline]
pub fn aboard(table: &Table, figure: Figure) -> u8 {
    if figure.is(Kind::Launcher) { table.load(figure) } else { table.camp(Camp::Shellfire).ready }
}

/// The fewest and the most Comrades that can be chosen. Where the choice of none was offered a
/// step earlier, it is not offered again.
#[inline]
pub fn limits(table: &Table, purpose: Purpose, figure: Figure) -> (u8, u8) {
    let rebels = table.rebels(table.turn.seat);
    match purpose {
        Purpose::Assemble => (0, rebels.ready.min(ASSEMBLED)),
        Purpose::Load => (1, rebels.ready),
        Purpose::Build => (0, rebels.ready),
        Purpose::BuildPlan => (0, rebels.ready.min(BUILT_IN_BY_PLAN)),
        Purpose::Launch => (1, aboard(table, figure)),
        Purpose::Rally => (1, rebels.supply.min(RALLIED_TO_A_LAUNCHER)),
    }
}

#[inline]
pub fn offer_counts(table: &Table, purpose: Purpose, figure: Figure, moves: &mut MoveSet) {
    let (least, most) = limits(table, purpose, figure);
    moves.offer_amounts(least, most, Move::Comrades);
}

/// Asks how many Comrades go under a Launcher.
pub fn ask_load(play: &mut Play<impl Sink<Ahoy>>, purpose: Purpose, figure: Figure) {
    play.push(Step::Muster { purpose, figure, region: play.table().space(figure).region() });
}

pub fn muster(
    play: &mut Play<impl Sink<Ahoy>>,
    purpose: Purpose,
    figure: Figure,
    region: Region,
    count: u8,
) {
    let seat = play.active();
    match purpose {
        _ if count == 0 => {}
        Purpose::Assemble => play.emit(Event::ComradesPlaced { seat, region, count }),
        Purpose::Load | Purpose::Build | Purpose::BuildPlan => {
            play.emit(Event::LauncherLoaded { seat, figure, count });
        }
        Purpose::Launch => play.emit(Event::ComradesLaunched { seat, figure, region, count }),
        Purpose::Rally => play.emit(Event::LauncherReinforced { seat, figure, count }),
    }
}
