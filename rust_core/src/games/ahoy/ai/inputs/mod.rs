//! What the value network is told about a position.
//!
//! The map differs from game to game, so no region or space is named. Regions are summed by how
//! the struggle for them stands, and a figure is described by what lies under it and near it.

mod struggle;

use self::struggle::{LEADS, Struggle};
use crate::engine::{Actor, Finite, Seat};
use crate::games::ahoy::agenda::{Battle, Step};
use crate::games::ahoy::cards::{Action, Card, Cards, Plan};
use crate::games::ahoy::nouns::{
    Faction, Figure, Kind, Pip, Region, Regions, Side, Space, Terrain,
};
use crate::games::ahoy::rules::market;
use crate::games::ahoy::table::{Player, Table};
use crate::games::ahoy::{Ahoy, State};
use crate::network::{Inputs, Memo, Section, Writer, fingerprint};
use crate::simd::simd;

const FAME_PER_UNIT: f32 = 8.0;

/// What is kept from one position to the next.
#[derive(Default)]
struct Cache {
    struggle: Struggle,
    presences: Memo<Presence>,
}

/// What a seat has on the map.
#[derive(Clone, Copy, Default)]
struct Presence {
    fame_in_sight: usize,
    inputs: Section<3>,
}

pub fn write(game: &Ahoy, state: &State, inputs: &mut Inputs) {
    inputs.with_cache(Cache::default, |cache, inputs| write_all(game, state, cache, inputs));
}

simd! {
    fn write_all(game: &Ahoy, state: &State, cache: &mut Cache, inputs: &mut Inputs) {
        let (table, struggle) = (state.table(), &mut cache.struggle);
        let sea_key = fingerprint((struggle.update(game, table), table.market, table.whale_pod.map_or(0, |pod| pod.index() as u8 + 1), table.range.map_or(0, Pip::get)));
        let (mut most_fame, mut most_in_sight) = (0, 0);
        for seat in Seat::each(game.players) {
            let player = table.player(seat);
            let is_ready = table.rebels(seat).ready > 0;
            let key = fingerprint((sea_key, seat, is_ready, player.cargo, player.pledged, player.pledged_to_blue));
            let presence = cache.presences.get(key, #[inline(always)] |presence| {
                presence.fame_in_sight = struggle.fame_in_sight(game, table, player);
                presence.inputs.fill(REGION_INPUTS + FLAGSHIP_INPUTS, #[inline(always)] |writer| {
                    write_regions(table, player, struggle, writer);
                    write_flagship(game, table, seat, struggle, writer);
                });
            });
            let coming = if state.actor() == Actor::Nobody { 0 } else { presence.fame_in_sight };
            let fame = usize::from(player.fame);
            inputs.standing.points[seat.index()] = (fame + coming) as f32 / FAME_PER_UNIT;
            (most_fame, most_in_sight) = (most_fame.max(fame), most_in_sight.max(fame + coming));

            let writer = &mut inputs.seat(seat);
            write_player(game, table, seat, coming, writer);
            write_board(game, player, seat, writer);
            write_pieces(game, table, seat, writer);
            writer.append(&presence.inputs, REGION_INPUTS + FLAGSHIP_INPUTS);
            write_step(game, state, seat, struggle, writer);
        }
        write_shared(game, table, struggle, [most_fame, most_in_sight], inputs);
    }
}

#[inline(always)]
fn write_shared(
    game: &Ahoy,
    table: &Table,
    struggle: &Struggle,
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
    shared.at_least(struggle.wealth(table.map.regions()) / 3, 12);
    shared.bits(table.market.bits(), Card::COUNT);
    shared.one_of(table.range.map_or(0, Pip::get), 4);
}

#[inline(always)]
fn write_player(game: &Ahoy, table: &Table, seat: Seat, coming: usize, inputs: &mut Writer) {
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
    inputs
        .at_least(player.dice_on(Action::Cannons).map(|die| die.value.get()).max().unwrap_or(0), 6);
    inputs.bits(player.crew.bits(), Card::COUNT);
}

