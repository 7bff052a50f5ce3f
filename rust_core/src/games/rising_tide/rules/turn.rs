//! RT-3, RT-5 to RT-7, RT-8.4 and RT-12.5: the steps of a turn, and the windows between them.

use super::{event_cards, goals, setup, water};
use crate::engine::{Finite, Seat, Sink};
use crate::games::rising_tide::agenda::{Phase, Step};
use crate::games::rising_tide::board::{LowRegions, Region, Regions};
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::{Card, Ending};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide};

/// RT-6.1
pub const CARDS_PER_TURN: u8 = 2;
/// RT-7.3
pub const BREACH_DEGRADES: u8 = 3;

#[inline]
pub fn begin(play: &mut Play<impl Sink<RisingTide>>, seat: Seat) -> Going {
    play.emit(Event::TurnBegan { seat, turn: play.table().turn.saturating_add(1) });
    play.enter(Phase::Actions { left: play.game.basics.actions_per_turn });
    open_window(play)
}

/// RT-6.3: the first player in seat order who holds too many cards.
#[inline]
pub fn over_the_limit(game: &RisingTide, table: &Table) -> Option<Seat> {
    let mut seats = table.active.round_the_table(game.players);
    seats.find(|&seat| table.hand(seat).len() > game.basics.hand_limit)
}

/// Goes on with the turn after anything that may have added to a hand.
pub fn resume(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    match over_the_limit(play.game, play.table()) {
        Some(seat) => play.ask(seat, Step::HandLimit),
        None => open_window(play),
    }
}

/// RT-12.5: opens the window of the present phase anew.
#[inline]
pub fn open_window(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    let table = play.table();
    match play.agenda().phase {
        // The active player's events are on the action menu.
        Phase::Actions { .. } => return ask_holders(play, 1),
        Phase::DikesFail { drawn }
            if table.sandbags || drawn >= table.sea_level || table.failures.layers.is_empty() =>
        {
            play.enter(Phase::BeforeFlow);
        }
        _ => {}
    }
    ask_holders(play, 0)
}

#[inline]
pub fn pass(play: &mut Play<impl Sink<RisingTide>>, seat: Seat) -> Going {
    let (active, seat) = (play.table().active.index(), seat.index());
    let place = if seat < active { seat + play.game.players - active } else { seat - active };
    ask_holders(play, place + 1)
}

/// Asks the next player who could play an event, from place `first` in seat order.
#[inline]
fn ask_holders(play: &mut Play<impl Sink<RisingTide>>, first: usize) -> Going {
    if !play.table().held_events().is_empty() {
        for place in first..play.game.players {
            let seat = play.table().active.clockwise(place, play.game.players);
            if !event_cards::playable(play.game, play.state(), seat).is_empty() {
                return play.ask(seat, Step::Window);
            }
        }
    }
    close_window(play)
}

#[inline]
fn close_window(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    let active = play.table().active;
    match play.agenda().phase {
        Phase::Actions { left: 0 }
            if event_cards::playable(play.game, play.state(), active).is_empty() =>
        {
            end_actions(play, 0)
        }
        Phase::Actions { .. } => play.ask(active, Step::Action),
        Phase::BeforeDraw => begin_draw(play),
        Phase::Storms => begin_storm(play),
        Phase::DikesFail { .. } => play.await_draw(Step::Failure),
        Phase::BeforeFlow => end(play),
        Phase::Setup { .. } | Phase::Pumps | Phase::Draw => unreachable!("no window opens here"),
    }
}

pub fn end_actions(play: &mut Play<impl Sink<RisingTide>>, unused: u8) -> Going {
    if unused > 0 {
        play.emit(Event::ActionsForgone { seat: play.table().active, count: unused });
    }
    next_station(play, Regions::empty())
}

/// RT-5.1, RT-5.2
#[inline]
pub fn ready_stations(table: &Table, used: Regions) -> Regions {
    (table.stations & table.wet()) - used
}

