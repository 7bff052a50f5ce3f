//! NB-8 and NB-11.1: the movement phase, with its returns and lots, and the final returns.

use super::whaling;
use crate::engine::{Actor, Below, Finite, MoveList, Rng, Seat, Set, Sink};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::events::Event;
use crate::games::new_bedford::moves::Move;
use crate::games::new_bedford::nouns::{Token, Vessel, Whale, Whales};
use crate::games::new_bedford::table::Table;
use crate::games::new_bedford::{NewBedford, Play};

/// NB-8.1
pub fn movement_phase(play: &mut Play<impl Sink<NewBedford>>) {
    if play.table().ships_at_sea() > 0 {
        play.emit(Event::ShipsMoved);
    }
    next_return(play);
}

/// NB-11.1
pub fn final_returns(play: &mut Play<impl Sink<NewBedford>>) {
    if play.table().ships_at_sea() > 0 {
        movement_phase(play);
    } else {
        play.wait_for(Actor::Nobody, Step::Over);
    }
}

/// NB-8.2: the ships at Return come in one at a time, by rank.
fn next_return(play: &mut Play<impl Sink<NewBedford>>) {
    if !play.table().returning.is_empty() {
        return split_hold(play, Whale::COUNT, Whales::EMPTY);
    }
    if play.table().final_returns {
        return final_returns(play);
    }
    for seat in Seat::each(play.game.players) {
        if play.table().player(seat).allowance > 0 {
            play.emit(Event::AllowanceLapsed { seat });
        }
    }
    whaling::begin(play);
}

/// What it means to keep some of the first returning ship's hold and sell the rest (NB-8.3).
pub struct Split {
    pub sold: Whales,
    /// NB-7.7d: the Right Whales that the allowance covers.
    pub free: u8,
    pub lays: u16,
    pub proceeds: u16,
}

impl Split {
    #[inline(always)]
    pub fn keeping(game: &NewBedford, table: &Table, kept: Whales) -> Self {
        let Vessel { seat, ship } = table.returning[0];
        let player = table.player(seat);
        let mut sold = player.hold(ship);
        sold -= kept;
        let free = kept[Whale::Right].min(player.allowance);
        let mut paid_for = kept;
        paid_for[Whale::Right] -= free;
        let lays = Whale::all().map(|kind| u16::from(paid_for[kind]) * game.whale(kind).lay).sum();
        let proceeds = Whale::all().map(|kind| u16::from(sold[kind]) * game.whale(kind).sale).sum();
        Self { sold, free, lays, proceeds }
    }
}

/// NB-D.11: the most of `whale` that the owner can keep, if all cheaper kinds are sold.
pub fn most_keepable(game: &NewBedford, table: &Table, whale: Whale, mut kept: Whales) -> u8 {
    let Vessel { seat, ship } = table.returning[0];
    let player = table.player(seat);
    let mut is_affordable = |&count: &u8| {
        kept[whale] = count;
        let split = Split::keeping(game, table, kept);
        player.stock.money.saturating_add(split.proceeds) >= split.lays
    };
    (1..player.hold(ship)[whale] + 1).rev().find(&mut is_affordable).unwrap_or(0)
}

/// One of the counts that can be kept, uniformly.
#[inline]
pub fn sample_count(
    game: &NewBedford,
    table: &Table,
    whale: Whale,
    kept: Whales,
    rng: &mut Rng,
) -> u8 {
    rng.below(usize::from(most_keepable(game, table, whale, kept)) + 1) as u8
}

pub fn list_counts(
    game: &NewBedford,
    table: &Table,
    whale: Whale,
    kept: Whales,
    moves: &mut MoveList<Move>,
) {
    let most = most_keepable(game, table, whale, kept);
    moves.extend((0..most + 1).map(|count| Move::Keep(whale, Below::new(count))));
}

pub fn keep(play: &mut Play<impl Sink<NewBedford>>, whale: Whale, count: u8, mut kept: Whales) {
    kept[whale] = count;
    split_hold(play, whale.index(), kept);
}

/// Asks about the dearest of the `kinds_left` that can be kept at all, or else lands the whales.
fn split_hold(play: &mut Play<impl Sink<NewBedford>>, kinds_left: usize, kept: Whales) {
    let Vessel { seat, ship } = play.table().returning[0];
    let held: Set<Whale, u8> = play.table().player(seat).hold(ship).kinds();
    let mut open = held & Set::from_bits((1 << kinds_left) - 1);
    while let Some(whale) = open.last() {
        open.remove(whale);
        if most_keepable(play.game, play.table(), whale, kept) > 0 {
            return play.ask(seat, Step::Keep { whale, kept });
        }
    }
    if !held.is_empty() {
        let Split { sold, free, lays, proceeds } = Split::keeping(play.game, play.table(), kept);
        play.emit(Event::WhalesLanded { seat, ship, kept, sold, free, lays, proceeds });
    }
    offer_lot(play, seat, 0);
}

/// NB-D.12
#[inline]
pub fn affordable(game: &NewBedford, table: &Table, buyer: Seat) -> Set<Whale, u8> {
    let money = table.player(buyer).stock.money;
    let within_means = Whales::from_fn(|whale| u8::from(game.whale(whale).lay <= money));
    table.lot.kinds() & within_means.kinds()
}

/// NB-D.12, uniformly. Here an Empty Sea stands for passing.
#[inline]
pub fn sample_purchase(
    game: &NewBedford,
    table: &Table,
    buyer: Seat,
    rng: &mut Rng,
) -> Option<Whale> {
    let whales = Set::<Token, u8>::from_bits(affordable(game, table, buyer).bits());
    Whale::ALL.get((whales | Set::only(Token::EmptySea)).draw(rng).index()).copied()
}

/// NB-8.5, NB-8.6: offers the lot to the players after `last`, until one can afford something.
fn offer_lot(play: &mut Play<impl Sink<NewBedford>>, mut last: Seat, mut passes: u8) {
    let players = play.game.players;
    let Vessel { seat: seller, ship } = play.table().returning[0];
    while !play.table().lot.is_empty() && usize::from(passes) < players - 1 {
        last = last.left(players);
        if last == seller {
            continue;
        }
        if !affordable(play.game, play.table(), last).is_empty() {
            return play.ask(last, Step::Lot { passes });
        }
        play.emit(Event::LotPassed { seat: last });
        passes += 1;
    }
    play.emit(Event::ShipCameHome { seat: seller, ship, unsold: play.table().lot });
    next_return(play);
}

pub fn buy(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, whale: Whale) {
    play.emit(Event::WhaleBought { seat, whale, money: play.game.whale(whale).lay });
    offer_lot(play, seat, 0);
}

pub fn pass(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, passes: u8) {
    play.emit(Event::LotPassed { seat });
    offer_lot(play, seat, passes + 1);
}
