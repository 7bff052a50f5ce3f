//! What a position at the edge of the tree is worth.

use crate::engine::{Actor, Game, MoveList, Returns, Rng, State, play_out};

pub trait Evaluator<G: Game>: Send + Sync {
    /// The value of `state` to each seat, and the number of moves played to find it.
    fn evaluate(&mut self, game: &G, state: &State<G>, rng: &mut Rng) -> (Returns, u64);

    /// Whether values owe nothing to luck and are the same for every seat. The tree then plans:
    /// see [`super::Tree`].
    fn is_shared_estimate(&self, _game: &G, _state: &State<G>) -> bool {
        false
    }
}

/// One random playout, or the game's own estimate where it has one.
pub struct Rollout<G: Game>(MoveList<G::Move>);

impl<G: Game> Default for Rollout<G> {
    fn default() -> Self {
        Self(MoveList::default())
    }
}

impl<G: Game> Evaluator<G> for Rollout<G> {
    fn evaluate(&mut self, game: &G, state: &State<G>, rng: &mut Rng) -> (Returns, u64) {
        if state.actor() != Actor::Nobody
            && let Some(estimate) = game.estimate(state)
        {
            return (estimate, 0);
        }
        let mut end = *state;
        let moves = play_out(game, &mut end, &mut self.0, rng);
        (game.returns(&end), moves)
    }

    fn is_shared_estimate(&self, game: &G, state: &State<G>) -> bool {
        let is_shared = |values: Returns| values[..game.players()].iter().all(|&v| v == values[0]);
        game.estimate(state).is_some_and(is_shared)
    }
}
