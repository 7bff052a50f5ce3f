//! What the value network is told about a position.
//!
//! The map and the orders differ from game to game, so islands are never named. A seat is
//! described by its prospects: what it could deliver or load here, on its next sail, and later.

mod prospects;

use self::prospects::{Memos, Progress, Prospects};
use crate::engine::{Finite, Seat};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{
    Card, Cards, EventCard, Good, MAX_PLAYERS, Monster, Order, Space, Spaces,
};
use crate::games::tricky_tides::rules::{action, scoring, trick};
use crate::games::tricky_tides::table::{Player, Table};
use crate::games::tricky_tides::{State, TrickyTides};
use crate::network::{Inputs, Memo, Section, Watch, Writer, fingerprint};
use crate::simd::simd;

const POINTS_PER_UNIT: f32 = 5.0;

/// Tricks not yet finished, in this round and in all.
#[inline(always)]
fn tricks_left(game: &TrickyTides, table: &Table) -> (usize, usize) {
    let per_round = usize::from(game.basics.tricks_per_round);
    let in_round = per_round + 1 - usize::from(table.trick.max(1));
    // Between rounds, the round is the last one to have begun.
    let rounds_after = usize::from(game.basics.rounds - table.round);
    let has_ended = table.trick == 0 && table.players[0].hand.is_empty() && table.played.is_empty();
    let this_round = if has_ended && rounds_after > 0 { 0 } else { in_round };
    (in_round, this_round + per_round * rounds_after)
}

/// What is kept from one position to the next.
#[derive(Default)]
struct Cache {
    map: Watch<(Spaces, [Option<Order>; Space::COUNT], Option<EventCard>)>,
    /// The fingerprint of `map`.
    map_key: u64,
    prospects: [Prospects; MAX_PLAYERS],
    memos: Memos,
    scores: Memo<i32>,
    orders: Memo<Section<3>>,
    loading: Memo<Section<2>>,
}

pub fn write(game: &TrickyTides, state: &State, inputs: &mut Inputs) {
    inputs.with_cache(Cache::default, |cache, inputs| write_all(game, state, cache, inputs));
}

simd! {
    fn write_all(game: &TrickyTides, state: &State, cache: &mut Cache, inputs: &mut Inputs) {
        let table = state.table();
        let map = (table.land, table.orders, table.event);
        if cache.map.changed(map) {
            cache.map_key = fingerprint(map);
        }
        let cubes_key = fingerprint((cache.map_key, table.cubes));
        for seat in Seat::each(game.players) {
            cache.prospects[seat.index()].update(game, state, seat, cache.map_key, &mut cache.memos);
        }
        write_shared(game, state, &mut inputs.shared.begin());
        for seat in Seat::each(game.players) {
            let (player, own) = (table.player(seat), &cache.prospects[seat.index()]);
            let sighting = player.sighting.map_or(0, |card| card.index() as u8 + 1);
            let score_key = fingerprint((player.hold, player.orders, sighting));
            let score = *cache.scores.get(score_key, |score| *score = scoring::final_score(game, player));
            let is_paying = state.agenda().step == Step::Payment;
            let points = score + if is_paying { own.best(own.here).0.into() } else { 0 };
            inputs.standing.points[seat.index()] = points as f32 / POINTS_PER_UNIT;

            let ship: Spaces = player.ship.into_iter().collect();
            let outlook = fingerprint((player.hold, sighting, ship, own.here, own.next));
            let writer = &mut inputs.seat(seat);
            write_turn(game, state, seat, own.progress, writer);
            write_holdings(player, writer);
            writer.memoised(ORDER_INPUTS, &mut cache.orders, fingerprint((outlook, cache.map_key)), #[inline(always)] |writer| {
                write_orders(table, ship, own, writer);
            });
            write_suits(game, player, own, writer);
            writer.memoised(LOADING_INPUTS, &mut cache.loading, fingerprint((outlook, cubes_key)), #[inline(always)] |writer| {
                write_loading(game, table, player, own, writer);
            });
            write_rivals(game, table, seat, &cache.prospects, writer);
        }
        inputs.standing.stage = tricks_left(game, table).1.min(19);
    }
}

/// The most that one pick-up from a heap brings, in sixths of a bundle.
#[inline(always)]
fn best_haul(game: &TrickyTides, cubes: Cubes) -> u8 {
    let haul = |good: Good| cubes.count(good).min(7) * game.sixths_of_a_bundle[good.index()];
    Good::all().map(haul).fold(0, u8::max)
}

