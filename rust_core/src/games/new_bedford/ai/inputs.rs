//! What the value network is told about a position.

use super::prospects::{self, PROSPECT_INPUTS};
use crate::engine::{Finite, Seat};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::components::Edition;
use crate::games::new_bedford::nouns::{
    Berth, Good, Queue, Ship, Site, Sites, Space, Spaces, Stock, Token, Vessel, Whale, Whales,
};
use crate::games::new_bedford::rules::{building, round, scoring};
use crate::games::new_bedford::table::{MAX_PLAYERS, Player, ShipState, Table};
use crate::games::new_bedford::{NewBedford, State, decider};
use crate::network::{Inputs, Memo, Section, Writer, key_of};
use crate::simd::simd;

pub const POINTS_PER_UNIT: f32 = 4.0;

/// A ship at sea.
#[derive(Clone, Copy)]
struct Voyage {
    /// 0 at Return, else one more than its space.
    distance: usize,
    /// How many ships pick before it.
    ahead: usize,
    hold: Whales,
}

impl Voyage {
    /// The picks that it has yet to make, whether one of them is in the whaling under way, and
    /// the movement phases to come.
    #[inline(always)]
    fn picks(self, rounds_left: usize, picking: Picking) -> (usize, bool, usize) {
        let (has_moved, yet_to_pick) = match picking {
            Picking::After(picked) => (true, self.distance > 0 && self.ahead >= picked),
            Picking::BeforeMovement => (false, false),
        };
        let later_rounds = rounds_left.saturating_sub(has_moved.into());
        let later = self.distance.saturating_sub(1).min(later_rounds);
        (later + usize::from(yet_to_pick && rounds_left > 0), yet_to_pick, later_rounds)
    }
}

/// How far this round's whaling has got.
#[derive(Clone, Copy)]
enum Picking {
    BeforeMovement,
    /// So many ships have picked.
    After(usize),
}

/// The parts that few moves change, by the keys of what they rest on.
#[derive(Default)]
struct Cache {
    fleets: Memo<Fleet>,
    holdings: Memo<Holdings, 65_536>,
}

/// The inputs about the ships at sea, and what is left for them to catch.
#[derive(Clone, Copy, Default)]
struct Fleet {
    crowding: Section<1>,
    ocean: Section<1>,
    voyages: [[Section<1>; 2]; MAX_PLAYERS],
    /// For each seat, the picks that its ships at sea have yet to make, and those made first.
    picks: [[u8; 2]; MAX_PLAYERS],
}
const CROWDING_INPUTS: usize = 8 + Space::COUNT;
const OCEAN_INPUTS: usize = 16 + 8 + 4;
const VOYAGE_INPUTS: usize = 8 + 7 + 6 + 2 + 6 + 5 + 2;

/// The inputs about what one player has.
#[derive(Clone, Copy, Default)]
struct Holdings {
    stock: Section<2>,
    assets: Section<2>,
    prospects: Section<3>,
    points: f32,
}
const STOCK_INPUTS: usize = 26 * Good::COUNT + 24 + 12 + 5;
const ASSET_INPUTS: usize = Site::COUNT + 10 + 14 + 3 + 2 + 12;

pub fn write(game: &NewBedford, state: &State, inputs: &mut Inputs) {
    inputs.with_cache(Cache::default, |cache, inputs| write_quickly(game, state, cache, inputs));
}

simd! {
    fn write_quickly(game: &NewBedford, state: &State, cache: &mut Cache, inputs: &mut Inputs) {
        write_all(game, state, cache, inputs);
    }
}

