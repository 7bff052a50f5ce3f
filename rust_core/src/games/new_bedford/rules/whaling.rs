//! NB-9: the whaling phase.

use super::round;
use crate::engine::{Actor, Finite, Rng, Set, Sink};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::events::Event;
use crate::games::new_bedford::nouns::{Space, Spaces, Token, Vessel, Whale};
use crate::games::new_bedford::table::Table;
use crate::games::new_bedford::{NewBedford, Play};

/// NB-9.1 to NB-9.3
#[inline(always)]
pub fn begin(play: &mut Play<impl Sink<NewBedford>>) {
    let tokens = play.table().display;
    if !tokens.is_empty() {
        play.emit(Event::DisplayReturned { tokens });
    }
    let ships = play.table().ships_at_sea();
    let left = (ships + 1).min(play.table().bag.total()) as u8;
    if ships == 0 || left == 0 {
        round::end(play);
    } else {
        play.wait_for(Actor::Chance, Step::Draw { left });
    }
}

#[inline(always)]
pub fn draw(play: &mut Play<impl Sink<NewBedford>>, token: Token, left: u8) {
    play.emit(Event::TokenDrawn { token });
    if left > 1 {
        play.wait_for(Actor::Chance, Step::Draw { left: left - 1 });
    } else {
        offer_from(play, play.table().sailed_spaces());
    }
}

/// NB-6.4: the first ship on the highest of these spaces picks next.
#[inline(always)]
fn offer_from(play: &mut Play<impl Sink<NewBedford>>, spaces: Spaces) {
    match spaces.last() {
        Some(space) => offer(play, space, 0),
        None => round::end(play),
    }
}

#[inline(always)]
fn offer(play: &mut Play<impl Sink<NewBedford>>, space: Space, rank: u8) {
    if play.table().whales_on_display().is_empty() {
        round::end(play);
    } else {
        let seat = play.table().queue(space)[usize::from(rank)].seat;
        play.ask(seat, Step::Pick { space, rank });
    }
}

/// NB-D.13, uniformly. Here an Empty Sea stands for declining.
#[inline(always)]
pub fn sample_pick(table: &Table, rng: &mut Rng) -> Option<Whale> {
    let moves: Set<Token, u8> = table.display.kinds() | Set::only(Token::EmptySea);
    Whale::ALL.get(moves.draw(rng).index()).copied()
}

/// NB-9.4
#[inline(always)]
pub fn pick(play: &mut Play<impl Sink<NewBedford>>, space: Space, rank: u8, whale: Option<Whale>) {
    let queue = *play.table().queue(space);
    let Vessel { seat, ship } = queue[usize::from(rank)];
    match whale {
        Some(whale) => play.emit(Event::WhaleTaken { seat, ship, whale }),
        None => play.emit(Event::PickDeclined { seat, ship }),
    }
    if usize::from(rank) + 1 < queue.len() {
        offer(play, space, rank + 1);
    } else {
        let lower = Spaces::from_bits((1 << space.index()) - 1);
        offer_from(play, play.table().sailed_spaces() & lower);
    }
}
