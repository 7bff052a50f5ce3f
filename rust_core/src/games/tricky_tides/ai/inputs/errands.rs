//! The inputs about errands of two tricks: a pick-up, and then a delivery on an adjacent island.

use super::outlook::number;
use super::prospects::{Progress, Prospects};
use crate::engine::Finite;
use crate::games::tricky_tides::TrickyTides;
use crate::games::tricky_tides::nouns::{Card, Cards, Headings, Monster, Space, Spaces};
use crate::games::tricky_tides::rules::{action, sailing};
use crate::games::tricky_tides::table::{Player, Table};
use crate::network::{Memo, Writer, key_of};

pub const ERRAND_INPUTS: usize = 5 * WORTH_INPUTS + 4;
pub const HAND_INPUTS: usize = Monster::COUNT * (Card::RANKS + 3) + 8;
const WORTH_INPUTS: usize = 12;

/// One seat's errands.
pub struct Errands<'a> {
    pub game: &'a TrickyTides,
    pub table: &'a Table,
    pub map_key: u64,
    pub player: &'a Player,
    pub own: &'a Prospects,
}

impl Errands<'_> {
    /// The best errand from here, the best two from the next sail, and what is left if another
    /// player leads the worst suit.
    #[inline(always)]
    pub fn write(&self, memo: &mut Memo<u8>, inputs: &mut Writer) {
        let Self { game, table, player, own, .. } = *self;
        let mut worths = [0; Space::COUNT];
        for island in (own.here | own.next) & table.land {
            worths[island.index()] = self.worth(island, memo);
        }
        let best = |islands: Spaces| islands.iter().map(|at| worths[at.index()]).max().unwrap_or(0);
        let top = best(own.next);
        let tops = own.next.filter(|at| worths[at.index()] == top);
        let second = if tops.len() > 1 { top } else { best(own.next - tops) };

        let deliveries = own.next & own.outlook.lacking[0];
        let (mut sure_errand, mut sure_delivery) = (top, own.outlook.worths.best(deliveries).0);
        if let Some(ship) = player.ship.filter(|_| own.progress != Progress::ToSail) {
            for cards in Monster::ALL.map(|suit| suit.cards() & player.hand) {
                if !cards.is_empty() {
                    let headings = game.headings_among(cards);
                    let reached =
                        game.chart.reached(table.land, sailing::reach(table), ship, headings);
                    let delivery = own.outlook.worths.best(reached & deliveries).0;
                    sure_errand = sure_errand.min(best(reached).max(delivery));
                    sure_delivery = sure_delivery.min(delivery);
                }
            }
        }
        for worth in [best(own.here), top, second, sure_errand, sure_delivery] {
            inputs.at_least(worth.saturating_sub(3), WORTH_INPUTS);
        }
        inputs.at_least(own.next.filter(|at| worths[at.index()] > 0).len(), 4);
    }

    /// Of the dearest order next to this island that one pick-up there would pay for.
    #[inline(always)]
    fn worth(&self, island: Space, memo: &mut Memo<u8>) -> u8 {
        let Self { game, table, map_key, player, own } = *self;
        let ashore = table.cubes_on(island);
        let aboard = player.hold.word() | number(player.sighting) << 40;
        *memo.get(
            key_of([map_key, aboard, ashore.word(), island as u64]),
            #[inline(always)]
            |worth| {
                let reach = sailing::reach(table);
                let adjacent = game.chart.reached(table.land, reach, island, Headings::full());
                let payable = adjacent.filter(|port| {
                    table.order_on(port).is_some_and(|order| {
                        let needs = game.order(order).needs;
                        let bundles = action::bundles(game, table);
                        bundles.least_shortfall(player.hold, ashore, needs) == 0
                    })
                });
                *worth = own.outlook.worths.best(payable).0;
            },
        )
    }
}

/// A suit's lowest card steers its monster, and the ranks say how freely the ship can sail.
#[inline(always)]
pub fn write_hand(hand: Cards, inputs: &mut Writer) {
    for suit in Monster::ALL {
        let ranks = suit.ranks_among(hand);
        inputs.bits((ranks & ranks.wrapping_neg()).into(), Card::RANKS);
        inputs.at_least((ranks.count_ones() as usize).saturating_sub(1), 3);
    }
    let high = Monster::ALL.map(|suit| (suit.ranks_among(hand) >> 4).count_ones() as usize);
    inputs.at_least(high.iter().sum::<usize>(), 8);
}
