//! AH-14: the Mollusk Union. Its battle plans are in `battle`, and Enlist is in `market`.

use super::move_set::MoveSet;
use super::{comrades, damage, market, squad, voyage};
use crate::engine::{Finite, Sink};
use crate::games::ahoy::agenda::{Drive, Jump, Purpose, Reach, Step, Voyage};
use crate::games::ahoy::cards::{Action, Plan};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Camp, Figure, Pip, Region, Regions};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play, State};

/// AH-14.0
const LANDED: u8 = 2;
const INSPIRED: usize = 4;
const RALLIED: u8 = 4;
/// AH-14.2
const PATROLS_AMBUSHED: u8 = 2;
/// AH-14.4
const CANNONS_RAISED: usize = 2;

/// The Sail rider.
pub fn offer_landing(table: &Table, moves: &mut MoveSet) {
    let rebels = table.camp(Camp::Mollusk);
    moves.offer_if(rebels.ready > 0, Move::PlaceComrades);
    moves.offer_if(rebels.supply > 0, Move::GainComrades);
    moves.offer_pass();
}

pub fn land(play: &mut Play<impl Sink<Ahoy>>, chosen: Move) {
    let seat = play.active();
    match chosen {
        Move::PlaceComrades => {
            comrades::place(play, seat, play.flagship_space(seat).region(), LANDED)
        }
        Move::GainComrades => comrades::gain(play, seat, LANDED),
        _ => {}
    }
}

pub fn assemble(play: &mut Play<impl Sink<Ahoy>>) {
    let region = play.flagship_space(play.active()).region();
    play.push(Step::Muster { purpose: Purpose::Assemble, figure: Figure::Mollusk, region });
}

pub fn offer_inspiring(table: &Table, visited: Regions, moves: &mut MoveSet) {
    if table.camp(Camp::Mollusk).ready > 0 {
        moves.offer(table.map.regions() - visited, Move::Island);
        moves.offer_pass();
    }
}

pub fn inspire(play: &mut Play<impl Sink<Ahoy>>, mut visited: Regions, region: Region) {
    comrades::place(play, play.active(), region, 1);
    visited.insert(region);
    if visited.len() < INSPIRED {
        play.push(Step::Inspire { visited });
    }
}

pub fn rally(play: &mut Play<impl Sink<Ahoy>>) {
    if market::island_under(play.game, play.table(), play.active()).is_some() {
        comrades::gain(play, play.active(), RALLIED);
    }
}

fn dynamic_entry(table: &Table) -> Jump {
    Jump { optional: true, ..Jump::new(table.turn.seat, Figure::Mollusk, Reach::Tailwind) }
}

/// AH-14.12
pub fn is_playable(game: &Ahoy, table: &Table, plan: Plan) -> bool {
    match plan {
        Plan::Evacuation => !table.settled().is_empty(),
        Plan::SneakAttack => !ambushes(table).is_empty(),
        Plan::DynamicEntry => {
            !dynamic_entry(table).targets(game, table).is_empty()
                || table
                    .player(table.turn.seat)
                    .dice_on(Action::Cannons)
                    .any(|die| die.value < Pip::SIX)
        }
        Plan::Cutter => !shipyards(game, table, Figure::Cutter).is_empty(),
        Plan::Gunship => !shipyards(game, table, Figure::Gunship).is_empty(),
        _ => false,
    }
}

pub fn play_plan(play: &mut Play<impl Sink<Ahoy>>, plan: Plan) {
    let step = match plan {
        Plan::Evacuation => Step::Evacuation { origin: None },
        Plan::SneakAttack => Step::SneakAttack { region: None, removed: 0 },
        Plan::Cutter => Step::Commission { figure: Figure::Cutter },
        Plan::Gunship => Step::Commission { figure: Figure::Gunship },
        _ => {
            raise_cannons(play);
            Step::Jump(dynamic_entry(play.table()))
        }
    };
    play.push(step);
}

