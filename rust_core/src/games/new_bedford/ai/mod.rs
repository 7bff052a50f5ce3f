//! What searches, networks and learning environments are told about the game.

mod inputs;
mod observation;
mod prospects;

use super::view::View;
use super::{NewBedford, State};
use crate::bench::Microbenchmarks;
use crate::engine::Seat;
use crate::env::{Observation, Observer};
use crate::network::{Features, Inputs};
use crate::search::exact::{Expectimax, Solver};
use crate::search::{GuidedTree, Searchable};

impl Searchable for NewBedford {
    const PUCT_EXPLORATION: f64 = 0.025;

    type Expert = GuidedTree<Self>;

    fn transposition_key(&self, state: &State, _seat: Seat) -> Option<u64> {
        Some(state.key())
    }

    /// In the last round, between two players.
    fn solver(&self, state: &State, _nodes: u64) -> Option<Box<dyn Solver<Self>>> {
        Expectimax::boxed(self).filter(|_| state.table().round == self.basics.rounds)
    }

    fn latitude(&self, state: &State) -> f64 {
        if state.table().round <= 3 { 0.012 } else { 0.0 }
    }
}

impl Features for NewBedford {
    const INPUTS_REVISION: u32 = 2;
    const POINTS_PER_UNIT: f32 = inputs::POINTS_PER_UNIT;

    fn inputs(&self, state: &State, inputs: &mut Inputs) {
        inputs::write(self, state, inputs);
    }
}

impl Observation for NewBedford {
    fn observe(&self, view: &View, out: &mut Observer) {
        observation::write(view, out);
    }
}

impl Microbenchmarks for NewBedford {}
