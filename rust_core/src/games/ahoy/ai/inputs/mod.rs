//! What the value network is told about a position.
//!
//! The map differs from game to game, so no region or space is named. Regions are summed by how
//! the struggle for them stands, and a figure is described by what lies under it and near it.

mod sea;
mod steps;
mod struggle;

pub use self::sea::sea_key;
use self::sea::{PRESENCE_INPUTS, Sea, Seas};
use self::struggle::{PRIZE_KINDS, STRUGGLE_INPUTS, Struggle};
use crate::engine::{Actor, Finite, Seat};
use crate::games::ahoy::cards::{Action, Card, Plan};
use crate::games::ahoy::nouns::{Faction, Figure, Kind, Pip, Region, Side};
use crate::games::ahoy::rules::{dice, round};
use crate::games::ahoy::table::{Player, Table};
use crate::games::ahoy::{Ahoy, State};
use crate::network::{Inputs, Writer};
use crate::simd::simd;

pub const FAME_PER_UNIT: f32 = 8.0;

pub fn write(game: &Ahoy, state: &State, inputs: &mut Inputs) {
    inputs.with_cache(Seas::default, |seas, inputs| write_with_simd(game, state, seas, inputs));
}

simd! {
    fn write_with_simd(game: &Ahoy, state: &State, seas: &mut Seas, inputs: &mut Inputs) {
        write_all(game, state, seas, inputs);
    }
}

#[inline(always)]
fn write_all(game: &Ahoy, state: &State, seas: &mut Seas, inputs: &mut Inputs) {
    let table = state.table();
    let (sea, under_way) = (seas.look_up(game, table), steps::under_way(game, state));
    let (mut most_fame, mut most_in_sight) = (0, 0);
    for seat in Seat::each(game.players) {
        let player = table.player(seat);
        let coming = if state.actor() == Actor::Nobody { 0 } else { sea.fame_in_sight(player) };
        let in_sight = u32::from(player.fame) + u32::from(coming);
        inputs.standing.points[seat.index()] = in_sight as f32 / FAME_PER_UNIT;
        most_fame = most_fame.max(player.fame.into());
        most_in_sight = most_in_sight.max(in_sight as usize);

        let writer = &mut inputs.seat(seat);
        write_player(game, table, seat, coming, writer);
        write_board(game, player, seat, writer);
        write_pieces(game, table, seat, writer);
        writer.append(&sea.presences[seat.index()], PRESENCE_INPUTS);
        let (under_way, struggle) = (&under_way[seat.index()], &sea.struggles[seat.index()]);
        under_way.write(game, table, seat, sea, writer);

        // Revision 2.
        writer.append(&struggle.inputs, STRUGGLE_INPUTS);
        under_way.write_details(game, table, seat, sea, writer);
        write_means(game, table, seat, struggle, under_way.die, writer);
        writer.at_least(
            (in_sight + 10).saturating_sub(game.basics.fame_to_end.into()).min(11) as u8,
            11,
        );
    }
    write_shared(game, table, sea, [most_fame, most_in_sight], inputs);
}

#[inline(always)]
fn write_shared(
    game: &Ahoy,
    table: &Table,
    sea: &Sea,
    [most_fame, most_in_sight]: [usize; 2],
    inputs: &mut Inputs,
) {
    let goal = usize::from(game.basics.fame_to_end);
    let is_last_round = most_in_sight >= goal;
    let dice_left: u8 = table.players.iter().map(|player| player.unplaced.len()).sum();
    let dice_each = usize::from(dice_left) / game.players;
    inputs.standing.stage = if is_last_round { 8 + dice_each } else { 8 * most_in_sight / goal };

    let shared = &mut inputs.shared.begin();
    shared.one_of(game.players - 2 + usize::from(game.teams), 4);
    shared.one_of(table.round, 12);
    shared.at_least(8 * most_fame / goal, 8);
    shared.one_of(goal.saturating_sub(most_in_sight).div_ceil(2), 16);
    shared.one_of(dice_each, 6);
    shared.at_least(table.map.laid().len(), Region::COUNT);
    shared.at_least(sea.wealth / 3, 12);
    shared.bits(table.market.bits(), Card::COUNT);
    shared.one_of(table.range.map_or(0, Pip::get), 4);
}

#[inline(always)]
fn write_player(game: &Ahoy, table: &Table, seat: Seat, coming: u16, inputs: &mut Writer) {
    let player = table.player(seat);
    let is_active = table.turn.seat == seat;
    inputs.one_of(player.faction.index(), Faction::COUNT);
    inputs.one_of(
        player.faction.index() * 7 + usize::from(player.unplaced.len()),
        Faction::COUNT * 7,
    );
    inputs.one_of_if(is_active, table.turn.placements, 3);
    inputs.one_of(seat.places_after(table.turn.seat, game.players), 4);
    inputs.one_of(player.fame / 3, 12);
    inputs.at_least(coming / 2, 10);
    inputs.at_least(player.gold, 8);
}