#[inline(always)]
fn step_number(step: Step) -> usize {
    match step {
        Step::Card => 0,
        Step::Sail => 1,
        Step::Action => 2,
        Step::Payment => 3,
        Step::NextOrder => 4,
        Step::Dump { .. } => 5,
        Step::Squall => 6,
        Step::Privateers => 7,
        Step::Swap => 8,
        Step::Flotsam => 9,
        Step::Monster => 10,
        Step::MonsterMove => 11,
        Step::Shark { .. } => 12,
        Step::Octopus { .. } | Step::Carry { .. } => 13,
        Step::Dragon { .. } => 14,
        Step::WhaleDraw { .. } | Step::WhaleDrop { .. } => 15,
        Step::WhaleHeading { .. } | Step::WhaleSpout { .. } => 16,
        _ => 17,
    }
}
const STEP_NUMBERS: usize = 18;

#[inline(always)]
fn write_shared(game: &TrickyTides, state: &State, inputs: &mut Writer) {
    let table = state.table();
    let (in_round, in_game) = tricks_left(game, table);
    inputs.one_of(game.players - 2, 3);
    inputs.flag(game.has_monsters);
    inputs.flag(!game.event_deck.is_empty());
    inputs.one_of(table.event.map_or(0, |event| event.index() + 1), EventCard::COUNT + 1);
    inputs.one_of(in_round, 7);
    inputs.one_of(in_game, 19);
    inputs.at_least(in_game, 8);
    inputs.one_of(step_number(state.agenda().step), STEP_NUMBERS);
    inputs.one_of_if(game.has_monsters && table.led.is_some(), table.active_monster().index(), 4);
    let ashore = table.cubes.iter().fold(Cubes::NONE, |all, &cubes| all + cubes);
    inputs.one_of(ashore.total() / 4, 14);
}

#[inline(always)]
fn write_turn(
    game: &TrickyTides,
    state: &State,
    seat: Seat,
    progress: Progress,
    inputs: &mut Writer,
) {
    let (table, step) = (state.table(), state.agenda().step);
    let is_acting = state.actor().seat() == Some(seat);
    inputs.one_of(progress as usize, 4);
    let turns_left = tricks_left(game, table).1.saturating_sub((progress == Progress::Done).into());
    inputs.one_of(turns_left, 6);
    inputs.one_of_if(is_acting, step_number(step), STEP_NUMBERS);
    inputs.one_of(seat.places_after(table.leader, game.players), 4);
    let strength = table.player(seat).card.map(|card| trick::strength(table, card));
    let is_open = table.sailing_order.is_empty();
    inputs.one_of_if(is_open, strength.unwrap_or(0), 2 * Card::RANKS + 1);
    let steers = is_acting && (10..=16).contains(&step_number(step));
    inputs.one_of_if(steers, table.active_monster().index(), Monster::COUNT);
    let within_reach = match step {
        Step::Shark { .. } if steers => table.cubes_on(table.lair()).plain(),
        _ => Cubes::NONE,
    };
    inputs.bits(within_reach.goods().bits(), Good::COUNT);
}

#[inline(always)]
fn write_holdings(player: &Player, inputs: &mut Writer) {
    for good in Good::ALL {
        inputs.at_least(player.hold.count(good), 7);
    }
    inputs.one_of(player.hold.total(), 12);
    inputs.at_least(player.anchors, 1);
    inputs.one_of(player.orders.len(), 9);
    for suit in Monster::ALL {
        let held = player.hand & suit.cards();
        inputs.one_of(held.last().map_or(0, Card::rank), Card::RANKS + 1);
    }
    inputs.one_of_if(player.ship.is_some(), player.ship.unwrap_or_default().index(), Space::COUNT);
}

#[inline(always)]
fn write_orders(table: &Table, ship: Spaces, own: &Prospects, inputs: &mut Writer) {
    let ready = own.lacking[0];
    inputs.flag(ship.intersects(table.land));
    inputs.one_of((own.next & table.land).len(), 7);
    for zone in [own.here, ship - own.here, own.next, Spaces::full() - own.next - ship] {
        let worth = own.best(zone & ready).0;
        inputs.one_of(worth, 16);
        inputs.at_least(worth / 3, 4);
        for lacking in &own.lacking[1..3] {
            inputs.one_of(own.best(zone & *lacking).0 / 2, 8);
        }
    }
    inputs.at_least((own.next & ready).len(), 3);
    inputs.at_least(ready.len(), 4);
    inputs.at_least(own.lacking[1].len(), 4);
}
const ORDER_INPUTS: usize = 8 + 4 * 36 + 11;

