//! What searches, networks and learning environments are told about the game.

mod inputs;
pub(super) mod observation;

use super::moves::Move;
use super::view::View;
use super::{Ahoy, State};
use crate::bench::Microbenchmarks;
use crate::env::{Observation, Observer};
use crate::network::{Features, Inputs};
use crate::search::{GuidedTree, Searchable};

impl Searchable for Ahoy {
    type Expert = GuidedTree<Self>;

    /// An exchange asks for a teammate's time, and nobody fires on their own Flagship.
    fn restraint(&self, state: &State, legal: Move) -> f64 {
        let own_flagship = state.actor().seat().map(|seat| Move::Hit(self.flagship(seat)));
        if legal == Move::Exchange || Some(legal) == own_flagship { 0.04 } else { 0.0 }
    }
}

impl Features for Ahoy {
    const INPUTS_REVISION: u32 = 1;
    const POINTS_PER_UNIT: f32 = inputs::FAME_PER_UNIT;

    fn inputs(&self, state: &State, inputs: &mut Inputs) {
        inputs::write(self, state, inputs);
    }
}

impl Observation for Ahoy {
    fn observe(&self, view: &View, out: &mut Observer) {
        observation::write(self, view, out);
    }
}

impl Microbenchmarks for Ahoy {}
