//! NB-5: building, at the Town Hall or the Courthouse.

use super::agenda::Step;
use super::events::Event;
use super::moves::Move;
use super::nouns::Good::{Brick, Food, Wood};
use super::nouns::{Good, Site, Sites, Stock};
use super::table::Table;
use super::{NewBedford, Play, round};
use crate::engine::{Below, Finite, Seat, Sink};

/// The ways to strike one good, and two.
const SAVINGS: [&[Move]; 3] = [
    &[],
    &[Move::SaveOne(Food), Move::SaveOne(Wood), Move::SaveOne(Brick)],
    &[
        Move::SaveTwo(Food, Food),
        Move::SaveTwo(Food, Wood),
        Move::SaveTwo(Food, Brick),
        Move::SaveTwo(Wood, Wood),
        Move::SaveTwo(Wood, Brick),
        Move::SaveTwo(Brick, Brick),
    ],
];

/// NB-4.5, NB-7.13: the number of goods struck, 2 at most.
#[inline]
pub fn discount(game: &NewBedford, site: Site, bonus: bool) -> u8 {
    let tile = game.tile(site);
    (tile.discount + tile.bonus * u16::from(bonus)) as u8
}

/// NB-D.4: the unbuilt buildings that `stock` can pay for under some use of the discount.
///
/// A discount of one good is as good as holding one more of the builder's choice.
#[inline(always)]
pub fn payable(game: &NewBedford, table: &Table, stock: Stock, discount: u8) -> Sites {
    let enough = |good: Good, more: u8| {
        game.enough_goods[good.index()].with(stock[good].saturating_add(more.into()))
    };
    let with = |food, wood, brick| enough(Food, food) & enough(Wood, wood) & enough(Brick, brick);
    let mut payable = with(discount, 0, 0) | with(0, discount, 0) | with(0, 0, discount);
    if discount == 2 {
        payable |= with(1, 1, 0) | with(1, 0, 1) | with(0, 1, 1);
    }
    payable & game.enough_money.with(stock.money) & (game.on_offer - table.built)
}

/// NB-5.2: the cost after a saving, unless that strikes a good which is not in it.
pub fn cost_after(game: &NewBedford, building: Site, saving: Option<Move>) -> Option<Stock> {
    let mut cost = game.tile(building).cost;
    let mut strike = |good| cost[good].checked_sub(1).map(|left| cost[good] = left);
    match saving {
        Some(Move::SaveOne(good)) => strike(good)?,
        Some(Move::SaveTwo(first, second)) => strike(first).and_then(|()| strike(second))?,
        _ => {}
    }
    Some(cost)
}

/// NB-D.5: the savings that leave a cost which `stock` covers.
pub fn savings(
    game: &NewBedford,
    stock: Stock,
    building: Site,
    discount: u8,
) -> impl Iterator<Item = Move> {
    SAVINGS[usize::from(discount)].iter().copied().filter(move |&saving| {
        cost_after(game, building, Some(saving)).is_some_and(|cost| stock.covers(cost))
    })
}

pub fn begin(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, discount: u8) {
    let stock = play.table().player(seat).stock;
    let options = payable(play.game, play.table(), stock, discount);
    let discount = Below::new(discount);
    match options.sole() {
        Some(building) => choose(play, seat, building, discount),
        None => play.ask(seat, Step::Building { discount }),
    }
}

pub fn choose(
    play: &mut Play<impl Sink<NewBedford>>,
    seat: Seat,
    building: Site,
    discount: Below<3>,
) {
    let stock = play.table().player(seat).stock;
    let mut savings = savings(play.game, stock, building, discount.get());
    match (savings.next(), savings.next()) {
        (only, None) => build(play, seat, building, only),
        _ => play.ask(seat, Step::Discount { building, discount }),
    }
}

/// NB-5.1
pub fn build(
    play: &mut Play<impl Sink<NewBedford>>,
    seat: Seat,
    building: Site,
    saving: Option<Move>,
) {
    let cost = cost_after(play.game, building, saving).expect("a listed saving is in the cost");
    play.emit(Event::BuildingBuilt { seat, building, cost });
    round::end_turn(play, seat);
}
