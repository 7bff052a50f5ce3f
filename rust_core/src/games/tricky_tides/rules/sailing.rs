//! TT-5: a ship sails, and the round's event has its effect (TT-8.2).

use super::{action, trick};
use crate::engine::{Seat, Sink};
use crate::games::tricky_tides::agenda::{AfterDump, Step};
use crate::games::tricky_tides::chart::Reach;
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::moves::Move;
use crate::games::tricky_tides::nouns::{
    self, Card, Colour, EventCard, Good, Goods, Headings, Pairs, Space, Spaces,
};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{Play, State, TrickyTides};

/// The seat whose ship is taking its turn.
#[inline]
pub fn sailor(state: &State) -> Seat {
    state.table().sailing_order[usize::from(state.agenda().turn)]
}

/// TT-8.9: the headings that a card gives in this trick.
#[inline]
pub fn headings(game: &TrickyTides, table: &Table, card: Card) -> Headings {
    let escort = if table.is_under(EventCard::Convoy) { table.led.unwrap_or(card) } else { card };
    game.headings(card) | game.headings(escort)
}

/// TT-8.4, TT-8.7: how far a ship's lines run this round.
#[inline(always)]
pub fn reach(table: &Table) -> Reach {
    match table.event {
        Some(EventCard::EdgeOfTheWorld) => Reach::RoundTheEdge,
        Some(EventCard::TradeWinds) => Reach::SecondIsland,
        _ => Reach::FirstIsland,
    }
}

/// TT-5.1, TT-5.2: where the ship of `seat` can sail with this card.
#[inline(always)]
pub fn destinations(game: &TrickyTides, table: &Table, seat: Seat, card: Card) -> Spaces {
    game.chart.reached(table.land, reach(table), table.ship(seat), headings(game, table, card))
}

/// The moves of a ship that is about to sail.
#[derive(Clone, Copy)]
pub struct Courses {
    /// Where the ship can end up, which includes where it is if it may stay.
    pub ends: Spaces,
    pub here: Space,
    /// TT-5.4, TT-8.8
    pub stays_free: bool,
}

impl Courses {
    /// TT-5.3 to TT-5.5
    #[inline(always)]
    pub fn of(game: &TrickyTides, table: &Table, seat: Seat) -> Self {
        let (player, here) = (table.player(seat), table.ship(seat));
        let away = destinations(game, table, seat, player.card.unwrap_or_default());
        let stays_free = away.is_empty() | table.is_under(EventCard::SlackWater);
        let ends = away | Spaces::only_if(here, stays_free | (player.anchors > 0));
        Self { ends, here, stays_free }
    }

    #[inline]
    pub fn move_to(self, end: Space) -> Move {
        match (end == self.here, self.stays_free) {
            (false, _) => Move::Sail(end),
            (true, true) => Move::Stay,
            (true, false) => Move::Anchor,
        }
    }
}

#[inline]
pub fn begin_turn(play: &mut Play<impl Sink<TrickyTides>>) {
    let seat = sailor(play.state());
    let courses = Courses::of(play.game, play.table(), seat);
    match courses.ends.sole() {
        None => play.ask(seat, Step::Sail),
        Some(end) if end == courses.here => stay(play, seat),
        Some(end) => sail(play, seat, end),
    }
}

#[inline]
pub fn end_turn(play: &mut Play<impl Sink<TrickyTides>>) {
    play.agenda_mut().turn += 1;
    if usize::from(play.agenda().turn) < play.game.players {
        begin_turn(play);
    } else {
        trick::end(play);
    }
}

#[inline(always)]
pub fn sail(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, space: Space) {
    play.emit(Event::ShipSailed { seat, space });
    after_sailing(play, seat);
}

pub fn stay(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat) {
    play.emit(Event::ShipStayed { seat });
    after_sailing(play, seat);
}

/// TT-5.5
pub fn anchor(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat) {
    play.emit(Event::AnchorSpent { seat });
    after_sailing(play, seat);
}

/// TT-8.2, TT-8.10 to TT-8.13
#[inline]
fn after_sailing(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat) {
    let (game, table) = (play.game, play.table());
    let is_last = || table.sailing_order.last() == Some(&seat);
    match table.event {
        Some(EventCard::Flotsam) if is_last() && !table.bag.is_empty() => play.draw(Step::Flotsam),
        Some(EventCard::Privateers) if !plunder(table, seat).is_empty() => {
            play.ask(seat, Step::Privateers);
        }
        Some(EventCard::Squall) if table.hold(seat).total() >= game.squall_load => {
            match table.hold(seat).goods().sole() {
                Some(good) => action::dump(play, seat, good, AfterDump::Action),
                None => play.ask(seat, Step::Squall),
            }
        }
        Some(EventCard::DocksideSwap) if !swaps(table, seat).is_empty() => {
            play.ask(seat, Step::Swap);
        }
        _ => action::offer(play, seat),
    }
}

/// TT-8.10
pub fn find_flotsam(play: &mut Play<impl Sink<TrickyTides>>, good: Good) {
    let seat = sailor(play.state());
    play.emit(Event::FlotsamFound { seat, good });
    action::trim_hold(play, seat, AfterDump::Action);
}

/// TT-8.11: the plain goods aboard the other ships in the same space.
pub fn plunder(table: &Table, seat: Seat) -> Pairs<Colour, Good> {
    nouns::pairs(|colour: Colour| {
        let victim = table.player(colour.seat());
        let is_alongside = colour.seat() != seat && victim.ship == table.player(seat).ship;
        if is_alongside { victim.hold.plain().goods() } else { Goods::empty() }
    })
}

pub fn rob(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, victim: Seat, good: Good) {
    play.emit(Event::ShipRobbed { seat, victim, good });
    action::trim_hold(play, seat, AfterDump::Action);
}

/// TT-8.13: a good to give and one to take. Open sea has nothing to take.
pub fn swaps(table: &Table, seat: Seat) -> Pairs<Good, Good> {
    let ashore = table.cubes_on(table.ship(seat));
    nouns::exchanges(table.hold(seat).plain().goods(), ashore.plain().goods())
}

pub fn swap(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, given: Good, taken: Good) {
    play.emit(Event::CubeSwapped { seat, space: play.table().ship(seat), given, taken });
    action::offer(play, seat);
}

pub fn decline(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, event: EventCard) {
    play.emit(Event::OfferDeclined { seat, event });
    action::offer(play, seat);
}
