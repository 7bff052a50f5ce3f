//! AH-4.3, AH-4.4 and AH-4.9: placing a die, and the action that follows.

use std::hint::select_unpredictable;

use super::move_set::MoveSet;
use super::{blackfish, comrades, damage, mollusk, squad, voyage};
use crate::engine::{Finite, Seat, Set, Sink};
use crate::games::ahoy::agenda::{Command, Drive, Jump, Reach, Step};
use crate::games::ahoy::cards::{Action, Actions, Card, Slot, Slots};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::{Move, Turned};
use crate::games::ahoy::nouns::{Faction, Figure, Kind, Pip, Pips};
use crate::games::ahoy::table::{Player, Table};
use crate::games::ahoy::{Ahoy, Play};

/// AH-4.9, AH-11.19, AH-11.23
pub const SAIL_STEPS: u8 = 2;
const SAILOR_STEPS: u8 = 3;

/// For each number of pips and each set of values, the values that are no further from one.
static WITHIN: [[u8; 64]; 6] = {
    let mut within = [[0; 64]; 6];
    let mut case = 0;
    while case < 6 * 64 {
        let (pips, values) = (case / 64, case % 64);
        let nearer = if pips == 0 { 0 } else { within[pips - 1][values] };
        within[pips][values] = (values as u8 | nearer << 1 | nearer >> 1) & 0b11_1111;
        case += 1;
    }
    within
};

/// The same, as a set of [`Turned`]: each of the values with each that it can become.
static TURNS: [[u64; 64]; 6] = {
    let mut turns = [[0; 64]; 6];
    let mut case = 0;
    while case < 6 * 64 * 6 {
        let (pips, values, die) = (case / (64 * 6), case / 6 % 64, case % 6);
        turns[pips][values] |= (WITHIN[pips][values & (1 << die)] as u64) << (6 * die);
        case += 1;
    }
    turns
};

#[inline]
pub fn within(values: Pips, reach: u8) -> Pips {
    Pips::from_bits(WITHIN[usize::from(reach)][values.bits() as usize].into())
}

/// AH-4.4, AH-11.2: how many pips the player can afford to turn a die by.
#[inline]
pub fn reach(player: &Player) -> u8 {
    (player.gold << u8::from(player.has(Card::Middleman))).min(5)
}

#[inline]
pub fn price(player: &Player, die: Turned) -> u8 {
    let pips = die.rolled.get().abs_diff(die.value.get());
    select_unpredictable(player.has(Card::Middleman), pips.div_ceil(2), pips)
}

/// The price of turning the die, with Middleman on record if it helped.
#[inline(always)]
pub fn charge(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, die: Turned) -> u8 {
    let gold = price(play.table().player(seat), die);
    if gold < die.rolled.get().abs_diff(die.value.get()) {
        play.emit(Event::CrewUsed { seat, card: Card::Middleman });
    }
    gold
}

/// Offers each of the `dice`, turned to each of the `values` that the player can afford.
#[inline]
pub fn offer_turned(player: &Player, dice: Pips, values: Pips, moves: &mut MoveSet) {
    moves.offer(turnings(player, dice, values), Move::Die);
}

#[inline(always)]
fn turnings(player: &Player, dice: Pips, values: Pips) -> Set<Turned> {
    const EACH_DIE: u64 = 0b000001_000001_000001_000001_000001_000001;
    let turned =
        TURNS[usize::from(reach(player))][dice.bits() as usize] & (values.bits() * EACH_DIE);
    Set::from_bits(turned)
}

/// AH-4.3: the seat's slots on its board, Crew and ships.
#[inline]
pub fn slots(game: &Ahoy, table: &Table, seat: Seat) -> Slots {
    let board = game.board(seat);
    let ships = (table.figures.on_map().bits() >> Figure::Cutter.index()) & 0b11;
    board.with_ships[ships as usize] | Card::slots_of(table.player(seat).crew)
}

#[inline]
pub fn empty_slots(game: &Ahoy, table: &Table, seat: Seat) -> Slots {
    slots(game, table, seat) - table.player(seat).filled - table.player(seat).damaged
}

/// AH-16.3: the values that the next Sail die may have.
#[inline]
pub fn sail_values(player: &Player) -> Pips {
    if player.faction != Faction::Blackfish || !player.filled.intersects(Action::Sail.slots()) {
        return Pips::full();
    }
    player.dice_on(Action::Sail).fold(Pips::full(), |values, die| values & die.value.above())
}

/// The actions that take one of the active seat's dice, turned by up to `reach` pips.
#[inline(always)]
pub fn open_actions(game: &Ahoy, table: &Table, reach: u8) -> Actions {
    let (seat, player) = (table.turn.seat, table.player(table.turn.seat));
    let values = within(player.unplaced.values(), reach);
    let fitting = |values: Pips| game.board(seat).fitting[values.bits() as usize];
    let sails = Action::Sail.slots();
    let fitting = (fitting(values) - sails) | (fitting(values & sail_values(player)) & sails);
    Action::of(fitting & empty_slots(game, table, seat))
}

