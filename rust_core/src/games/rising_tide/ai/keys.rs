//! 64-bit keys that stand for a position or a part of one, as Zobrist keys do.

use std::hash::BuildHasher;

use rustc_hash::FxSeededState;

use crate::engine::{Finite, MAX_SEATS};
use crate::games::rising_tide::State;
use crate::games::rising_tide::board::{BORDERS, Border};
use crate::games::rising_tide::cards::Cards;
use crate::games::rising_tide::pieces::{Cubes, Dikes};
use crate::games::rising_tide::rules::water;
use crate::games::rising_tide::table::{Supply, Table};
use crate::network::key_of;

/// It leaves out the roles, the objectives and the cards to come, which only a draw changes.
#[inline]
pub fn position(state: &State) -> u64 {
    let table = state.table();
    let Table { hands, discard, supply, population_lost, turn, sandbags, ending, .. } = table;
    let Supply { water, dikes, population } = supply;
    let events = |seat: usize| hands[seat].events.bits();
    let ending = ending.map_or(0, |ending| ending as u8 + 1);
    let counts =
        [*water, *dikes, *population, *population_lost, *turn, u8::from(*sandbags), ending, 0];
    key_of([
        events(0) | events(1) << 16 | events(2) << 32 | events(3) << 48,
        events(4) | discard.events.bits() << 16,
        u64::from_le_bytes(counts),
        // Without a seed this hash ignores leading zeros, and two agendas could share it.
        FxSeededState::with_seed(0x9e37_79b9).hash_one(state.agenda()),
        // RT-7.4: the reshuffle can follow the choice of a dike.
        cards(table.failures.discard),
        holdings(table),
        board(table),
    ])
}

/// The cubes, dikes and stations, and where the water may flow.
#[inline(always)]
pub fn board(table: &Table) -> u64 {
    let [shallow, deep] = cubes(&table.water);
    let [few, many] = cubes(&table.population);
    let sea = u64::from(table.sea_level) | u64::from(table.storms_begun) << 8;
    let land = water::receivers(table).bits() | u64::from(table.zuiderzee_closed) << 40 | sea << 48;
    key_of([shallow, deep, few, many, land, table.stations.bits(), dikes(&table.dikes)])
}

/// The region cards, pawns, ports and structures, and whose turn it is.
#[inline(always)]
pub fn holdings(table: &Table) -> u64 {
    let mut places = [table.active.index() as u8, table.structures.bits() as u8, 0, 0, 0, 0, 0, 0];
    let mut words = [0; MAX_SEATS + 3];
    for seat in 0..MAX_SEATS {
        places[2 + seat] = table.pawns[seat] as u8;
        words[seat] = cards(table.hands[seat].regions);
    }
    let others = [cards(table.discard.regions), table.ports.bits(), u64::from_le_bytes(places)];
    words[MAX_SEATS..].copy_from_slice(&others);
    key_of(words)
}

#[inline(always)]
pub fn cards(cards: Cards) -> u64 {
    cards.regions().bits() | cards.pairs().bits() << 32
}

#[inline(always)]
fn cubes(cubes: &Cubes) -> [u64; 2] {
    let two_depths = |depth| cubes.at_least(depth).bits() | cubes.at_least(depth + 1).bits() << 32;
    [two_depths(1), two_depths(3)]
}

#[inline(always)]
fn dikes(dikes: &Dikes) -> u64 {
    let mut words = [0; BORDERS.div_ceil(8)];
    let mut counts = [0; BORDERS.next_multiple_of(8)];
    for (border, count) in counts[..BORDERS].iter_mut().enumerate() {
        *count = dikes.on(Border::from_index(border));
    }
    for (word, eight) in words.iter_mut().zip(counts.as_chunks().0) {
        *word = u64::from_le_bytes(*eight);
    }
    key_of(words)
}
