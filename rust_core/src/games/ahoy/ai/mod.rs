//! What searches, networks and learning environments are told about the game.

mod inputs;
mod keys;
pub(super) mod observation;

use super::moves::Move;
use super::view::View;
use super::{Ahoy, State};
use crate::bench::Microbenchmarks;
use crate::engine::Seat;
use crate::env::{Observation, Observer};
use crate::network::{Features, Inputs};
use crate::search::{GuidedTree, Searchable, Thrift};

impl Searchable for Ahoy {
    type Expert = GuidedTree<Self>;

    fn transposition_key(&self, state: &State, seat: Seat) -> Option<u64> {
        Some(keys::known_to(self, state, seat))
    }

    #[inline]
    fn thrift(&self, state: &State, seat: Seat) -> Option<Thrift> {
        Some(keys::thrift(self, state, seat))
    }

    /// An exchange asks for a teammate's time, and nobody fires on their own Flagship.
    fn restraint(&self, state: &State, legal: Move) -> f64 {
        let own_flagship = state.actor().seat().map(|seat| Move::Hit(self.flagship(seat)));
        if legal == Move::Exchange || Some(legal) == own_flagship { 0.04 } else { 0.0 }
    }
}

impl Features for Ahoy {
    const INPUTS_REVISION: u32 = 2;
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
