//! AH-9, AH-10 and Enlist: the Market, recruiting and dominance.

use std::hint::select_unpredictable;

use super::move_set::MoveSet;
use super::{dice, turn};
use crate::engine::{Counts, Finite, Rng, Seat, Sink};
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::cards::{Card, Cards};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::game::CARDS_PER_SUIT;
use crate::games::ahoy::moves::{Move, Turned};
use crate::games::ahoy::nouns::{Faction, Kind, Pips, Region, Regions, Side, Suit};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-C.4, AH-C.5: how many cards of each suit are still in the deck.
#[inline(always)]
pub fn deck(game: &Ahoy, table: &Table) -> Counts<Suit, { Suit::COUNT }> {
    let seen = |suit| (table.seen & game.cards_of(suit)).len();
    Counts::from_fn(|suit| game.suit_quota.saturating_sub(seen(suit)) as u8)
}

/// AH-9.1: whether a card must be dealt.
#[inline(always)]
pub fn is_short(game: &Ahoy, table: &Table) -> bool {
    table.market.len() < game.basics.market_row && table.seen.len() < game.suit_quota * Suit::COUNT
}

pub fn odds(game: &Ahoy, table: &Table) -> impl Iterator<Item = (Card, u32)> {
    // Any number of unseen cards in a suit divides this.
    const SHARES: usize = 60;
    const { assert!(CARDS_PER_SUIT <= 6) };
    deck(game, table).iter().flat_map(move |(suit, left)| {
        let unseen = game.cards_of(suit) - table.seen;
        unseen.iter().map(move |card| (card, u32::from(left) * (SHARES / unseen.len()) as u32))
    })
}

#[inline(always)]
pub fn draw(game: &Ahoy, table: &Table, rng: &mut Rng) -> Card {
    (game.cards_of(deck(game, table).draw(rng)) - table.seen).draw(rng)
}

pub fn deal(play: &mut Play<impl Sink<Ahoy>>, card: Card) {
    play.emit(Event::CardDealt { card });
    play.push(Step::Refill);
}

/// AH-12.4
pub fn redeal(play: &mut Play<impl Sink<Ahoy>>, seat: Seat) {
    play.emit(Event::MarketBoxed { seat, cards: play.table().market });
    play.push(Step::Refill);
}

/// AH-10.1: the regions whose Island this faction dominates.
#[inline]
pub fn dominated_by(table: &Table, faction: Faction) -> Regions {
    match faction {
        Faction::Bluefin => {
            let strongholds = table.figures.of_kind(Kind::Stronghold).iter();
            strongholds.map(|stronghold| table.space(stronghold).region()).collect()
        }
        Faction::Blackfish => table.whale_pod.map_or(Regions::empty(), Regions::only),
        _ => Regions::empty(),
    }
}

/// AH-10.2, AH-18.6: the regions whose Island an enemy of this seat dominates.
#[inline]
pub fn hostile(table: &Table, seat: Seat) -> Regions {
    if table.player(seat).faction.side() == Some(Side::Blue) {
        return Regions::empty();
    }
    dominated_by(table, Faction::Bluefin) | dominated_by(table, Faction::Blackfish)
}

/// The region on whose Island the seat's Flagship stands.
#[inline]
pub fn island_under(game: &Ahoy, table: &Table, seat: Seat) -> Option<Region> {
    table.map.island_at(table.space(game.flagship(seat)))
}

/// The same, unless an enemy dominates it.
#[inline]
pub fn free_port(game: &Ahoy, table: &Table, seat: Seat) -> Option<Region> {
    island_under(game, table, seat).filter(|&region| !hostile(table, seat).contains(region))
}

/// AH-10.2: whether the seat's Flagship stands where it cannot recruit by any means.
pub fn is_barred(game: &Ahoy, table: &Table, seat: Seat) -> bool {
    island_under(game, table, seat) != free_port(game, table, seat)
}

/// AH-9.2, AH-10.1: the Market cards whose suit the active seat can recruit through.
#[inline(always)]
pub fn within_reach(game: &Ahoy, table: &Table) -> Cards {
    let seat = table.turn.seat;
    let of_suit = |region| game.cards_of(table.suit(region));
    let at_port = free_port(game, table, seat).map_or(Cards::empty(), of_suit);
    let dominated = dominated_by(table, table.player(seat).faction);
    table.market & dominated.iter().fold(at_port, |cards, region| cards | of_suit(region))
}

/// AH-9.3: those of them that it can pay for.
#[inline(always)]
pub fn within_means(game: &Ahoy, table: &Table) -> Cards {
    let for_a_die =
        select_unpredictable(turn::owes_a_placement(table), game.cards_for_a_die, Cards::empty());
    let for_gold = game.cards_within(table.player(table.turn.seat).gold) - game.cards_for_a_die;
    within_reach(game, table) & (for_a_die | for_gold)
}

pub fn buy(play: &mut Play<impl Sink<Ahoy>>, card: Card) {
    if play.game.cards_for_a_die.contains(card) {
        play.push(Step::Cost { card });
    } else {
        recruit(play, play.active(), card, play.game.card(card).gold);
    }
}

pub fn recruit(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, card: Card, gold: u8) {
    play.emit(Event::CrewRecruited { seat, card, gold });
    play.push(Step::Refill);
}

pub fn offer_cost_dice(table: &Table, card: Card, moves: &mut MoveSet) {
    let player = table.player(table.turn.seat);
    if table.market.contains(card) {
        dice::offer_turned(player, player.unplaced.values(), Pips::full(), moves);
    }
}

pub fn pay_die(play: &mut Play<impl Sink<Ahoy>>, card: Card, die: Turned) {
    let (seat, Turned { rolled, value }) = (play.active(), die);
    let gold = dice::charge(play, seat, die);
    play.emit(Event::DieSpent { seat, card, rolled, value, gold });
    recruit(play, seat, card, 0);
}

/// AH-14.3: the Islands that Enlist may name.
pub fn enlisting_islands(game: &Ahoy, table: &Table) -> Regions {
    let seat = table.turn.seat;
    if table.market.is_empty() || is_barred(game, table, seat) {
        return Regions::empty();
    }
    let islands = table.settled() - hostile(table, seat);
    islands.filter(|region| table.market.intersects(game.cards_of(table.suit(region))))
}

pub fn offer_enlisting(game: &Ahoy, table: &Table, region: Option<Region>, moves: &mut MoveSet) {
    match region {
        None => moves.offer(enlisting_islands(game, table), Move::Island),
        Some(region) => {
            moves.offer(table.market & game.cards_of(table.suit(region)), Move::Recruit);
            moves.offer_pass();
        }
    }
}

pub fn enlist(play: &mut Play<impl Sink<Ahoy>>, region: Option<Region>, chosen: Move) {
    match chosen {
        Move::Island(region) => play.push(Step::Enlist { region: Some(region) }),
        Move::Recruit(card) => {
            play.emit(Event::CrewRecruited { seat: play.active(), card, gold: 0 });
            play.push(Step::Enlist { region });
        }
        _ => play.push(Step::Refill),
    }
}
