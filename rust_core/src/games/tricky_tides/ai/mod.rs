//! What searches, networks and learning environments are told about the game.

mod inputs;
mod observation;

use super::view::View;
use super::{State, TrickyTides};
use crate::bench::Microbenchmarks;
use crate::env::{Observation, Observer};
use crate::network::{Features, Inputs};
use crate::search::{GuidedTree, Searchable};

impl Searchable for TrickyTides {
    type Expert = GuidedTree<Self>;
}

impl Features for TrickyTides {
    const INPUTS_REVISION: u32 = 3;
    const POINTS_PER_UNIT: f32 = inputs::POINTS_PER_UNIT;

    fn inputs(&self, state: &State, inputs: &mut Inputs) {
        inputs::write(self, state, inputs);
    }
}

impl Observation for TrickyTides {
    fn observe(&self, view: &View, out: &mut Observer) {
        observation::write(self, view, out);
    }
}

impl Microbenchmarks for TrickyTides {}
