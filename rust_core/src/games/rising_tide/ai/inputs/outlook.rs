//! Where the water is going, what the failure cards threaten, and what the stations can do.

use crate::engine::Finite;
use crate::games::rising_tide::RisingTide;
use crate::games::rising_tide::ai::{forecast, keys};
use crate::games::rising_tide::board::{Border, Region, Regions};
use crate::games::rising_tide::cards::{Cards, FailureDeck};
use crate::games::rising_tide::pieces::{CAPACITY, Cubes, DEEPEST};
use crate::games::rising_tide::rules::water;
use crate::games::rising_tide::table::Table;
use crate::network::{Section, Writer, key_of};
use crate::simd::simd;

/// The sizes of an outlook's two groups of inputs.
pub const SUMMARY_INPUTS: usize = 605;
pub const MAP_INPUTS: usize = 10 * 30 + 2 * Border::COUNT;

/// The key of all that an outlook rests on.
#[inline(always)]
pub fn key(table: &Table) -> u64 {
    let failures = &table.failures;
    key_of([
        failures.layers.len() as u64,
        keys::cards(failures.top()),
        keys::cards(second_layer(failures)),
        keys::cards(failures.bottom()),
        keys::cards(failures.discard),
        keys::board(table),
    ])
}

#[inline(always)]
fn second_layer(failures: &FailureDeck) -> Cards {
    failures.layers.len().checked_sub(2).map_or(Cards::default(), |place| failures.layers[place])
}

