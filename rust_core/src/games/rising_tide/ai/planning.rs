//! Which decisions the planner searches, settles or passes.

use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::board::{Border, Region, Regions};
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::EventCard;
use crate::games::rising_tide::pieces::CAPACITY;
use crate::games::rising_tide::rules::goals::{self, Task};
use crate::games::rising_tide::rules::turn;
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{RisingTide, State};
use crate::search::DecisionKind;

/// How many places are judged for a dike that could go almost anywhere, or come from anywhere.
const DIKE_SITES: usize = 14;
const DIKE_SOURCES: usize = 3;

#[inline]
pub fn decision_kind(game: &RisingTide, state: &State) -> DecisionKind<Move> {
    match state.agenda().step {
        Step::Window => DecisionKind::Optional { pass: Move::Pass },
        Step::Action if state.agenda().phase == (Phase::Actions { left: 0 }) => {
            DecisionKind::Optional { pass: Move::End }
        }
        Step::Action | Step::HandLimit | Step::WeakDike { .. } | Step::Stations { .. } => {
            DecisionKind::Main
        }
        // Two players are named, and no card has moved.
        Step::Offer { offered: None, .. } => DecisionKind::Intermediate,
        Step::Gift { left, .. } if left == game.amount(EventCard::Stormvloedseindienst) => {
            DecisionKind::Intermediate
        }
        _ => DecisionKind::FollowUp,
    }
}

/// Over the hand limit, some card must go whether an event is played or not.
#[inline]
pub fn spends_reserve(state: &State, chosen: Move) -> bool {
    matches!(chosen, Move::Play(_)) && state.agenda().step != Step::HandLimit
}

pub fn shortlist(game: &RisingTide, state: &State, moves: &mut [Move]) -> usize {
    let table = state.table();
    match state.agenda().step {
        Step::Action => {
            let beside = game.neighbours(table.pawn(table.active));
            keep(moves, |candidate| match candidate {
                Move::Return(to) => !beside.contains(to),
                Move::Sail(to) | Move::Charter(to) | Move::Ferry(to) => {
                    !(beside | table.ports).contains(to)
                }
                _ => true,
            })
        }
        // The order of the stations seldom matters.
        Step::Stations { used } => {
            let first = turn::ready_stations(table, used.get()).first();
            let wanted = worth_pumping(game, table);
            keep(moves, |candidate| match candidate {
                Move::Station(station, region) => {
                    Some(station) == first && (region == station || wanted.contains(region))
                }
                _ => true,
            })
        }
        Step::Dike { work: Work::DeltaPlan { .. } } => {
            moves.sort_by_cached_key(|&candidate| match candidate {
                Move::Dike(border) => -need(game, table, border, table.dikes.on(border)),
                _ => i32::MIN,
            });
            moves.len().min(DIKE_SITES)
        }
        Step::DikeSource { .. } => {
            moves.sort_by_cached_key(|&candidate| match candidate {
                Move::DikeFrom(border) => need(game, table, border, table.dikes.on(border) - 1),
                _ => i32::MIN,
            });
            moves.len().min(DIKE_SOURCES)
        }
        _ => moves.len(),
    }
}

/// Moves the moves that pass the test to the front, and counts them.
fn keep(moves: &mut [Move], test: impl Fn(Move) -> bool) -> usize {
    let mut kept = 0;
    for place in 0..moves.len() {
        if test(moves[place]) {
            moves.swap(kept, place);
            kept += 1;
        }
    }
    kept
}

/// The regions where a cube would not flow straight back, or where an objective wants it gone.
fn worth_pumping(game: &RisingTide, table: &Table) -> Regions {
    let peaks = (1..=CAPACITY).map(|depth| {
        table.water.at_least(depth) - table.dikes.open_to(table.water.at_least(depth + 1))
    });
    peaks.fold(to_be_dried(game, table), |all, regions| all | regions)
}

fn to_be_dried(game: &RisingTide, table: &Table) -> Regions {
    let drying = table.objectives.filter(|one| matches!(goals::task(one), Task::Dry { .. }));
    drying.iter().fold(Regions::empty(), |all, one| all | game.objective(one).regions)
}

/// Roughly, how much one dike is worth on a border that has `others`.
fn need(game: &RisingTide, table: &Table, border: Border, others: u8) -> i32 {
    let [one, other] = border.sides();
    let threat = |side: Region| {
        let cards = Regions::only(side) & Region::coloured();
        let seen = 2 * cards.len() - table.failures.bottom().of(cards).len();
        seen as i32 + i32::from(table.population.on(side))
    };
    let drop = i32::from(table.water.on(one).abs_diff(table.water.on(other)));
    let guards = border.touches(table.seas() | to_be_dried(game, table));
    let holding = if others == 0 { drop * drop + 4 * i32::from(guards) } else { 0 };
    2 * (threat(one) + threat(other)) + 2 * i32::from(guards) + holding - i32::from(others)
}
