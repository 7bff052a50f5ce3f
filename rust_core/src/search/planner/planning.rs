//! What a co-operative game tells the planner about its decisions.

use crate::engine::{PerfectInformation, State};
use crate::search::Searchable;

/// A game whose seats are all on one side, and have no secrets.
pub trait Planning: PerfectInformation + Searchable {
    /// A 64-bit hash that stands for the position, as a Zobrist key does. It may leave out whatever
    /// only a draw can change.
    fn key(&self, state: &State<Self>) -> u64;

    /// The number of the turn, which the planner looks one beyond.
    fn turn(&self, state: &State<Self>) -> u32;

    /// What kind of decision a seat is facing.
    fn decision_kind(&self, state: &State<Self>) -> DecisionKind<Self::Move>;

    /// Forward pruning: puts the moves that are worth evaluating first, and gives their number,
    /// which is at least 1. The moves of the decision in hand are all evaluated regardless.
    fn shortlist(&self, state: &State<Self>, moves: &mut [Self::Move]) -> usize;

    /// Whether a legal move spends a *reserve*: something that could be kept for later.
    fn spends_reserve(&self, state: &State<Self>, legal: Self::Move) -> bool;
}

/// The part that a pending decision plays in a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecisionKind<Move> {
    /// Its moves are searched.
    Main,
    /// A chance to spend a reserve, which is usually passed.
    Optional { pass: Move },
    /// It finishes an earlier move, and the greedy choice is good enough at first.
    FollowUp,
    /// A follow-up before which nothing has changed that an evaluator could see.
    Intermediate,
}

impl<Move> DecisionKind<Move> {
    #[inline]
    pub fn pass(self) -> Option<Move> {
        match self {
            Self::Optional { pass } => Some(pass),
            Self::Main | Self::FollowUp | Self::Intermediate => None,
        }
    }
}
