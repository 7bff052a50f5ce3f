//! TT-3 and TT-9: what comes before a round's first trick and after its last.
//!
//! Setup reveals the event and then fills the islands (TT-2.5, TT-2.7). Later rounds do it the
//! other way round (TT-9.1, TT-9.3).

use super::{scoring, setup, trick};
use crate::engine::{Finite, Seat, Sink};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::nouns::{Card, EventCard, EventCards, Good, Space, Spaces};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{Play, TrickyTides};

/// TT-8.1: no event comes twice.
pub fn event_deck(game: &TrickyTides, table: &Table) -> EventCards {
    game.event_deck - table.events_revealed
}

pub fn offer_event(play: &mut Play<impl Sink<TrickyTides>>) {
    if event_deck(play.game, play.table()).is_empty() {
        after_event(play);
    } else {
        play.draw(Step::Event);
    }
}

pub fn reveal_event(play: &mut Play<impl Sink<TrickyTides>>, event: EventCard) {
    play.emit(Event::EventRevealed { event });
    after_event(play);
}

fn after_event(play: &mut Play<impl Sink<TrickyTides>>) {
    match play.table().round {
        0 => setup::offer_order(play, Spaces::full()),
        _ => offer_harvest(play, Spaces::full()),
    }
}

/// TT-9.1: the islands below their stock.
#[inline]
fn short_islands(game: &TrickyTides, table: &Table) -> Spaces {
    let spaces = Space::all().zip(table.map.iter());
    table.land
        & spaces.fold(Spaces::empty(), |short, (space, &island)| {
            short
                | Spaces::only_if(
                    space,
                    table.cubes_on(space).total() < game.stocks[island.index()],
                )
        })
}

/// TT-9.2: the next cube goes to the first short island in the rest of this `sweep`, or else
/// starts a new sweep.
#[inline]
pub fn offer_fill(play: &mut Play<impl Sink<TrickyTides>>, sweep: Spaces) {
    let table = play.table();
    let short = short_islands(play.game, table);
    match (if short.intersects(sweep) { short & sweep } else { short }).first() {
        Some(space) if !table.bag.is_empty() => play.draw(Step::Fill { space }),
        _ if table.round == 0 => offer_harvest(play, Spaces::full()),
        _ => offer_event(play),
    }
}

#[inline]
pub fn fill(play: &mut Play<impl Sink<TrickyTides>>, space: Space, good: Good) {
    play.emit(Event::IslandStocked { space, good });
    offer_fill(play, space.later());
}

/// TT-8.5: one more cube for each island `among` these spaces. Then the round begins.
fn offer_harvest(play: &mut Play<impl Sink<TrickyTides>>, among: Spaces) {
    let table = play.table();
    match (table.land & among).first() {
        Some(space) if table.is_under(EventCard::RichHarvest) && !table.bag.is_empty() => {
            play.draw(Step::Harvest { space });
        }
        _ => {
            play.emit(Event::RoundBegan { round: table.round + 1 });
            play.draw(Step::Deal { seat: Seat::FIRST, left: play.game.basics.cards_dealt });
        }
    }
}

pub fn harvest(play: &mut Play<impl Sink<TrickyTides>>, space: Space, good: Good) {
    play.emit(Event::IslandStocked { space, good });
    offer_harvest(play, space.later());
}

/// TT-3.1: each hand is dealt in full, from seat 0.
#[inline]
pub fn deal(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, left: u8, card: Card) {
    play.emit(Event::CardDealt { seat, card: Some(card) });
    if left > 1 {
        return play.draw(Step::Deal { seat, left: left - 1 });
    }
    match seat.left(play.game.players) {
        Seat::FIRST => trick::begin(play),
        next => play.draw(Step::Deal { seat: next, left: play.game.basics.cards_dealt }),
    }
}

/// TT-3.2
pub fn end(play: &mut Play<impl Sink<TrickyTides>>) {
    let round = play.table().round;
    play.emit(Event::RoundEnded { round });
    if round < play.game.basics.rounds {
        offer_fill(play, Spaces::full());
    } else {
        scoring::end_game(play);
    }
}
