//! The values of the guided tree's leaves.

use crate::engine::State;
use crate::network::{Features, Inference, Prediction};

/// The network, with the value of the imagined world as a control variate.
///
/// Worlds differ in value far more than moves do. Subtracting how much better than usual a world
/// looks at the root leaves every mean as it was, and removes much of that noise.
pub struct LeafEvaluator {
    inference: Inference,
    /// One world's root differs little from the next one's, and much from a leaf.
    root_inference: Option<Inference>,
    /// Of the root.
    pub mean: Prediction,
    worlds: u32,
    luck: Prediction,
    pub leaves: u64,
}

impl LeafEvaluator {
    pub fn new(inference: Inference) -> Self {
        let even = Prediction::default();
        Self { inference, root_inference: None, mean: even, worlds: 0, luck: even, leaves: 0 }
    }

    pub fn forget_worlds(&mut self) {
        self.worlds = 0;
    }

    pub fn enter_world<G: Features>(&mut self, game: &G, root: &State<G>) {
        let inference = self.root_inference.get_or_insert_with(|| self.inference.twin(game));
        let here = inference.predict(game, root);
        self.worlds += 1;
        self.mean = here.blend(1.0 / self.worlds as f32, &self.mean);
        self.luck = here.less(&self.mean);
    }

    #[inline]
    pub fn evaluate<G: Features>(&mut self, game: &G, state: &State<G>) -> Prediction {
        let prediction = self.predict(game, state);
        self.without_luck(&prediction)
    }

    /// The value in this world alone.
    #[inline]
    pub fn predict<G: Features>(&mut self, game: &G, state: &State<G>) -> Prediction {
        self.leaves += 1;
        self.inference.predict(game, state)
    }

    #[inline]
    pub fn without_luck(&self, prediction: &Prediction) -> Prediction {
        prediction.less(&self.luck)
    }
}
