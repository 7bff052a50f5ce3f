//! NB-5: building, at the Town Hall or the Courthouse.

use super::round;
use crate::engine::{Below, Finite, Seat, Set, Sink};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::events::Event;
use crate::games::new_bedford::moves::Move;
use crate::games::new_bedford::nouns::Good::{Brick, Food, Wood};
use crate::games::new_bedford::nouns::{Good, Site, Sites, Stock};
use crate::games::new_bedford::table::Table;
use crate::games::new_bedford::{NewBedford, Play};

/// For each size of discount, the ways to use it, with the food, wood and brick that they strike.
const SAVINGS: [&[(Move, [u16; 3])]; 3] = [
    &[],
    &[
        (Move::SaveOne(Food), [1, 0, 0]),
        (Move::SaveOne(Wood), [0, 1, 0]),
        (Move::SaveOne(Brick), [0, 0, 1]),
    ],
    &[
        (Move::SaveTwo(Food, Food), [2, 0, 0]),
        (Move::SaveTwo(Food, Wood), [1, 1, 0]),
        (Move::SaveTwo(Food, Brick), [1, 0, 1]),
        (Move::SaveTwo(Wood, Wood), [0, 2, 0]),
        (Move::SaveTwo(Wood, Brick), [0, 1, 1]),
        (Move::SaveTwo(Brick, Brick), [0, 0, 2]),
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
        game.enough_goods[good.index()].with(u32::from(stock[good]) + u32::from(more))
    };
    let with = |food, wood, brick| enough(Food, food) & enough(Wood, wood) & enough(Brick, brick);
    let mut payable = with(discount, 0, 0) | with(0, discount, 0) | with(0, 0, discount);
    if discount == 2 {
        payable |= with(1, 1, 0) | with(1, 0, 1) | with(0, 1, 1);
    }
    payable & game.enough_money.with(stock.money) & (game.on_offer - table.built)
}

/// NB-5.2: the cost after a saving, unless that strikes a good which is not in it.
#[inline]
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
#[inline]
pub fn savings(
    game: &NewBedford,
    stock: Stock,
    building: Site,
    discount: u8,
) -> impl Iterator<Item = Move> {
    let (cost, all) = (game.tile(building).cost, SAVINGS[usize::from(discount)]);
    let short = Good::ALL.map(|good| cost[good].saturating_sub(stock[good]));
    let mut usable = Set::<Below<6>>::empty();
    for (&(_, struck), number) in all.iter().zip(Below::all()) {
        let fits = |good: Good| {
            let struck = struck[good.index()];
            (short[good.index()] <= struck) & (struck <= cost[good])
        };
        usable |= Set::only_if(number, fits(Food) & fits(Wood) & fits(Brick));
    }
    let has_money = stock.money >= cost.money;
    usable.iter().filter(move |_| has_money).map(|number| all[number.index()].0)
}

pub fn begin(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, discount: u8) {
    let stock = play.table().player(seat).stock;
    let moves = payable(play.game, play.table(), stock, discount);
    let discount = Below::new(discount);
    match moves.sole() {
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
