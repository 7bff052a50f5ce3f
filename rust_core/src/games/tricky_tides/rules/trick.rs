//! TT-4: playing a trick.

use super::{monsters, round, sailing};
use crate::engine::{Seat, Sink};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::nouns::{Card, Cards, EventCard, MAX_PLAYERS, SailingOrder};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{Play, TrickyTides};

#[inline]
pub fn begin(play: &mut Play<impl Sink<TrickyTides>>) {
    play.emit(Event::TrickBegan { trick: play.table().trick + 1 });
    play.ask(play.table().leader, Step::Card);
}

/// The last ship has had its turn.
#[inline]
pub fn end(play: &mut Play<impl Sink<TrickyTides>>) {
    play.agenda_mut().turn = 0;
    if play.table().trick < play.game.basics.tricks_per_round {
        begin(play);
    } else {
        round::end(play);
    }
}

/// TT-4.1, TT-4.2
#[inline]
pub fn playable(table: &Table, seat: Seat) -> Cards {
    let hand = table.player(seat).hand;
    let following = hand & table.led.map_or(Cards::empty(), |led| led.suit().cards());
    if following.is_empty() { hand } else { following }
}

#[inline(always)]
pub fn play_card(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, card: Card) {
    let led = play.table().led.unwrap_or(card).suit();
    play.emit(Event::CardPlayed { seat, card, void: (card.suit() != led).then_some(led) });
    let next = seat.left(play.game.players);
    if next == play.table().leader {
        resolve(play);
    } else {
        // TT-11.5: even a forced card is asked for, since skipping it would show that it was.
        play.ask(next, Step::Card);
    }
}

/// TT-4.3, TT-7.1, TT-8.6
#[inline(always)]
fn resolve(play: &mut Play<impl Sink<TrickyTides>>) {
    let table = play.table();
    let mut strengths = [0; MAX_PLAYERS];
    for (own, player) in strengths.iter_mut().zip(&table.players) {
        *own = player.card.map_or(0, |card| strength(table, card));
    }
    let ranking = Ranking::of(strengths);
    let followers = strengths.iter().filter(|&&strength| strength > Card::RANKS).count();
    let (winner, activator) = (ranking.seat_in(0), ranking.seat_in(followers - 1));

    let mut sailing_order = play.game.sailing_orders[usize::from(ranking.0)];
    if table.is_under(EventCard::Undertow) {
        sailing_order.reverse();
    }
    play.emit(Event::TrickWon { seat: winner, sailing_order });
    if play.game.has_monsters {
        monsters::activate(play, activator);
    } else {
        sailing::begin_turn(play);
    }
}

/// TT-4.4, TT-8.3: from 1 to 8 off suit, and from 9 to 16 in the led suit.
#[inline]
pub fn strength(table: &Table, card: Card) -> usize {
    let is_reversed = table.is_under(EventCard::LowTide);
    let rank = if is_reversed { Card::RANKS + 1 - card.rank() } else { card.rank() };
    let follows = card.suit() == table.led.unwrap_or(card).suit();
    rank + Card::RANKS * usize::from(follows)
}

/// The seats from the strongest card down, two bits each. Empty seats come last.
#[derive(Clone, Copy)]
struct Ranking(u8);

impl Ranking {
    /// TT-4.4, TT-4.5: ties go clockwise from the winner.
    ///
    /// A seat's place is the number of seats ahead of it. Counting those, unlike sorting, takes no
    /// branch that depends on the cards.
    #[inline(always)]
    fn of(strengths: [usize; MAX_PLAYERS]) -> Self {
        let keyed = |seat: usize| strengths[seat] * MAX_PLAYERS + seat;
        let winner = (0..MAX_PLAYERS).map(keyed).fold(0, usize::max) % MAX_PLAYERS;
        let priority = |seat: usize| {
            let steps_from_winner = (seat + MAX_PLAYERS - winner) % MAX_PLAYERS;
            (strengths[seat] + 1) * MAX_PLAYERS - steps_from_winner
        };
        let place =
            |seat| (0..MAX_PLAYERS).filter(|&other| priority(other) > priority(seat)).count();
        Self((0..MAX_PLAYERS).fold(0, |bits, seat| bits | (seat as u8) << (2 * place(seat))))
    }

    #[inline]
    fn seat_in(self, place: usize) -> Seat {
        Seat::new(self.0 >> (2 * place) & 0b11)
    }
}

/// Every ranking as a list, so that a trick need not build one.
pub fn sailing_orders(players: usize) -> [SailingOrder; 256] {
    std::array::from_fn(|bits| {
        (0..players).map(|place| Ranking(bits as u8).seat_in(place)).collect()
    })
}
