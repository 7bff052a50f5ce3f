//! The orders as one ship sees them: what they are worth, how near, and what its hold lacks.

use crate::engine::Finite;
use crate::games::tricky_tides::TrickyTides;
use crate::games::tricky_tides::cubes::Cubes;
use crate::games::tricky_tides::nouns::{
    Cards, Good, Heading, Headings, Order, Sighting, Space, Spaces,
};
use crate::games::tricky_tides::rules::{action, sailing};
use crate::games::tricky_tides::table::{Player, Table};
use crate::network::{Memo, Section, Writer, key_of};

/// Orders that lack more cubes than this are no prospect.
const LARGEST_SHORTFALL: usize = 3;
const LARGEST_WORTH: u8 = 31;

pub const HOLD_INPUTS: usize = 7 * Good::COUNT + 12;
pub const ORDER_INPUTS: usize = 8 + 4 * 36 + 11;

type Lacking = [Spaces; LARGEST_SHORTFALL + 1];

/// All that follows from the map, a seat's hold and sighting, and where its ship is and can go.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// The islands whose order lacks 0, 1, 2 or 3 cubes.
    pub lacking: Lacking,
    pub worths: Worths,
    /// The island of the dearest order that the next sail could deliver.
    pub dearest: Spaces,
    /// The cards that sail to any delivery, and those that sail to the dearest.
    pub cards_toward: [Cards; 2],
    /// Of the orders nearest to being payable, the dearest two, which are worth loading for.
    pub targets: [Target; 2],
    pub hold: Section<1>,
    pub orders: Section<3>,
}

#[derive(Clone, Copy, Default)]
pub struct Target {
    pub order: Option<Order>,
    pub worth: u8,
}

/// The outlooks met so far.
#[derive(Default)]
pub struct Outlooks {
    whole: Memo<Outlook>,
    lacking: Memo<Lacking>,
    worths: Memo<Worths>,
}

/// The key of the islands, their orders and the event.
#[inline(always)]
pub fn map_key(table: &Table) -> u64 {
    let mut words = [0, 0];
    for (place, &order) in table.orders.iter().enumerate() {
        words[place / 8] |= number(order) << (8 * (place % 8));
    }
    key_of([words[0], words[1] | table.land.bits() << 32 | number(table.event) << 48])
}

/// For a key: 0 for none, and otherwise from 1.
#[inline(always)]
pub fn number(thing: Option<impl Finite>) -> u64 {
    thing.map_or(0, |thing| thing.index() as u64 + 1)
}

impl Outlooks {
    /// `here` is the ship's space or empty, and `next` is where it can sail.
    #[inline(always)]
    pub fn get(
        &mut self,
        game: &TrickyTides,
        table: &Table,
        map_key: u64,
        player: &Player,
        [here, next]: [Spaces; 2],
    ) -> &Outlook {
        let (hold, sighting) = (player.hold, player.sighting);
        let course = next.bits() << 5 | number(player.ship) << 1 | u64::from(here.is_empty());
        let key = key_of([map_key, hold.word() | number(sighting) << 40 | course << 43]);
        self.whole.get(
            key,
            #[inline(always)]
            |outlook| {
                let Some(ship) = player.ship else {
                    *outlook = Outlook::default();
                    return outlook.write(table, hold, [Spaces::empty(); 3]);
                };
                outlook.lacking = *self.lacking.get(
                    key_of([map_key, hold.word()]),
                    #[inline(always)]
                    |lacking| *lacking = find_lacking(game, table, hold),
                );
                outlook.worths = *self.worths.get(
                    key_of([map_key, number(sighting)]),
                    #[inline(always)]
                    |worths| *worths = Worths::new(game, table, sighting),
                );
                outlook.find_routes(game, table, ship, next);
                outlook.find_targets(table);
                outlook.write(table, hold, [Spaces::only(ship), here, next]);
            },
        )
    }
}

