//! The inputs about errands of two tricks: a pick-up, and then a delivery on an adjacent island.

use super::outlook::number;
use super::prospects::{Progress, Prospects};
use crate::engine::Finite;
use crate::games::tricky_tides::TrickyTides;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{Card, Cards, Headings, Monster, Space, Spaces};
use crate::games::tricky_tides::rules::{action, sailing};
use crate::games::tricky_tides::table::{Player, Table};
use crate::network::{Memo, Writer, key_of};

pub const ERRAND_INPUTS: usize = 5 * WORTH_INPUTS + 4;
pub const HAND_INPUTS: usize = Monster::COUNT * (Card::RANKS + 3) + 8;
const WORTH_INPUTS: usize = 12;

/// The order that an errand is for: its worth and its island.
pub type Errand = (u8, Spaces);

/// The best errand that starts on each island where one ship could next pick up.
#[derive(Clone, Copy, Default)]
pub struct Errands {
    worths: [u8; Space::COUNT],
    /// Where the best of them that comes soonest ends.
    pub port: Spaces,
}

impl Errands {
    #[inline(always)]
    pub fn best(&self, islands: Spaces) -> u8 {
        islands.iter().map(|at| self.worths[at.index()]).max().unwrap_or(0)
    }
}

/// One ship, and all that its errands rest on.
#[derive(Clone, Copy)]
pub struct Trader<'a> {
    pub game: &'a TrickyTides,
    pub table: &'a Table,
    pub map_key: u64,
    pub player: &'a Player,
    pub own: &'a Prospects,
}

impl Trader<'_> {
    #[inline(always)]
    pub fn errands(&self, memo: &mut Memo<Errand>) -> Errands {
        let Self { table, player, own, .. } = *self;
        let (mut errands, mut top) = (Errands::default(), 0);
        for island in (own.here | own.next) & table.land {
            let (worth, port) = self.errand(player.hold, island, table.cubes_on(island), memo);
            errands.worths[island.index()] = worth;
            if worth > top && own.reached.contains(island) {
                (top, errands.port) = (worth, port);
            }
        }
        errands
    }

    /// The best errand from here, the best two from the next sail, and what is left if another
    /// player leads the worst suit.
    #[inline(always)]
    pub fn write(&self, errands: &Errands, inputs: &mut Writer) {
        let Self { game, table, player, own, .. } = *self;
        let (worths, best) = (errands.worths, |islands| errands.best(islands));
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

    /// The dearest order next to this island that `hold` and one pick-up from `ashore` would
    /// pay for.
    #[inline(always)]
    pub fn errand(
        &self,
        hold: Cubes,
        island: Space,
        ashore: Cubes,
        memo: &mut Memo<Errand>,
    ) -> Errand {
        let Self { game, table, map_key, player, own } = *self;
        let aboard = hold.word() | number(player.sighting) << 40;
        *memo.get(
            key_of([map_key, aboard, ashore.word(), island as u64]),
            #[inline(always)]
            |errand| {
                let reach = sailing::reach(table);
                let adjacent = game.chart.reached(table.land, reach, island, Headings::full());
                let payable = adjacent.filter(|port| {
                    table.order_on(port).is_some_and(|order| {
                        let needs = game.order(order).needs;
                        let bundles = action::bundles(game, table);
                        bundles.least_shortfall(hold, ashore, needs) == 0
                    })
                });
                *errand = own.outlook.worths.best(payable);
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