#[inline(always)]
fn write_pieces(game: &Ahoy, table: &Table, seat: Seat, inputs: &mut Writer) {
    let (player, board) = (table.player(seat), game.board(seat));
    let fleet = board.fleet & table.figures.on_map();
    inputs.at_least((fleet & Kind::Patrol.figures()).len(), 10);
    for kind in [Kind::Veteran, Kind::Stronghold, Kind::Launcher] {
        inputs.at_least((fleet & kind.figures()).len(), 3);
    }
    inputs.flag(fleet.contains(Figure::Cutter));
    inputs.flag(fleet.contains(Figure::Gunship));
    let is = |faction| u8::from(player.faction == faction);
    inputs.at_least(is(Faction::Blackfish) * table.pod_corners().len() as u8, 4);
    inputs.at_least(is(Faction::Shellfire) * table.loads.iter().sum::<u8>(), 10);
    let rebels = (player.faction.side() == Some(Side::Yellow)).then(|| table.rebels(seat));
    inputs.at_least(rebels.map_or(0, |rebels| rebels.ready), 10);
    inputs.at_least(rebels.map_or(0, |rebels| rebels.supply / 2), 4);
    inputs.bits(rebels.map_or(0, |rebels| rebels.held.bits()), Plan::COUNT);
    inputs.at_least(player.cargo.len(), 3);
    inputs.at_least(player.pledged.len(), 8);
    let cell = 5 * player.marker.row.index() + player.marker.column.index();
    inputs.one_of_if(player.faction == Faction::Smuggler, cell, 25);
}

/// How much wealth lies in the regions at each lead.
#[inline(always)]
fn write_regions(table: &Table, player: &Player, struggle: &Struggle, inputs: &mut Writer) {
    let mut at_stake = [0; LEADS];
    if let Some(side) = player.faction.side() {
        for region in table.map.regions() {
            at_stake[struggle.lead(side, region)] += wealth(table, region);
        }
    }
    for wealth in at_stake {
        inputs.at_least(wealth, 4);
        inputs.at_least(wealth.saturating_sub(3) / 2, 4);
    }
    inputs.at_least(struggle.wealth(market::dominated_by(table, player.faction)), 6);
}
const REGION_INPUTS: usize = 8 * LEADS + 6;

#[inline(always)]
fn wealth(table: &Table, region: Region) -> usize {
    table.map.region(region).wealth.into()
}

#[inline(always)]
fn write_flagship(
    game: &Ahoy,
    table: &Table,
    seat: Seat,
    struggle: &mut Struggle,
    inputs: &mut Writer,
) {
    let (player, flagship) = (table.player(seat), game.flagship(seat));
    if !table.figures.on_map().contains(flagship) {
        return inputs.skip(FLAGSHIP_INPUTS);
    }
    let (map, here) = (&table.map, table.space(flagship));
    write_place(game, table, seat, here, struggle, inputs);
    inputs.at_least(table.comrades_on(here.region()), 5);
    let vicinity = struggle.vicinity(table, here);
    let (near, open) = (vicinity.regions, map.regions() - market::hostile(table, seat));
    // The cards on offer, and the Cargo wanted, at the Islands here, next door and within a Sail.
    let [here, one_step, two_steps] = vicinity.islands;
    for regions in [here, one_step, two_steps, open] {
        let (mut offered, mut wanted) = (Cards::empty(), Cards::empty());
        for region in regions & open {
            let (of_suit, bound_for) = struggle.trade[region.index()];
            (offered, wanted) = (offered | of_suit, wanted | bound_for);
        }
        inputs.flag(!regions.is_empty());
        inputs.at_least((offered & table.market).len(), 2);
        inputs.at_least((wanted & player.cargo).len(), 2);
    }
    let in_range = table.range.filter(|_| player.faction == Faction::Shellfire);
    let mut targets = Regions::empty();
    if let Some(range) = in_range {
        for figure in game.board(seat).fleet & table.figures.on_map() {
            let has_comrades =
                table.load(figure) > 0 || (figure == flagship && table.rebels(seat).ready > 0);
            if has_comrades {
                targets |= map.islands_at_range(table.space(figure), range.get());
            }
        }
    }
    let lacking =
        player.faction.side().map_or(Regions::empty(), |side| map.regions() - struggle.held(side));
    for regions in [near, targets] {
        inputs.at_least(struggle.wealth(regions & lacking), 6);
    }
    inputs.at_least(targets.len(), 3);
}
const FLAGSHIP_INPUTS: usize = PLACE_INPUTS + 5 + 4 * 5 + 12 + 3;

/// What a figure of this seat finds on a space.
#[inline(always)]
fn write_place(
    game: &Ahoy,
    table: &Table,
    seat: Seat,
    space: Space,
    struggle: &Struggle,
    inputs: &mut Writer,
) {
    let (face, region) = (game.face(&table.map, space), space.region());
    inputs.one_of(face.terrain.index(), Terrain::COUNT);
    inputs.at_least(face.treasure, 2);
    inputs.flag(!table.map.edges(space).is_empty());
    inputs.at_least(wealth(table, region), 6);
    let side = game.faction(seat).side();
    inputs.one_of_if(side.is_some(), struggle.lead(side.unwrap_or_default(), region), LEADS);
    let (board, company) = (game.board(seat), table.figures.at(space));
    inputs.at_least((company & board.enemies).len(), 2);
    inputs.at_least((company & board.fleet & Figure::patrols()).len(), 2);
}
const PLACE_INPUTS: usize = Terrain::COUNT + 2 + 1 + 6 + LEADS + 2 + 2;

