//! What the value network is told about a position.
//!
//! Most inputs sum the board up as a player would, and are learned from every game. Those that
//! name a region come last, and are learned more slowly.

mod goals;
mod outlook;
mod players;
mod travel;

use self::goals::Goals;
use self::outlook::Outlook;
use self::travel::Roads;
use super::forecast;
use crate::engine::{Actor, Finite};
use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::nouns::{Card, EventCard, Role};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State, decider};
use crate::network::{Inputs, Writer};
use crate::simd::simd;

/// What is kept from one position to the next. Most moves leave the water and the dikes alone.
struct Cache {
    roads: Roads,
    outlook: Outlook,
}

pub fn write(game: &RisingTide, state: &State, inputs: &mut Inputs) {
    let mut cache = inputs.take_cache().unwrap_or_else(|| {
        let outlook = Outlook::of(game, state.table());
        Box::new(Cache { roads: Roads::of(game), outlook })
    });
    match as_if_done(state) {
        Some(table) => write_all(game, state, &table, &mut cache, inputs),
        None => write_all(game, state, state.table(), &mut cache, inputs),
    }
    inputs.keep_cache(cache);
}

simd! {
    fn write_all(game: &RisingTide, state: &State, table: &Table, cache: &mut Cache, inputs: &mut Inputs) {
        plain_write_all(game, state, table, cache, inputs);
    }
}

#[inline(always)]
fn plain_write_all(
    game: &RisingTide,
    state: &State,
    table: &Table,
    cache: &mut Cache,
    inputs: &mut Inputs,
) {
    if !cache.outlook.is_of(table) {
        cache.outlook = Outlook::of(game, table);
    }
    let outlook = &cache.outlook;
    let reach = cache.roads.reach_of_all(game, table);
    let goals = Goals::of(game, table, outlook, &reach);
    let progress = if state.actor() == Actor::Nobody { goals.progress(table) } else { 0.0 };
    inputs.standing.points.fill(progress);

    let mut shared = inputs.shared.begin();
    write_turn(state, table, outlook, &mut shared);
    write_clock(game, state, table, outlook, &mut shared);
    goals.write(table, &mut shared);
    shared.append(&outlook.summary);
    shared.turn_particular();
    shared.append(&outlook.map);
    shared.bits(table.ports.bits(), 36);
    drop(shared);

    let team = players::Team { game, state, table, outlook, goals: &goals, reach: &reach };
    for (wait, seat) in table.active.round_the_table(game.players).enumerate() {
        team.write_player(seat, wait, &cache.roads, &mut inputs.seat(seat));
    }
}

/// The table with what the agenda has promised, if that is anything.
#[inline]
fn as_if_done(state: &State) -> Option<Table> {
    let mut table;
    match state.agenda().step {
        Step::Pay { structure, .. } => {
            table = *state.table();
            table.structures.insert(structure);
        }
        Step::DikeSource { border, .. } => {
            table = *state.table();
            table.dikes.add(border);
        }
        Step::ShiftTo { source, .. } => {
            table = *state.table();
            table.water.remove_one(source);
        }
        Step::Offer { partner, offered: Some(card) } => {
            table = *state.table();
            table.hands[partner.index()].remove(card);
            table.hands[decider(state).index()].add(card);
        }
        _ => return None,
    }
    Some(table)
}

