//! TT-6: picking up, dumping and delivering.

use super::payment::{Bill, Bundles};
use super::{monsters, sailing};
use crate::engine::{Below, Finite, Seat, Set, Sink};
use crate::games::tricky_tides::agenda::{AfterDump, Step};
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::moves::Move;
use crate::games::tricky_tides::nouns::{EventCard, Good, Order, Space};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{Play, TrickyTides};

/// A place in [`ACTIONS`].
pub type Action = Below<7>;

/// The pick-ups are in the order of the goods, so that a set of goods is a set of actions.
const ACTIONS: [Move; Action::COUNT] = [
    Move::PickUp(Good::Sugar),
    Move::PickUp(Good::Coffee),
    Move::PickUp(Good::Silk),
    Move::PickUp(Good::Spice),
    Move::PickUp(Good::Gold),
    Move::Deliver,
    Move::Pass,
];
const DELIVER: Action = Action::new(5);
const PASS: Action = Action::new(6);

#[inline]
pub fn as_move(action: Action) -> Move {
    ACTIONS[action.index()]
}

/// TT-6.1
#[inline(always)]
pub fn actions(game: &TrickyTides, table: &Table, seat: Seat) -> Set<Action, u8> {
    let space = table.ship(seat);
    Set::from_bits(table.cubes_on(space).goods().bits())
        | Set::only_if(DELIVER, can_deliver(game, table, seat, space))
        | Set::only(PASS)
}

/// TT-6.5, TT-8.14: the bundles that count in a delivery this round.
#[inline]
pub fn bundles<'a>(game: &'a TrickyTides, table: &Table) -> &'a Bundles {
    if table.is_under(EventCard::Barter) { &game.barter_bundles } else { &game.bundles }
}

/// Whether the hold of `seat` could pay for the order on a space.
#[inline]
pub fn can_deliver(game: &TrickyTides, table: &Table, seat: Seat, space: Space) -> bool {
    let covers = |order| bundles(game, table).covers(table.hold(seat), game.order(order).needs);
    table.order_on(space).is_some_and(covers)
}

/// TT-6.6: the ways for `seat` to pay for the order under its ship, of which there must be one.
#[inline]
pub fn bill(game: &TrickyTides, table: &Table, seat: Seat) -> Bill {
    let order = table.order_on(table.ship(seat)).expect("a delivery is of an order");
    bundles(game, table).bill(table.hold(seat), game.order(order).needs)
}

/// TT-6.1: on open sea there is no action, and on a bare island perhaps only a pass.
#[inline(always)]
pub fn offer(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat) {
    let (table, space) = (play.table(), play.table().ship(seat));
    if !table.cubes_on(space).is_empty() || can_deliver(play.game, table, seat, space) {
        return play.ask(seat, Step::Action);
    }
    if table.land.contains(space) {
        play.emit(Event::ActionPassed { seat });
    }
    sailing::end_turn(play);
}

#[inline]
pub fn pass(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat) {
    play.emit(Event::ActionPassed { seat });
    sailing::end_turn(play);
}

/// TT-6.2: a ship loads every cube of one good, even past its limit.
#[inline]
pub fn pick_up(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, good: Good) {
    let space = play.table().ship(seat);
    let count = play.table().cubes_on(space).count(good);
    play.emit(Event::GoodsLoaded { seat, space, good, count });
    trim_hold(play, seat, AfterDump::NextShip);
}

/// TT-6.3: brings a hold within its limit, asking only while there is a choice of goods.
#[inline]
pub fn trim_hold(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, then: AfterDump) {
    while play.table().hold(seat).total() > play.game.basics.hold_limit {
        match play.table().hold(seat).goods().sole() {
            Some(good) => throw_overboard(play, seat, good),
            None => return play.ask(seat, Step::Dump { then }),
        }
    }
    match then {
        AfterDump::MonsterMove => monsters::offer_move(play),
        AfterDump::FirstShip => sailing::begin_turn(play),
        AfterDump::Action => offer(play, seat),
        AfterDump::NextShip => sailing::end_turn(play),
    }
}

#[inline]
pub fn dump(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, good: Good, then: AfterDump) {
    throw_overboard(play, seat, good);
    trim_hold(play, seat, then);
}

#[inline]
fn throw_overboard(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, good: Good) {
    let island = play.table().ashore(play.table().ship(seat));
    play.emit(Event::CubeDumped { seat, good, island });
}

/// TT-6.4
pub fn deliver(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat) {
    match bill(play.game, play.table(), seat).sole_payment() {
        Some(payment) => pay(play, seat, payment),
        None => play.ask(seat, Step::Payment),
    }
}

/// TT-6.4, TT-6.7
pub fn pay(play: &mut Play<impl Sink<TrickyTides>>, seat: Seat, payment: Cubes) {
    let space = play.table().ship(seat);
    let order = play.table().order_on(space).expect("a delivery is of an order");
    let points = play.game.order(order).value;
    play.emit(Event::OrderDelivered { seat, space, order, payment, points });
    if play.table().order_deck.is_empty() {
        sailing::end_turn(play);
    } else {
        play.draw(Step::NextOrder);
    }
}

pub fn replace_order(play: &mut Play<impl Sink<TrickyTides>>, order: Order) {
    let space = play.table().ship(sailing::sailor(play.state()));
    play.emit(Event::OrderPosted { space, order });
    sailing::end_turn(play);
}
