//! What the value network is told about a position.
//!
//! The map and the orders differ from game to game, so islands are never named. A seat is
//! described by its prospects: what it could deliver or load here, on its next sail, and later.

mod errands;
mod outlook;
mod prospects;
mod races;
mod strengths;
mod tampering;

use self::errands::{ERRAND_INPUTS, Errand, Errands, HAND_INPUTS, Trader};
use self::outlook::{HOLD_INPUTS, ORDER_INPUTS, Outlooks, Target, number};
use self::prospects::{Progress, Prospects};
use self::races::Race;
use self::strengths::{STRENGTH_INPUTS, Strengths};
use self::tampering::{HARM_INPUTS, HELP_INPUTS, Tampering};
use crate::engine::{Finite, Seat};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{
    Card, Cards, EventCard, Good, MAX_PLAYERS, Monster, Seats, Space, Spaces,
};
use crate::games::tricky_tides::rules::{action, scoring};
use crate::games::tricky_tides::table::{Player, Table};
use crate::games::tricky_tides::{State, TrickyTides};
use crate::network::{Inputs, Memo, Section, Watch, Writer, key_of};
use crate::simd::simd;

pub const POINTS_PER_UNIT: f32 = 5.0;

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
    /// Those of empty seats stay empty.
    prospects: [Prospects; MAX_PLAYERS],
    outlooks: Outlooks,
    cubes: Watch<[u64; Space::COUNT]>,
    /// How many `cubes` there are.
    ashore: u8,
    scores: Memo<i32>,
    /// Each seat's, as of the last change to its prospects.
    points: [i32; MAX_PLAYERS],
    loading: Memo<Section<1>>,
    known_errands: Memo<Errand>,
    /// Each seat's, as of the last change to its prospects or the cubes.
    errands: [Errands; MAX_PLAYERS],
}

pub fn write(game: &TrickyTides, state: &State, inputs: &mut Inputs) {
    inputs.with_cache(Cache::default, |cache, inputs| write_quickly(game, state, cache, inputs));
}

simd! {
    fn write_quickly(game: &TrickyTides, state: &State, cache: &mut Cache, inputs: &mut Inputs) {
        write_all(game, state, cache, inputs);
    }
}

#[inline(always)]
fn write_all(game: &TrickyTides, state: &State, cache: &mut Cache, inputs: &mut Inputs) {
    let table = state.table();
    let map_key = outlook::map_key(table);
    for seat in Seat::each(game.players) {
        cache.prospects[seat.index()].update(game, state, seat, map_key, &mut cache.outlooks);
    }
    let tricks_left = tricks_left(game, table).1;
    let cubes_have_moved = cache.cubes.changed(table.cubes.map(Cubes::word));
    if cubes_have_moved {
        cache.ashore = table.cubes.iter().fold(Cubes::NONE, |all, &cubes| all + cubes).total();
    }
    write_shared(game, state, cache.ashore, &mut inputs.shared.begin());
    for (seat, own) in Seat::each(game.players).zip(&cache.prospects) {
        if own.has_changed | cubes_have_moved {
            let trader = Trader { game, table, map_key, player: table.player(seat), own };
            cache.errands[seat.index()] = trader.errands(&mut cache.known_errands);
        }
    }
    let tampering = Tampering::pending(game, state);
    let is_in_trick = state.agenda().step == Step::Card && table.led.is_some();
    let mut strengths = [Strengths::default(); MAX_PLAYERS];
    let mut steering = table.activator.map_or(Seats::empty(), Seats::only);
    if is_in_trick {
        for seat in Seat::each(game.players) {
            strengths[seat.index()] = Strengths::of(table, seat);
        }
        let may_steer =
            |seat: &Seat| strengths::may_steer(seat.index(), &strengths[..game.players]);
        steering = Seat::each(game.players).filter(may_steer).collect();
    }
    for seat in Seat::each(game.players) {
        let (player, own) = (table.player(seat), &cache.prospects[seat.index()]);
        if own.has_changed {
            let key =
                key_of([player.hold.word() | number(player.sighting) << 40, player.orders.bits()]);
            cache.points[seat.index()] =
                *cache.scores.get(key, |score| *score = scoring::final_score(game, player));
        }
        let mut points = cache.points[seat.index()];
        if matches!(state.agenda().step, Step::Payment) {
            points += i32::from(own.outlook.worths.best(own.here).0);
        }
        inputs.standing.points[seat.index()] = points as f32 / POINTS_PER_UNIT;

        let writer = &mut inputs.seat(seat);
        write_turn(game, state, seat, own, tricks_left, writer);
        writer.section(
            OWN_INPUTS,
            own.has_changed,
            #[inline(always)]
            |writer| {
                writer.append(&own.outlook.hold, HOLD_INPUTS);
                write_holdings(player, writer);
                writer.append(&own.outlook.orders, ORDER_INPUTS);
                write_suits(player.hand, own, writer);
            },
        );
        writer.section(
            2 * LOADING_INPUTS,
            own.has_changed | cubes_have_moved,
            #[inline(always)]
            |writer| {
                write_loading(game, table, player.hold, own.here, own, &mut cache.loading, writer);
                write_loading(game, table, player.hold, own.next, own, &mut cache.loading, writer);
            },
        );
        let race = Race::of(seat, &cache.prospects, &cache.errands);
        race.write_deliveries(table, own, writer);

        // Revision 2.
        let (trader, errands) =
            (Trader { game, table, map_key, player, own }, &cache.errands[seat.index()]);
        writer.section(
            HAND_INPUTS,
            own.has_changed,
            #[inline(always)]
            |writer| errands::write_hand(player.hand, writer),
        );
        writer.section(
            ERRAND_INPUTS,
            own.has_changed | cubes_have_moved,
            #[inline(always)]
            |writer| trader.write(errands, writer),
        );

        // Revision 3.
        race.write_errands(own, errands, writer);
        match is_in_trick {
            true => strengths::write(seat.index(), &strengths[..game.players], writer),
            false => writer.skip(STRENGTH_INPUTS),
        }
        match tampering.as_ref().filter(|_| steering.contains(seat)) {
            Some(tampering) => {
                tampering.write_help(&trader, errands, &mut cache.known_errands, writer)
            }
            None => writer.skip(HELP_INPUTS),
        }
        match tampering.as_ref().filter(|_| !(steering - Seats::only(seat)).is_empty()) {
            Some(tampering) => {
                tampering.write_harm(&trader, errands, &mut cache.known_errands, writer)
            }
            None => writer.skip(HARM_INPUTS),
        }
    }
    inputs.standing.stage = tricks_left.min(19);
}