/// The dice in hand, the slots and the Crew.
#[inline(always)]
fn write_board(game: &Ahoy, player: &Player, seat: Seat, inputs: &mut Writer) {
    let board = game.board(seat);
    inputs.bits(player.unplaced.values().bits(), Pip::COUNT);
    let empty = board.printed - player.filled - player.damaged;
    let fitting = board.fitting[player.unplaced.values().bits() as usize];
    inputs.bits(Action::of(empty & fitting).bits(), Action::COUNT);
    inputs.bits(Action::of(player.damaged).bits(), Action::COUNT);
    inputs.at_least(player.damaged.len(), 6);
    let cannons = player.is_loaded().then(|| player.dice_on(Action::Cannons));
    inputs.at_least(cannons.map_or(0, |dice| dice.fold(0, |top, die| die.value.get().max(top))), 6);
    inputs.bits(player.crew.bits(), Card::COUNT);
}

/// More of what the seat can still do this round, and with what.
#[inline(always)]
fn write_means(
    game: &Ahoy,
    table: &Table,
    seat: Seat,
    struggle: &Struggle,
    die_in_use: Option<Pip>,
    inputs: &mut Writer,
) {
    let player = table.player(seat);
    let (values, empty) = (player.unplaced.values(), dice::empty_slots(game, table, seat));
    inputs.one_of(seat.places_after(round::first_player(game, table.round), game.players), 4);
    inputs.bits(player.unplaced.repeated().bits(), Pip::COUNT);
    inputs.bits(Action::of(player.filled).bits(), Action::COUNT);
    inputs.at_least((empty & Action::Sail.slots()).len(), 3);
    inputs.at_least(6 - dice::sail_values(player).len(), 6);
    inputs.flag(values.intersects(dice::sail_values(player)));
    inputs.at_least(player.gold.saturating_sub(8), 6);
    let has_plans = player.faction.side() == Some(Side::Yellow);
    inputs.at_least(if has_plans { table.rebels(seat).hand.total() } else { 0 }, 8);
    let veterans = table.pod_tile.iter().flatten().filter(|figure| figure.is(Kind::Veteran));
    inputs.at_least(if player.faction == Faction::Blackfish { veterans.count() } else { 0 }, 3);
    let heading = player.marker.heading;
    inputs.one_of_if(heading.is_some(), heading.map_or(0, Finite::index), 4);

    let by_tailwind = |pip: Pip| struggle.by_tailwind[pip.index()];
    let is_open = empty.intersects(Action::Tailwind.slots());
    let with_dice_in_hand =
        values.iter().filter(|_| is_open).fold(0, |kinds, pip| kinds | by_tailwind(pip));
    for reached in [with_dice_in_hand, die_in_use.map_or(0, by_tailwind)] {
        let is_smuggler = player.faction == Faction::Smuggler;
        inputs.bits(if is_smuggler { 0 } else { reached }, PRIZE_KINDS);
        inputs.at_least(
            if is_smuggler { 7u32.saturating_sub(reached.trailing_zeros()) as u8 } else { 0 },
            7,
        );
    }
}

/// Each faction has inputs for pieces that only it can have.
#[inline(always)]
fn write_pieces(game: &Ahoy, table: &Table, seat: Seat, inputs: &mut Writer) {
    const BLUE_INPUTS: usize = 10 + 3 + 3;
    const YELLOW_INPUTS: usize = 10 + 10 + 4 + Plan::COUNT;
    let player = table.player(seat);
    let fleet = game.board(seat).fleet & table.figures.on_map();
    let count = |kind: Kind| (fleet & kind.figures()).len();
    let is = |faction| u8::from(player.faction == faction);
    match player.faction.side() {
        Some(Side::Blue) => {
            inputs.at_least(count(Kind::Patrol), 10);
            inputs.at_least(count(Kind::Veteran), 3);
            inputs.at_least(count(Kind::Stronghold), 3);
            inputs.skip(3 + 2);
            let has_pod = player.faction == Faction::Blackfish;
            inputs.at_least(if has_pod { table.pod_corners().len() } else { 0 }, 4);
            inputs.skip(YELLOW_INPUTS);
        }
        Some(Side::Yellow) => {
            let rebels = table.rebels(seat);
            inputs.skip(BLUE_INPUTS);
            inputs.at_least(count(Kind::Launcher), 3);
            inputs.flag(fleet.contains(Figure::Cutter));
            inputs.flag(fleet.contains(Figure::Gunship));
            inputs.skip(4);
            inputs.at_least(is(Faction::Shellfire) * table.loads.iter().sum::<u8>(), 10);
            inputs.at_least(rebels.ready, 10);
            inputs.at_least(rebels.supply / 2, 4);
            inputs.bits(rebels.held.bits(), Plan::COUNT);
        }
        None => inputs.skip(BLUE_INPUTS + 3 + 2 + 4 + YELLOW_INPUTS),
    }
    if player.faction != Faction::Smuggler && (player.cargo | player.pledged).is_empty() {
        return inputs.skip(3 + 8 + 25);
    }
    inputs.at_least(player.cargo.len(), 3);
    inputs.at_least(player.pledged.len(), 8);
    let cell = 5 * player.marker.row.index() + player.marker.column.index();
    inputs.one_of_if(player.faction == Faction::Smuggler, cell, 25);
}
