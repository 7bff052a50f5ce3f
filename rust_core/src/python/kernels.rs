//! The small steps that `springtide bench` times, which are too quick to call one at a time.

use std::hint::black_box;

use crate::engine::{Actor, Game, MoveList, Rng, State};
use crate::search::{Rollout, Settings, Tree};

/// Runs the step called `name` on each of the states that it suits, `laps` times over, and gives
/// the number of runs. Many states in turn keep the processor from learning one by heart.
pub fn repeat<G: Game>(game: &G, name: &str, states: &[&State<G>], laps: u64) -> u64 {
    let (mut options, mut rng) = (MoveList::default(), Rng::new(0));
    match name {
        "listing" => count(states, laps, |state| {
            state.actor().seat()?;
            state.options(game, &mut options);
            Some(black_box(&options).len())
        }),
        "draw" => count(states, laps, |state| {
            (state.actor() == Actor::Chance).then(|| game.sample_outcome(state, &mut rng))
        }),
        "copy" => count(states, laps, |state| Some(*state)),
        _ => count(states, laps, |state| game.kernel(name, state, 1)),
    }
}

fn count<G: Game, T>(
    states: &[&State<G>],
    laps: u64,
    mut step: impl FnMut(&State<G>) -> Option<T>,
) -> u64 {
    let mut runs = 0;
    for _ in 0..laps {
        for &state in states {
            if let Some(result) = &step(black_box(state)) {
                black_box(result);
                runs += 1;
            }
        }
    }
    runs
}

/// The nodes and the bytes of an `mcts` tree after so many simulations, if a seat is to act.
pub fn tree_size<G: Game>(game: &G, root: &State<G>, simulations: u64) -> Option<(usize, usize)> {
    let settings = Settings { exploration: G::EXPLORATION, max_bytes: usize::MAX };
    let searcher = root.actor().seat()?;
    let mut tree = Tree::new(game, root, searcher, Rollout::default(), settings, Rng::new(0));
    (0..simulations).for_each(|_| tree.simulate(game));
    Some((tree.nodes(), tree.bytes()))
}