const OWN_INPUTS: usize = HOLD_INPUTS + HOLDING_INPUTS + ORDER_INPUTS + SUIT_INPUTS;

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
fn write_shared(game: &TrickyTides, state: &State, ashore: u8, inputs: &mut Writer) {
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
    inputs.one_of(ashore / 4, 14);
}

#[inline(always)]
fn write_turn(
    game: &TrickyTides,
    state: &State,
    seat: Seat,
    own: &Prospects,
    tricks_left: usize,
    inputs: &mut Writer,
) {
    let (table, step) = (state.table(), state.agenda().step);
    let is_acting = state.actor().seat() == Some(seat);
    inputs.one_of(own.progress as usize, 4);
    inputs.one_of(tricks_left.saturating_sub((own.progress == Progress::Done).into()), 6);
    inputs.one_of_if(is_acting, step_number(step), STEP_NUMBERS);
    inputs.one_of(seat.places_after(table.leader, game.players), 4);
    inputs.one_of_if(table.sailing_order.is_empty(), own.strength, 2 * Card::RANKS + 1);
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
    inputs.at_least(player.anchors, 1);
    inputs.one_of(player.orders.len(), 9);
    for suit in Monster::ALL {
        let highest = (u32::from(suit.ranks_among(player.hand)) << 1 | 1).ilog2();
        inputs.one_of(highest as usize, Card::RANKS + 1);
    }
    inputs.one_of_if(player.ship.is_some(), player.ship.unwrap_or_default().index(), Space::COUNT);
}
const HOLDING_INPUTS: usize = 1 + 9 + Monster::COUNT * (Card::RANKS + 1) + Space::COUNT;

/// The suit is often forced, so a target is safer the more suits can reach it.
#[inline(always)]
fn write_suits(hand: Cards, own: &Prospects, inputs: &mut Writer) {
    if own.outlook.dearest.is_empty() | (own.progress == Progress::ToSail) {
        return inputs.bits(0, SUIT_INPUTS);
    }
    let count =
        |cards| Monster::ALL.into_iter().filter(|suit| suit.ranks_among(cards) != 0).count();
    for cards in own.outlook.cards_toward {
        inputs.one_of(count(hand) - count(cards & hand), 4);
        inputs.one_of((cards & hand).len(), 5);
    }
}
const SUIT_INPUTS: usize = 2 * (4 + 5);

/// What one pick-up among these spaces could bring.
#[inline(always)]
fn write_loading(
    game: &TrickyTides,
    table: &Table,
    hold: Cubes,
    zone: Spaces,
    own: &Prospects,
    memo: &mut Memo<Section<1>>,
    inputs: &mut Writer,
) {
    let islands = zone & table.land;
    if islands.is_empty() {
        inputs.one_of(0u8, 10 + 4);
        for _ in Good::ALL {
            inputs.one_of(0u8, 4);
        }
        return inputs.bits(0, 2 * 12);
    }
    let mut most = Cubes::NONE;
    for space in islands {
        most = most.most(table.cubes_on(space));
    }
    let targets = own.outlook.targets;
    let with = |cubes: Cubes, Target { order, worth }| {
        cubes.word() | number(order) << 40 | u64::from(worth) << 48
    };
    let bartering = u64::from(table.is_under(EventCard::Barter)) << 56;
    let key = key_of([with(hold, targets[0]) | bartering, with(most, targets[1])]);
    inputs.memoised(
        LOADING_INPUTS,
        memo,
        key,
        #[inline(always)]
        |inputs| {
            let haul = best_haul(game, most);
            inputs.one_of(haul / 2, 10);
            inputs.at_least(haul / 4, 4);
            for good in Good::ALL {
                inputs.one_of(most.count(good), 4);
            }
            let bundles = action::bundles(game, table);
            for Target { order, worth } in targets {
                let mut shortfall = u8::MAX;
                if let Some(order) = order {
                    shortfall = bundles.least_shortfall(hold, most, game.order(order).needs);
                }
                inputs.one_of_if(shortfall == 0, worth / 2, 8);
                inputs.one_of_if(shortfall == 1, worth / 4, 4);
            }
        },
    );
}
const LOADING_INPUTS: usize = 10 + 4 + 4 * Good::COUNT + 2 * 12;
