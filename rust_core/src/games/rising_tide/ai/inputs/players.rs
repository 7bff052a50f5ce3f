//! What each player is, holds and is near.

use super::goals::Goals;
use super::outlook::Outlook;
use super::travel::{FAR, Reach, Roads, Vicinity};
use crate::engine::{Finite, MAX_SEATS, Seat};
use crate::games::rising_tide::board::{Region, Regions};
use crate::games::rising_tide::nouns::{Colour, Role};
use crate::games::rising_tide::rules::actions;
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State};
use crate::network::{Section, Writer};

const SURROUNDINGS_INPUTS: usize = 3 + 5 + 16 + 23;
const COLLECTING_INPUTS: usize = 4 + 6 + 5 + 3 * FAR;
const TRADING_INPUTS: usize = 5 * 4 + 1 + 3 * 4 + 15;
const PARTICULAR_INPUTS: usize = Region::COUNT + 30 + 5 * Colour::COUNT;

/// The inputs of one player that rest on the cards and the pawns.
#[derive(Clone, Copy, Default)]
pub struct PlayerInputs {
    collecting: Section<1>,
    trading: Section<1>,
    particular: Section<2>,
    /// The actions to where the player could build a structure, or [`FAR`].
    to_build: usize,
    vicinity: Vicinity,
}

impl PlayerInputs {
    /// `wait` counts the seats from the active one to this.
    #[inline(always)]
    pub fn write_general(
        &self,
        game: &RisingTide,
        state: &State,
        table: &Table,
        seat: Seat,
        wait: usize,
        inputs: &mut Writer,
    ) {
        let (role, hand) = (table.roles[seat.index()], table.hand(seat));
        inputs.one_of_if(role.is_some(), role.map_or(0, Role::index), Role::COUNT);
        // A player whose actions are over is the last to act again.
        let left = if wait == 0 { usize::from(actions::left(state)) } else { 0 };
        inputs.one_of(if wait == 0 && left == 0 { game.players } else { wait }, 6);
        inputs.at_least(left, 5);
        inputs.around(hand.len() as i32 - game.basics.hand_limit as i32, -3, 4, 5);
        inputs.at_least(hand.events.len(), 2);
        inputs.append(&self.collecting, COLLECTING_INPUTS);
        inputs.flag(self.to_build < left);
        inputs.append(&self.trading, TRADING_INPUTS);
    }

    #[inline(always)]
    pub fn write_surroundings(
        &self,
        table: &Table,
        outlook: &Outlook,
        seat: Seat,
        roads: &Roads,
        inputs: &mut Writer,
    ) {
        let mut section = Section::<1>::default();
        section.fill(
            SURROUNDINGS_INPUTS,
            #[inline(always)]
            |inputs| {
                write_surroundings(table, outlook, seat, &self.vicinity, roads, inputs);
            },
        );
        inputs.append(&section, SURROUNDINGS_INPUTS);
    }

    #[inline(always)]
    pub fn write_particular(&self, inputs: &mut Writer) {
        inputs.append(&self.particular, PARTICULAR_INPUTS);
    }
}

pub struct Team<'a> {
    pub game: &'a RisingTide,
    pub table: &'a Table,
    pub goals: &'a Goals,
    pub reach: &'a [Reach; MAX_SEATS],
}

