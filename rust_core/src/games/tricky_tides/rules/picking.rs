//! Picking one member of a small set at random, as [`crate::engine::Set::draw`] does.
//!
//! Nearly every move of a playout is such a pick, and the next move waits for it. The sets here
//! are small enough to look up, which is quicker than counting their bits.

use std::hint::select_unpredictable;

use crate::engine::{Finite, Rng};
use crate::games::tricky_tides::nouns::{Card, Cards, Monster};

const WIDEST: usize = 12;
const SIZE_SHIFT: u32 = 60;

/// For each set, its members in ascending order, four bits each, and its size in the top four.
static MEMBERS: [u64; 1 << WIDEST] = {
    let mut table = [0; 1 << WIDEST];
    let mut set = 0;
    while set < table.len() {
        let (mut rest, mut size) = (set, 0);
        while rest != 0 {
            table[set] |= (rest.trailing_zeros() as u64) << (4 * size);
            rest &= rest - 1;
            size += 1;
        }
        table[set] |= size << SIZE_SHIFT;
        set += 1;
    }
    table
};

#[inline(always)]
fn size(members: u64) -> usize {
    (members >> SIZE_SHIFT) as usize
}

#[inline(always)]
fn nth(members: u64, rank: usize) -> usize {
    (members >> (4 * rank) & 0xf) as usize
}

/// A member of the set with these bits, which must not be empty.
#[inline(always)]
pub fn pick<K: Finite>(bits: u64, rng: &mut Rng) -> K {
    const { assert!(K::COUNT <= WIDEST) };
    let members = MEMBERS[bits as usize];
    K::from_index(nth(members, rng.below(size(members))))
}

/// One of the cards, of which there must be some.
#[inline(always)]
pub fn pick_card(cards: Cards, rng: &mut Rng) -> Card {
    let of_suit = |suit: usize| MEMBERS[(cards.bits() >> (suit * Card::RANKS) & 0xff) as usize];
    let (mut suit, mut skipped, mut passed) = (0, 0, 0);
    let rank = rng.below((0..Monster::COUNT).map(|suit| size(of_suit(suit))).sum());
    for next in 1..Monster::COUNT {
        passed += size(of_suit(next - 1));
        suit = select_unpredictable(passed <= rank, next, suit);
        skipped = select_unpredictable(passed <= rank, passed, skipped);
    }
    Card::from_index(suit * Card::RANKS + nth(of_suit(suit), rank - skipped))
}
