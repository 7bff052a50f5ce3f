//! The inputs that rest on the map and what stands on it. They cost the most, and most moves
//! leave them alone, so they are looked up by a key.

use std::ops::Range;

use super::struggle::{Struggle, Theatre};
use crate::engine::{Finite, Seat};
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::cards::Cards;
use crate::games::ahoy::nouns::{
    Faction, Figure, Pip, Pips, Region, Regions, Side, Space, Spaces, Terrain,
};
use crate::games::ahoy::rules::market;
use crate::games::ahoy::rules::scoring::{self, PledgeValues};
use crate::games::ahoy::table::{MAX_PLAYERS, Player, Rebels, Table};
use crate::network::{Memo, Section, Writer, key_of};
use crate::simd::simd;

/// How a region stands for a side: from 4 or more behind, through level, to 4 or more ahead.
const LEADS: usize = 9;
pub const PRESENCE_INPUTS: usize = REGION_INPUTS + FLAGSHIP_INPUTS;

/// What is kept from one position to the next.
#[derive(Default)]
pub struct Seas {
    seas: Memo<Sea, 65_536>,
    outlooks: Memo<Outlook>,
}

#[derive(Clone, Copy, Default)]
pub struct Sea {
    pub leads: Leads,
    /// Of the whole map.
    pub wealth: u16,
    /// By side.
    wealth_held: [u16; 2],
    pledge_values: PledgeValues,
    /// What each seat has on the map.
    pub presences: [Section<3>; MAX_PLAYERS],
    pub struggles: [Struggle; MAX_PLAYERS],
}

/// For each region, Blue's lead as a number below [`LEADS`].
#[derive(Clone, Copy, Default)]
pub struct Leads([u8; Region::COUNT]);

/// What lies round a Flagship.
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The regions that two steps reach.
    near: Regions,
    trade: Section<1>,
}

impl Seas {
    #[inline(always)]
    pub fn look_up(&mut self, game: &Ahoy, table: &Table) -> &Sea {
        self.seas.get(
            sea_key(table),
            #[inline(always)]
            |sea| survey_with_simd(sea, game, table, &mut self.outlooks),
        )
    }
}

simd! {
    /// A call of its own leaves the registers to the positions that need no survey.
    fn survey_with_simd(sea: &mut Sea, game: &Ahoy, table: &Table, outlooks: &mut Memo<Outlook>) {
        sea.survey(game, table, outlooks);
    }
}

/// Stands for every fact that [`Sea::survey`] reads.
#[inline(always)]
pub fn sea_key(table: &Table) -> u64 {
    let [mollusk, shellfire] = &table.rebels;
    let comrades = |rebels: &Rebels, regions: Range<usize>| {
        let on_islands = regions.map(|region| rebels.on_islands[Region::from_index(region)]);
        on_islands.rev().fold(0, |word, count| word << 8 | u64::from(count))
    };
    let cargo = |seat: usize| table.players[seat].cargo.bits();
    let [load_1, load_2, load_3] = table.loads;
    let pod = table.whale_pod.map_or(Region::COUNT, Region::index) as u8;
    let range = table.range.map_or(0, Pip::get);
    let is_ready = u8::from(shellfire.ready > 0);
    key_of([
        table.map.key(),
        comrades(mollusk, 0..8),
        comrades(shellfire, 0..8),
        comrades(mollusk, 8..Region::COUNT) | table.market.bits() << 32,
        comrades(shellfire, 8..Region::COUNT),
        u64::from_le_bytes([load_1, load_2, load_3, table.united.into(), pod, range, is_ready, 0]),
        cargo(0) | cargo(1) << 32,
        cargo(2) | cargo(3) << 32,
        key_of(table.figures.words()),
    ])
}