impl Outlook {
    #[inline(always)]
    fn find_routes(&mut self, game: &TrickyTides, table: &Table, ship: Space, next: Spaces) {
        let deliveries = next & self.lacking[0];
        (self.dearest, self.cards_toward) = Default::default();
        if deliveries.is_empty() {
            return;
        }
        self.dearest = self.worths.best(deliveries).1;
        for heading in Heading::ALL {
            let line = game.chart.reached(
                table.land,
                sailing::reach(table),
                ship,
                Headings::only(heading),
            );
            for (cards, spaces) in self.cards_toward.iter_mut().zip([deliveries, self.dearest]) {
                let leads_there = u64::from(line.intersects(spaces));
                *cards |= Cards::from_bits(game.cards_with(heading).bits() * leads_there);
            }
        }
    }

    #[inline(always)]
    fn find_targets(&mut self, table: &Table) {
        let nearly = self.lacking[1] | self.lacking[2];
        let mut nearly = if nearly.is_empty() { self.lacking[3] } else { nearly };
        for target in &mut self.targets {
            let (worth, island) = self.worths.best(nearly);
            *target = Target { order: island.first().and_then(|at| table.order_on(at)), worth };
            nearly -= island;
        }
    }

    #[inline(always)]
    fn write(&mut self, table: &Table, hold: Cubes, [ship, here, next]: [Spaces; 3]) {
        self.hold.fill(
            HOLD_INPUTS,
            #[inline(always)]
            |inputs| {
                for good in Good::ALL {
                    inputs.at_least(hold.count(good), 7);
                }
                inputs.one_of(hold.total(), 12);
            },
        );
        let (lacking, worths) = (self.lacking, &self.worths);
        self.orders.fill(
            ORDER_INPUTS,
            #[inline(always)]
            |inputs| {
                inputs.flag(ship.intersects(table.land));
                inputs.one_of((next & table.land).len(), 7);
                write_zone(here, lacking, worths, inputs);
                write_zone(ship - here, lacking, worths, inputs);
                write_zone(next, lacking, worths, inputs);
                write_zone(Spaces::full() - next - ship, lacking, worths, inputs);
                inputs.at_least((next & lacking[0]).len(), 3);
                inputs.at_least(lacking[0].len(), 4);
                inputs.at_least(lacking[1].len(), 4);
            },
        );
    }
}

#[inline(always)]
fn write_zone(zone: Spaces, lacking: Lacking, worths: &Worths, inputs: &mut Writer) {
    let worth = worths.best(zone & lacking[0]).0;
    inputs.one_of(worth, 16);
    inputs.at_least(worth / 3, 4);
    inputs.one_of(worths.best(zone & lacking[1]).0 / 2, 8);
    inputs.one_of(worths.best(zone & lacking[2]).0 / 2, 8);
}

#[inline(always)]
fn find_lacking(game: &TrickyTides, table: &Table, hold: Cubes) -> Lacking {
    let (bundles, mut lacking) = (action::bundles(game, table), [Spaces::empty(); _]);
    for space in table.land {
        let Some(order) = table.order_on(space) else { continue };
        let shortfall = usize::from(bundles.shortfall(hold, game.order(order).needs));
        lacking[shortfall.min(LARGEST_SHORTFALL)] |=
            Spaces::only_if(space, shortfall <= LARGEST_SHORTFALL);
    }
    lacking
}

/// For each space, what its order would score for a seat, above a byte with the space's [`number`].
#[derive(Clone, Copy, Default)]
pub struct Worths([u16; Space::COUNT]);

impl Worths {
    #[inline(always)]
    fn new(game: &TrickyTides, table: &Table, sighting: Option<Sighting>) -> Self {
        let bonuses = sighting.map(|card| game.bonuses(card)).unwrap_or_default();
        let mut worths = Self::default();
        for space in Space::ALL {
            let order = table.order_on(space).map(|order| game.order(order));
            let worth = order.map_or(0, |order| order.value.saturating_add(bonuses[order.monster]));
            worths.0[space.index()] =
                u16::from(worth.min(LARGEST_WORTH)) << 8 | number(Some(space)) as u16;
        }
        worths
    }

    /// The worth of the dearest order among these islands, and its island.
    #[inline(always)]
    pub fn best(&self, islands: Spaces) -> (u8, Spaces) {
        let mut best = 0;
        for island in islands {
            best = best.max(self.0[island.index()]);
        }
        ((best >> 8) as u8, Spaces::from_bits(1 << (best % 16) >> 1))
    }
}
