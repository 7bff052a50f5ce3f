//! What the value network is told about a position.
//!
//! Most inputs sum the board up as a player would, and are learned from every game. Those that
//! name a region come last, and are learned more slowly.

mod goals;
mod outlook;
mod players;
mod travel;

use self::goals::{GOAL_INPUTS, Goals};
use self::outlook::{MAP_INPUTS, Outlook, SUMMARY_INPUTS};
use self::players::{PlayerInputs, Team};
use self::travel::Roads;
use super::forecast::{self, Pending};
use super::keys;
use crate::engine::{Finite, MAX_SEATS, Seat};
use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::board::Regions;
use crate::games::rising_tide::nouns::{Card, EventCard, Role};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State, decider};
use crate::network::{Features, Inputs, Memo, Section, Watch, Writer, key_of};
use crate::simd::simd;

/// What is kept from one position to the next.
struct Cache {
    roads: Roads,
    /// The plans of one turn lead to the same few boards again and again.
    outlooks: Memo<Outlook>,
    clock: Watch<[u64; 3]>,
    teams: Memo<TeamInputs>,
}

/// The inputs that rest on the cards and the pawns.
#[derive(Clone, Copy, Default)]
struct TeamInputs {
    goals: Section<{ GOAL_INPUTS / 64 + 1 }>,
    players: [PlayerInputs; MAX_SEATS],
}

impl Cache {
    fn new(game: &RisingTide) -> Self {
        Self {
            roads: Roads::of(game),
            outlooks: Memo::default(),
            clock: Watch::default(),
            teams: Memo::default(),
        }
    }
}

pub fn write(game: &RisingTide, state: &State, inputs: &mut Inputs) {
    let mut write = |table: &Table| {
        inputs.with_cache(
            || Cache::new(game),
            |cache, inputs| write_all(game, state, table, cache, inputs),
        );
    };
    // The table is read as if what the agenda has promised were done.
    let mut write_after = |promise: &dyn Fn(&mut Table)| {
        let mut table = *state.table();
        promise(&mut table);
        write(&table);
    };
    match state.agenda().step {
        Step::Pay { structure, .. } => write_after(&|table| table.structures.insert(structure)),
        Step::DikeSource { border, .. } => write_after(&|table| table.dikes.add(border)),
        Step::ShiftTo { source, .. } => write_after(&|table| table.water.remove_one(source)),
        Step::Offer { partner, offered: Some(card) } => write_after(&|table| {
            table.hands[partner.index()].remove(card);
            table.hands[decider(state).index()].add(card);
        }),
        _ => write(state.table()),
    }
}

simd! {
    fn write_all(game: &RisingTide, state: &State, table: &Table, cache: &mut Cache, inputs: &mut Inputs) {
        write_from(game, state, table, cache, inputs);
    }
}

#[inline(always)]
fn write_from(
    game: &RisingTide,
    state: &State,
    table: &Table,
    cache: &mut Cache,
    inputs: &mut Inputs,
) {
    let (roads, outlook_key) = (&cache.roads, outlook::key(table));
    let team_key = team_key(game, table, outlook_key);
    let outlook = cache.outlooks.get(outlook_key, |known| outlook::survey(game, table, known));
    let team = cache.teams.get(
        team_key,
        #[inline(always)]
        |known| {
            let reach = roads.reach_of_all(game, table);
            let goals = Goals::of(game, table, outlook, &reach);
            known.goals.fill(
                GOAL_INPUTS,
                #[inline(always)]
                |inputs| goals.write(table, inputs),
            );
            let team = Team { game, table, goals: &goals, reach: &reach };
            for seat in Seat::each(game.players) {
                known.players[seat.index()] = team.player(seat, roads);
            }
        },
    );
    // A win counts the cubes and cards to spare. A loss counts what the goals lacked, and the
    // turns that were never played.
    let margin = match table.ending {
        None => 0,
        Some(ending) if ending.is_win() => i32::from(table.supply.water) + table.deck.len() as i32,
        Some(_) => {
            let goals = Goals::of(game, table, outlook, &roads.reach_of_all(game, table));
            -((goals.missing() + table.deck.len() / 2) as i32)
        }
    };
    inputs.standing.points.fill(margin as f32 / RisingTide::POINTS_PER_UNIT);

    let pending = forecast::pending(state);
    let clock = clock(table, &pending, outlook);
    let mut shared = inputs.shared.begin();
    write_turn(state, table, &pending, outlook, &mut shared);
    shared.section(
        CLOCK_INPUTS,
        cache.clock.changed(clock),
        #[inline(always)]
        |shared| {
            write_clock(game, table, &pending, outlook, shared);
        },
    );
    shared.append(&team.goals, GOAL_INPUTS);
    shared.append(&outlook.summary, SUMMARY_INPUTS);
    shared.turn_particular();
    shared.append(&outlook.map, MAP_INPUTS);
    shared.bits(table.ports.bits(), 36);
    drop(shared);

    for (wait, seat) in table.active.round_the_table(game.players).enumerate() {
        let (player, inputs) = (&team.players[seat.index()], &mut inputs.seat(seat));
        player.write_general(game, state, table, seat, wait, inputs);
        player.write_surroundings(table, outlook, seat, roads, inputs);
        inputs.turn_particular();
        player.write_particular(inputs);
    }
}

/// The key of all that the [`TeamInputs`] rest on.
#[inline(always)]
fn team_key(game: &RisingTide, table: &Table, outlook_key: u64) -> u64 {
    let mut facts = [table.deck.len() as u8, u8::from(table.zuiderzee_closed), 0, 0, 0, 0, 0, 0];
    for (fact, role) in facts[2..].iter_mut().zip(&table.roles) {
        *fact = role.map_or(0, |role| role as u8 + 1);
    }
    // Only a Director travels by the water, and only the objectives ask about the rest of the board.
    let has_director = table.roles.contains(&Some(Role::Director));
    let wet = if has_director { table.wet() } else { Regions::empty() };
    key_of([
        u64::from_le_bytes(facts),
        wet.bits() | table.objectives.bits() << 48,
        keys::holdings(table),
        if game.variant { outlook_key } else { 0 },
    ])
}

/// All that the clock's inputs rest on, packed into words.
#[inline(always)]
fn clock(table: &Table, pending: &Pending, outlook: &Outlook) -> [u64; 3] {
    let (deck, mut piles, mut known) = (&table.deck, 0, 1);
    for pile in deck.piles.iter() {
        piles = piles << 8 | u64::from(pile.cards) << 1 | u64::from(pile.storm);
    }
    for &card in deck.known.iter() {
        known = known << 1 | u8::from(card == Card::Storm);
    }
    let counts = [
        known,
        deck.event_slots,
        pending.player_cards,
        table.storms_begun,
        table.storms_waiting,
        outlook.storms_to_rise.map_or(u8::MAX, |storms| storms as u8),
        table.population_lost,
        deck.piles.len() as u8,
    ];
    [piles, keys::cards(deck.regions), u64::from_le_bytes(counts)]
}

/// Where the turn stands. A window among the actions reads as the menu that follows it.
#[inline(always)]
fn write_turn(
    state: &State,
    table: &Table,
    pending: &Pending,
    outlook: &Outlook,
    inputs: &mut Writer,
) {
    let agenda = state.agenda();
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
    table: &Table,
    pending: &Pending,
    outlook: &Outlook,
    inputs: &mut Writer,
) {
    let deck = &table.deck;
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
const CLOCK_INPUTS: usize = 30 + 4 + 3 + 8 + 6 + 18 + 8 + 12 + 5 + 4 + 1;
