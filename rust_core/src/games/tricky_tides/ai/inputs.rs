//! What the value network is told about a position.
//!
//! The map and the orders differ from game to game, so islands are never named. A seat is
//! described by its prospects: what it could deliver or load here, on its next sail, and later.

use std::hint::select_unpredictable;

use crate::engine::{Finite, Seat};
use crate::games::tricky_tides::agenda::{AfterDump, Step};
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{
    Card, Cards, EventCard, Good, Heading, Headings, MAX_PLAYERS, Monster, Space, Spaces,
};
use crate::games::tricky_tides::rules::{action, sailing, scoring, trick};
use crate::games::tricky_tides::table::{Player, Table};
use crate::games::tricky_tides::{State, TrickyTides};
use crate::network::{Inputs, Writer};

const POINTS_PER_UNIT: f32 = 5.0;
/// Orders that lack more cubes than this are no prospect.
const LARGEST_SHORTFALL: usize = 3;
const WORTH_BITS: usize = 5;

/// Where a ship is in the present trick.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Progress {
    #[default]
    ToPlay,
    ToSail,
    ToAct,
    Done,
}

#[derive(Clone, Copy, Default)]
struct Prospects {
    progress: Progress,
    /// Where the ship is, if it has still to act there.
    here: Spaces,
    /// Where its next sail could end, without the anchor.
    next: Spaces,
    /// For each heading, the spaces reached from the ship.
    lines: [Spaces; Heading::COUNT],
    /// The islands whose order lacks 0, 1, 2 or 3 cubes.
    lacking: [Spaces; LARGEST_SHORTFALL + 1],
    /// What each island's order would score for this seat, in binary: for each bit, from the
    /// lowest, the islands that have it set. The dearest of any set is then found without a search.
    worths: [Spaces; WORTH_BITS],
}

impl Prospects {
    #[inline(always)]
    fn of(game: &TrickyTides, state: &State, seat: Seat) -> Self {
        let (table, player) = (state.table(), state.table().player(seat));
        let mut prospects = Self { progress: progress(state, seat), ..Self::default() };
        let Some(ship) = player.ship else { return prospects };
        prospects.here = Spaces::only_if(ship, prospects.progress == Progress::ToAct);
        let reach = sailing::reach(table);
        prospects.lines =
            Heading::ALL.map(|to| game.chart.reached(table.land, reach, ship, Headings::only(to)));
        let cards = cards_to_come(table, seat, prospects.progress);
        let escort = table.led.filter(|_| table.is_under(EventCard::Convoy));
        let cards =
            cards | escort.into_iter().filter(|_| prospects.progress < Progress::ToAct).collect();
        for heading in Heading::ALL {
            let is_lit = cards.intersects(game.cards_with(heading));
            prospects.next |=
                Spaces::from_bits(prospects.lines[heading.index()].bits() * u64::from(is_lit));
        }
        let stays_free = prospects.next.is_empty() | table.is_under(EventCard::SlackWater);
        prospects.next |= Spaces::only_if(ship, stays_free);

        let bonuses = player.sighting.map(|card| game.bonuses(card)).unwrap_or_default();
        let bundles = action::bundles(game, table);
        for space in table.land {
            let Some(order) = table.order_on(space).map(|order| game.order(order)) else {
                continue;
            };
            let shortfall = usize::from(bundles.shortfall(player.hold, order.needs));
            if shortfall > LARGEST_SHORTFALL {
                continue;
            }
            prospects.lacking[shortfall].insert(space);
            let worth =
                order.value.saturating_add(bonuses[order.monster]).min((1 << WORTH_BITS) - 1);
            for (bit, islands) in prospects.worths.iter_mut().enumerate() {
                *islands |= Spaces::only_if(space, worth >> bit & 1 == 1);
            }
        }
        prospects
    }

    /// The dearest order among these islands.
    #[inline(always)]
    fn best(&self, mut islands: Spaces) -> (u8, Spaces) {
        if islands.is_empty() {
            return (0, islands);
        }
        let mut worth = 0;
        for &with_bit in self.worths.iter().rev() {
            let any_has_it = islands.intersects(with_bit);
            islands = select_unpredictable(any_has_it, islands & with_bit, islands);
            worth = 2 * worth + u8::from(any_has_it);
        }
        (worth, islands & Spaces::from_bits(1 << (islands.bits() | 1).ilog2()))
    }

    /// The cards that sail the ship to one of these spaces.
    #[inline(always)]
    fn cards_toward(&self, game: &TrickyTides, spaces: Spaces) -> Cards {
        Heading::all().fold(Cards::empty(), |cards, heading| {
            let leads_there = self.lines[heading.index()].intersects(spaces);
            cards | Cards::from_bits(game.cards_with(heading).bits() * u64::from(leads_there))
        })
    }
}

fn progress(state: &State, seat: Seat) -> Progress {
    let (table, agenda) = (state.table(), state.agenda());
    let Some(place) = table.sailing_order.iter().position(|&other| other == seat) else {
        return if table.player(seat).card.is_some() { Progress::ToSail } else { Progress::ToPlay };
    };
    match agenda.step {
        _ if place < agenda.turn.into() => Progress::Done,
        _ if place > agenda.turn.into() => Progress::ToSail,
        Step::Flotsam | Step::Privateers | Step::Squall | Step::Swap => Progress::ToAct,
        Step::Action | Step::Payment | Step::Dump { then: AfterDump::Action } => Progress::ToAct,
        Step::NextOrder | Step::Dump { then: AfterDump::NextShip } => Progress::Done,
        _ => Progress::ToSail,
    }
}

