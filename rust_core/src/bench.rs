//! The small steps that `springtide bench` times, which are too quick to call one at a time.

use std::hint::black_box;

use crate::engine::{Actor, Game, MoveList, Rng, State};
use crate::search::{Search, Searchable, Settings, Uct};

/// A game's own hot steps, if it has any that are worth timing.
pub trait Microbenchmarks: Game {
    /// The names that [`Microbenchmarks::run`] knows.
    const NAMES: &'static [&'static str] = &[];

    /// Runs the step called `name` on `state`, `iterations` times over, and gives a figure that
    /// depends on the results. `None` if there is no such step, or it does not suit the state.
    fn run(&self, _name: &str, _state: &State<Self>, _iterations: u64) -> Option<u64> {
        None
    }
}

/// Runs the step called `name` on each of the states that it suits, `iterations` times over, and gives
/// the number of runs. Many states in turn keep the processor from learning one by heart.
pub fn repeat<G: Microbenchmarks>(
    game: &G,
    name: &str,
    states: &[&State<G>],
    iterations: u64,
) -> u64 {
    let (mut moves, mut rng) = (MoveList::default(), Rng::new(0));
    match name {
        "listing" => count(states, iterations, |state| {
            state.actor().seat()?;
            state.list_moves(game, &mut moves);
            Some(black_box(&moves).len())
        }),
        "draw" => count(states, iterations, |state| {
            (state.actor() == Actor::Chance).then(|| game.sample_outcome(state, &mut rng))
        }),
        "copy" => count(states, iterations, |state| Some(*state)),
        _ => count(states, iterations, |state| game.run(name, state, 1)),
    }
}

fn count<G: Game, T>(
    states: &[&State<G>],
    iterations: u64,
    mut step: impl FnMut(&State<G>) -> Option<T>,
) -> u64 {
    let mut runs = 0;
    for _ in 0..iterations {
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
pub fn tree_size<G: Searchable>(
    game: &G,
    root: &State<G>,
    simulations: u64,
) -> Option<(usize, usize)> {
    let settings = Settings::unbounded(G::EXPLORATION);
    let searcher = root.actor().seat()?;
    let mut tree = Uct::new(game, root, searcher, settings, Rng::new(0));
    for _ in 0..simulations {
        tree.simulate(game, 1);
    }
    Some((tree.nodes(), tree.bytes()))
}