/// The values that an empty slot for this action takes.
#[inline(always)]
pub fn values_for(game: &Ahoy, table: &Table, seat: Seat, action: Action) -> Pips {
    let values = game.board(seat).values_for(action, empty_slots(game, table, seat));
    select_unpredictable(action == Action::Sail, values & sail_values(table.player(seat)), values)
}

/// The dice that the active seat can place for this action.
#[inline(always)]
pub fn for_action(game: &Ahoy, table: &Table, action: Action) -> Set<Turned> {
    let (seat, player) = (table.turn.seat, table.player(table.turn.seat));
    turnings(player, player.unplaced.values(), values_for(game, table, seat, action))
}

/// The leftmost empty slot for this action that takes the value. There must be one.
#[inline(always)]
pub fn slot_for(game: &Ahoy, table: &Table, seat: Seat, action: Action, value: Pip) -> Slot {
    let fitting = game.board(seat).fitting[Pips::only(value).bits() as usize];
    let slots = action.slots() & fitting & empty_slots(game, table, seat);
    slots.first().expect("a listed die has a slot")
}

#[inline(always)]
pub fn place(play: &mut Play<impl Sink<Ahoy>>, action: Action, die: Turned) {
    let (seat, Turned { rolled, value }) = (play.active(), die);
    let slot = slot_for(play.game, play.table(), seat, action, value);
    let gold = charge(play, seat, die);
    play.emit(Event::DiePlaced { seat, slot, rolled, value, gold });
    if let Some(card) = action.card() {
        play.emit(Event::CrewUsed { seat, card });
    }
    begin_action(play, seat, action, value);
    feed_pod(play, seat, slot);
}

/// AH-16.2: this comes before the slot's action, so it is pushed after.
#[inline]
pub fn feed_pod(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, slot: Slot) {
    if let Some(kind) = play.game.board(seat).pod[slot.index()] {
        play.push(Step::Pod { seat, veteran: kind == Kind::Veteran });
    }
}

#[inline(always)]
pub fn begin_action(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, action: Action, value: Pip) {
    let figure = play.game.flagship(seat);
    match action {
        Action::Sail => voyage::set_out(play, seat, figure, Drive::Sail, SAIL_STEPS),
        Action::FullSail => voyage::set_out(play, seat, figure, Drive::Plain, value.get()),
        Action::Sailor => voyage::set_out(play, seat, figure, Drive::Plain, SAILOR_STEPS),
        Action::Trawler => voyage::set_out(play, seat, figure, Drive::Trawler, SAIL_STEPS),
        Action::Tailwind if figure == Figure::Shellfire => play.push(Step::Tailwind { value }),
        Action::Tailwind => {
            let jump = Jump::new(seat, figure, Reach::Tailwind);
            let jump = Jump { drive: Drive::Tailwind, value: Some(value), optional: true, ..jump };
            play.push(Step::Jump(jump));
        }
        Action::Cannons => {
            if play.table().player(seat).has(Card::GunnersMate) {
                play.push(Step::GunnersMate { seat });
            }
        }
        Action::Repair => play.push(Step::Repair { seat, repaired: 0 }),
        Action::Shipwright => damage::repair_all(play, seat),

        Action::Order => squad::begin(play, Command::Order, 1),
        Action::Bombard => comrades::clear_island(play, play.flagship_space(seat).region()),
        Action::Deploy => play.push(Step::Deploy { rider: false }),

        Action::Migrate => blackfish::begin_migration(play, value),
        Action::Surge => play.push(Step::Surge),
        Action::WhaleSong => squad::begin(play, Command::WhaleSong, SAIL_STEPS),

        Action::Assemble => mollusk::assemble(play),
        Action::Inspire => play.push(Step::Inspire { visited: Set::empty() }),
        Action::Rally => mollusk::rally(play),
        Action::Cutter => play.push(Step::ShipCourse { figure: Figure::Cutter, value }),
        Action::Gunship => play.push(Step::ShipCourse { figure: Figure::Gunship, value }),

        Action::Build => play.push(Step::Build { by_plan: false }),
        Action::Aim => squad::begin(play, Command::Aim, value.get()),

        Action::Negotiate => play.push(Step::Negotiate { second: false }),
        Action::ConvincingComradeA | Action::ConvincingComradeB => {
            play.push(Step::Convince { origin: None, region: None, moved: 0 });
        }
        Action::ConvincingOfficialA | Action::ConvincingOfficialB => {
            squad::begin(play, Command::Official, SAIL_STEPS);
        }
    }
}
