//! Options and components, as Python hands them over, and the look-up tables made from them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::board::{Region, Regions};
use super::cards::{Cards, MOST_STORMS};
use super::nouns::{
    Colour, EventCard, EventCards, Objective, Objectives, Piece, Role, Structure, Structures,
};
use super::pieces::DikeCounts;
use super::table::{Supply, Table};
use crate::engine::{Counts, Finite, Refusal, ensure};

#[derive(Deserialize)]
pub struct Options {
    pub players: usize,
    pub storms: u8,
    pub objectives: bool,
    /// For the first seats. The other roles are drawn.
    pub roles: Vec<Role>,
    /// At most one of each colour. The other objectives are drawn.
    pub objective_cards: Objectives,
}

#[derive(Deserialize)]
pub struct Components {
    game: Basics,
    pieces: Pieces,
    regions: BTreeMap<Region, RegionCard>,
    /// By the two sides of each location.
    dikes: BTreeMap<Region, BTreeMap<Region, u8>>,
    high_borders: BTreeMap<Region, Regions>,
    structures: BTreeMap<Structure, Blueprint>,
    events: Counts<EventCard, { EventCard::COUNT }>,
    objectives: BTreeMap<Objective, ObjectiveCard>,
}

#[derive(Deserialize)]
pub struct Basics {
    pub actions_per_turn: u8,
    pub hand_limit: usize,
    pub cards_per_structure: u8,
    pub population_loss_limit: u8,
    start_region: Region,
    pub sea_level_track: [u8; MOST_STORMS + 1],
    pub setup_degrades: Vec<u8>,
    events_in_deck: [u8; 4],
    starting_hand: [u8; 4],
}

#[derive(Clone, Copy, Deserialize)]
pub struct Pieces {
    pub dikes: u8,
    pub water_cubes: u8,
    pub population_cubes: u8,
    ports: usize,
    stations: usize,
}

impl Pieces {
    #[inline]
    pub fn count(&self, piece: Piece) -> usize {
        match piece {
            Piece::Port => self.ports,
            Piece::Station => self.stations,
        }
    }
}

#[derive(Deserialize)]
struct RegionCard {
    colour: Colour,
    defense_km: u16,
    water: u8,
}

/// What is printed for a structure. Each uses only some of it.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Blueprint {
    pub sites: Regions,
    pub amount: u8,
    pub coast: Regions,
}

/// What is printed on an objective. Each uses only some of it.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct ObjectiveCard {
    pub at_least: usize,
    pub regions: Regions,
    /// RT-15.3: the regions that are opened to the Noordzee, and the water they are filled to.
    pub coast: Regions,
    pub water: u8,
}

type ByRegion<T> = [T; Region::COUNT];

/// More would let the Director's action menu outgrow a list of moves.
const MOST_NEIGHBOURS: usize = 12;

/// Rising Tide for one set of options and components.
pub struct RisingTide {
    pub(super) players: usize,
    pub(super) storms: u8,
    /// RT-15: whether objectives and population are played.
    pub(super) variant: bool,
    pub(super) basics: Basics,
    pub(super) pieces: Pieces,
    pub(super) starting_hand: u8,
    /// RT-2.6, with the roles and objectives that were chosen.
    pub(super) first_table: Table,
    neighbours: ByRegion<Regions>,
    distances: ByRegion<ByRegion<u8>>,
    colours: [Regions; Colour::COUNT],
    defense_km: ByRegion<u16>,
    structures_at: ByRegion<Structures>,
    blueprints: [Blueprint; Structure::COUNT],
    event_amounts: Counts<EventCard, { EventCard::COUNT }>,
    objective_cards: [ObjectiveCard; Objective::COUNT],
}