/// The action that is under way, if it is this seat's.
#[inline(always)]
fn write_step(game: &Ahoy, state: &State, seat: Seat, struggle: &Struggle, inputs: &mut Writer) {
    let table = state.table();
    let is_active = table.turn.seat == seat;
    let (mut kinds, mut action, mut steps, mut amount) = (0, None, 0, 0);
    let (mut place, mut edge) = (None, None);
    for step in state.agenda().steps.iter() {
        let mut owner = is_active;
        match *step {
            Step::Placement { action: chosen } if is_active => action = Some(chosen),
            Step::Voyage(voyage) => {
                owner = voyage.seat == seat;
                if owner && table.figures.on_map().contains(voyage.figure) {
                    (steps, place) = (voyage.steps, Some(table.space(voyage.figure)));
                }
            }
            Step::Battle(battle) => (owner, edge) = (false, battle_edge(&battle, seat)),
            Step::Victory(victory) => owner = victory.seat == seat,
            Step::Damage { figure, points, .. } => {
                owner = game.owner(figure) == seat;
                amount += u8::from(owner) * points;
            }
            Step::Muster { region, .. } if is_active => place = Some(table.map.island(region)),
            Step::Migrate { left, .. } if is_active => amount += left,
            Step::Inspire { visited } if is_active => amount += visited.len() as u8,
            Step::Squad(squad) if is_active => amount += squad.moved.len() as u8,
            Step::Wealth { seat: chooser, .. } | Step::Harbor { seat: chooser } => {
                owner = chooser == seat
            }
            _ => {}
        }
        kinds |= u64::from(owner) << step_number(step);
    }
    inputs.bits(kinds, STEP_NUMBERS);
    inputs.one_of_if(action.is_some(), action.unwrap_or_default().index(), Action::COUNT);
    inputs.at_least(steps, 4);
    inputs.at_least(amount, 4);
    inputs.one_of_if(edge.is_some(), edge.unwrap_or(0), 17);
    match place {
        Some(space) => write_place(game, table, seat, space, struggle, inputs),
        None => inputs.skip(PLACE_INPUTS),
    }
}

/// How far a fighter is ahead, from 0 for eight behind to 16 for eight ahead.
#[inline(always)]
fn battle_edge(battle: &Battle, seat: Seat) -> Option<usize> {
    let [attack, defence] = [battle.attacker, battle.defender]
        .map(|one| i32::from(one.bonus) + i32::from(one.roll) + 3 * i32::from(one.dice_left));
    let lead = match seat {
        _ if seat == battle.attacker.seat => attack - defence + 1,
        _ if seat == battle.defender.seat => defence - attack,
        _ => return None,
    };
    Some((lead.clamp(-8, 8) + 8) as usize)
}

#[inline(always)]
fn step_number(step: &Step) -> usize {
    use Step::*;
    match step {
        Turn => 1,
        TurnEnd => 2,
        NextRound | ActionRoll { .. } => 3,
        Wealth { .. } => 4,
        Cost { .. } => 5,
        Steal => 6,
        Convince { .. } => 7,
        Target { .. } | GunnersMate { .. } => 8,
        Squad(squad) => 9 + squad.command.index(),
        Voyage(voyage) => 14 + voyage.drive.index(),
        Jump(_) | Tailwind { .. } | ShipCourse { .. } => 23,
        TileDraw | Lay { .. } => 24,
        Harbor { .. } | Reload { .. } => 25,
        Victory(_) => 26,
        Damage { .. } => 27,
        Repair { .. } => 28,
        Deploy { .. } => 29,
        Fortify | Garrison { .. } => 30,
        Pod { .. } => 31,
        Surge => 32,
        Migrate { .. } => 33,
        Drop => 34,
        Muster { purpose, .. } => 35 + purpose.index(),
        Enlist { .. } => 41,
        Landing => 42,
        Inspire { .. } => 43,
        Evacuation { .. } => 44,
        SneakAttack { .. } | Sharpshooters { .. } => 45,
        Commission { .. } => 46,
        Loading { .. } => 47,
        Build { .. } => 48,
        Launch { .. } => 49,
        Homecoming { .. } => 50,
        Rally { .. } => 51,
        Negotiate { .. } => 52,
        Marker { .. } | Reward { .. } => 53,
        Pledge { .. } => 54,
        Offer { .. } | Answer { .. } => 55,
        _ => 0,
    }
}
const STEP_NUMBERS: usize = 56;
