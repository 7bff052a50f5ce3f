//! One move at one node of the guided tree.

use crate::engine::{Finite, Seat};
use crate::network::Prediction;
use crate::search::nodes;
use crate::search::proof::Proof;

/// Taken from the utility of a move that spends more than another way to the same position.
const WASTE: f32 = 0.5;

/// A move is chosen by its utility, less this over the square root of its visits.
pub const CAUTION: f64 = 0.03;

/// Where an edge leads.
#[derive(Clone, Copy)]
pub enum Link {
    /// It has not been followed to a node.
    None,
    Node(u32),
    /// To one of several nodes, by chance or by a choice that the searcher does not see.
    Draw(u32),
}

#[derive(Clone, Copy)]
pub struct Edge<M> {
    pub candidate: M,
    pub id: u16,
    pub is_proven: bool,
    pub is_wasteful: bool,
    pub link: Link,
    /// The descents that have chosen it.
    pub descents: u32,
    /// How often the move was legal when its node was passed.
    pub available: u32,
    pub prior: f32,
    /// To the seat that makes the move.
    pub utility: f32,
    pub mover: Seat,
    pub value: Prediction,
}

impl<M: Copy> nodes::Edge for Edge<M> {
    fn id(&self) -> usize {
        self.id.into()
    }

    /// The first is the network's own value of the position after the move.
    fn visits(&self) -> u32 {
        1 + self.descents
    }

    fn value(&self) -> f64 {
        self.value.chances[self.mover.index()].clamp(0.0, 1.0).into()
    }

    fn utility(&self) -> f64 {
        self.utility.into()
    }

    fn merit(&self) -> (f64, f64) {
        (self.utility() - CAUTION / f64::from(self.visits()).sqrt(), self.utility())
    }

    #[inline]
    fn is_proven(&self) -> bool {
        self.is_proven
    }

    fn set_proven(&mut self, proof: &Proof, _mover: Seat) {
        self.is_proven = true;
        self.set_value(proof.result);
    }
}

impl<M> Edge<M> {
    pub fn new(candidate: M, id: usize, mover: Seat, value: Prediction) -> Self {
        Self {
            candidate,
            id: id as u16,
            is_proven: false,
            is_wasteful: false,
            link: Link::None,
            descents: 0,
            available: 0,
            prior: 0.0,
            utility: value.utility(mover.index()),
            mover,
            value,
        }
    }

    #[inline]
    pub fn set_value(&mut self, value: Prediction) {
        self.value = value;
        self.utility =
            value.utility(self.mover.index()) - if self.is_wasteful { WASTE } else { 0.0 };
    }

    pub fn set_wasteful(&mut self) {
        self.is_wasteful = true;
        self.set_value(self.value);
    }

    /// Its upper confidence bound, as in PUCT. Nothing is left to learn of a proven move.
    #[inline]
    pub fn bound(&self, exploration: f32, root_of_offers: f32) -> f32 {
        let exploration_bonus = self.prior * root_of_offers / (1 + self.descents) as f32;
        if self.is_proven { f32::MIN } else { self.utility + exploration * exploration_bonus }
    }
}
