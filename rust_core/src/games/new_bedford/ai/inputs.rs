//! What the value network is told about a position.

use crate::engine::{Finite, Seat};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::components::Edition;
use crate::games::new_bedford::nouns::{Berth, Good, Ship, Site, Space, Token, Whale, Whales};
use crate::games::new_bedford::rules::{building, round, scoring};
use crate::games::new_bedford::table::{MAX_PLAYERS, Player, Table};
use crate::games::new_bedford::{NewBedford, State};
use crate::network::{Inputs, Writer};
use crate::simd::simd;

const POINTS_PER_UNIT: f32 = 4.0;

/// A ship at sea.
#[derive(Clone, Copy, Default)]
struct Voyage {
    is_afloat: bool,
    /// 0 at Return, else one more than its space.
    distance: usize,
    /// How many ships pick before it.
    ahead: usize,
    hold: Whales,
}

/// How far this round's whaling has got.
#[derive(Clone, Copy)]
enum Picking {
    BeforeMovement,
    /// So many ships have picked.
    After(usize),
}

simd! {
    pub fn write(game: &NewBedford, state: &State, inputs: &mut Inputs) {
        let table = state.table();
        let (rounds_left, picking) = (rounds_left(game, state), Picking::of(state));
        let voyages = voyages(table);
        write_shared(game, state, &mut inputs.shared.begin());
        let first = round::first_player(game, table.round);
        for (place, seat) in first.round_the_table(game.players).enumerate() {
            let player = table.player(seat);
            inputs.standing.points[seat.index()] = scoring::score(game, player) as f32 / POINTS_PER_UNIT;
            let writer = &mut inputs.seat(seat);
            write_turn(game, state, seat, place, writer);
            write_holdings(game, state, player, writer);
            let [nearer, further] = voyages[seat.index()];
            write_voyage(nearer, rounds_left, picking, writer);
            write_voyage(further, rounds_left, picking, writer);
        }
        inputs.standing.stage = rounds_left.min(15) + 16 * usize::from(game.players > 2);
    }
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

/// Each seat's ships at sea.
#[inline(always)]
fn voyages(table: &Table) -> [[Voyage; 2]; MAX_PLAYERS] {
    let mut voyages = [[Voyage::default(); 2]; MAX_PLAYERS];
    let mut ahead = 0;
    let at_sea = table.sailed_spaces().iter().map(|space| (space.index() + 1, table.queue(space)));
    let afloat = table.ships_at_sea() + table.returning.len();
    for (distance, queue) in [(0, &table.returning)].into_iter().chain(at_sea) {
        ahead += queue.len();
        for (rank, vessel) in queue.iter().enumerate() {
            let hold = table.player(vessel.seat).hold(vessel.ship);
            let voyage = Voyage { is_afloat: true, distance, ahead: afloat - ahead + rank, hold };
            // The ship nearer home comes first, whichever of the two it is.
            let own = &mut voyages[vessel.seat.index()];
            own[usize::from(own[0].is_afloat)] = voyage;
        }
    }
    voyages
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
fn write_shared(game: &NewBedford, state: &State, inputs: &mut Writer) {
    let (table, agenda) = (state.table(), state.agenda());
    inputs.one_of(game.players - 2, 3);
    inputs.flag(game.edition == Edition::Retail);
    inputs.one_of(rounds_left(game, state), 14);
    inputs.at_least(rounds_left(game, state), 12);
    inputs.one_of(step_number(agenda.step), STEP_NUMBERS);
    inputs.one_of(2 * game.players + 2 - usize::from(agenda.turn), 11);
    inputs.bits(table.occupied.bits(), Site::COUNT);
    inputs.at_least(table.ships_at_sea(), 8);
    inputs.bits((!table.open_spaces().bits()) & 0x7f, Space::COUNT);
    let is_picking = matches!(agenda.step, Step::Pick { .. });
    for whale in Whale::ALL {
        inputs.at_least(u8::from(is_picking) * table.display[whale.into()], 3);
        inputs.at_least(table.lot[whale], 4);
    }
    inputs.at_least(table.display[Token::EmptySea], 2);
    let mut ocean = table.bag;
    ocean += table.display;
    let in_twenty = |token: Token| 20 * usize::from(ocean[token]) / ocean.total().max(1);
    inputs.one_of(in_twenty(Token::EmptySea), 16);
    inputs.one_of(in_twenty(Token::Bowhead), 8);
    inputs.at_least(ocean[Token::Sperm], 4);
}

#[inline(always)]
fn write_turn(game: &NewBedford, state: &State, seat: Seat, place: usize, inputs: &mut Writer) {
    let (table, step) = (state.table(), state.agenda().step);
    let actor = state.actor().seat();
    let is_acting = actor == Some(seat);
    inputs.one_of(place, MAX_PLAYERS);
    let wait = seat.places_after(actor.unwrap_or(seat), game.players);
    inputs.one_of_if(actor.is_some(), wait, MAX_PLAYERS);
    inputs.at_least(if table.final_returns { 0 } else { 2 - table.player(seat).workers.len() }, 2);
    inputs.flag(table.inn_guest == Some(seat));
    inputs.one_of_if(is_acting, step_number(step), STEP_NUMBERS);
    let (building, discount, kept) = match step {
        Step::Discount { building, .. } if is_acting => (Some(building), None, Whales::EMPTY),
        Step::Building { discount } if is_acting => (None, Some(discount.get()), Whales::EMPTY),
        Step::Keep { kept, .. } if is_acting => (None, None, kept),
        _ => (None, None, Whales::EMPTY),
    };
    inputs.one_of_if(building.is_some(), building.unwrap_or_default().index(), Site::COUNT);
    let stock = table.player(seat).stock;
    let choices = discount.map(|discount| building::payable(game, table, stock, discount));
    inputs.bits(choices.unwrap_or_default().bits(), Site::COUNT);
    inputs.at_least(kept[Whale::Sperm], 2);
    inputs.at_least(kept[Whale::Bowhead], 5);
}

#[inline(always)]
fn write_holdings(game: &NewBedford, state: &State, player: &Player, inputs: &mut Writer) {
    let stock = player.stock;
    for good in Good::ALL {
        inputs.one_of(stock[good], 16);
        inputs.at_least(stock[good] / 2, 10);
    }
    inputs.one_of(stock.money, 24);
    inputs.at_least(stock.money / 4, 12);
    inputs.one_of(stock.money % game.scoring.money_per_point, 5);
    inputs.bits(player.buildings.bits(), Site::COUNT);
    inputs.bits((player.buildings - state.table().occupied).bits(), Site::COUNT);
    inputs.bits(building::payable(game, state.table(), stock, 1).bits(), Site::COUNT);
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
    let Voyage { is_afloat, distance, ahead, hold } = voyage;
    if !is_afloat {
        return inputs.skip(8 + 7 + 6 + 2 + 6 + 5 + 2);
    }
    inputs.one_of(distance, 8);
    inputs.one_of(ahead, 7);
    let (has_moved, yet_to_pick) = match picking {
        Picking::After(picked) => (true, distance > 0 && ahead >= picked),
        Picking::BeforeMovement => (false, false),
    };
    let later_rounds = rounds_left.saturating_sub(has_moved.into());
    let picks = distance.saturating_sub(1).min(later_rounds);
    inputs.at_least(picks + usize::from(yet_to_pick && rounds_left > 0), 6);
    inputs.flag(yet_to_pick);
    inputs.flag(distance > later_rounds);
    inputs.at_least(hold[Whale::Right], 6);
    inputs.at_least(hold[Whale::Bowhead], 5);
    inputs.at_least(hold[Whale::Sperm], 2);
}
