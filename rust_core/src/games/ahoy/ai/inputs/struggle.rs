//! The inputs about single regions: how each is contested, and which a seat can still get at.

use super::sea::Leads;
use crate::engine::{Finite, Seat};
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::cards::Cards;
use crate::games::ahoy::nouns::{
    Faction, Figure, Figures, Kind, Pip, Region, Regions, Side, Space, Spaces,
};
use crate::games::ahoy::rules::market;
use crate::games::ahoy::table::Table;
use crate::network::{Section, Writer};

/// Six amounts of wealth, at each lead from 3 or more behind to 2 or more ahead.
pub const PRIZE_KINDS: usize = 6 * 6;
const CONTEST_INPUTS: usize = 6 * 5 * 4;
const FORCE_INPUTS: usize = 12 + 8 + 8 + 8 + 8 + 3 + 3;
const SIDE_INPUTS: usize = CONTEST_INPUTS + 5 * PRIZE_KINDS + FORCE_INPUTS;
const ROUTE_INPUTS: usize = 4 * 8 + 2;
const ENEMY_INPUTS: usize = 4 + 4;
pub const STRUGGLE_INPUTS: usize = SIDE_INPUTS + ROUTE_INPUTS + ENEMY_INPUTS;

/// What one seat has at stake.
#[derive(Clone, Copy, Default)]
pub struct Struggle {
    pub inputs: Section<7>,
    /// For each face of a die, the kinds of prize that Tailwind reaches; for a Smuggler, the steps
    /// from there to a delivery, as a bit.
    pub by_tailwind: [u64; Pip::COUNT],
}

/// The facts of one position that every seat's struggle rests on.
pub struct Theatre<'a> {
    pub game: &'a Ahoy,
    pub table: &'a Table,
    pub control: &'a [[u16; 2]; Region::COUNT],
    pub leads: &'a Leads,
    /// For each face of a die, the spaces that show it.
    pub tailwinds: [Spaces; Pip::COUNT],
}

impl Struggle {
    /// `near` is the regions within a Sail of the seat's Flagship, which is on the map.
    #[inline(always)]
    pub fn survey(&mut self, theatre: &Theatre, seat: Seat, near: Regions) {
        let Theatre { game, table, .. } = *theatre;
        let side = game.faction(seat).side();
        for (reached, &spaces) in self.by_tailwind.iter_mut().zip(&theatre.tailwinds) {
            let spaces = spaces.iter();
            *reached = match side {
                Some(side) => theatre.prizes(side, spaces.map(Space::region).collect()),
                None => {
                    let cargo = table.player(seat).cargo;
                    spaces.fold(0, |steps, space| {
                        steps | 1 << theatre.to_deliver(seat, space, cargo).min(7)
                    })
                }
            };
        }
        self.inputs.fill(
            STRUGGLE_INPUTS,
            #[inline(always)]
            |inputs| {
                if let Some(side) = side {
                    theatre.write_contests(side, inputs);
                    theatre.write_reach(seat, side, near, inputs);
                    inputs.skip(ROUTE_INPUTS);
                } else {
                    inputs.skip(SIDE_INPUTS);
                    theatre.write_routes(seat, inputs);
                }
                let enemies = game.board(seat).enemies & table.figures.on_map();
                let from = table.space(game.flagship(seat));
                let close = enemies.filter(|enemy| theatre.steps(from, table.space(enemy)) <= 2);
                inputs.at_least((close - Kind::Flagship.figures()).len(), 4);
                let flagships = (enemies & Kind::Flagship.figures()).iter();
                let nearest = flagships.map(|enemy| theatre.steps(from, table.space(enemy))).min();
                inputs.at_least(5u8.saturating_sub(nearest.unwrap_or(5)), 4);
            },
        );
    }
}

