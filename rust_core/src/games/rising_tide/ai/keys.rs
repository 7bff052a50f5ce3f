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

/// The key of facts that are packed into words. As in XXH3, each pair of words takes one folded
/// multiplication, and none waits for another.
#[inline(always)]
pub fn of_words<const N: usize>(words: [u64; N]) -> u64 {
    /// The first hexadecimal digits of pi, after the point.
    const SALTS: [u64; 10] = [
        0x243f_6a88_85a3_08d3,
        0x1319_8a2e_0370_7344,
        0xa409_3822_299f_31d0,
        0x082e_fa98_ec4e_6c89,
        0x4528_21e6_38d0_1377,
        0xbe54_66cf_34e9_0c6c,
        0xc0ac_29b7_c97c_50dd,
        0x3f84_d5b5_b547_0917,
        0x9216_d5d9_8979_fb1b,
        0xd131_0ba6_98df_b5ac,
    ];
    let salted = |place: usize| u128::from(SALTS[place] ^ if place < N { words[place] } else { 0 });
    let mut key = 0_u64;
    for pair in 0..N.div_ceil(2) {
        let product = salted(2 * pair) * salted(2 * pair + 1);
        key = key.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
    key
}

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
    of_words([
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
    of_words([shallow, deep, few, many, land, table.stations.bits(), dikes(&table.dikes)])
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
    of_words(words)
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
    of_words(words)
}
