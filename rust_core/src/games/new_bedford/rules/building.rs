//! NB-5: building, at the Town Hall or the Courthouse.

use std::hint::select_unpredictable;

use super::round;
use crate::engine::{Below, Finite, Rng, Seat, Set, Sink};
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
    (tile.discount + select_unpredictable(bonus, tile.bonus, 0)) as u8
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
#[inline(always)]
pub fn cost_after(game: &NewBedford, building: Site, saving: Option<Move>) -> Option<Stock> {
    let mut cost = game.tile(building).cost;
    let mut struck = Stock::default();
    match saving {
        Some(Move::SaveOne(good)) => struck = Stock::of(good, 1),
        Some(Move::SaveTwo(first, second)) => {
            struck = Stock::of(first, 1);
            struck.gain(Stock::of(second, 1));
        }
        _ => {}
    }
    cost.covers(struck).then(|| {
        cost.pay(struck);
        cost
    })
}

/// NB-D.5: the savings that leave a cost which `stock` covers.
#[inline]
pub fn savings(
    game: &NewBedford,
    stock: Stock,
    building: Site,
    discount: u8,
) -> impl Iterator<Item = Move> {
    let usable = usable_savings(game, stock, building, discount);
    usable.iter().map(move |number| saving(discount, number))
}

/// One of the [`savings`], uniformly.
#[inline(always)]
pub fn sample_saving(
    game: &NewBedford,
    stock: Stock,
    building: Site,
    discount: u8,
    rng: &mut Rng,
) -> Move {
    saving(discount, usable_savings(game, stock, building, discount).draw(rng))
}

#[inline(always)]
fn saving(discount: u8, number: Below<6>) -> Move {
    SAVINGS[usize::from(discount)][number.index()].0
}

/// The [`savings`], by their places in [`SAVINGS`].
#[inline(always)]
fn usable_savings(
    game: &NewBedford,
    stock: Stock,
    building: Site,
    discount: u8,
) -> Set<Below<6>, u8> {
    let (cost, all) = (game.tile(building).cost, SAVINGS[usize::from(discount)]);
    let short = Good::ALL.map(|good| cost[good].saturating_sub(stock[good]));
    let mut usable = Set::empty();
    for (&(_, struck), number) in all.iter().zip(Below::all()) {
        let fits = |good: Good| {
            let struck = struck[good.index()];
            (short[good.index()] <= struck) & (struck <= cost[good])
        };
        usable |= Set::only_if(number, fits(Food) & fits(Wood) & fits(Brick));
    }
    if stock.money >= cost.money { usable } else { Set::empty() }
}

#[inline(always)]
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
    let usable = usable_savings(play.game, stock, building, discount.get());
    if usable.len() > 1 {
        play.ask(seat, Step::Discount { building, discount });
    } else {
        build(play, seat, building, usable.first().map(|only| saving(discount.get(), only)));
    }
}

/// NB-5.1
#[inline(always)]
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