impl Theatre<'_> {
    /// As the crow flies, along rows and columns.
    #[inline(always)]
    fn steps(&self, from: Space, to: Space) -> u8 {
        let (from, to) = (self.table.map.cell(from), self.table.map.cell(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    #[inline(always)]
    fn wealth(&self, region: Region) -> u8 {
        self.table.map.region(region).wealth.clamp(1, 6)
    }

    /// A bit for each kind of region among these.
    #[inline(always)]
    fn prizes(&self, side: Side, regions: Regions) -> u64 {
        regions.iter().fold(0, |kinds, region| {
            let lead = self.leads.of(side, region).clamp(1, 6) - 1;
            kinds | 1 << (6 * lead + self.wealth(region) - 1)
        })
    }

    /// Each region where the side is present, by its wealth and the control of both sides.
    #[inline(always)]
    fn write_contests(&self, side: Side, inputs: &mut Writer) {
        let mut kinds = 0u128;
        for region in self.table.map.regions() {
            let control = self.control[region.index()];
            let (own, rival) = (control[side.index()].min(5), control[1 - side.index()].min(3));
            if own > 0 {
                kinds |= 1 << (24 * (own - 1) + 6 * rival + u16::from(self.wealth(region)) - 1);
            }
        }
        inputs.bits(kinds as u64, 64);
        inputs.bits((kinds >> 64) as u64, CONTEST_INPUTS - 64);
    }

    /// The regions under and near the Flagship, those near its other figures, and those that the
    /// faction's own weapon reaches now and later.
    #[inline(always)]
    fn write_reach(&self, seat: Seat, side: Side, near: Regions, inputs: &mut Writer) {
        let Self { game, table, .. } = *self;
        let (map, flagship) = (&table.map, game.flagship(seat));
        let others = (game.board(seat).fleet & table.figures.on_map()) - Kind::Flagship.figures();
        let mut beside = Regions::empty();
        for figure in others - Kind::Stronghold.figures() {
            let here = table.space(figure);
            beside |= map.adjacent(here).iter().map(Space::region).collect::<Regions>()
                - Regions::only(here.region());
        }
        let (mut now, mut later, mut flips) =
            (Regions::empty(), Regions::empty(), Regions::empty());
        let (mut primed, mut armed, mut loadable) = (0, 0, 0);
        let here = table.space(flagship);
        match game.faction(seat) {
            Faction::Bluefin => {
                now = others
                    .iter()
                    .filter(|one| one.is(Kind::Stronghold))
                    .map(|one| table.space(one).region())
                    .collect();
                for patrol in others & Figure::patrols() {
                    let island = map.island_at(table.space(patrol));
                    later |= island.map_or(Regions::empty(), Regions::only);
                    primed += u8::from(island.is_some());
                }
            }
            Faction::Blackfish => {
                now = table.whale_pod.map_or(Regions::empty(), |pod| map.bordering(pod));
                later =
                    now.iter().fold(now, |two_away, region| two_away | map.bordering(region)) - now;
                // AH-16.5: the Islands that a Surge could clear.
                for patrol in others & Figure::patrols() {
                    let ((x, y), (east, south)) = (map.cell(here), map.cell(table.space(patrol)));
                    if x == east || y == south {
                        let whole = self.steps(here, table.space(patrol));
                        flips |= table.settled().filter(|region| {
                            let island = map.island(region);
                            island != here
                                && self.steps(here, island)
                                    + self.steps(island, table.space(patrol))
                                    == whole
                        });
                    }
                }
                primed = flips.iter().map(|region| table.comrades_on(region)).sum();
            }
            Faction::Shellfire => {
                for figure in others | Figures::only(flagship) {
                    let (from, is_flagship) = (table.space(figure), figure == flagship);
                    // Whether the Flagship has more than one is not among the facts of a survey.
                    let load = if is_flagship {
                        table.rebels(seat).ready.min(1)
                    } else {
                        table.load(figure)
                    };
                    let ranges = [1, 2, 3].map(|range| map.islands_at_range(from, range));
                    later |= ranges[0] | ranges[1] | ranges[2];
                    let targets =
                        table.range.map_or(Regions::empty(), |range| ranges[range.index().min(2)]);
                    if load > 0 && !targets.is_empty() {
                        now |= targets;
                        primed += load;
                        flips |= targets.filter(|region| {
                            (5 - load.min(5)..5).contains(&self.leads.of(side, region))
                        });
                    }
                    armed += u8::from(!is_flagship && load > 0);
                    loadable += u8::from(!is_flagship && map.surrounding(here).contains(from));
                }
            }
            _ => {
                now = others.iter().map(|ship| table.space(ship).region()).collect();
                later = table.settled().filter(|region| table.comrades_on(region) >= 2);
            }
        }
        for regions in [Regions::only(here.region()), near, beside, now, later] {
            inputs.bits(self.prizes(side, regions), PRIZE_KINDS);
        }
        let comrades =
            |regions: Regions| regions.iter().map(|region| table.comrades_on(region)).sum::<u8>();
        let at_stake = if side == Side::Yellow { table.settled() } else { near };
        inputs.at_least(comrades(at_stake), 12);
        inputs.at_least(
            map.regions().filter(|region| self.control[region.index()][side.index()] > 0).len(),
            8,
        );
        inputs.at_least(map.regions().filter(|region| self.leads.of(side, region) > 4).len(), 8);
        inputs.at_least(flips.iter().map(|region| self.wealth(region)).sum::<u8>(), 8);
        inputs.at_least(primed, 8);
        inputs.at_least(armed, 3);
        inputs.at_least(loadable, 3);
    }

    /// The steps from a space to an Island that takes one of these cards, or 8 if none does.
    #[inline(always)]
    fn to_deliver(&self, seat: Seat, from: Space, cargo: Cards) -> u8 {
        let Self { game, table, .. } = *self;
        let open = table.map.regions() - market::hostile(table, seat);
        let ports =
            open.filter(|region| game.cards_bound_for(table.suit(region)).intersects(cargo));
        ports.iter().fold(8, |least, port| least.min(self.steps(from, table.map.island(port))))
    }

    /// How far a Smuggler has to go: with each Cargo, to new Cargo, and on from there to its port.
    #[inline(always)]
    fn write_routes(&self, seat: Seat, inputs: &mut Writer) {
        let Self { game, table, .. } = *self;
        let (here, cargo) = (table.space(game.flagship(seat)), table.player(seat).cargo);
        let (mut nearer, mut further) = (8, 0);
        for card in cargo {
            let steps = self.to_deliver(seat, here, Cards::only(card));
            (nearer, further) = (nearer.min(steps), further.max(steps));
        }
        let (mut to_load, mut round_trip, mut is_paired, mut is_reloaded) = (8, 16, false, false);
        for region in table.map.regions() - market::hostile(table, seat) {
            let (island, suit) = (table.map.island(region), table.suit(region));
            let (offered, wanted) =
                (game.cards_of(suit) & table.market, game.cards_bound_for(suit) & cargo);
            is_paired |= wanted.len() > 1;
            if !offered.is_empty() {
                let steps = self.steps(here, island);
                to_load = to_load.min(steps);
                round_trip = round_trip.min(steps + self.to_deliver(seat, island, offered));
                is_reloaded |= !wanted.is_empty();
            }
        }
        let further = if cargo.len() > 1 { further } else { 8 };
        for steps in [nearer, further, to_load, round_trip.saturating_sub(2)] {
            inputs.at_least(8u8.saturating_sub(steps), 8);
        }
        inputs.flag(is_paired);
        inputs.flag(is_reloaded);
    }
}