impl Sea {
    #[inline(always)]
    fn survey(&mut self, game: &Ahoy, table: &Table, outlooks: &mut Memo<Outlook>) {
        let (control, mut at_stake) = (scoring::control(game, table), [0; LEADS]);
        let held = scoring::held(table, &control);
        for (region, laid) in Region::all().zip(table.map.laid()) {
            let [blue, yellow] = control[region.index()];
            let lead = (4 + blue).saturating_sub(yellow).min(8);
            self.leads.0[region.index()] = lead as u8;
            at_stake[usize::from(lead)] += u16::from(laid.wealth);
        }
        self.wealth = at_stake.iter().sum();
        self.wealth_held = [at_stake[5..].iter().sum(), at_stake[..4].iter().sum()];
        self.pledge_values = PledgeValues::new(game, table, held);
        let tailwinds = std::array::from_fn(|face| {
            game.tailwinds(&table.map, Pips::only(Pip::from_index(face)))
        });
        let theatre = Theatre { game, table, control: &control, leads: &self.leads, tailwinds };
        for seat in Seat::each(game.players) {
            let struggle = &mut self.struggles[seat.index()];
            self.presences[seat.index()].fill(
                PRESENCE_INPUTS,
                #[inline(always)]
                |inputs| {
                    write_regions(table, table.player(seat).faction, &at_stake, inputs);
                    let flagship = game.flagship(seat);
                    if !table.figures.on_map().contains(flagship) {
                        *struggle = Struggle::default();
                        return inputs.skip(FLAGSHIP_INPUTS);
                    }
                    let here = table.space(flagship);
                    write_place(game, table, seat, here, &self.leads, inputs);
                    inputs.at_least(table.comrades_on(here.region()), 5);
                    let outlook = Outlook::look_up(game, table, seat, here, outlooks);
                    inputs.append(&outlook.trade, TRADE_INPUTS);
                    write_prizes(game, table, seat, outlook.near, held, inputs);
                    struggle.survey(&theatre, seat, outlook.near);
                },
            );
        }
    }

    /// The Fame that the player would gain if the game ended with this round, as things stand.
    #[inline(always)]
    pub fn fame_in_sight(&self, player: &Player) -> u16 {
        match player.faction.side() {
            Some(side) => self.wealth_held[side.index()],
            None => self.pledge_values.fame(player).into(),
        }
    }
}
const FLAGSHIP_INPUTS: usize = PLACE_INPUTS + 5 + TRADE_INPUTS + PRIZE_INPUTS;

impl Leads {
    #[inline(always)]
    pub fn of(&self, side: Side, region: Region) -> u8 {
        let blue = self.0[region.index()];
        if side == Side::Blue { blue } else { 8 - blue }
    }
}

#[inline(always)]
fn wealth(table: &Table, regions: Regions) -> usize {
    regions.iter().fold(0, |sum, region| sum + usize::from(table.map.region(region).wealth))
}

/// How much wealth lies in the regions at each lead. `at_stake` is by Blue's lead.
#[inline(always)]
fn write_regions(table: &Table, faction: Faction, at_stake: &[u16; LEADS], inputs: &mut Writer) {
    /// For each amount: whether it is at least 1, 2, 3 and 4, and then at least 5, 7, 9 and 11.
    const CODES: [u8; 12] = [0, 1, 3, 7, 0x0f, 0x1f, 0x1f, 0x3f, 0x3f, 0x7f, 0x7f, 0xff];
    let Some(side) = faction.side() else { return inputs.skip(REGION_INPUTS) };
    let code = |lead: usize| u128::from(CODES[usize::from(at_stake[lead]).min(11)]);
    let blue = (0..LEADS).fold(0, |codes, lead| codes | code(lead) << (8 * lead));
    let codes = if side == Side::Blue { blue } else { blue.swap_bytes() >> (128 - 8 * LEADS) };
    inputs.bits(codes as u64, 64);
    inputs.bits((codes >> 64) as u64, 8 * LEADS - 64);
    inputs.at_least(wealth(table, market::dominated_by(table, faction)), 6);
}
const REGION_INPUTS: usize = 8 * LEADS + 6;