#[inline(always)]
fn write_all(game: &NewBedford, state: &State, cache: &mut Cache, inputs: &mut Inputs) {
    let table = state.table();
    let (rounds_left, picking) = (rounds_left(game, state), Picking::of(state));
    let fleet = cache.fleets.get(
        Fleet::key(table, rounds_left, picking),
        #[inline(always)]
        |fleet| fleet.fill(table, rounds_left, picking),
    );
    write_shared(game, state, fleet, &mut inputs.shared.begin());
    let first = round::first_player(game, table.round);
    for (wait, seat) in decider(state).round_the_table(game.players).enumerate() {
        let player = table.player(seat);
        let holdings = cache.holdings.get(
            Holdings::key(table, player),
            #[inline(always)]
            |holdings| holdings.fill(game, table, player),
        );
        inputs.standing.points[seat.index()] = holdings.points;
        let writer = &mut inputs.seat(seat);
        writer.one_of(seat.places_after(first, game.players), MAX_PLAYERS);
        write_turn(game, state, seat, wait, writer);
        writer.append(&holdings.stock, STOCK_INPUTS);
        writer.bits(player.buildings.bits(), Site::COUNT);
        writer.bits((player.buildings - table.occupied).bits(), Site::COUNT);
        writer.append(&holdings.assets, ASSET_INPUTS);
        let [nearer, further] = &fleet.voyages[seat.index()];
        writer.append(nearer, VOYAGE_INPUTS);
        writer.append(further, VOYAGE_INPUTS);

        // Revision 2.
        writer.append(&holdings.prospects, PROSPECT_INPUTS);
        let [picks, first_picks] = fleet.picks[seat.index()];
        writer.at_least(picks, 12);
        writer.at_least(first_picks, 6);
    }
    inputs.standing.stage = rounds_left.min(15) + 16 * usize::from(game.players > 2);
}

impl Fleet {
    #[inline(always)]
    fn key(table: &Table, rounds_left: usize, picking: Picking) -> u64 {
        let picked = match picking {
            Picking::BeforeMovement => 0,
            Picking::After(picked) => picked + 1,
        };
        let ocean =
            u32::from_le_bytes(Token::ALL.map(|token| table.bag[token] + table.display[token]));
        let mut key = key_of([
            u64::from(ocean) << 32 | (rounds_left << 8 | picked) as u64,
            queue_word(&table.returning),
        ]);
        for queue in &table.track {
            key = key_of([key ^ queue_word(queue)]);
        }
        for player in &table.players {
            key = key_of([key ^ ships_word(player)]);
        }
        key
    }

    #[inline(always)]
    fn fill(&mut self, table: &Table, rounds_left: usize, picking: Picking) {
        self.crowding.fill(
            CROWDING_INPUTS,
            #[inline(always)]
            |inputs| {
                inputs.at_least(table.ships_at_sea(), 8);
                inputs.bits((Spaces::full() - table.open_spaces()).bits(), Space::COUNT);
            },
        );
        self.ocean.fill(
            OCEAN_INPUTS,
            #[inline(always)]
            |inputs| write_ocean(table, inputs),
        );
        (self.voyages, self.picks) = Default::default();
        let mut found = [0; MAX_PLAYERS];
        let mut further_out = table.ships_at_sea() + table.returning.len();
        // A seat's ship nearer home comes first, whichever of the two it is.
        let mut distances = table.sailed_spaces().bits() << 1 | 1;
        while distances != 0 {
            let distance = distances.trailing_zeros() as usize;
            distances &= distances - 1;
            let queue = if distance == 0 { &table.returning } else { &table.track[distance - 1] };
            further_out -= queue.len();
            for (rank, &Vessel { seat, ship }) in queue.iter().enumerate() {
                let hold = table.player(seat).hold(ship);
                let voyage = Voyage { distance, ahead: further_out + rank, hold };
                self.voyages[seat.index()][found[seat.index()]].fill(
                    VOYAGE_INPUTS,
                    #[inline(always)]
                    |inputs| write_voyage(voyage, rounds_left, picking, inputs),
                );
                found[seat.index()] = 1;
                let picks = voyage.picks(rounds_left, picking).0 as u8;
                self.picks[seat.index()][0] += picks;
                self.picks[seat.index()][1] += if voyage.ahead == 0 { picks } else { 0 };
            }
        }
    }
}

impl Holdings {
    #[inline(always)]
    fn key(table: &Table, player: &Player) -> u64 {
        let buildings = player.buildings.bits() << 32 | table.built.bits();
        let whales = u64::from(player.pile[Whale::Right])
            | u64::from(player.pile[Whale::Bowhead]) << 8
            | u64::from(player.pile[Whale::Sperm]) << 16
            | u64::from(player.allowance) << 24;
        key_of([player.stock.word(), buildings, whales, ships_word(player)])
    }

