//! The inputs that tell of the pending steps.

use super::sea::{PLACE_INPUTS, Sea, write_place};
use crate::engine::{Finite, Seat};
use crate::games::ahoy::agenda::{Fighter, Step};
use crate::games::ahoy::cards::{Action, Actions};
use crate::games::ahoy::nouns::{Kind, Pip, Space};
use crate::games::ahoy::table::{MAX_PLAYERS, Table};
use crate::games::ahoy::{Ahoy, State};
use crate::network::Writer;

/// What one seat is in the middle of.
#[derive(Clone, Copy, Default)]
pub struct UnderWay {
    /// A bit for the [`step_number`] of each of its steps.
    kinds: u64,
    action: Actions,
    steps: u8,
    amount: u8,
    /// How far it is ahead in a battle, from 0 for eight behind to 16 for eight ahead.
    edge: Option<u8>,
    place: Option<Space>,
    /// The value of the die that the step rests on, if that matters.
    pub die: Option<Pip>,
    /// The kind of figure that is moving or fighting.
    figure: Option<Kind>,
    battlefield: Option<Space>,
}

/// Shares the pending steps out among the seats.
#[inline(always)]
pub fn under_way(game: &Ahoy, state: &State) -> [UnderWay; MAX_PLAYERS] {
    let (table, mut seats) = (state.table(), [UnderWay::default(); MAX_PLAYERS]);
    for step in state.agenda().steps.iter() {
        let mut owner = table.turn.seat;
        let active = &mut seats[owner.index()];
        match *step {
            Step::Placement { action } => active.action = Actions::only(action),
            Step::Muster { region, .. } => active.place = Some(table.map.island(region)),
            Step::Migrate { left, .. } => active.amount += left,
            Step::Inspire { visited } => active.amount += visited.len() as u8,
            Step::Squad(squad) => {
                active.amount += squad.moved.len() as u8;
                active.die = Pip::try_from(squad.steps).ok();
            }
            Step::Jump(jump) => seats[jump.seat.index()].die = jump.value,
            Step::Tailwind { value } | Step::ShipCourse { value, .. } => active.die = Some(value),
            Step::Voyage(voyage) => {
                owner = voyage.seat;
                if table.figures.on_map().contains(voyage.figure) {
                    seats[owner.index()].steps = voyage.steps;
                    seats[owner.index()].figure = Some(voyage.figure.kind());
                    seats[owner.index()].place = Some(table.space(voyage.figure));
                }
            }
            Step::Battle(battle) => {
                for fighter in [battle.attacker, battle.defender] {
                    seats[fighter.seat.index()].figure = Some(fighter.figure.kind());
                }
                seats[battle.defender.seat.index()].battlefield = Some(battle.space);
                let lead = strength(&battle.attacker) - strength(&battle.defender);
                let edge = |lead: i32| Some((lead.clamp(-8, 8) + 8) as u8);
                seats[battle.defender.seat.index()].edge = edge(-lead);
                // The attacker wins ties.
                seats[battle.attacker.seat.index()].edge = edge(lead + 1);
                continue;
            }
            Step::Victory(victory) => owner = victory.seat,
            Step::Damage { figure, points, .. } => {
                owner = game.owner(figure);
                seats[owner.index()].amount += points;
            }
            Step::Wealth { seat, .. } | Step::Harbor { seat } => owner = seat,
            _ => {}
        }
        seats[owner.index()].kinds |= 1 << step_number(step);
    }
    seats
}

/// A fighter's total, with 3 for each die that it has yet to roll.
#[inline(always)]
fn strength(fighter: &Fighter) -> i32 {
    i32::from(fighter.total()) + 3 * i32::from(fighter.dice_left)
}

impl UnderWay {
    #[inline(always)]
    pub fn write(&self, game: &Ahoy, table: &Table, seat: Seat, sea: &Sea, inputs: &mut Writer) {
        if self.kinds == 0 && self.edge.is_none() {
            return inputs.skip(STEP_NUMBERS + Action::COUNT + 4 + 4 + 17 + PLACE_INPUTS);
        }
        inputs.bits(self.kinds, STEP_NUMBERS);
        inputs.bits(self.action.bits(), Action::COUNT);
        inputs.at_least(self.steps, 4);
        inputs.at_least(self.amount, 4);
        inputs.one_of_if(self.edge.is_some(), self.edge.unwrap_or(0), 17);
        match self.place {
            Some(space) => write_place(game, table, seat, space, &sea.leads, inputs),
            None => inputs.skip(PLACE_INPUTS),
        }
    }

    #[inline(always)]
    pub fn write_details(
        &self,
        game: &Ahoy,
        table: &Table,
        seat: Seat,
        sea: &Sea,
        inputs: &mut Writer,
    ) {
        inputs.at_least(self.die.map_or(0, Pip::get), 6);
        inputs.at_least(self.steps.saturating_sub(4), 2);
        inputs.one_of_if(self.figure.is_some(), self.figure.map_or(0, Kind::index), Kind::COUNT);
        match self.battlefield {
            Some(space) => write_place(game, table, seat, space, &sea.leads, inputs),
            None => inputs.skip(PLACE_INPUTS),
        }
    }
}

#[inline(always)]
fn step_number(step: &Step) -> usize {
    use Step::*;
    match step {
        Turn => 1,
        TurnEnd => 2,
        NextRound | ActionRoll { .. } => 3,
        Wealth { .. } => 4,
        Cost { .. } => 5,
        Steal => 6,
        Convince { .. } => 7,
        Target { .. } | GunnersMate { .. } => 8,
        Squad(squad) => 9 + squad.command.index(),
        Voyage(voyage) => 14 + voyage.drive.index(),
        Jump(_) | Tailwind { .. } | ShipCourse { .. } => 23,
        TileDraw | Lay { .. } => 24,
        Harbor { .. } | Reload { .. } => 25,
        Victory(_) => 26,
        Damage { .. } => 27,
        Repair { .. } => 28,
        Deploy { .. } => 29,
        Fortify | Garrison { .. } => 30,
        Pod { .. } => 31,
        Surge => 32,
        Migrate { .. } => 33,
        Drop => 34,
        Muster { purpose, .. } => 35 + purpose.index(),
        Enlist { .. } => 41,
        Landing => 42,
        Inspire { .. } => 43,
        Evacuation { .. } => 44,
        SneakAttack { .. } | Sharpshooters { .. } => 45,
        Commission { .. } => 46,
        Loading { .. } => 47,
        Build { .. } => 48,
        Launch { .. } => 49,
        Homecoming { .. } => 50,
        Rally { .. } => 51,
        Negotiate { .. } => 52,
        Marker { .. } | Reward { .. } => 53,
        Pledge { .. } => 54,
        Offer { .. } | Answer { .. } => 55,
        _ => 0,
    }
}
const STEP_NUMBERS: usize = 56;