simd! {
    pub fn survey(game: &RisingTide, table: &Table, outlook: &mut Outlook) {
        *outlook = Outlook::of(game, table);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// The water after the next flow, and the supply that it leaves.
    pub water: Cubes,
    pub supply: i32,
    pub storms_to_rise: Option<usize>,
    /// Regions whose top cube no neighbour would put back.
    pub peaks: Regions,
    /// Stations with a peak in reach.
    pub busy_stations: Regions,
    /// Regions from which a station would reach water that the sea does not put back.
    pub lasting: Regions,
    /// Regions whose failure card would cost cubes, and those where it would cost several.
    pub weak: Regions,
    pub very_weak: Regions,
    /// Regions with at most one dike to spare.
    pub thin: Regions,
    /// Regions whose failure card has come up before, or is among the next few.
    pub seen: Regions,
    pub imminent: Regions,
    /// The inputs that sum the board up, and those that name its regions.
    pub summary: Section<{ SUMMARY_INPUTS / 64 + 1 }>,
    pub map: Section<{ MAP_INPUTS / 64 + 1 }>,
}

impl Outlook {
    #[inline(always)]
    fn of(game: &RisingTide, table: &Table) -> Self {
        let flowed = forecast::water_after_flow(table);
        let mut outlook = Self {
            water: flowed,
            supply: forecast::supply_with(game, &flowed),
            seen: Region::coloured() - table.failures.bottom().pairs(),
            ..Self::default()
        };
        let (mut summary, mut map) = (Section::default(), Section::default());
        summary.fill(
            SUMMARY_INPUTS,
            #[inline(always)]
            |inputs| {
                let from_sea = outlook.survey_water(game, table, inputs);
                outlook.survey_stations(table, &from_sea, inputs);
                let spare = forecast::with_spare_dikes(table, &flowed);
                outlook.survey_dikes(table, spare, inputs);
                outlook.survey_failures(table, spare[0], inputs);
            },
        );
        map.fill(
            MAP_INPUTS,
            #[inline(always)]
            |inputs| outlook.write_map(table, inputs),
        );
        Self { summary, map, ..outlook }
    }

    /// Gives the water that the seas put back however much is pumped.
    #[inline(always)]
    fn survey_water(&mut self, game: &RisingTide, table: &Table, inputs: &mut Writer) -> Cubes {
        let (water, low) = (self.water, table.low_regions());
        let count = |regions: Regions| (regions & low).len() as i32;
        inputs.around(self.supply, 13, 17, 14);
        inputs.around(count(water.at_least(2)), 3, 3, 7);
        inputs.around(count(water.at_least(3)), 0, 0, 5);
        inputs.one_of(table.sea_level.saturating_sub(2), 3);
        inputs.flag(table.zuiderzee_closed);

        let rise = forecast::next_rise(game, table);
        self.storms_to_rise = rise.map(|(_, storms)| storms);
        let next_level = rise.map_or(table.sea_level, |(level, _)| level);
        let risen = forecast::water_at_level(table, next_level);
        let later = forecast::supply_with(game, &risen);
        inputs.around(later, 8, 14, 12);
        inputs.around(self.supply - later, 3, 3, 12);
        inputs.at_least((table.stations & risen.at_least(1) & low).len(), 4);

        let from_sea = forecast::sea_water(table, table.sea_level);
        inputs.around(from_sea.total_on(low) as i32, 2, 2, 16);
        inputs.around(forecast::sea_water(table, next_level).total_on(low) as i32, 6, 6, 18);
        inputs.around(forecast::sea_water(table, DEEPEST).total_on(low) as i32 / 2, 6, 6, 10);

        for depth in 1..=CAPACITY {
            let exactly = water.at_least(depth) - water.at_least(depth + 1);
            let peaks = (exactly & low) - table.dikes.open_to(water.at_least(depth + 1));
            inputs.at_least(peaks.len(), 6);
            self.peaks |= peaks;
            self.lasting |= (water.at_least(depth) - from_sea.at_least(depth)) & low;
        }
        let frontier = table.dikes.open_to(water.at_least(1)) - water.at_least(1);
        inputs.around(count(frontier), 5, 5, 6);
        inputs.at_least(water.total().saturating_sub(table.water.total()), 6);
        inputs.at_least(forecast::population_at_risk(table, &water), 4);
        inputs.at_least(forecast::population_at_risk(table, &risen), 5);
        from_sea
    }

    #[inline(always)]
    fn survey_stations(&mut self, table: &Table, from_sea: &Cubes, inputs: &mut Writer) {
        let (water, low) = (&self.water, table.low_regions());
        let wet = water.at_least(1) & low;
        let (mut unseen, mut reached, mut working) = (table.stations & wet, Regions::empty(), 0);
        let mut working_twice = 0;
        while let Some(station) = unseen.first() {
            let reach = water::reach(&table.dikes, wet, station);
            let stations = unseen & reach;
            let cubes = water.total_on(reach).saturating_sub(from_sea.total_on(reach));
            working += stations.len().min(cubes);
            working_twice += (2 * stations.len()).min(cubes);
            if reach.intersects(self.peaks) {
                self.busy_stations |= stations;
            }
            reached |= reach;
            unseen -= reach;
        }
        let stations = |regions: Regions| (table.stations & regions).len();
        inputs.at_least(stations(low), 5);
        inputs.at_least(stations(wet), 5);
        inputs.at_least(stations(water.at_least(2)), 3);
        inputs.at_least(stations(from_sea.at_least(1)), 3);
        inputs.at_least(stations(self.seen), 5);
        inputs.at_least(stations(table.dikes.open_to(wet) - wet), 3);
        inputs.at_least(working, 5);
        inputs.at_least(working_twice, 8);
        inputs.at_least(reached.len().div_ceil(2), 7);
        inputs.at_least((reached & self.peaks & water.at_least(2)).len(), 4);
        inputs.at_least(((self.peaks & water.at_least(2)) - reached).len(), 5);
        inputs.around((self.lasting - reached).len() as i32, 4, 4, 8);
        // Failure cards that come up often are harmless where a station takes their cubes away.
        let served = table.dikes.open_to(reached | table.stations) | reached | table.stations;
        inputs.at_least((served & self.seen).len(), 8);
        let open_borders = table.stations.iter().map(|at| table.dikes.open_shores(at).len());
        inputs.at_least(open_borders.sum::<usize>() / 2, 8);
    }

    #[inline(always)]
    fn survey_dikes(&mut self, table: &Table, spare: [Regions; 3], inputs: &mut Writer) {
        let [one, two, three] = spare;
        let (all, bottom) = (Region::coloured(), table.failures.bottom());
        self.thin = all - two;
        let seen_cards = |regions: Regions| (2 * regions.len() - bottom.of(regions).len()) as i32;
        inputs.around(seen_cards(all - one), 7, 7, 12);
        inputs.around(seen_cards(one - two), 3, 3, 6);
        inputs.around(seen_cards(three), 1, 1, 6);
        inputs.around((all - one).len() as i32, 12, 8, 12);
        inputs.around(two.len() as i32, 8, 8, 8);
        inputs.at_least(table.failures.top().of(one - two).len(), 5);

        let (mut diked, mut doubly, mut gaps) = (Regions::empty(), Regions::empty(), 0);
        for sea in table.seas() {
            gaps += table.dikes.open_shores(sea).len();
            let shores = table.dikes.closed_shores(sea);
            diked |= shores;
            doubly |= shores.filter(|shore| table.dikes.on(sea.border_with(shore)) > 1);
        }
        let diked = diked & all;
        inputs.around(gaps as i32, 2, 2, 9);
        inputs.at_least(doubly.len(), 6);
        inputs.at_least(seen_cards(diked - one) as usize, 5);
        inputs.at_least(seen_cards((diked & one) - two) as usize, 5);
        inputs.at_least(table.failures.top().of(diked - one).len(), 4);
        // A breach degrades three times.
        inputs.around(bottom.of(diked - three).len() as i32 / 2, 5, 5, 5);
        inputs.at_least(bottom.of(self.water.at_least(1) & (all - one)).len() / 2, 8);
    }

    /// Tries the failure card of each region that has no dike to spare.
    #[inline(always)]
    fn survey_failures(&mut self, table: &Table, can_spare: Regions, inputs: &mut Writer) {
        let layers = &table.failures.layers;
        let second = second_layer(&table.failures);
        let (top, bottom) = (table.failures.top(), table.failures.bottom());
        // Cubes, summed over the cards of the top layer, the second, the discard pile and so on.
        let [mut in_top, mut in_second, mut in_discard, mut in_seen, mut in_bottom] = [0; 5];
        let (mut worst, mut drowning, mut floods) = (0, 0, 0);
        let (total, drowned) =
            (self.water.total(), forecast::population_at_risk(table, &self.water));
        for region in Region::coloured() - can_spare {
            let after = forecast::water_after_failure(table, &self.water, region);
            let cubes = after.total() - total;
            let cards = |layer: Cards| usize::from(layer.count(region));
            in_top += cubes * cards(top);
            in_second += cubes * cards(second);
            in_discard += cubes * cards(table.failures.discard);
            in_seen += cubes * (2 - cards(bottom));
            in_bottom += cubes * cards(bottom);
            worst = worst.max(if top.contains(region) { cubes } else { 0 });
            floods += usize::from(self.water.at_least(CAPACITY).contains(region)) * cards(top);
            drowning +=
                (forecast::population_at_risk(table, &after) - drowned) * (2 - cards(bottom));
            self.weak |= Regions::only_if(region, cubes > 0);
            self.very_weak |= Regions::only_if(region, cubes > 1);
        }
        let expected = |draws: u8| {
            let (draws, above) = (f32::from(draws), top.len() as f32);
            let share =
                |draws: f32, layer: Cards| (draws / layer.len().max(1) as f32).clamp(0.0, 1.0);
            share(draws, top) * in_top as f32 + share(draws - above, second) * in_second as f32
        };
        let level = table.sea_level;
        if layers.len() > 1 {
            self.imminent = top.regions();
        }
        let root = |amount: f32, scale: f32| (scale * amount.sqrt()) as i32;
        inputs.around(root(expected(level), 8.0), 11, 11, 17);
        inputs.around(root(expected(2 * level), 5.0), 10, 10, 14);
        inputs.around(root(in_discard as f32, 3.0), 6, 6, 12);
        let mean = |cubes: usize, cards: usize| cubes as f32 / cards.max(1) as f32;
        inputs.around(root(mean(in_discard, table.failures.discard.len()), 10.0), 8, 8, 10);
        inputs.around(root(mean(in_seen, 56 - bottom.len().min(56)), 20.0), 17, 14, 16);
        inputs.around(root(mean(in_bottom, bottom.len()), 16.0), 11, 8, 12);
        inputs.around(self.supply - worst as i32, 8, 10, 0);
        inputs.around(self.supply - (expected(2 * level) + 0.5) as i32, 9, 15, 12);
        inputs.at_least(worst, 6);
        inputs.at_least(floods, 3);
        inputs.at_least(drowning, 6);
        inputs.at_least(self.imminent.len() / 2, 6);
        inputs.at_least(table.failures.discard.len() / 3, 6);
    }

    #[inline(always)]
    fn write_map(&self, table: &Table, inputs: &mut Writer) {
        let (low, all) = (table.low_regions(), Region::coloured());
        let sets = [
            self.water.at_least(1) & low,
            self.water.at_least(2) & low,
            self.water.at_least(3) & low,
            all - self.thin,
            self.weak,
            self.weak & self.seen,
            self.seen,
            table.stations & low,
            table.population.at_least(1),
            table.population.at_least(2),
        ];
        for regions in sets {
            inputs.bits(regions.bits(), 30);
        }
        for dikes in [1, 2] {
            let borders = table.dikes.with_at_least(dikes);
            inputs.bits(borders as u64, 64);
            inputs.bits((borders >> 64) as u64, Border::COUNT - 64);
        }
    }
}
