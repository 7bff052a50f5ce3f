//! How far off each of the four goals is, and who is collecting what.

use super::outlook::Outlook;
use super::travel::{FAR, Reach};
use crate::engine::{Finite, MAX_SEATS, Seat};
use crate::games::rising_tide::RisingTide;
use crate::games::rising_tide::board::Regions;
use crate::games::rising_tide::nouns::{Colour, Objective, Piece, Role, Structure};
use crate::games::rising_tide::rules::goals::{self, Task};
use crate::games::rising_tide::table::Table;
use crate::network::Writer;

pub const GOAL_INPUTS: usize = 3 + 32 + 24 + Structure::COUNT + 131 + 4 * 30 + 33 + 8 * 34;

/// The race for one structure that the players must build.
#[derive(Clone, Copy)]
pub struct Race {
    pub cards: Regions,
    pub sites: Regions,
    /// Who holds the most cards; of equals, the next to play.
    pub collector: Seat,
    /// The cards that the collector lacks, and that the runner-up lacks.
    pub short: usize,
    second_short: usize,
    /// In the other hands.
    elsewhere: usize,
    in_deck: usize,
    to_site: usize,
    to_trade: usize,
}

/// An objective that is not a structure, and does not hold yet.
#[derive(Clone, Copy)]
pub struct Errand {
    pub task: Task,
    /// Where there is work to do, and the cards that can do it.
    pub sites: Regions,
    pub cards: Regions,
    /// How much of the shortfall the cards in all hands could make good.
    covered: usize,
    /// Those in the deck too, beyond the shortfall; negative if they are too few.
    spare_cards: i32,
    /// How much of it the water is in the way of.
    blocked: usize,
    distance: usize,
}

pub struct Goals {
    /// By colour.
    objectives: [Option<Objective>; 4],
    /// Cards or pieces still to be got, placed or removed.
    missing: [usize; 4],
    pub races: [Option<Race>; 4],
    pub errands: [Option<Errand>; 4],
    /// The regions whose cards some goal needs.
    pub useful: Regions,
}

impl Goals {
    #[inline(always)]
    pub fn of(
        game: &RisingTide,
        table: &Table,
        outlook: &Outlook,
        reach: &[Reach; MAX_SEATS],
    ) -> Self {
        let mut all = Self {
            objectives: [None; 4],
            missing: [0; 4],
            races: [None; 4],
            errands: [None; 4],
            useful: Regions::empty(),
        };
        for objective in goals::in_play(game, table) {
            let colour = objective.colour().index();
            all.objectives[colour] = Some(objective);
            match (goals::task(objective), goals::shortfall(game, table, objective)) {
                (_, 0) => {}
                (Task::Build(structure), _) => {
                    let race = Race::of(game, table, structure, reach);
                    (all.races[colour], all.missing[colour]) = (Some(race), race.short + 1);
                    all.useful |= race.cards;
                }
                (_, short) => {
                    let errand = Errand::of(game, table, objective, short, outlook, reach);
                    (all.errands[colour], all.missing[colour]) = (Some(errand), short);
                    all.useful |= errand.cards;
                }
            }
        }
        all
    }

    /// The cards and pieces that all four still need.
    #[inline(always)]
    pub fn missing(&self) -> usize {
        self.missing.iter().sum()
    }

    #[inline(always)]
    pub fn write(&self, table: &Table, inputs: &mut Writer) {
        let missing = self.missing();
        let turns = table.deck.len() / 2;
        inputs.at_least(self.missing.iter().filter(|&&missing| missing == 0).count(), 3);
        inputs.around(missing as i32, 10, 10, 22);
        inputs.around(turns as i32 - missing as i32, 6, 14, 10);
        inputs.bits(table.structures.bits(), Structure::COUNT);
        self.write_races(table, inputs);
        for race in self.races {
            Race::write(race, inputs);
        }
        let errands = || self.errands.iter().flatten();
        inputs.at_least(errands().count(), 4);
        inputs.at_least(errands().map(|errand| errand.covered).sum::<usize>(), 12);
        inputs.at_least(errands().map(|errand| errand.blocked).sum::<usize>(), 6);
        inputs.around(errands().map(|errand| errand.spare_cards).fold(8, i32::min), 8, 11, 0);
        if table.objectives.is_empty() {
            return inputs.skip(8 * 34);
        }
        for colour in 0..Colour::COUNT {
            for kind in 1..3 {
                let applies = self.objectives[colour].is_some_and(|one| one.index() % 3 == kind);
                inputs.flag(applies);
                inputs.at_least(if applies { self.missing[colour] } else { 0 }, 12);
                Errand::write(self.errands[colour].filter(|_| applies), inputs);
            }
        }
    }

