//! What a leaf is worth without a network.

use super::Searchable;
use crate::engine::{Actor, MoveList, Returns, Rng, State, play_out};

/// Each seat's value, by one random playout or by the game's own estimate where it has one, and the
/// number of moves played to find it. A playout leaves `state` at its end.
#[inline]
pub fn rollout<G: Searchable>(
    game: &G,
    state: &mut State<G>,
    scratch: &mut MoveList<G::Move>,
    rng: &mut Rng,
) -> (Returns, u64) {
    if state.actor() != Actor::Nobody
        && let Some(estimate) = game.estimate(state)
    {
        return (estimate, 0);
    }
    let moves = play_out(game, state, scratch, rng);
    (game.returns(state), moves)
}
