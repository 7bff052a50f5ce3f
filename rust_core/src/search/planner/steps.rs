//! The planner's steps. A step is a move with its follow-ups, evaluated once the optional decisions
//! after it have been passed.

use super::{DecisionKind, Planning, Worth};
use crate::engine::{Actor, Game, MoveList, State};

/// The most that an evaluator may say, so that a chance of 1 is always a game that has been won.
const NEARLY_WON: f32 = 1.0f32.next_down();

/// Judges a position. Of a finished game, only the margin is read.
pub trait Evaluator<G: Game>: FnMut(&State<G>) -> Worth {}
impl<G: Game, F: FnMut(&State<G>) -> Worth> Evaluator<G> for F {}

pub struct Stepper<G: Game> {
    /// The moves of every step, end to end.
    pub move_buffer: Vec<G::Move>,
    pub moves: u64,
    /// Positions evaluated.
    pub leaves: u64,
}

impl<G: Game> Default for Stepper<G> {
    fn default() -> Self {
        Self { move_buffer: Vec::new(), moves: 0, leaves: 0 }
    }
}

impl<G: Planning> Stepper<G> {
    /// Makes the move, and if it `settles` then the greedy move at each follow-up. Gives whether
    /// there was any such follow-up.
    #[inline]
    pub fn step(
        &mut self,
        game: &G,
        state: &mut State<G>,
        mut chosen: G::Move,
        settles: bool,
        evaluator: &mut impl Evaluator<G>,
    ) -> bool {
        let mut has_settled = false;
        loop {
            state.step(game, chosen);
            self.move_buffer.push(chosen);
            self.moves += 1;
            match kind_at(game, state) {
                DecisionKind::FollowUp | DecisionKind::Intermediate if settles => {
                    has_settled = true
                }
                DecisionKind::Intermediate => {}
                _ => return has_settled,
            }
            chosen = self.greedy_move(game, state, evaluator).1;
        }
    }

    pub fn greedy_move(
        &mut self,
        game: &G,
        state: &State<G>,
        evaluator: &mut impl Evaluator<G>,
    ) -> (f32, G::Move) {
        let mut legal = MoveList::default();
        state.list_moves(game, &mut legal);
        let count = game.shortlist(state, &mut legal);
        let mut best = (f32::NEG_INFINITY, legal[0]);
        for &candidate in &legal[..count] {
            let mut next = *state;
            next.step(game, candidate);
            self.moves += 1;
            let utility = match kind_at(game, &next) {
                DecisionKind::Intermediate => self.greedy_move(game, &next, evaluator).0,
                _ => self.evaluate_at_rest(game, &mut next, evaluator).0.utility(),
            };
            if utility > best.0 {
                best = (utility, candidate);
            }
        }
        best
    }

    /// Passes every optional decision. Gives the worth then, and whether the plan ends there.
    #[inline]
    pub fn evaluate_at_rest(
        &mut self,
        game: &G,
        state: &mut State<G>,
        evaluator: &mut impl Evaluator<G>,
    ) -> (Worth, bool) {
        self.leaves += 1;
        self.come_to_rest(game, state);
        let worth = evaluator(state);
        match state.actor() {
            Actor::Nobody => (Worth { chance: game.returns(state)[0] as f32, ..worth }, true),
            actor => {
                (Worth { chance: worth.chance.min(NEARLY_WON), ..worth }, actor == Actor::Chance)
            }
        }
    }

    pub fn loses_by_passing(&mut self, game: &G, state: &State<G>) -> bool {
        let is_lost = |at: &State<G>| at.actor() == Actor::Nobody && game.returns(at)[0] == 0.0;
        if kind_at(game, state).pass().is_none() {
            return is_lost(state);
        }
        let mut rested = *state;
        self.come_to_rest(game, &mut rested);
        is_lost(&rested)
    }

    #[inline]
    pub fn come_to_rest(&mut self, game: &G, state: &mut State<G>) {
        while let Some(pass) = kind_at(game, state).pass() {
            state.step(game, pass);
            self.moves += 1;
        }
    }
}

#[inline]
fn kind_at<G: Planning>(game: &G, state: &State<G>) -> DecisionKind<G::Move> {
    if state.actor().seat().is_some() { game.decision_kind(state) } else { DecisionKind::Main }
}