    /// The races together, whatever their colours.
    #[inline(always)]
    fn write_races(&self, table: &Table, inputs: &mut Writer) {
        let races = || self.races.iter().flatten();
        for short in 0..5 {
            inputs.at_least(races().filter(|race| race.short <= short).count(), 4);
        }
        let sum = |figure: fn(&Race) -> usize| races().map(figure).sum::<usize>();
        inputs.at_least(sum(|race| race.short.min(race.elsewhere)), 8);
        inputs.at_least(sum(|race| race.short.saturating_sub(race.elsewhere)), 12);
        inputs.at_least(sum(|race| usize::from(race.short > 0 && race.elsewhere >= race.short)), 3);
        inputs.at_least(sum(|race| 4usize.saturating_sub(race.second_short)), 6);
        inputs.at_least(sum(|race| if race.short == 0 { race.to_site } else { 0 }), 10);
        inputs.at_least(sum(|race| if race.short == 1 { race.to_site } else { 0 }), 10);
        let nearness = |race: &Race| FAR.saturating_sub(race.to_trade);
        inputs.at_least(races().filter(|race| race.short == 1).map(nearness).sum::<usize>(), 12);
        inputs.at_least(races().filter(|race| race.short == 2).map(nearness).sum::<usize>(), 12);
        inputs.at_least(races().filter(|race| race.short > 2).map(nearness).sum::<usize>() / 2, 10);
        let least_spare = races().map(Race::spare_cards).fold(9, i32::min);
        inputs.around(least_spare, 9, 11, 0);
        inputs
            .at_least(races().map(|race| 9 - race.spare_cards().min(9)).sum::<i32>() as usize, 16);
        let can_reclaim = table.roles.contains(&Some(Role::SanitationEngineer));
        inputs.flag(least_spare < 0 && !can_reclaim);
    }
}

impl Race {
    #[inline(always)]
    fn of(
        game: &RisingTide,
        table: &Table,
        structure: Structure,
        reach: &[Reach; MAX_SEATS],
    ) -> Self {
        let (cards, sites) = (game.regions_of(structure.colour()), game.blueprint(structure).sites);
        let (mut collector, mut most, mut second, mut in_hands) = (table.active, 0, 0, 0);
        for seat in table.active.round_the_table(game.players) {
            let held = table.hand(seat).regions.of(cards).len();
            in_hands += held;
            second = second.max(held.min(most));
            if held > most {
                (collector, most) = (seat, held);
            }
        }
        let cost = usize::from(game.basics.cards_per_structure);
        let mut to_trade = 2 * FAR;
        for giver in Seat::each(game.players).filter(|&seat| seat != collector && most < cost) {
            let offers = table.hand(giver).regions.regions() & cards;
            let theirs = &reach[giver.index()];
            to_trade = to_trade.min(reach[collector.index()].meeting(theirs, offers));
            if table.plays(giver, Role::WarehouseManager) && !offers.is_empty() {
                to_trade = to_trade.min(theirs.to(table.ports));
            }
        }
        let discarded = table.discard.regions.of(cards).len();
        Self {
            cards,
            sites,
            collector,
            short: cost.saturating_sub(most),
            second_short: cost.saturating_sub(second),
            elsewhere: in_hands - most,
            in_deck: (2 * cards.len()).saturating_sub(in_hands + discarded),
            to_site: reach[collector.index()].to(sites),
            to_trade,
        }
    }

    /// The cards that could still be lost; negative if too many have been.
    #[inline(always)]
    fn spare_cards(&self) -> i32 {
        if self.short == 0 { 9 } else { (self.elsewhere + self.in_deck) as i32 - self.short as i32 }
    }