/// AH-14.4
fn raise_cannons(play: &mut Play<impl Sink<Ahoy>>) {
    let seat = play.active();
    let die = play.table().player(seat).dice_on(Action::Cannons).find(|die| die.value < Pip::SIX);
    if let Some(die) = die {
        let value = Pip::from_index((die.value.index() + CANNONS_RAISED).min(Pip::SIX.index()));
        play.emit(Event::CannonsRaised { seat, slot: die.slot, value });
    }
}

/// AH-14.1: the Island to empty, then an Island for each of its Comrades in turn.
pub fn offer_evacuation(table: &Table, origin: Option<Region>, moves: &mut MoveSet) {
    match origin {
        None => moves.offer(table.settled(), Move::Island),
        Some(origin) if table.settled().contains(origin) => {
            moves.offer(table.map.regions() - Regions::only(origin), Move::Island);
        }
        Some(_) => {}
    }
}

pub fn evacuate(play: &mut Play<impl Sink<Ahoy>>, origin: Option<Region>, region: Region) {
    if let Some((origin, camp)) =
        origin.and_then(|from| Some((from, play.table().camps_on(from).first()?)))
    {
        play.emit(Event::ComradeMoved { seat: play.game.leader(camp), origin, region });
    }
    play.push(Step::Evacuation { origin: origin.or(Some(region)) });
}

/// AH-14.2: the regions with both a Comrade on the Island and a Patrol.
fn ambushes(table: &Table) -> Regions {
    let patrols = table.figures.patrols().iter();
    table.settled() & patrols.map(|patrol| table.space(patrol).region()).collect()
}

pub fn offer_sneak_attack(game: &Ahoy, state: &State, region: Option<Region>, moves: &mut MoveSet) {
    let Some(region) = region else { return moves.offer(ambushes(state.table()), Move::Region) };
    let patrols = state.table().figures.within(region) & Figure::patrols();
    moves.offer(squad::distinct(game, state, patrols), Move::Remove);
    moves.offer_pass();
}

pub fn sneak_attack(
    play: &mut Play<impl Sink<Ahoy>>,
    region: Option<Region>,
    removed: u8,
    chosen: Move,
) {
    match chosen {
        Move::Region(region) => play.push(Step::SneakAttack { region: Some(region), removed }),
        Move::Remove(patrol) => {
            damage::remove(play, patrol);
            if removed < PATROLS_AMBUSHED - 1 {
                play.push(Step::SneakAttack { region, removed: removed + 1 });
            }
        }
        _ => {}
    }
}

/// AH-14.8: the Islands where this ship can be placed.
pub fn shipyards(game: &Ahoy, table: &Table, ship: Figure) -> Regions {
    if !(game.board(table.turn.seat).fleet - table.figures.on_map()).contains(ship) {
        return Regions::empty();
    }
    table.settled().filter(|region| table.comrades_on(region) >= game.ship(ship).comrades)
}

pub fn commission(play: &mut Play<impl Sink<Ahoy>>, ship: Figure, region: Region) {
    play.place(ship, play.table().map.island(region));
    play.push(Step::Dismiss { seat: play.active(), region, left: play.game.ship(ship).comrades });
}

/// AH-14.9: a first step is the choice to sail, and a jump or a pass the choice of tailwind.
pub fn offer_courses(game: &Ahoy, table: &Table, ship: Figure, value: Pip, moves: &mut MoveSet) {
    moves.offer(voyage::courses(game, table, table.space(ship)), Move::Step);
    let jump = Jump::new(table.turn.seat, ship, Reach::Tailwind);
    voyage::offer_jumps(game, table, &Jump { value: Some(value), optional: true, ..jump }, moves);
}

pub fn set_course(play: &mut Play<impl Sink<Ahoy>>, ship: Figure, chosen: Move) {
    let seat = play.active();
    match chosen {
        Move::Step(_) => {
            let sailing = Voyage::new(seat, ship, Drive::Plain, play.game.ship(ship).steps);
            voyage::choose(play, sailing, chosen);
        }
        Move::To(space) => voyage::jump(play, seat, ship, Drive::Plain, space),
        _ => {}
    }
}