pub fn list_stations(table: &Table, used: Regions, moves: &mut impl Extend<Move>) {
    for station in ready_stations(table, used) {
        let reach = water::reach(&table.dikes, table.wet(), station);
        moves.extend(reach.iter().map(|region| Move::Station(station, region)));
    }
    moves.extend([Move::Stop]);
}

pub fn run_station(
    play: &mut Play<impl Sink<RisingTide>>,
    station: Region,
    region: Region,
    used: Regions,
) -> Going {
    play.emit(Event::StationPumped { station, region });
    goals::check(play)?;
    next_station(play, used | Regions::only(station))
}

#[inline]
fn next_station(play: &mut Play<impl Sink<RisingTide>>, used: Regions) -> Going {
    if ready_stations(play.table(), used).is_empty() {
        return end_pumps(play);
    }
    play.enter(Phase::Pumps);
    play.ask(play.table().active, Step::Stations { used: LowRegions::among(used) })
}

pub fn end_pumps(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    play.enter(Phase::BeforeDraw);
    ask_holders(play, 0)
}

/// RT-6.1
#[inline]
fn begin_draw(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    play.enter(Phase::Draw);
    let deck = &play.table().deck;
    // The first test is the quicker, and nearly always settles it.
    if deck.regions.len() < CARDS_PER_TURN.into() && deck.len() < CARDS_PER_TURN.into() {
        return play.end(Ending::OutOfCards);
    }
    play.await_draw(Step::Draw { left: CARDS_PER_TURN })
}

/// RT-6.2
#[inline(always)]
pub fn draw(play: &mut Play<impl Sink<RisingTide>>, card: Card, left: u8) -> Going {
    play.emit(Event::CardDrawn { seat: play.table().active, card });
    if left > 1 {
        play.await_draw(Step::Draw { left: left - 1 })
    } else if play.table().storms_waiting > 0 {
        begin_storm(play)
    } else {
        play.enter(Phase::DikesFail { drawn: 0 });
        // Nobody else has gained a card.
        let is_over = play.table().hand(play.table().active).len() > play.game.basics.hand_limit;
        if is_over { resume(play) } else { open_window(play) }
    }
}

/// RT-7.2
fn begin_storm(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    play.enter(Phase::Storms);
    let number = play.table().storms_begun + 1;
    let level = play.game.basics.sea_level_track[usize::from(number)];
    play.emit(Event::StormBegan { number, level });
    for sea in play.table().seas() - play.table().water.at_least(level) {
        water::fill(play, sea, level, |cubes| Event::SeaRose { sea, cubes })?;
    }
    // RT-18.6: only a set position can have run out of failure cards.
    if play.table().failures.layers.is_empty() {
        return after_failure(play);
    }
    play.await_draw(Step::Breach)
}

/// RT-7.3
pub fn breach(play: &mut Play<impl Sink<RisingTide>>, region: Region) -> Going {
    play.emit(Event::BreachDrawn { region });
    water::degrade(play, region, BREACH_DEGRADES)
}

/// RT-8.4
#[inline(always)]
pub fn fail(play: &mut Play<impl Sink<RisingTide>>, region: Region, drawn: u8) -> Going {
    play.emit(Event::FailureDrawn { region });
    play.enter(Phase::DikesFail { drawn: drawn + 1 });
    water::degrade(play, region, 1)
}

/// Goes on once a failure card is resolved.
#[inline(always)]
pub fn after_failure(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    match play.agenda().phase {
        Phase::Setup { drawn } => setup::next_failure(play, drawn),
        Phase::Storms => {
            play.emit(Event::FailuresReshuffled);
            if play.table().storms_waiting == 0 {
                play.enter(Phase::DikesFail { drawn: 0 });
            }
            resume(play)
        }
        _ => open_window(play),
    }
}

fn end(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    water::flow(play)?;
    begin(play, play.table().active.left(play.game.players))
}