    #[inline(always)]
    fn write(race: Option<Self>, inputs: &mut Writer) {
        let Some(race) = race else { return inputs.skip(30) };
        inputs.at_least(race.short + 1, 6);
        inputs.at_least(race.elsewhere.min(race.short), 3);
        inputs.at_least(if race.short == 0 { race.to_site + 1 } else { 0 }, 7);
        inputs.at_least(if race.short == 1 { race.to_site + 1 } else { 0 }, 7);
        inputs.around(race.spare_cards(), 6, 7, 0);
    }
}

impl Errand {
    #[inline(always)]
    fn of(
        game: &RisingTide,
        table: &Table,
        objective: Objective,
        short: usize,
        outlook: &Outlook,
        reach: &[Reach; MAX_SEATS],
    ) -> Self {
        let (task, regions) = (goals::task(objective), game.objective(objective).regions);
        let seats = Seat::each(game.players);
        let held = |cards| seats.clone().map(|seat| table.hand(seat).regions.of(cards).len()).sum();
        let (mut sites, mut cards) = (regions, Regions::empty());
        let (mut covered, mut obtainable, mut blocked) = (0, short + 8, 0);
        match task {
            Task::Populate => {
                let room = |regions: Regions| {
                    (3 * regions.len()).saturating_sub(table.population.total_on(regions))
                };
                obtainable = 0;
                for of_colour in Colour::ALL.map(|colour| game.regions_of(colour)) {
                    let places = room(regions & of_colour);
                    if places > 0 {
                        let left = 2 * of_colour.len() - table.discard.regions.of(of_colour).len();
                        cards |= of_colour;
                        covered += places.min(held(of_colour));
                        obtainable +=
                            if left > places { places + (left - places) / 2 } else { left };
                    }
                }
                blocked = (short + outlook.water.total_on(regions)).saturating_sub(room(regions));
                sites = regions - table.population.at_least(3);
            }
            Task::Place(piece) => {
                sites = game.regions_of(objective.colour()) - table.pieces(piece);
                let builder = match piece {
                    Piece::Port => Role::PortMaster,
                    Piece::Station => Role::Carpenter,
                };
                covered = short;
                if !table.roles.contains(&Some(builder)) {
                    let in_hands = seats.clone().map(|seat| table.hand(seat).regions.regions());
                    cards = sites;
                    covered = (in_hands.fold(Regions::empty(), |all, one| all | one) & sites).len();
                    obtainable = 2 * (sites - table.discard.regions.pairs()).len();
                }
            }
            Task::Dry { diked } => {
                let has_gap = |region| !(table.dikes.open_shores(region) - regions).is_empty();
                sites = regions
                    .filter(|region| table.wet().contains(region) || (diked && has_gap(region)));
                blocked =
                    outlook.water.total_on(regions).saturating_sub(table.water.total_on(regions));
                covered = (table.stations & regions).len();
            }
            Task::Build(_) => {}
        }
        let mut errand = Self {
            task,
            sites,
            cards,
            covered: covered.min(short),
            spare_cards: obtainable as i32 - short as i32,
            blocked,
            distance: FAR,
        };
        let distance = |seat: Seat| reach[seat.index()].to(errand.sites_for(game, table, seat));
        errand.distance = seats.map(distance).fold(FAR, usize::min);
        errand
    }

    /// Where this player could do some of it, with the cards in hand.
    #[inline(always)]
    pub fn sites_for(&self, game: &RisingTide, table: &Table, seat: Seat) -> Regions {
        let hand = table.hand(seat).regions.regions();
        match self.task {
            Task::Populate => {
                let colours = Colour::ALL.map(|colour| game.regions_of(colour));
                let held = colours.into_iter().filter(|cards| cards.intersects(hand));
                held.fold(Regions::empty(), |all, cards| all | cards) & self.sites
            }
            Task::Place(Piece::Port) if table.plays(seat, Role::PortMaster) => self.sites,
            Task::Place(Piece::Station) if table.plays(seat, Role::Carpenter) => self.sites,
            Task::Place(_) => self.sites & hand,
            Task::Dry { .. } | Task::Build(_) => self.sites,
        }
    }

    #[inline(always)]
    fn write(errand: Option<Self>, inputs: &mut Writer) {
        let Some(errand) = errand else { return inputs.skip(21) };
        inputs.at_least(errand.covered, 6);
        inputs.at_least(errand.blocked, 4);
        inputs.at_least(errand.distance, 5);
        inputs.around(errand.spare_cards, 5, 6, 0);
    }
}
