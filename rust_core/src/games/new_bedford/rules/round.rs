//! NB-2, NB-3.1 and NB-10: setup, the order of turns and the end of a round.

use super::returns;
use crate::engine::{Finite, Seat, Sink};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::events::Event;
use crate::games::new_bedford::moves::Share;
use crate::games::new_bedford::nouns::Site;
use crate::games::new_bedford::{NewBedford, Play, State};

const FRESH_TURN: Step = Step::Placement { purchased: false };

/// NB-2.4
pub fn take_mix(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, shares: [Share; 3]) {
    let gain = play.game.mix(shares).expect("a listed mix is not worth too much");
    play.emit(Event::MixTaken { seat, gain });
    match seat.left(play.game.players) {
        Seat::FIRST => begin(play, 1),
        next => play.ask(next, Step::StartingMix),
    }
}

/// NB-3.2
#[inline(always)]
pub fn first_player(game: &NewBedford, round: u8) -> Seat {
    Seat::from_index(usize::from(round.saturating_sub(1) % game.players as u8))
}

#[inline]
pub fn is_inn_step(game: &NewBedford, state: &State) -> bool {
    usize::from(state.agenda().turn) >= 2 * game.players
}

#[inline(always)]
fn begin(play: &mut Play<impl Sink<NewBedford>>, round: u8) {
    play.emit(Event::RoundBegan { round });
    play.ask(first_player(play.game, round), FRESH_TURN);
}

/// The action of `seat` is resolved: on to the next placement, the Inn step or the movement phase.
#[inline(always)]
pub fn end_turn(play: &mut Play<impl Sink<NewBedford>>, seat: Seat) {
    play.agenda_mut().turn += 1;
    if is_inn_step(play.game, play.state()) {
        after_regular_turns(play);
    } else {
        play.ask(seat.left(play.game.players), FRESH_TURN);
    }
}

/// NB-7.14: the Inn's user lifts both workers and places them again.
#[inline(never)]
fn after_regular_turns(play: &mut Play<impl Sink<NewBedford>>) {
    let placed_again = usize::from(play.agenda().turn) - 2 * play.game.players;
    match play.table().inn_guest {
        Some(seat) if placed_again < 2 => {
            if placed_again == 0 {
                play.emit(Event::WorkersLifted { seat });
            }
            play.ask(seat, FRESH_TURN);
        }
        _ => {
            play.agenda_mut().turn = 0;
            returns::movement_phase(play);
        }
    }
}

/// NB-10.1, NB-10.2
pub fn end(play: &mut Play<impl Sink<NewBedford>>) {
    if let Some(seat) = play.table().owner(Site::PostOffice) {
        play.emit(Event::IncomePaid { seat, money: play.game.tile(Site::PostOffice).money });
    }
    let round = play.table().round;
    play.emit(Event::RoundEnded { round });
    if round < play.game.basics.rounds {
        begin(play, round + 1);
    } else {
        play.emit(Event::FinalReturnsBegan);
        returns::final_returns(play);
    }
}