    #[inline(always)]
    fn fill(&mut self, game: &NewBedford, table: &Table, player: &Player) {
        self.points = scoring::score(game, player) as f32 / POINTS_PER_UNIT;
        self.stock.fill(
            STOCK_INPUTS,
            #[inline(always)]
            |inputs| write_stock(game, player.stock, inputs),
        );
        self.assets.fill(
            ASSET_INPUTS,
            #[inline(always)]
            |inputs| write_assets(game, table, player, inputs),
        );
        self.prospects.fill(
            PROSPECT_INPUTS,
            #[inline(always)]
            |inputs| prospects::write(game, table, player, inputs),
        );
    }
}

#[inline(always)]
fn queue_word(queue: &Queue) -> u64 {
    let vessel = |rank: usize| {
        let Vessel { seat, ship } = queue.slots()[rank];
        (ship.index() | seat.index() << 8) as u64
    };
    vessel(0) | vessel(1) << 16 | vessel(2) << 32 | (queue.len() as u64) << 48
}

#[inline(always)]
fn ships_word(player: &Player) -> u64 {
    let ship = |ShipState { berth, hold }| {
        let (right, bowhead, sperm) =
            (hold[Whale::Right], hold[Whale::Bowhead], hold[Whale::Sperm]);
        u64::from(u32::from_le_bytes([berth as u8, right, bowhead, sperm]))
    };
    ship(player.ships[0]) | ship(player.ships[1]) << 32
}

impl Picking {
    #[inline(always)]
    fn of(state: &State) -> Self {
        match state.agenda().step {
            Step::Pick { space, rank } => {
                let further = state.table().track[space.index() + 1..].iter();
                Self::After(further.map(|queue| queue.len()).sum::<usize>() + usize::from(rank))
            }
            Step::Draw { .. } | Step::Keep { .. } | Step::Lot { .. } => Self::After(0),
            _ => Self::BeforeMovement,
        }
    }
}

/// Counting this one; 0 in the final returns.
#[inline(always)]
fn rounds_left(game: &NewBedford, state: &State) -> usize {
    let table = state.table();
    usize::from(game.basics.rounds + 1 - table.round - u8::from(table.final_returns))
}

#[inline(always)]
fn step_number(step: Step) -> usize {
    match step {
        Step::Placement { purchased } => usize::from(purchased),
        Step::StartingMix | Step::Over => 2,
        Step::WarehouseBonus => 3,
        Step::Building { discount } => 4 + discount.index(),
        Step::Discount { .. } => 7,
        Step::Launch { site: Site::CityPier, bonus } => 8 + usize::from(bonus),
        Step::Launch { site, .. } => 10 + usize::from(site == Site::Wharf),
        Step::Lighthouse => 12,
        Step::Tavern => 13,
        Step::Tryworks => 14,
        Step::Keep { whale, .. } => 15 + whale.index(),
        Step::Lot { passes } => 18 + usize::from(passes),
        Step::Draw { .. } => 21,
        Step::Pick { .. } => 22,
        Step::Sale(sale) if sale.site == Site::LumberMill => 23,
        Step::Sale(sale) => 24 + sale.good.index() + 3 * usize::from(sale.site == Site::Market),
    }
}
const STEP_NUMBERS: usize = 30;

#[inline(always)]
fn write_shared(game: &NewBedford, state: &State, fleet: &Fleet, inputs: &mut Writer) {
    let (table, agenda) = (state.table(), state.agenda());
    inputs.one_of(game.players - 2, 3);
    inputs.flag(game.edition == Edition::Retail);
    inputs.one_of(rounds_left(game, state), 14);
    inputs.at_least(rounds_left(game, state), 12);
    inputs.one_of(step_number(agenda.step), STEP_NUMBERS);
    inputs.one_of(2 * game.players + 2 - usize::from(agenda.turn), 11);
    inputs.bits(table.occupied.bits(), Site::COUNT);
    inputs.append(&fleet.crowding, CROWDING_INPUTS);
    let is_picking = matches!(agenda.step, Step::Pick { .. });
    if is_picking || !table.lot.is_empty() {
        for whale in Whale::ALL {
            inputs.at_least(u8::from(is_picking) * table.display[whale.into()], 3);
            inputs.at_least(table.lot[whale], 4);
        }
    } else {
        inputs.bits(0, Whale::COUNT * (3 + 4));
    }
    inputs.at_least(table.display[Token::EmptySea], 2);
    inputs.append(&fleet.ocean, OCEAN_INPUTS);
}

