//! What the value network is told about a position.
//!
//! The network starts from the hand-written evaluation and learns what that gets wrong: the
//! evaluation's log-odds are its points, and the evaluation's terms are among its inputs. So a
//! change to the terms or their weights is a new revision of the inputs.

use super::agenda::{Phase, Step};
use super::board::{Region, Regions};
use super::estimate::{Terms, WEIGHTS};
use super::goals::{self, Task};
use super::nouns::{Colour, EventCard, Objective, Role};
use super::pieces::Cubes;
use super::table::Table;
use super::{RisingTide, State, actions, forecast};
use crate::engine::{Actor, Finite, Inputs, Seat, Writer};

pub fn write(game: &RisingTide, state: &State, inputs: &mut Inputs) {
    let table = state.table();
    let is_set_up =
        !matches!(state.agenda().step, Step::Role | Step::Objective | Step::Deal { .. });
    let terms = (is_set_up && state.actor() != Actor::Nobody).then(|| Terms::of(game, state));
    inputs.standing.points.fill(terms.as_ref().map_or(0.0, |terms| terms.log_odds(&WEIGHTS)));
    inputs.standing.stage = table.deck.len() / 8;

    let mut shared = inputs.shared.begin();
    for amount in terms.map_or([0.0; _], |terms| terms.amounts) {
        write_amount(amount, &mut shared);
    }
    write_clock(game, state, &mut shared);
    let water = forecast::water_after_flow(table);
    write_board(game, table, &water, &mut shared);
    write_goals(game, table, &mut shared);
    drop(shared);
    for (wait, seat) in table.active.round_the_table(game.players).enumerate() {
        write_player(game, state, seat, wait, &mut inputs.seat(seat));
    }
}

/// Four inputs for each doubling from 1/8 to 32, read off the number's exponent and top bits.
#[inline(always)]
fn write_amount(amount: f32, inputs: &mut Writer) {
    const SMALLEST: f32 = 0.125;
    let quarter_octaves = amount.to_bits().wrapping_sub(SMALLEST.to_bits()) >> 21;
    inputs.one_of_if(amount >= SMALLEST, quarter_octaves as usize, 32);
}

#[inline(always)]
fn write_clock(game: &RisingTide, state: &State, inputs: &mut Writer) {
    let (table, agenda) = (state.table(), state.agenda());
    let phase: u8 = match agenda.phase {
        Phase::Setup { .. } => 0,
        Phase::Pumps => 1,
        Phase::BeforeDraw | Phase::Draw => 2,
        Phase::Storms => 3,
        Phase::DikesFail { .. } => 4,
        Phase::BeforeFlow => 5,
        Phase::Actions { left } => 6 + left,
    };
    inputs.one_of(phase, 14);
    let step: usize = match agenda.step {
        Step::Target { card } => card.index(),
        Step::Window => 14,
        Step::HandLimit => 15,
        Step::WeakDike { .. } => 16,
        Step::Pay { .. } => 17,
        Step::Populate => 18,
        Step::Dike { .. } => 19,
        Step::DikeSource { .. } => 20,
        Step::Gather { .. } => 21,
        Step::Offer { .. } => 22,
        Step::Reveal { .. } => 23,
        Step::ShiftTo { .. } => 24,
        _ => 25,
    };
    inputs.one_of(step, 26);
    inputs.one_of(table.deck.len() / 2, 31);
    inputs.at_least(table.deck.len() / 8, 7);
    inputs.at_least(table.storms_begun, 8);
    inputs.one_of(game.players - 2, 4);
    inputs.one_of(game.storms.saturating_sub(6), 3);
    inputs.at_least(table.deck.known.len(), 5);
    inputs.flag(table.sandbags);
    inputs.flag(table.shielded.is_some());
    inputs.bits(table.held_events().bits(), EventCard::COUNT);
}

#[inline(always)]
fn write_board(game: &RisingTide, table: &Table, water: &Cubes, inputs: &mut Writer) {
    let mut regions = |regions: Regions| inputs.bits(regions.bits() & !Region::high().bits(), 30);
    for depth in 1..=3 {
        regions(water.at_least(depth) & table.low_regions());
    }
    let [leaks, seeps, spreads, brims, floods] =
        forecast::risks(table, water, forecast::with_spare_dikes(table, water)[0]);
    let drawn_before = Region::coloured() - table.failures.bottom().pairs();
    for risk in [leaks, seeps | spreads, brims | floods] {
        regions(risk & drawn_before);
    }
    regions(table.dikes.open_to(table.seas()) & table.low_regions());
    regions(table.stations);
    regions(table.ports);
    regions(table.population.at_least(1));
    inputs.at_least(forecast::supply_with(game, water).max(0) as usize / 2, 12);
    inputs.at_least(table.supply.dikes / 2, 4);
    inputs.flag(table.zuiderzee_closed);
}

#[inline(always)]
fn write_goals(game: &RisingTide, table: &Table, inputs: &mut Writer) {
    let in_play = goals::in_play(game, table);
    for objective in Objective::ALL {
        let short = match goals::task(objective) {
            _ if !in_play.contains(objective) => None,
            Task::Build(structure) if !table.structures.contains(structure) => {
                let held = forecast::collection(game, table, structure.colour()).held;
                Some(1 + usize::from(game.basics.cards_per_structure).saturating_sub(held))
            }
            _ => Some(goals::shortfall(game, table, objective)),
        };
        inputs.one_of_if(short.is_some(), short.unwrap_or(0), 12);
    }
}

#[inline(always)]
fn write_player(game: &RisingTide, state: &State, seat: Seat, wait: usize, inputs: &mut Writer) {
    let table = state.table();
    let (hand, here, role) = (table.hand(seat), table.pawn(seat), table.roles[seat.index()]);
    let role = role.unwrap_or_default().index();
    inputs.one_of(role, Role::COUNT);
    inputs.one_of(wait, 5);
    inputs.one_of_if(
        wait == 0,
        usize::from(actions::left(state)).min(4) * Role::COUNT + role,
        5 * Role::COUNT,
    );
    inputs.one_of(here.index(), Region::COUNT);
    inputs.one_of(table.water.on(here), 4);
    inputs.one_of(hand.len(), 9);
    inputs.at_least(hand.events.len(), 2);
    for colour in Colour::ALL {
        inputs.at_least(hand.regions.of(game.regions_of(colour)).len(), 5);
    }
    inputs.flag(table.ports.contains(here));
    inputs.flag(table.stations.contains(here));
    inputs.flag(hand.regions.regions().contains(here));
    inputs.flag(hand.regions.regions().intersects(game.neighbours(here)));
    let can_reclaim = table.plays(seat, Role::SanitationEngineer);
    inputs.flag(can_reclaim && table.discard.regions.regions().contains(here));
    let others = Seat::each(game.players).filter(|&other| other != seat);
    inputs.flag(others.clone().any(|other| table.pawn(other) == here));
    inputs.flag(others.clone().any(|other| table.hand(other).regions.regions().contains(here)));
}