/// Where the turn stands. A window among the actions reads as the menu that follows it.
#[inline(always)]
fn write_turn(state: &State, table: &Table, outlook: &Outlook, inputs: &mut Writer) {
    let (agenda, pending) = (state.agenda(), forecast::pending(state));
    let phase: u8 = match agenda.phase {
        Phase::Setup { .. } => 0,
        Phase::Actions { left: 0 } | Phase::Pumps => 1,
        Phase::BeforeDraw | Phase::Draw => 2,
        Phase::Storms => 3,
        Phase::DikesFail { .. } => 4,
        Phase::BeforeFlow => 5,
        Phase::Actions { left } => 5 + left,
    };
    inputs.one_of(phase, 13);
    inputs
        .at_least(if let Phase::Setup { drawn } = agenda.phase { 10 - drawn.min(9) } else { 0 }, 9);
    let (under_way, left): (usize, u8) = match agenda.step {
        Step::Dike { work } | Step::DikeSource { work, .. } => match work {
            Work::DeltaPlan { left } | Work::Normaliseringswerken { left } => (0, left),
            Work::Deltawerken { coast } => (0, coast.get().len() as u8),
            Work::Action | Work::Second { .. } | Work::Beside { .. } | Work::Plug { .. } => (0, 1),
        },
        Step::Drain { left, .. } => (1, left),
        Step::ShiftFrom { left } | Step::ShiftTo { left, .. } => (2, left),
        Step::WeakDike { left, .. } => (3, left),
        Step::Pay { left, .. } => (4, left),
        Step::Reveal { .. } => (5, 1),
        Step::Offer { .. } | Step::Gift { .. } => (5, 2),
        _ => (0, 0),
    };
    inputs.bits(((1 << left.min(5)) - 1) << (5 * under_way), 30);
    let mut events = table.held_events();
    if let Step::Target { card } = agenda.step {
        events.insert(card);
    }
    inputs.bits(events.bits(), EventCard::COUNT);
    inputs.at_least(events.len(), 4);
    inputs.flag(table.sandbags);
    inputs.at_least(pending.failure_cards, 4);
    inputs.at_least(pending.breaches, 2);
    inputs.at_least(pending.stations.len(), 4);
    inputs.at_least((pending.stations & outlook.busy_stations).len(), 4);
    // What is left if every station works, and every failure card costs a cube.
    let slack = outlook.supply + pending.stations.len() as i32 - i32::from(pending.failure_cards);
    inputs.around(slack, 8, 12, 0);
    inputs.around(table.supply.water.into(), 8, 8, 0);
    inputs.around(table.supply.dikes.into(), 4, 4, 0);
    let roles = table.roles.iter().flatten().fold(0, |roles, role| roles | 1 << role.index());
    inputs.bits(roles, Role::COUNT);
    inputs.at_least(table.ports.len(), 4);
}

/// The cards that are left, and the storms among them.
#[inline(always)]
fn write_clock(
    game: &RisingTide,
    state: &State,
    table: &Table,
    outlook: &Outlook,
    inputs: &mut Writer,
) {
    let (deck, pending) = (&table.deck, forecast::pending(state));
    let draws = usize::from(pending.player_cards);
    let turns = (deck.len() + 2).saturating_sub(draws) / 2;
    inputs.around(turns as i32, 16, 16, 14);
    inputs.one_of(game.players - 2, 4);
    inputs.one_of(game.storms.saturating_sub(6), 3);
    inputs.around(table.storms_begun.into(), 3, 3, 5);
    inputs.at_least(deck.event_slots, 6);
    for (cards, steps) in [(draws, 4.0), (draws + 2, 4.0), (draws + 6, 3.0)] {
        inputs.at_least((steps * forecast::storms_within(deck, cards) + 0.7) as usize, 6);
    }
    // The turns until the sea rises, at the earliest and at the latest.
    let (mut earliest, mut latest) = (40, 40);
    if let Some(storms) = outlook.storms_to_rise {
        let shown = deck.known.iter().filter(|&&card| card == Card::Storm).count();
        let mut storms = storms.saturating_sub(usize::from(table.storms_waiting) + shown);
        latest = if storms == 0 && shown == 0 { 0 } else { deck.known.len() };
        earliest = latest;
        for pile in deck.piles.iter().rev() {
            if storms == 0 {
                break;
            }
            (earliest, latest) = (latest, latest + usize::from(pile.cards));
            storms -= usize::from(pile.storm);
        }
    }
    inputs.around((earliest.saturating_sub(draws) / 2) as i32, 8, 8, 0);
    inputs.around((latest.saturating_sub(draws) / 2) as i32, 12, 12, 0);
    inputs.at_least(deck.known.len(), 5);
    inputs.at_least(table.population_lost, 4);
    inputs.flag(game.variant);
}
