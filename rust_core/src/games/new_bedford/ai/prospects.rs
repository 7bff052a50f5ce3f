//! The inputs that say what a player's goods, money and whales could come to.

use crate::engine::Finite;
use crate::games::new_bedford::NewBedford;
use crate::games::new_bedford::nouns::{Good, Ship, Site, Whale};
use crate::games::new_bedford::rules::building;
use crate::games::new_bedford::table::{Player, Table};
use crate::network::Writer;

pub const PROSPECT_INPUTS: usize = Site::COUNT + 4 * 7 + 20 + 6 * Good::COUNT + WHALE_INPUTS;
const WHALE_INPUTS: usize = 24 + 20 + 8 + 12 + 8;

#[inline(always)]
pub fn write(game: &NewBedford, table: &Table, player: &Player, inputs: &mut Writer) {
    let stock = player.stock;
    inputs.bits(building::payable(game, table, stock, 0).bits(), Site::COUNT);
    for site in Site::victory_buildings() {
        let cost = game.tile(site).cost;
        let goods = Good::all().map(|good| cost[good].saturating_sub(stock[good]));
        let lacking = goods.sum::<u16>() + cost.money.saturating_sub(stock.money) / 2;
        inputs
            .at_least(if table.built.contains(site) { 0 } else { 7u16.saturating_sub(lacking) }, 7);
    }
    let prices = game.tile(Site::GeneralStore).price;
    let worth = Good::all().map(|good| usize::from(stock[good]) * usize::from(prices[good]));
    inputs.at_least((worth.sum::<usize>() + usize::from(stock.money)) / 2, 20);
    for good in Good::ALL {
        inputs.at_least(stock[good].div_ceil(2), 6);
    }
    write_whales(game, player, inputs);
}

/// As if both ships came home together now, and the dearest whales were kept first.
#[inline(always)]
fn write_whales(game: &NewBedford, player: &Player, inputs: &mut Writer) {
    let aboard = |whale| Ship::all().map(|ship| i32::from(player.hold(ship)[whale])).sum::<i32>();
    let sold: i32 =
        Whale::all().map(|whale| aboard(whale) * i32::from(game.whale(whale).sale)).sum();
    let (mut money, mut caught, mut kept) = (i32::from(player.stock.money) + sold, 0, 0);
    for whale in [Whale::Sperm, Whale::Bowhead, Whale::Right] {
        let face = game.whale(whale);
        let price = i32::from(face.lay + face.sale).max(1);
        let count = aboard(whale).min(money / price);
        money -= count * price;
        (caught, kept) = (caught + aboard(whale) * face.points, kept + count * face.points);
    }
    let count = |amount: i32| amount.max(0) as usize;
    inputs.at_least(count(caught), 24);
    inputs.at_least(count(kept), 20);
    inputs.at_least(count(caught - kept), 8);
    inputs.at_least(count(money) / 2, 12);
    inputs.at_least(count(aboard(Whale::Right) + i32::from(player.pile[Whale::Right])) / 2, 8);
}