impl RisingTide {
    pub(super) fn assemble(options: Options, parts: Components) -> Result<Self, Refusal> {
        let neighbours = Region::ALL.map(|region| {
            let listed_by = parts.high_borders.iter().filter(|(_, list)| list.contains(region));
            let own = parts.high_borders.get(&region).copied().unwrap_or_default();
            region.shores() | own | listed_by.map(|(&high, _)| high).collect()
        });
        let fits = neighbours.iter().all(|all| (1..=MOST_NEIGHBOURS).contains(&all.len()));
        ensure(fits, "each region must have from 1 to 12 neighbours")?;
        let of_colour = |colour| {
            let cards = parts.regions.iter().filter(|(_, card)| card.colour == colour);
            cards.map(|(&region, _)| region).collect()
        };
        let blueprints =
            Structure::ALL.map(|one| parts.structures.get(&one).copied().unwrap_or_default());
        Ok(Self {
            players: options.players,
            storms: options.storms,
            variant: options.objectives,
            starting_hand: parts.game.starting_hand[options.players - 2],
            first_table: first_table(&options, &parts)?,
            neighbours,
            distances: Region::ALL.map(|origin| drives_from(origin, &neighbours)),
            colours: Colour::ALL.map(of_colour),
            defense_km: Region::ALL
                .map(|at| parts.regions.get(&at).map_or(0, |card| card.defense_km)),
            structures_at: Region::ALL.map(|site| {
                Structures::full().filter(|one| blueprints[one.index()].sites.contains(site))
            }),
            blueprints,
            event_amounts: parts.events,
            objective_cards: Objective::ALL
                .map(|one| parts.objectives.get(&one).copied().unwrap_or_default()),
            basics: parts.game,
            pieces: parts.pieces,
        })
    }

    /// RT-1.2: the adjacent spaces, seas included.
    #[inline]
    pub(super) fn neighbours(&self, region: Region) -> Regions {
        self.neighbours[region.index()]
    }

    /// How many Drive actions lie between two regions, not counting on a closed Zuiderzee.
    #[inline]
    pub(super) fn drives(&self, origin: Region, to: Region) -> u8 {
        self.distances[origin.index()][to.index()]
    }

    #[inline]
    pub(super) fn regions_of(&self, colour: Colour) -> Regions {
        self.colours[colour.index()]
    }

    #[inline]
    pub(super) fn colour_of(&self, region: Region) -> Option<Colour> {
        Colour::all().find(|&colour| self.regions_of(colour).contains(region))
    }

    #[inline]
    pub(super) fn defense_km(&self, region: Region) -> u16 {
        self.defense_km[region.index()]
    }

    #[inline]
    pub(super) fn structures_at(&self, site: Region) -> Structures {
        self.structures_at[site.index()]
    }

    #[inline]
    pub(super) fn blueprint(&self, structure: Structure) -> &Blueprint {
        &self.blueprints[structure.index()]
    }

    #[inline]
    pub(super) fn amount(&self, card: EventCard) -> u8 {
        self.event_amounts[card]
    }

    #[inline]
    pub(super) fn objective(&self, objective: Objective) -> &ObjectiveCard {
        &self.objective_cards[objective.index()]
    }
}

fn first_table(options: &Options, parts: &Components) -> Result<Table, Refusal> {
    let sea_level = parts.game.sea_level_track[0];
    let dikes = DikeCounts::from_fn(|border| {
        let [one, other] = border.sides();
        parts.dikes.get(&one).and_then(|shores| shores.get(&other)).copied().unwrap_or(0)
    });
    let mut table = Table {
        dikes: dikes.into(),
        objectives: options.objective_cards,
        sea_level,
        ..Table::default()
    };
    table.water.fill(Region::seas(), sea_level);
    for (&region, card) in &parts.regions {
        table.water.add(region, card.water);
    }
    let spare = |pieces: u8, used: usize| {
        let left = u8::try_from(used).ok().and_then(|used| pieces.checked_sub(used));
        left.ok_or("the board starts with more dikes or water than there are pieces")
    };
    table.supply = Supply {
        water: spare(parts.pieces.water_cubes, table.water.total())?,
        dikes: spare(parts.pieces.dikes, table.dikes.total())?,
        population: parts.pieces.population_cubes,
    };
    table.pawns[..options.players].fill(parts.game.start_region);
    for (slot, &role) in table.roles.iter_mut().zip(&options.roles) {
        *slot = Some(role);
    }
    table.deck.regions = Cards::full();
    table.deck.unseen_events = EventCards::full();
    table.deck.event_slots = parts.game.events_in_deck[options.players - 2];
    table.failures.layers.push(Cards::full());
    Ok(table)
}

/// A region that cannot be driven to counts as further than any that can.
fn drives_from(origin: Region, neighbours: &ByRegion<Regions>) -> ByRegion<u8> {
    let mut drives = [0; Region::COUNT];
    let mut reached = Regions::only(origin);
    for _ in 0..Region::COUNT {
        (Regions::full() - reached).iter().for_each(|region| drives[region.index()] += 1);
        let passable = (reached - Region::seas()) | Regions::only(origin);
        reached = passable.iter().fold(reached, |all, region| all | neighbours[region.index()]);
    }
    drives
}
