//! How values pass up the guided tree.
//!
//! A node's value is worked out afresh from its edges after each descent, as in KataGo's graph
//! search. So a move that has been refuted stops counting, and a node can have several parents.

use super::edge::Edge;
use crate::network::{Prediction, exponential};

/// A move that is this much worse than the best has 1/e of its weight.
const TEMPERATURE: f32 = 0.002;
/// The network's own value of a node counts as this much of a descent,
const FIRST_WEIGHT: f32 = 0.02;
/// and its value before a draw as this many samples.
const EXPECTED_WEIGHT: f32 = 60.0;

/// What is known of a position at which a seat decides.
#[derive(Clone, Copy, Default)]
pub struct NodeValue {
    /// The network's.
    pub first: Prediction,
    pub value: Prediction,
    /// The descents that have reached it.
    pub passes: u32,
    pub is_solved: bool,
}

impl NodeValue {
    pub fn new(first: Prediction) -> Self {
        Self { first, value: first, passes: 0, is_solved: false }
    }

    /// A mean over the edges, each weighted by its descents, and less the further it falls short
    /// of the best. The best is among the moves that were legal in every world, since the mover
    /// cannot count on any other.
    #[inline]
    pub fn update<M>(&mut self, edges: &[Edge<M>], has_same_moves: bool) {
        let (mut best, mut top) = (usize::MAX, f32::MIN);
        for (position, edge) in edges.iter().enumerate() {
            let is_sure = has_same_moves || edge.available >= self.passes;
            if is_sure && edge.utility > top {
                (best, top) = (position, edge.utility);
            }
        }
        let mut total = FIRST_WEIGHT;
        let mut sum = Prediction::default().plus(total, &self.first);
        for (position, edge) in edges.iter().enumerate() {
            let weight = match (position == best, edge.descents) {
                (true, _) if edge.is_proven => self.passes as f32,
                (true, descents) => descents.max(1) as f32,
                (false, 0) => continue,
                (false, descents) => {
                    descents as f32 * exponential((edge.utility - top).min(0.0) / TEMPERATURE)
                }
            };
            (sum, total) = (sum.plus(weight, &edge.value), total + weight);
        }
        self.value = Prediction::default().plus(1.0 / total, &sum);
    }
}

/// The outcomes that have been sampled after one move.
#[derive(Clone, Copy)]
pub struct Draw {
    samples: u32,
    /// The network's value before the draw, and the number of worlds that it is a mean over.
    expected: Prediction,
    worlds: u32,
    /// The means over the samples, of the network's values and of the search's.
    first: Prediction,
    searched: Prediction,
}

impl Draw {
    pub fn new(expected: Prediction) -> Self {
        Self { samples: 0, expected, worlds: 1, first: expected, searched: expected }
    }

    pub fn expect(&mut self, expected: &Prediction) {
        self.worlds += 1;
        self.expected = expected.blend(1.0 / self.worlds as f32, &self.expected);
    }

    /// Counts a descent through one outcome, whose earlier descents had brought it to `before`.
    pub fn add(&mut self, outcome: &NodeValue, before: &Prediction) {
        self.samples += 1;
        let revised = outcome.passes.saturating_sub(1) as f32;
        let sample = outcome.value.plus(revised, &outcome.value.less(before));
        self.searched = sample.blend(1.0 / self.samples as f32, &self.searched);
        self.first = outcome.first.blend(1.0 / self.samples as f32, &self.first);
    }

    /// A few samples say less about the odds than the network does. So their luck is taken out at
    /// first, which leaves what the search has added; with many, they stand as they are.
    pub fn value(&self) -> Prediction {
        let trust = EXPECTED_WEIGHT / (EXPECTED_WEIGHT + self.samples as f32);
        self.searched.plus(trust, &self.expected.less(&self.first))
    }
}
