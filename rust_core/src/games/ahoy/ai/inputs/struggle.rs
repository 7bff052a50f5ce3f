//! The struggle for the map: who leads where, and what the regions offer.

use crate::engine::{Finite, SubsetSums};
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::cards::Cards;
use crate::games::ahoy::map::Laid;
use crate::games::ahoy::nouns::{Region, Regions, Side, Space, Spaces};
use crate::games::ahoy::rules::scoring;
use crate::games::ahoy::table::{Player, Table};
use crate::network::{Memo, Watch, fingerprint};

/// How a region stands for a side: from 4 or more behind, through level, to 4 or more ahead.
pub const LEADS: usize = 9;

/// The regions whose Island is here, one step away, and at most two steps away; and the regions
/// that two steps reach.
#[derive(Clone, Copy)]
pub struct Vicinity {
    pub islands: [Regions; 3],
    pub regions: Regions,
}

/// Who leads in each region.
#[derive(Clone, Copy, Default)]
struct Leads {
    /// Blue's control less Yellow's, from -4 to 4.
    blue: [i8; Region::COUNT],
    held: [Regions; 2],
}

/// Each part is worked out again only when what it rests on is new.
pub struct Struggle {
    leads: Leads,
    known_leads: Memo<Leads>,
    wealth: SubsetSums<Region>,
    /// For each region, the cards of its suit, and the Cargo that is bound for it.
    pub trade: [(Cards, Cards); Region::COUNT],
    vicinities: [Option<Vicinity>; Space::COUNT],
    /// The fingerprint of the tiles.
    map_key: Watch<u64>,
}

impl Default for Struggle {
    fn default() -> Self {
        Self {
            leads: Leads::default(),
            known_leads: Memo::default(),
            wealth: SubsetSums::default(),
            trade: Default::default(),
            vicinities: [None; Space::COUNT],
            map_key: Watch::default(),
        }
    }
}

impl Struggle {
    /// Gives the fingerprint of the tiles, the figures and the Comrades.
    #[inline(always)]
    pub fn update(&mut self, game: &Ahoy, table: &Table) -> u64 {
        let mut map_key = 0;
        for &Laid { tile, x, y, island, wealth } in table.map.laid() {
            map_key = fingerprint((map_key, tile as u8, x, y, island as u8, wealth));
        }
        if self.map_key.changed(map_key) {
            self.wealth = SubsetSums::new(|region| table.map.region(region).wealth.into());
            for region in table.map.regions() {
                let suit = table.suit(region);
                self.trade[region.index()] = (game.cards_of(suit), game.cards_bound_for(suit));
            }
            self.vicinities.fill(None);
        }
        let [one, other] = [0, 1].map(|camp| table.rebels[camp].on_islands);
        let key =
            fingerprint((map_key, table.figures.words(), one, other, table.loads, table.united));
        self.leads = *self.known_leads.get(
            key,
            #[inline(always)]
            |leads| {
                let control = scoring::control(game, table);
                leads.held = Default::default();
                for region in Region::all() {
                    let [blue, yellow] = control[region.index()];
                    leads.blue[region.index()] = (blue as i16 - yellow as i16).clamp(-4, 4) as i8;
                    leads.held[0] |= Regions::only_if(region, blue > yellow);
                    leads.held[1] |= Regions::only_if(region, blue < yellow);
                }
            },
        );
        key
    }

    #[inline(always)]
    pub fn held(&self, side: Side) -> Regions {
        self.leads.held[side.index()]
    }

    /// Below [`LEADS`].
    #[inline(always)]
    pub fn lead(&self, side: Side, region: Region) -> usize {
        let blue = self.leads.blue[region.index()];
        (4 + if side == Side::Blue { blue } else { -blue }) as usize
    }

    #[inline(always)]
    pub fn wealth(&self, regions: Regions) -> usize {
        self.wealth.over(regions) as usize
    }

    /// The Fame that the seat would gain if the game ended with this round, as things stand.
    #[inline(always)]
    pub fn fame_in_sight(&self, game: &Ahoy, table: &Table, player: &Player) -> usize {
        match player.faction.side() {
            Some(side) => self.wealth(self.held(side)),
            None => scoring::pledge_fame(game, table, player, self.leads.held).into(),
        }
    }

    #[inline(always)]
    pub fn vicinity(&mut self, table: &Table, here: Space) -> Vicinity {
        *self.vicinities[here.index()].get_or_insert_with(|| {
            let map = &table.map;
            let one_step = map.adjacent(here);
            let two_steps =
                one_step.iter().fold(one_step, |near, space| near | map.adjacent(space));
            let regions: Regions = two_steps.iter().map(Space::region).collect();
            let islands = [Spaces::only(here), one_step, two_steps]
                .map(|spaces| regions.filter(|region| spaces.contains(map.island(region))));
            Vicinity { islands, regions }
        })
    }
}
