//! What searches, networks and learning environments are told about the game.

pub mod estimate;
pub(super) mod forecast;
mod inputs;
mod keys;
mod observation;
mod planning;
mod weights;

use std::hint::black_box;

use super::agenda::{Agenda, Phase, Step};
use super::moves::Move;
use super::nouns::EventCard;
use super::rules::turn::CARDS_PER_TURN;
use super::view::View;
use super::{RisingTide, State};
use crate::bench::Microbenchmarks;
use crate::engine::{Actor, Returns};
use crate::env::{Observation, Observer};
use crate::network::{Features, Inputs};
use crate::search::exact::{Expectimax, Solver};
use crate::search::{Backup, DecisionKind, GuidedPlanner, Planning, Searchable};

impl Searchable for RisingTide {
    const EXPLORATION: f64 = 0.25;
    const BACKUP: Backup = Backup::Max;

    type Expert = GuidedPlanner<Self>;

    #[inline]
    fn estimate(&self, state: &State) -> Option<Returns> {
        Some(self.for_each_seat(estimate::winning_chance(self, state)))
    }

    /// In the last two turns that the deck allows. Earlier, any move that does not win leads on
    /// through too many draws.
    fn solver(&self, state: &State, _nodes: u64) -> Option<Box<dyn Solver<Self>>> {
        let table = state.table();
        let is_ending = table.turn > 0 && table.deck.len() < (2 * CARDS_PER_TURN).into();
        Expectimax::boxed(self).filter(|_| is_ending)
    }

    /// The best of an event's many uses looks better than it is, and the card will keep.
    fn restraint(&self, state: &State, legal: Move) -> f64 {
        // RT-13.3: Sandbags can always wait until the cards are drawn.
        let is_early = legal == Move::Play(EventCard::EmergencySandbags)
            && !matches!(state.agenda().phase, Phase::DikesFail { .. });
        match (self.spends_reserve(state, legal), is_early) {
            (false, _) => 0.0,
            (true, false) => 0.04,
            (true, true) => f64::INFINITY,
        }
    }
}

impl Features for RisingTide {
    const INPUTS_REVISION: u32 = 1;
    const POINTS_PER_UNIT: f32 = 25.0;

    fn inputs(&self, state: &State, inputs: &mut Inputs) {
        inputs::write(self, state, inputs);
    }
}

impl Planning for RisingTide {
    fn key(&self, state: &State) -> u64 {
        keys::position(state)
    }

    #[inline]
    fn turn(&self, state: &State) -> u32 {
        state.table().turn.into()
    }

    #[inline]
    fn decision_kind(&self, state: &State) -> DecisionKind<Move> {
        planning::decision_kind(self, state)
    }

    fn shortlist(&self, state: &State, moves: &mut [Move]) -> usize {
        planning::shortlist(self, state, moves)
    }

    #[inline]
    fn spends_reserve(&self, state: &State, legal: Move) -> bool {
        planning::spends_reserve(state, legal)
    }
}

impl Observation for RisingTide {
    fn observe(&self, view: &View, out: &mut Observer) {
        observation::write(view, out);
    }
}

impl Microbenchmarks for RisingTide {
    const NAMES: &'static [&'static str] = &["water flow"];

    /// "water flow" closes window W6 on a copy of the table: it is the step as a game runs it,
    /// with the start of the next turn. The figure is the cubes placed in all.
    fn run(&self, name: &str, state: &State, iterations: u64) -> Option<u64> {
        let table = state.table();
        if name != "water flow" || table.turn == 0 || table.ending.is_some() {
            return None;
        }
        let last = table.active.clockwise(self.players - 1, self.players);
        let agenda =
            Agenda { actor: Actor::Seat(last), phase: Phase::BeforeFlow, step: Step::Window };
        let before = State::new(*table, agenda);
        let cubes_placed = |_| {
            let mut after = *black_box(&before);
            after.step(self, Move::Pass);
            u64::from(table.supply.water - after.table().supply.water)
        };
        Some((0..iterations).map(cubes_placed).sum())
    }
}