#[inline(always)]
fn write_ocean(table: &Table, inputs: &mut Writer) {
    let mut ocean = table.bag;
    ocean += table.display;
    let in_twenty = |token: Token| 20 * usize::from(ocean[token]) / ocean.total().max(1);
    inputs.one_of(in_twenty(Token::EmptySea), 16);
    inputs.one_of(in_twenty(Token::Bowhead), 8);
    inputs.at_least(ocean[Token::Sperm], 4);
}

/// `wait` is how many places the seat is after the one that decides.
#[inline(always)]
fn write_turn(game: &NewBedford, state: &State, seat: Seat, wait: usize, inputs: &mut Writer) {
    let (table, step) = (state.table(), state.agenda().step);
    let is_decision = state.actor().seat().is_some();
    inputs.one_of_if(is_decision, wait, MAX_PLAYERS);
    inputs.at_least(if table.final_returns { 0 } else { 2 - table.player(seat).workers.len() }, 2);
    inputs.flag(table.inn_guest == Some(seat));
    if !is_decision || wait > 0 {
        inputs.bits(0, STEP_NUMBERS + Site::COUNT);
        return inputs.bits(0, Site::COUNT + 2 + 5);
    }
    inputs.one_of(step_number(step), STEP_NUMBERS);
    let (mut chosen, mut choices, mut kept) = (Sites::empty(), Sites::empty(), Whales::EMPTY);
    match step {
        Step::Discount { building, .. } => chosen = Sites::only(building),
        Step::Building { discount } => {
            choices = building::payable(game, table, table.player(seat).stock, discount.get());
        }
        Step::Keep { kept: so_far, .. } => kept = so_far,
        _ => {}
    }
    inputs.bits(chosen.bits(), Site::COUNT);
    inputs.bits(choices.bits(), Site::COUNT);
    inputs.at_least(kept[Whale::Sperm], 2);
    inputs.at_least(kept[Whale::Bowhead], 5);
}

#[inline(always)]
fn write_stock(game: &NewBedford, stock: Stock, inputs: &mut Writer) {
    for good in Good::ALL {
        inputs.one_of(stock[good], 16);
        inputs.at_least(stock[good] / 2, 10);
    }
    inputs.one_of(stock.money, 24);
    inputs.at_least(stock.money / 4, 12);
    inputs.one_of(stock.money % game.scoring.money_per_point, 5);
}

#[inline(always)]
fn write_assets(game: &NewBedford, table: &Table, player: &Player, inputs: &mut Writer) {
    let stock = player.stock;
    inputs.bits(building::payable(game, table, stock, 1).bits(), Site::COUNT);
    inputs.one_of(player.buildings.len(), 10);
    inputs.one_of(player.pile[Whale::Right], 14);
    inputs.at_least(player.allowance, 3);
    let docked = player.ships.iter().filter(|ship| ship.berth == Berth::Docked).count();
    inputs.at_least(docked, 2);
    let lays = Ship::all().map(|ship| lays(game, player.hold(ship))).sum::<usize>();
    inputs.at_least(lays.saturating_sub(stock.money.into()) / 2, 12);
}

#[inline(always)]
fn lays(game: &NewBedford, hold: Whales) -> usize {
    Whale::all().map(|whale| usize::from(hold[whale]) * usize::from(game.whale(whale).lay)).sum()
}

#[inline(always)]
fn write_voyage(voyage: Voyage, rounds_left: usize, picking: Picking, inputs: &mut Writer) {
    let Voyage { distance, ahead, hold } = voyage;
    inputs.one_of(distance, 8);
    inputs.one_of(ahead, 7);
    let (picks, yet_to_pick, later_rounds) = voyage.picks(rounds_left, picking);
    inputs.at_least(picks, 6);
    inputs.flag(yet_to_pick);
    inputs.flag(distance > later_rounds);
    inputs.at_least(hold[Whale::Right], 6);
    inputs.at_least(hold[Whale::Bowhead], 5);
    inputs.at_least(hold[Whale::Sperm], 2);
}
