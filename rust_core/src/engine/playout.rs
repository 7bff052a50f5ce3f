//! Random play to the end of the game, and counting move sequences.

use super::{Actor, Game, MoveList, Play, Returns, Rng, Sink, State};

/// More moves than any game can last. It stops a forged position from hanging a playout.
pub const LONGEST_GAME: u64 = 200_000;

/// A uniform decision or a fair draw, or `None` once the game is over.
#[inline(always)]
pub fn random_move<G: Game>(
    game: &G,
    state: &State<G>,
    scratch: &mut MoveList<G::Move>,
    rng: &mut Rng,
) -> Option<G::Move> {
    match state.actor() {
        Actor::Seat(_) => Some(game.sample_move(state, scratch, rng)),
        Actor::Chance => Some(game.sample_outcome(state, rng)),
        Actor::Nobody => None,
    }
}

/// Makes the [`random_move`], if there is one.
#[inline(always)]
pub fn play_one_at_random<G: Game>(
    play: &mut Play<G, impl Sink<G>>,
    scratch: &mut MoveList<G::Move>,
    rng: &mut Rng,
) {
    if let Some(chosen) = random_move(play.game, play.state(), scratch, rng) {
        G::play(play, chosen);
    }
}

/// [`play_one_at_random`] as a call, which keeps a game's rarer steps out of its playout loop.
#[inline(never)]
pub fn play_rarer_at_random<G: Game>(
    play: &mut Play<G, impl Sink<G>>,
    scratch: &mut MoveList<G::Move>,
    rng: &mut Rng,
) {
    play_one_at_random(play, scratch, rng);
}

/// Plays `state` to its end at random, and counts the moves, chance included.
pub fn play_out<G: Game>(
    game: &G,
    state: &mut State<G>,
    scratch: &mut MoveList<G::Move>,
    rng: &mut Rng,
) -> u64 {
    let mut moves = 0;
    while state.actor() != Actor::Nobody {
        moves += state.play_at_random(game, scratch, rng);
        assert!(moves < LONGEST_GAME, "the game does not end");
    }
    moves
}

/// Totals over a batch of playouts.
#[derive(Debug, Default)]
pub struct Playouts {
    pub moves: u64,
    pub returns: Returns,
}

pub fn playouts<G: Game>(game: &G, from: &State<G>, games: u64, rng: &mut Rng) -> Playouts {
    let mut scratch = MoveList::default();
    let mut totals = Playouts::default();
    for _ in 0..games {
        let mut state = *from;
        totals.moves += play_out(game, &mut state, &mut scratch, rng);
        for (total, result) in totals.returns.iter_mut().zip(game.returns(&state)) {
            *total += result;
        }
    }
    totals
}

/// The number of sequences of exactly `depth` moves, chance included.
pub fn perft<G: Game>(game: &G, state: &State<G>, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut moves = MoveList::default();
    state.legal_moves(game, &mut moves);
    if depth == 1 {
        return moves.len() as u64;
    }
    let after = |&chosen| {
        let mut next = *state;
        next.step(game, chosen);
        perft(game, &next, depth - 1)
    };
    moves.iter().map(after).sum()
}