impl Outlook {
    #[inline(always)]
    fn look_up<'a>(
        game: &Ahoy,
        table: &Table,
        seat: Seat,
        here: Space,
        outlooks: &'a mut Memo<Self>,
    ) -> &'a Self {
        let open = table.map.regions() - market::hostile(table, seat);
        let cargo = table.player(seat).cargo;
        let cards = table.market.bits() | cargo.bits() << 32;
        outlooks.get(
            key_of([table.map.key(), cards, open.bits() << 8 | here as u64]),
            #[inline(always)]
            |outlook| outlook.survey(game, table, here, open, cargo),
        )
    }

    /// The cards on offer, and the Cargo wanted, at the `open` Islands that are here, next door,
    /// within a Sail and anywhere.
    #[inline(always)]
    fn survey(&mut self, game: &Ahoy, table: &Table, here: Space, open: Regions, cargo: Cards) {
        let map = &table.map;
        let one_step = map.adjacent(here);
        let two_steps = one_step.iter().fold(one_step, |near, space| near | map.adjacent(space));
        let near: Regions = two_steps.iter().map(Space::region).collect();
        let islands = |spaces: Spaces| near.filter(|region| spaces.contains(map.island(region)));
        self.near = near;
        self.trade.fill(
            TRADE_INPUTS,
            #[inline(always)]
            |inputs| {
                for regions in
                    [islands(Spaces::only(here)), islands(one_step), islands(two_steps), open]
                {
                    let (mut offered, mut wanted) = (Cards::empty(), Cards::empty());
                    for region in regions & open {
                        offered |= game.cards_of(table.suit(region));
                        wanted |= game.cards_bound_for(table.suit(region));
                    }
                    inputs.flag(!regions.is_empty());
                    inputs.at_least((offered & table.market).len(), 2);
                    inputs.at_least((wanted & cargo).len(), 2);
                }
            },
        );
    }
}
const TRADE_INPUTS: usize = 4 * 5;

/// The wealth that the seat's side lacks, `near` its Flagship and in range of its Launchers.
#[inline(always)]
fn write_prizes(
    game: &Ahoy,
    table: &Table,
    seat: Seat,
    near: Regions,
    held: [Regions; 2],
    inputs: &mut Writer,
) {
    let faction = table.player(seat).faction;
    let Some(side) = faction.side() else { return inputs.skip(PRIZE_INPUTS) };
    let mut targets = Regions::empty();
    if let Some(range) = table.range.filter(|_| faction == Faction::Shellfire) {
        for figure in game.board(seat).fleet & table.figures.on_map() {
            let is_ready = figure == game.flagship(seat) && table.rebels(seat).ready > 0;
            if is_ready || table.load(figure) > 0 {
                targets |= table.map.islands_at_range(table.space(figure), range.get());
            }
        }
    }
    inputs.at_least(wealth(table, near - held[side.index()]), 6);
    inputs.at_least(wealth(table, targets - held[side.index()]), 6);
    inputs.at_least(targets.len(), 3);
}
const PRIZE_INPUTS: usize = 6 + 6 + 3;

/// What a figure of this seat finds on a space.
#[inline(always)]
pub fn write_place(
    game: &Ahoy,
    table: &Table,
    seat: Seat,
    space: Space,
    leads: &Leads,
    inputs: &mut Writer,
) {
    let (face, region) = (game.face(&table.map, space), space.region());
    inputs.one_of(face.terrain.index(), Terrain::COUNT);
    inputs.at_least(face.treasure, 2);
    inputs.flag(!table.map.edges(space).is_empty());
    inputs.at_least(table.map.region(region).wealth, 6);
    let side = game.faction(seat).side();
    inputs.one_of_if(side.is_some(), leads.of(side.unwrap_or_default(), region), LEADS);
    let (board, company) = (game.board(seat), table.figures.at(space));
    inputs.at_least((company & board.enemies).len(), 2);
    inputs.at_least((company & board.fleet & Figure::patrols()).len(), 2);
}
pub const PLACE_INPUTS: usize = Terrain::COUNT + 2 + 1 + 6 + LEADS + 2 + 2;