/// The cards that the ship's next sail could be made with; any, before a deal.
#[inline(always)]
fn cards_to_come(table: &Table, seat: Seat, progress: Progress) -> Cards {
    let player = table.player(seat);
    match (progress, player.card) {
        (Progress::ToSail, Some(card)) => Cards::only(card),
        _ if player.hand.is_empty() => Cards::full(),
        (Progress::ToPlay, _) => trick::playable(table, seat),
        _ => player.hand,
    }
}

/// Tricks not yet finished, in this round and in all.
fn tricks_left(game: &TrickyTides, table: &Table) -> (usize, usize) {
    let per_round = usize::from(game.basics.tricks_per_round);
    let in_round = per_round + 1 - usize::from(table.trick.max(1));
    // Between rounds, the round is the last one to have begun.
    let rounds_after = usize::from(game.basics.rounds - table.round);
    let has_ended = table.trick == 0 && table.players[0].hand.is_empty() && table.played.is_empty();
    let this_round = if has_ended && rounds_after > 0 { 0 } else { in_round };
    (in_round, this_round + per_round * rounds_after)
}

pub fn write(game: &TrickyTides, state: &State, inputs: &mut Inputs) {
    let table = state.table();
    let mut all = [Prospects::default(); MAX_PLAYERS];
    for seat in Seat::each(game.players) {
        all[seat.index()] = Prospects::of(game, state, seat);
    }
    let mut hauls = [0; Space::COUNT];
    for space in table.land {
        hauls[space.index()] = best_haul(game, table.cubes_on(space));
    }
    write_shared(game, state, &mut inputs.shared.begin());
    for seat in Seat::each(game.players) {
        let (player, own) = (table.player(seat), &all[seat.index()]);
        let mut points = scoring::final_score(game, player);
        if state.agenda().step == Step::Payment {
            points += i32::from(own.best(own.here).0);
        }
        inputs.standing.points[seat.index()] = points as f32 / POINTS_PER_UNIT;
        let writer = &mut inputs.seat(seat);
        write_turn(game, state, seat, own.progress, writer);
        write_holdings(player, writer);
        write_deliveries(game, table, seat, own, writer);
        write_loading(game, table, player, own, &hauls, writer);
        write_rivals(game, table, seat, &all, writer);
    }
    inputs.standing.stage = tricks_left(game, table).1.min(19);
}

/// The most that one pick-up from a heap brings, in sixths of a bundle.
#[inline(always)]
fn best_haul(game: &TrickyTides, cubes: Cubes) -> u8 {
    let haul = |good: Good| cubes.count(good).min(7) * game.sixths_of_a_bundle[good.index()];
    Good::all().map(haul).fold(0, u8::max)
}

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
    inputs.one_of((seat.index() + game.players - table.leader.index()) % game.players, 4);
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
fn write_deliveries(
    game: &TrickyTides,
    table: &Table,
    seat: Seat,
    own: &Prospects,
    inputs: &mut Writer,
) {
    let player = table.player(seat);
    let (ship, ready) = (player.ship.into_iter().collect::<Spaces>(), own.lacking[0]);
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
    // The suit is often forced, so a target is safer the more suits can reach it.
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
    hauls: &[u8; Space::COUNT],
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
        let haul = islands.iter().map(|space| hauls[space.index()]).fold(0, u8::max);
        inputs.one_of(haul / 2, 10);
        inputs.at_least(haul / 4, 4);
        let mut most = Cubes::NONE;
        for space in islands {
            most += table.cubes_on(space).beyond(most);
        }
        for good in Good::ALL {
            inputs.one_of(most.count(good), 4);
        }
        for (worth, target) in targets {
            let order =
                target.first().filter(|_| !islands.is_empty()).and_then(|at| table.order_on(at));
            let shortfall = order.map(|order| {
                let after = |good| player.hold + Cubes::of(good, most.count(good));
                let lacks = |good| bundles.shortfall(after(good), game.order(order).needs);
                Good::all().map(lacks).fold(u8::MAX, u8::min)
            });
            inputs.one_of_if(shortfall == Some(0), worth / 2, 8);
            inputs.one_of_if(shortfall == Some(1), worth / 4, 4);
        }
    }
}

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
    let pace = |seat: Seat| {
        let place = table.sailing_order.iter().position(|&other| other == seat);
        let strength = table.player(seat).card.map(|card| trick::strength(table, card));
        place.map(|place| MAX_PLAYERS - place).or(strength)
    };
    let (mut sooner, mut later, mut crowded) = (Spaces::empty(), Spaces::empty(), Spaces::empty());
    for rival in Seat::each(game.players).filter(|&rival| rival != seat) {
        let theirs = &all[rival.index()];
        let is_sooner = match (own.progress, theirs.progress) {
            (_, Progress::Done) => false,
            (Progress::Done, _) => true,
            _ => pace(rival) > pace(seat),
        };
        let reached = if theirs.progress == Progress::ToAct { theirs.here } else { theirs.next };
        *(if is_sooner { &mut sooner } else { &mut later }) |= reached & theirs.lacking[0];
        crowded |= Spaces::from_bits(reached.bits() * u64::from(is_sooner));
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
