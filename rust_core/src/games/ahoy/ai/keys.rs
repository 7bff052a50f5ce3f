//! Keys that stand for a position: for merging transpositions, and for finding waste.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::inputs::sea_key;
use crate::engine::{Finite, Seat};
use crate::games::ahoy::cards::{Action, Slots};
use crate::games::ahoy::nouns::{Faction, Side};
use crate::games::ahoy::table::{Player, Rebels, Table};
use crate::games::ahoy::{Ahoy, State};
use crate::network::key_of;
use crate::search::Thrift;

/// All that the seat knows.
pub fn known_to(game: &Ahoy, state: &State, seat: Seat) -> u64 {
    let table = state.table();
    let own = table.player(seat);
    let hand = holds_plans(own).then(|| table.rebels(seat).hand);
    let mut key = key_of([common(game, state), hash((hand, own.pledged_to_blue))]);
    for player in &table.players[..game.players] {
        key = key_of([key, dice_on(player, Slots::full()), player.gold.into()]);
    }
    table
        .rebels
        .iter()
        .fold(key, |key, rebels| key_of([key, plans(rebels), rebels.deck.total() as u64]))
}

/// A seat's reserves are its gold and its plans. The value of a placed die is left out where it
/// can matter only in a Harbor, since it can be turned there at the same price (AH-5.8).
#[inline]
pub fn thrift(game: &Ahoy, state: &State, seat: Seat) -> Thrift {
    let (table, own) = (state.table(), state.table().player(seat));
    let mut key = common(game, state);
    for other in Seat::each(game.players).filter(|&other| other != seat) {
        let player = table.player(other);
        let held = if holds_plans(player) { plans(table.rebels(other)) } else { 0 };
        key = key_of([key, dice_on(player, Action::Cannons.slots()), player.gold.into(), held]);
    }
    let plans = if holds_plans(own) { table.rebels(seat).hand.total() } else { 0 };
    // AH-16.3: a higher Sail die only ever hinders.
    let highest_sail = own.dice_on(Action::Sail).map(|die| die.value.get()).max();
    let room =
        highest_sail.filter(|_| own.faction == Faction::Blackfish).map_or(0, |pips| 6 - pips);
    Thrift {
        key: key_of([key, dice_on(own, Action::Cannons.slots())]),
        reserves: [own.gold, plans as u8, room],
    }
}

#[inline]
fn holds_plans(player: &Player) -> bool {
    player.faction.side() == Some(Side::Yellow)
}

#[inline]
fn plans(rebels: &Rebels) -> u64 {
    rebels.unplayed.bits() << 8 | rebels.hand.total() as u64
}

/// The values on these slots and, if that is all of them, on Crew; in whatever order they came.
#[inline]
fn dice_on(player: &Player, slots: Slots) -> u64 {
    let placed = player.placed.iter().filter(|die| slots.contains(die.slot));
    let key = placed.fold(0, |key, die| key ^ key_of([die.slot as u64, die.value.index() as u64]));
    let spent = player.spent.iter().filter(|_| slots == Slots::full());
    spent.fold(key, |key, die| key ^ key_of([die.value.index() as u64 + 64, die.card as u64]))
}

/// The public facts, but for gold, plans and the values of placed dice.
#[inline]
fn common(game: &Ahoy, state: &State) -> u64 {
    let table = state.table();
    // `sea_key` has those that are ignored here, and the bank follows from everyone's gold.
    let Table {
        players,
        rebels,
        drawn,
        pod_tile,
        seen,
        round,
        turn,
        map: _,
        figures: _,
        loads: _,
        whale_pod: _,
        range: _,
        united: _,
        market: _,
        bank: _,
    } = table;
    let ready = rebels.each_ref().map(|rebels| rebels.ready);
    let rest = hash((
        state.agenda().actor,
        &state.agenda().steps[..],
        drawn,
        pod_tile,
        seen,
        round,
        turn,
        ready,
    ));
    players[..game.players].iter().fold(key_of([sea_key(table), rest]), |key, player| {
        let Player {
            fame,
            unplaced,
            spent,
            set_aside,
            filled,
            damaged,
            crew,
            pledged,
            marker,
            bonus_moves,
            faction: _,
            gold: _,
            placed: _,
            cargo: _,
            pledged_to_blue: _,
        } = player;
        let counts = u64::from(*fame) << 16 | u64::from(*set_aside) << 8 | u64::from(*bonus_moves);
        let paid_for = spent.iter().fold(0, |cards, die| cards | 1 << die.card.index());
        let cards = crew.bits() << 32 | pledged.bits();
        key_of([
            key,
            hash((unplaced, marker)),
            counts << 32 | paid_for,
            filled.bits(),
            damaged.bits(),
            cards,
        ])
    })
}

#[inline]
fn hash(facts: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(facts)
}
