//! AH-7: damage and repair.

use super::move_set::MoveSet;
use super::{dice, voyage};
use crate::engine::{Seat, Sink};
use crate::games::ahoy::agenda::{Harm, Step};
use crate::games::ahoy::cards::{Card, Slot, Slots};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Figure, Kind};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-4.9, AH-5.8
const REPAIRS: u8 = 2;

/// AH-7.1, AH-11.7, AH-14.10: the slots that a point of damage to a Flagship or ship can go on.
#[inline]
pub fn exposed(game: &Ahoy, table: &Table, figure: Figure, cause: Harm) -> Slots {
    let owner = game.owner(figure);
    let empty = dice::empty_slots(game, table, owner) - Slots::only(Slot::Repair);
    if figure.is_ship() {
        empty & Slot::of_ship(figure)
    } else if cause == Harm::Mystic {
        empty & game.board(owner).printed
    } else {
        empty - Slot::of_ships()
    }
}

/// Whether a point dealt to this figure would do anything.
pub fn would_land(game: &Ahoy, table: &Table, figure: Figure) -> bool {
    let has_slots = figure.is(Kind::Flagship) || figure.is_ship();
    !has_slots || !exposed(game, table, figure, Harm::Dealt).is_empty()
}

/// AH-7.2 to AH-7.4: `seat` picks the slots.
pub fn inflict(
    play: &mut Play<impl Sink<Ahoy>>,
    seat: Seat,
    figure: Figure,
    points: u8,
    cause: Harm,
) {
    if points == 0 || !play.table().figures.on_map().contains(figure) {
        return;
    }
    let load = play.table().load(figure);
    if figure.is(Kind::Flagship) || figure.is_ship() {
        play.push(Step::Damage { seat, figure, points, cause });
    } else if points > load {
        remove(play, figure);
    } else {
        play.emit(Event::LauncherUnloaded { seat: play.game.owner(figure), figure, count: points });
    }
}

/// AH-1.4: a figure goes back to its owner's supply, with any Comrades under it.
pub fn remove(play: &mut Play<impl Sink<Ahoy>>, figure: Figure) {
    let (seat, count) = (play.game.owner(figure), play.table().load(figure));
    if count > 0 {
        play.emit(Event::LauncherUnloaded { seat, figure, count });
    }
    play.emit(Event::FigureRemoved { seat, figure });
    voyage::interrupt(play, figure);
}

#[inline]
pub fn offer_slots(game: &Ahoy, table: &Table, figure: Figure, cause: Harm, moves: &mut MoveSet) {
    let (owner, slots) = (game.owner(figure), exposed(game, table, figure, cause));
    moves.offer(game.board(owner).distinct(slots), Move::Damage);
    // AH-11.25
    let has_pilot = figure.is(Kind::Flagship) && table.player(owner).has(Card::Pilot);
    moves.offer_if(
        has_pilot && cause == Harm::Wreckage && !slots.is_empty(),
        Move::Use(Card::Pilot),
    );
}

pub fn choose_slot(
    play: &mut Play<impl Sink<Ahoy>>,
    seat: Seat,
    figure: Figure,
    points: u8,
    cause: Harm,
    chosen: Move,
) {
    let owner = play.game.owner(figure);
    let Move::Damage(slot) = chosen else {
        return play.emit(Event::CrewUsed { seat: owner, card: Card::Pilot });
    };
    play.emit(Event::SlotDamaged { seat: owner, slot });
    let sound = play.game.board(owner).ship_slots(figure) - play.table().player(owner).damaged;
    if figure.is_ship() && sound.is_empty() {
        remove(play, figure);
    } else if points > 1 {
        play.push(Step::Damage { seat, figure, points: points - 1, cause });
    }
}

#[inline(always)]
pub fn offer_repairs(game: &Ahoy, table: &Table, seat: Seat, moves: &mut MoveSet) {
    moves.offer(game.board(seat).distinct(table.player(seat).repairable()), Move::Repair);
    moves.offer_pass();
}

pub fn choose_repair(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, repaired: u8, chosen: Move) {
    match chosen {
        Move::Repair(slot) => {
            play.emit(Event::SlotRepaired { seat, slot });
            if repaired < REPAIRS - 1 {
                play.push(Step::Repair { seat, repaired: repaired + 1 });
            } else {
                after_repairs(play, seat);
            }
        }
        _ if repaired > 0 => after_repairs(play, seat),
        _ => {}
    }
}

/// AH-11.13, AH-15.7
pub fn repair_all(play: &mut Play<impl Sink<Ahoy>>, seat: Seat) {
    let slots = play.table().player(seat).repairable();
    for slot in slots {
        play.emit(Event::SlotRepaired { seat, slot });
    }
    if !slots.is_empty() {
        after_repairs(play, seat);
    }
}

/// AH-11.10
fn after_repairs(play: &mut Play<impl Sink<Ahoy>>, seat: Seat) {
    if play.table().player(seat).has(Card::PowderMonkey) {
        play.push(Step::Target { seat, card: Card::PowderMonkey });
    }
}
