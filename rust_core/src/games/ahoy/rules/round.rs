//! AH-4.1 and AH-12: the order of turns, and what happens between two rounds.

use super::move_set::MoveSet;
use super::scoring;
use crate::engine::{Finite, Seat, Sink};
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::cards::Plan;
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Faction, Pip, Region, Regions, Side};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-3.1, AH-12.5
pub fn first_player(game: &Ahoy, round: u8) -> Seat {
    Seat::from_index(usize::from(round.saturating_sub(1)) % game.players)
}

/// AH-12.5
pub fn begin_next(play: &mut Play<impl Sink<Ahoy>>) {
    play.emit(Event::RoundBegan { round: play.table().round + 1 });
    play.push(Step::ActionRoll { seat: Seat::FIRST });
}

#[derive(PartialEq)]
pub enum Rolling {
    GoesOn,
    Done,
}

#[inline(always)]
pub fn roll(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, value: Pip) -> Rolling {
    play.emit(Event::DieRolled { seat, value });
    if play.table().player(seat).dice_rolled() < play.game.board(seat).dice.into() {
        return Rolling::GoesOn;
    }
    play.agenda_mut().steps.pop();
    play.push(match seat.left(play.game.players) {
        Seat::FIRST => Step::Preparation { seats_done: 0 },
        seat => Step::ActionRoll { seat },
    });
    Rolling::Done
}

/// AH-3.4, AH-12.5: what the next seat does once the dice are rolled. Then the turns begin.
pub fn prepare(play: &mut Play<impl Sink<Ahoy>>, seats_done: u8) {
    let (game, is_setup) = (play.game, play.table().round == 0);
    if usize::from(seats_done) >= game.players {
        if is_setup {
            play.emit(Event::RoundBegan { round: 1 });
        }
        return next_turn(play, first_player(game, play.table().round));
    }
    let (seat, basics) = (Seat::new(seats_done), &game.basics);
    play.push(Step::Preparation { seats_done: seats_done + 1 });
    if game.faction(seat).side() == Some(Side::Yellow) {
        let left = if is_setup { basics.plans_at_start } else { basics.plans_per_round };
        play.push(Step::PlanDraw { seat, left });
    }
    if is_setup {
        play.push(Step::StartingSpace { seat });
    }
    if game.faction(seat) == Faction::Shellfire {
        play.push(Step::RangeRoll { seat });
    }
}

pub fn draw_plan(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, left: u8, plan: Plan) {
    play.emit(Event::PlanDrawn { seat, plan: Some(plan) });
    if left > 1 {
        play.push(Step::PlanDraw { seat, left: left - 1 });
    }
}

/// AH-4.1, AH-4.2: the turn of the first seat from this one that has a die to place.
#[inline(always)]
pub fn next_turn(play: &mut Play<impl Sink<Ahoy>>, from: Seat) {
    let dice = |seat| play.table().player(seat).unplaced.len();
    match from.round_the_table(play.game.players).find(|&seat| dice(seat) > 0) {
        Some(seat) => {
            let placements = dice(seat).min(play.game.basics.dice_per_turn);
            play.emit(Event::TurnBegan { seat, placements });
            play.push(Step::Turn);
        }
        None => end(play),
    }
}

/// AH-12.1 to AH-12.4, AH-18.7, AH-19.1
#[inline(never)]
fn end(play: &mut Play<impl Sink<Ahoy>>) {
    let (game, round) = (play.game, play.table().round);
    let control = scoring::score_regions(play);
    play.emit(Event::RoundEnded { round });
    let is_famous = play.table().players.iter().any(|one| one.fame >= game.basics.fame_to_end);
    if is_famous || round >= game.caps.rounds {
        scoring::score_pledges(play, control);
        return play.push(Step::Over);
    }
    play.push(Step::NextRound);
    if game.players == 2 || game.teams {
        let seat = first_player(game, round);
        play.push(Step::Redeal { seat });
        play.push(Step::Wealth { seat, raised: None });
    }
}

pub fn offer_wealth(game: &Ahoy, table: &Table, raised: Option<Region>, moves: &mut MoveSet) {
    let others = table.map.regions() - raised.map_or(Regions::empty(), Regions::only);
    let below_most = |region| table.map.region(region).wealth < game.basics.wealth_max;
    moves.offer(others.filter(below_most), Move::Region);
}

pub fn choose_wealth(
    play: &mut Play<impl Sink<Ahoy>>,
    seat: Seat,
    raised: Option<Region>,
    region: Region,
) {
    raise_wealth(play, seat, region);
    if play.game.teams && raised.is_none() {
        play.push(Step::Wealth { seat: play.game.teammate(seat), raised: Some(region) });
    }
}

/// AH-1.5: no further than the die's top face.
pub fn raise_wealth(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, region: Region) {
    let wealth = play.table().map.region(region).wealth;
    if wealth < play.game.basics.wealth_max {
        play.emit(Event::WealthRaised { seat, region, wealth: wealth + 1 });
    }
}

pub fn offer_redeal(table: &Table, moves: &mut MoveSet) {
    moves.offer_if(!table.market.is_empty(), Move::Redeal);
    moves.offer_pass();
}
