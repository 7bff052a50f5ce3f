//! The inputs about what the monster of this trick can still do to each ship's plans.

use super::errands::{Errand, Errands, Trader};
use super::races::{GAIN_INPUTS, write_gain};
use crate::engine::Finite;
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{Good, Goods, Heading, Monster, Space, Spaces};
use crate::games::tricky_tides::rules::{action, monsters, powers};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{State, TrickyTides};
use crate::network::{Memo, Writer};

pub const HELP_INPUTS: usize = 5 + 3 * GAIN_INPUTS + 4;
pub const HARM_INPUTS: usize = 3 + 2 * GAIN_INPUTS;

/// All that the monster's power could do, wherever it is used.
#[derive(Default)]
pub struct Tampering {
    /// For each island and good, the most cubes that it could gain.
    gains: [Cubes; Space::COUNT],
    /// The islands that could lose cubes.
    spoiled: Spaces,
    /// What the shark could steal.
    loot: Goods,
}

impl Tampering {
    /// None, unless a card has been led and the power has yet to be used.
    #[inline(always)]
    pub fn pending(game: &TrickyTides, state: &State) -> Option<Self> {
        let (table, step) = (state.table(), state.agenda().step);
        let lairs = match step {
            Step::Card if !game.has_monsters || table.led.is_none() => return None,
            Step::Card | Step::Monster => monsters::first_steps(game, table),
            Step::Shark { .. }
            | Step::Octopus { .. }
            | Step::Dragon { .. }
            | Step::WhaleDraw { .. }
            | Step::WhaleDrop { .. }
            | Step::WhaleHeading { .. }
            | Step::WhaleSpout { .. } => Spaces::only(table.lair()),
            Step::Carry { source, target, .. } => {
                let mut carried = Self::default();
                carried.carry(table, source, target);
                return Some(carried);
            }
            _ => return None,
        };
        let mut all = Self::default();
        for lair in lairs {
            match table.active_monster() {
                Monster::Shark => all.steal(table, lair),
                Monster::Dragon => all.transform(table, lair),
                Monster::Whale => all.spout(table, step, lair),
                Monster::Octopus => {
                    for other in monsters::adjacent(game, table, lair) {
                        all.carry(table, lair, other);
                        all.carry(table, other, lair);
                    }
                }
            }
        }
        Some(all)
    }

    #[inline(always)]
    fn add(&mut self, island: Space, cubes: Cubes) {
        self.gains[island.index()] = self.gains[island.index()].most(cubes);
    }

    #[inline(always)]
    fn steal(&mut self, table: &Table, lair: Space) {
        self.loot |= powers::plain_goods(table, lair);
        self.spoiled.insert(lair);
    }

    #[inline(always)]
    fn carry(&mut self, table: &Table, source: Space, target: Space) {
        self.add(target, one_of_each(table.cubes_on(source)));
        self.spoiled.insert(source);
    }

    #[inline(always)]
    fn transform(&mut self, table: &Table, lair: Space) {
        let heap = table.cubes_on(lair).plain();
        for new in table.bag.plain().goods() {
            let others = heap.iter().filter(|&(old, _)| old != new).map(|(_, count)| count);
            self.add(lair, Cubes::of(new, others.max().unwrap_or(0).min(table.bag.count(new))));
        }
        self.spoiled.insert(lair);
    }

    #[inline(always)]
    fn spout(&mut self, table: &Table, step: Step, lair: Space) {
        let is_aiming = matches!(step, Step::WhaleHeading { .. } | Step::WhaleSpout { .. });
        let has_drawn = is_aiming || matches!(step, Step::WhaleDrop { .. });
        let cubes = one_of_each(if has_drawn { table.spout } else { table.bag });
        if !is_aiming {
            self.add(lair, cubes);
        }
        for heading in Heading::MAIN {
            if !matches!(step, Step::WhaleSpout { heading: aimed, .. } if aimed != heading) {
                for island in powers::landings(table, lair, heading).into_iter().flatten() {
                    self.add(island, cubes);
                }
            }
        }
    }

    /// How much better a seat's next sail could be, if it steers the monster.
    #[inline(always)]
    pub fn write_help(
        &self,
        trader: &Trader,
        errands: &Errands,
        memo: &mut Memo<Errand>,
        inputs: &mut Writer,
    ) {
        let Trader { game, table, player, own, .. } = *trader;
        let (islands, worths) = (own.next & table.land, &own.outlook.worths);
        let (errand, mut helped_errand) = (errands.best(islands), 0);
        let helped_islands = islands.filter(|island| !self.gains[island.index()].is_empty());
        for island in helped_islands {
            let ashore = table.cubes_on(island) + self.gains[island.index()];
            helped_errand = helped_errand.max(trader.errand(player.hold, island, ashore, memo).0);
        }
        for good in self.loot {
            for island in islands {
                let (hold, ashore) = (player.hold + Cubes::one(good), table.cubes_on(island));
                helped_errand = helped_errand.max(trader.errand(hold, island, ashore, memo).0);
            }
        }
        let completed = (islands & own.outlook.lacking[1]).filter(|port| {
            let needs = table.order_on(port).map_or(Cubes::NONE, |order| game.order(order).needs);
            let bundles = action::bundles(game, table);
            self.loot
                .iter()
                .any(|good| bundles.shortfall(player.hold + Cubes::one(good), needs) == 0)
        });
        let delivery = worths.best(islands & own.outlook.lacking[0]).0;
        inputs.one_of(table.active_monster().index(), Monster::COUNT);
        inputs.flag(!helped_islands.is_empty());
        write_gain(helped_errand, errand, inputs);
        write_gain(helped_errand, errand.max(delivery), inputs);
        write_gain(worths.best(completed).0, delivery, inputs);
        inputs.bits(self.loot.bits(), Good::COUNT - 1);
    }

    /// How much worse it could be, if another seat does.
    #[inline(always)]
    pub fn write_harm(
        &self,
        trader: &Trader,
        errands: &Errands,
        memo: &mut Memo<Errand>,
        inputs: &mut Writer,
    ) {
        let Trader { table, player, own, .. } = *trader;
        let islands = own.next & table.land;
        let errand = errands.best(islands);
        let best = islands.iter().find(|&island| errands.best(Spaces::only(island)) == errand);
        let mut left = errand;
        if let Some(island) = best.filter(|&island| errand > 0 && self.spoiled.contains(island)) {
            let ashore = table.cubes_on(island);
            let is_transformed = table.active_monster() == Monster::Dragon;
            let lost = if is_transformed { ashore.plain() } else { one_of_each(ashore) };
            let second = errands.best(islands - Spaces::only(island));
            left = second.max(trader.errand(player.hold, island, ashore.beyond(lost), memo).0);
        }
        let delivery = own.outlook.worths.best(islands & own.outlook.lacking[0]).0;
        inputs.flag(true);
        inputs.flag(islands.intersects(self.spoiled));
        inputs.flag((islands - self.spoiled).is_empty());
        write_gain(errand, left, inputs);
        write_gain(errand, left.max(delivery), inputs);
    }
}

/// One cube of each good in the heap that a power may touch.
#[inline(always)]
fn one_of_each(heap: Cubes) -> Cubes {
    heap.plain().goods().iter().fold(Cubes::NONE, |cubes, good| cubes + Cubes::one(good))
}
