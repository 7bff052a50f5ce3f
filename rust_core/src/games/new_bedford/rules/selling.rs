//! NB-4.4, NB-7.4 and NB-7.15: selling goods, one kind at a time (NB-D.7).

use std::hint::select_unpredictable;
use std::ops::Range;

use super::round;
use crate::engine::{Below, Finite, MoveList, Rng, Seat, Set, Sink};
use crate::games::new_bedford::agenda::{Sale, Step};
use crate::games::new_bedford::events::Event;
use crate::games::new_bedford::moves::{LARGEST_SALE, Move};
use crate::games::new_bedford::nouns::{Good, Site};
use crate::games::new_bedford::table::Table;
use crate::games::new_bedford::{NewBedford, Play};

/// From this holding up, the tens are asked first.
pub const LARGE_HOLDING: u8 = 60;

/// The goods that the player holds and the site buys.
#[inline(always)]
pub fn on_sale(game: &NewBedford, table: &Table, seat: Seat, site: Site) -> Set<Good, u8> {
    table.player(seat).stock.kinds() & game.tile(site).buys
}

#[inline(always)]
fn next_good(game: &NewBedford, table: &Table, seat: Seat, sale: Sale) -> Option<Good> {
    let later = Set::from_bits(0b110 << sale.good.index());
    (on_sale(game, table, seat, sale.site) & later).first()
}

/// The answers to the pending question: tens, or amounts.
enum Question {
    Tens(Range<u8>),
    Amount(Range<u8>),
}

#[inline(always)]
fn question(game: &NewBedford, table: &Table, seat: Seat, sale: Sale) -> Question {
    let held = table.player(seat).stock[sale.good].min(LARGEST_SALE.into()) as u8;
    let last_chance = !sale.sold_any & next_good(game, table, seat, sale).is_none();
    let least = u8::from(last_chance);
    match sale.tens.map(|tens| 10 * tens.get()) {
        Some(base) => Question::Amount(least.max(base)..held.min(base + 9) + 1),
        None if held >= LARGE_HOLDING => Question::Tens(0..held / 10 + 1),
        None => Question::Amount(least..held + 1),
    }
}

/// The amounts that the pending question allows, or `None` while the tens are asked.
pub fn amounts_open(game: &NewBedford, table: &Table, seat: Seat, sale: Sale) -> Option<Range<u8>> {
    match question(game, table, seat, sale) {
        Question::Tens(_) => None,
        Question::Amount(counts) => Some(counts),
    }
}

pub fn list_amounts(
    game: &NewBedford,
    table: &Table,
    seat: Seat,
    sale: Sale,
    moves: &mut MoveList<Move>,
) {
    match question(game, table, seat, sale) {
        Question::Tens(tens) => {
            moves.extend(tens.map(|tens| Move::SellTens(sale.good, Below::new(tens))));
        }
        Question::Amount(counts) => {
            moves.extend(counts.map(|count| Move::Sell(sale.good, Below::new(count))));
        }
    }
}

#[inline(always)]
pub fn sample_amount(
    game: &NewBedford,
    table: &Table,
    seat: Seat,
    sale: Sale,
    rng: &mut Rng,
) -> Move {
    match question(game, table, seat, sale) {
        Question::Tens(tens) => Move::SellTens(sale.good, Below::new(any_of(tens, rng))),
        Question::Amount(counts) => Move::Sell(sale.good, Below::new(any_of(counts, rng))),
    }
}

/// In a playout: gives the answer that [`sample_amount`] would.
#[inline(always)]
pub fn answer_at_random(
    play: &mut Play<impl Sink<NewBedford>>,
    seat: Seat,
    sale: Sale,
    rng: &mut Rng,
) {
    match question(play.game, play.table(), seat, sale) {
        Question::Tens(tens) => fix_tens(play, seat, sale, Below::new(any_of(tens, rng))),
        Question::Amount(counts) => sell(play, seat, sale, any_of(counts, rng)),
    }
}

#[inline(always)]
fn any_of(range: Range<u8>, rng: &mut Rng) -> u8 {
    range.start + rng.below((range.end - range.start).into()) as u8
}

/// What `count` of the good fetch, with the Market's doubling and the General Store's bonus.
#[inline]
pub fn takings(game: &NewBedford, sale: Sale, count: u8) -> u16 {
    let tile = game.tile(sale.site);
    let doubled = u16::from((sale.site == Site::Market) & (count > 0));
    let bonus = select_unpredictable(sale.bonus & !sale.sold_any & (count > 0), tile.bonus, 0);
    (u16::from(count) + doubled) * tile.price[sale.good] + bonus
}

#[inline(always)]
pub fn begin(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, site: Site, bonus: bool) {
    let good =
        on_sale(play.game, play.table(), seat, site).first().expect("there is a good to sell");
    offer(play, seat, Sale { site, bonus, good, sold_any: false, tens: None });
}

pub fn fix_tens(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, sale: Sale, tens: Below<21>) {
    offer(play, seat, Sale { tens: Some(tens), ..sale });
}

#[inline(always)]
fn offer(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, sale: Sale) {
    match question(play.game, play.table(), seat, sale) {
        Question::Amount(counts) if counts.start + 1 == counts.end => {
            sell_unasked(play, seat, sale, counts.start);
        }
        _ => play.ask(seat, Step::Sale(sale)),
    }
}

#[inline(never)]
fn sell_unasked(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, sale: Sale, count: u8) {
    sell(play, seat, sale, count);
}

#[inline(always)]
pub fn sell(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, sale: Sale, count: u8) {
    let next = next_good(play.game, play.table(), seat, sale);
    if count > 0 {
        let money = takings(play.game, sale, count);
        play.emit(Event::GoodsSold { seat, good: sale.good, count: count.into(), money });
    }
    let sold_any = sale.sold_any | (count > 0);
    match next {
        Some(good) => offer(play, seat, Sale { good, sold_any, tens: None, ..sale }),
        None => round::end_turn(play, seat),
    }
}