/// The suit is often forced, so a target is safer the more suits can reach it.
#[inline(always)]
fn write_suits(game: &TrickyTides, player: &Player, own: &Prospects, inputs: &mut Writer) {
    let ready = own.lacking[0];
    let dearest = own.best(own.next & ready).1;
    for targets in [own.next & ready, dearest] {
        if targets.is_empty() || own.progress == Progress::ToSail {
            inputs.skip(4 + 5);
            continue;
        }
        let cards = own.cards_toward(game, targets) & player.hand;
        let count =
            |cards: Cards| Monster::all().filter(|suit| cards.intersects(suit.cards())).count();
        inputs.one_of(count(player.hand) - count(cards), 4);
        inputs.one_of(cards.len(), 5);
    }
}

#[inline(always)]
fn write_loading(
    game: &TrickyTides,
    table: &Table,
    player: &Player,
    own: &Prospects,
    inputs: &mut Writer,
) {
    let bundles = action::bundles(game, table);
    // The orders nearest to being payable, of which the dearest two are worth loading for.
    let nearly = own.lacking[1] | own.lacking[2];
    let nearly = if nearly.is_empty() { own.lacking[3] } else { nearly };
    let first = own.best(nearly);
    let targets = [first, own.best(nearly - first.1)];
    for zone in [own.here, own.next] {
        let islands = zone & table.land;
        if islands.is_empty() {
            inputs.one_of(0u8, 10 + 4);
            Good::ALL.into_iter().for_each(|_| inputs.one_of(0u8, 4));
            inputs.skip(2 * 12);
            continue;
        }
        let mut most = Cubes::NONE;
        for space in islands {
            most += table.cubes_on(space).beyond(most);
        }
        let haul = best_haul(game, most);
        inputs.one_of(haul / 2, 10);
        inputs.at_least(haul / 4, 4);
        for good in Good::ALL {
            inputs.one_of(most.count(good), 4);
        }
        for (worth, target) in targets {
            let order = target.first().and_then(|at| table.order_on(at));
            let shortfall = order
                .map(|order| bundles.least_shortfall(player.hold, most, game.order(order).needs));
            inputs.one_of_if(shortfall == Some(0), worth / 2, 8);
            inputs.one_of_if(shortfall == Some(1), worth / 4, 4);
        }
    }
}
const LOADING_INPUTS: usize = 2 * (10 + 4 + 4 * Good::COUNT + 2 * 12);

/// Whether another ship could get first to what this one is after.
#[inline(always)]
fn write_rivals(
    game: &TrickyTides,
    table: &Table,
    seat: Seat,
    all: &[Prospects; MAX_PLAYERS],
    inputs: &mut Writer,
) {
    let own = &all[seat.index()];
    let (mut sooner, mut later, mut crowded) = (Spaces::empty(), Spaces::empty(), Spaces::empty());
    for rival in Seat::each(game.players).filter(|&rival| rival != seat) {
        let theirs = &all[rival.index()];
        let is_sooner = (theirs.progress != Progress::Done)
            & ((own.progress == Progress::Done) | (theirs.pace > own.pace));
        let reached = if theirs.progress == Progress::ToAct { theirs.here } else { theirs.next };
        let first_there = Spaces::from_bits(reached.bits() * u64::from(is_sooner));
        sooner |= first_there & theirs.lacking[0];
        later |= (reached - first_there) & theirs.lacking[0];
        crowded |= first_there;
    }
    let deliveries = own.next & own.lacking[0];
    let dearest = own.best(deliveries).1;
    for threatened in [sooner, later] {
        inputs.flag(dearest.intersects(threatened));
        inputs.one_of_if(
            dearest.intersects(threatened),
            own.best(deliveries - threatened).0 / 3,
            5,
        );
        inputs.flag((own.lacking[0] | own.lacking[1]).intersects(threatened));
    }
    inputs.flag(((own.next & table.land) - crowded).is_empty());
}