impl Team<'_> {
    #[inline(always)]
    pub fn player(&self, seat: Seat, roads: &Roads) -> PlayerInputs {
        let (table, reach) = (self.table, &self.reach[seat.index()]);
        let (here, cards) = (table.pawn(seat), table.hand(seat).regions);
        let spare = cards.of(Region::coloured() - self.goals.useful);

        // The colours that this player collects, and those that others do.
        let (mut own, mut others) = (Regions::empty(), Regions::empty());
        let (mut short, mut next_short, mut sites) = (6, 6, Regions::empty());
        let mut collector_to_card = FAR;
        for race in self.goals.races.iter().flatten() {
            if race.collector == seat {
                own |= if race.short > 0 { race.cards } else { Regions::empty() };
                next_short = next_short.min(race.short.max(short));
                if race.short < short {
                    (short, sites) = (race.short, race.sites);
                }
            } else if race.short > 0 {
                others |= race.cards;
                let theirs = &self.reach[race.collector.index()];
                let here = cards.regions() & race.cards & Regions::only(here);
                collector_to_card = collector_to_card.min(theirs.to(here));
            }
        }
        let by_sail = if short < 3 { roads.through(spare.regions()).to(sites) } else { FAR };
        let to_site = reach.to(sites).min(by_sail).min(if spare.contains(here) { 1 } else { FAR });
        let to_site = if sites.contains(here) { 0 } else { to_site };
        let mut player = PlayerInputs {
            to_build: if short == 0 { to_site } else { FAR },
            vicinity: reach.vicinity(),
            ..Default::default()
        };
        player.collecting.fill(
            COLLECTING_INPUTS,
            #[inline(always)]
            |inputs| {
                inputs.at_least(spare.len(), 4);
                inputs.at_least(6 - short, 6);
                inputs.at_least(6 - next_short, 5);
                for lacking in 0..3 {
                    inputs.at_least(if short == lacking { FAR - to_site } else { 0 }, FAR);
                }
            },
        );
        player.trading.fill(
            TRADING_INPUTS,
            #[inline(always)]
            |inputs| {
                self.write_trading(seat, [own, others], collector_to_card, inputs);
            },
        );
        player.particular.fill(
            PARTICULAR_INPUTS,
            #[inline(always)]
            |inputs| {
                inputs.one_of(here.index(), Region::COUNT);
                inputs.bits(cards.regions().bits(), 30);
                for colour in Colour::ALL {
                    inputs.at_least(cards.of(self.game.regions_of(colour)).len(), 5);
                }
            },
        );
        player
    }

    /// `own` are the cards that this player collects, and `others` those that other players do.
    #[inline(always)]
    fn write_trading(
        &self,
        seat: Seat,
        [own, others]: [Regions; 2],
        collector_to_card: usize,
        inputs: &mut Writer,
    ) {
        let (table, reach) = (self.table, &self.reach[seat.index()]);
        let (here, cards) = (table.pawn(seat), table.hand(seat).regions);
        let mut on_offer = Regions::empty();
        let (mut beside_others, mut offered_in_place) = (false, Regions::empty());
        for other in Seat::each(self.game.players).filter(|&other| other != seat) {
            let theirs = table.hand(other).regions.regions();
            on_offer |= theirs & own;
            offered_in_place |= theirs & own & Regions::only(table.pawn(other));
            beside_others |= table.pawn(other) == here;
        }
        let to_give = cards.regions() & others;
        inputs.at_least(cards.of(others).len(), 4);
        inputs.at_least(reach.nearness(to_give), 4);
        inputs.at_least(4usize.saturating_sub(collector_to_card), 4);
        inputs.at_least(reach.nearness(on_offer), 4);
        inputs.at_least(reach.nearness(offered_in_place), 4);
        inputs.flag(beside_others);
        let ships = table.plays(seat, Role::WarehouseManager) && !table.ports.is_empty();
        inputs.at_least(if ships { cards.of(others).len() + 1 } else { 0 }, 4);
        let reclaims = table.plays(seat, Role::SanitationEngineer);
        let discarded = if reclaims { table.discard.regions.regions() } else { Regions::empty() };
        inputs.at_least(reach.nearness(discarded & own), 4);
        inputs.at_least((discarded & self.goals.useful & reach.within(2)).len(), 4);

        if !self.game.variant {
            return inputs.skip(15);
        }
        let (mut work, mut tools) = (Regions::empty(), Regions::empty());
        for errand in self.goals.errands.iter().flatten() {
            work |= errand.sites_for(self.game, table, seat);
            tools |= errand.cards;
        }
        inputs.at_least(cards.of(tools).len(), 6);
        inputs.at_least(5usize.saturating_sub(reach.to(work)), 5);
        inputs.at_least((work & reach.within(1)).len(), 4);
    }
}

#[inline(always)]
fn write_surroundings(
    table: &Table,
    outlook: &Outlook,
    seat: Seat,
    reach: &Vicinity,
    roads: &Roads,
    inputs: &mut Writer,
) {
    let (here, cards) = (table.pawn(seat), table.hand(seat).regions.regions());
    let (water, low) = (&outlook.water, table.low_regions());
    let deep_peaks = outlook.peaks & water.at_least(2);
    let threats = outlook.weak & outlook.seen;
    let station_sites = (outlook.lasting | (outlook.seen & water.at_least(1))) - table.stations;
    inputs.at_least(water.on(here), 3);
    for regions in [outlook.peaks, threats, outlook.thin & outlook.seen, cards, table.ports] {
        inputs.flag(regions.contains(here));
    }
    let urgent = outlook.very_weak & outlook.imminent;
    let builds_free = table.plays(seat, Role::Carpenter);
    let can_build = if builds_free { station_sites } else { station_sites & cards };
    let work = [deep_peaks, water.at_least(3) & low, urgent, can_build];
    inputs.bits(reach.nearness_of_each(work), 16);
    let (beside, near) = (roads.from(here).within(1), reach.within(2));
    inputs.at_least((outlook.peaks & beside).len(), 4);
    inputs.at_least((outlook.peaks & near).len(), 6);
    inputs.at_least((threats & beside).len(), 4);
    inputs.at_least((threats & near).len() / 2, 4);
    inputs.at_least((cards & beside).len(), 2);
    inputs.at_least((cards & station_sites).len(), 3);
}
