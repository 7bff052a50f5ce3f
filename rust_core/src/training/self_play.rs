//! Games of self-play, and contests between two networks.

use std::sync::Arc;

use super::chooser::Chooser;
use super::{Samples, team_play};
use crate::engine::{
    Actor, Finite, Game, LONGEST_GAME, MoveList, Rng, Seat, State, playouts, random_move,
};
use crate::network::{Network, Prediction};

#[derive(Clone, Copy)]
pub struct SelfPlay {
    /// TD(lambda): how much of a position's target comes from beyond the next position.
    pub lambda: f32,
    /// The share of decisions that try something else than the best move.
    pub exploring: f64,
    /// An exploring decision adds up to this much noise to the utility of each move.
    pub noise: f32,
    /// The share of games that start part of the way through a game of random moves.
    pub wandering: f64,
    /// In a planned game: whether the game's own estimate plays and judges,
    pub taught: bool,
    /// the most that a narrow loss counts for, beside a win,
    pub credit: f32,
    /// and the planner's rounds for each plan.
    pub width: u64,
}

/// Random decisions for each seat at the start of a contest. Without them, two networks that
/// avoid chance would play the same game again and again.
const CONTEST_OPENING: u64 = 2;

/// The state after this many random decisions, or an earlier one if they would end the game.
fn after_random_decisions<G: Game>(game: &G, mut decisions: u64, rng: &mut Rng) -> State<G> {
    let (mut state, mut scratch) = (game.start(), MoveList::default());
    while decisions > 0
        && let Some(chosen) = random_move(game, &state, &mut scratch, rng)
    {
        let mut next = state;
        next.step(game, chosen);
        if next.actor() == Actor::Nobody {
            break;
        }
        decisions -= u64::from(state.actor() != Actor::Chance);
        state = next;
    }
    state
}

/// Plays one game, and gives each position that a search could ask about with its TD(lambda) target.
pub fn self_play<G: Game>(
    game: &G,
    network: &Arc<Network>,
    settings: SelfPlay,
    rng: &mut Rng,
) -> Samples {
    if G::IS_PLANNED {
        return team_play::self_play(game, network, settings, rng);
    }
    let mut chooser = Chooser::new(game, network);
    let mut samples = Samples::default();
    // For a sample from which the game strayed, what the best move would have led to.
    let mut best_lines: Vec<Option<Prediction>> = Vec::new();
    let mut state = game.start();
    if rng.fraction() < settings.wandering {
        // Plans of many steps are never stumbled on by one stray move, but are met halfway here.
        let length = playouts(game, &state, 1, rng).moves;
        state = after_random_decisions(game, rng.below(length as usize / 2) as u64, rng);
    }
    let mut follows_decision = false;
    while state.actor() != Actor::Nobody {
        assert!((samples.samples.len() as u64) < LONGEST_GAME, "the game does not end");
        if follows_decision || state.actor() != Actor::Chance {
            let prediction = chooser.reader.predict(game, &state);
            samples.push(chooser.reader.inputs(), prediction, 0.0);
            best_lines.push(None);
        }
        follows_decision = state.actor() != Actor::Chance;
        let Some(mover) = state.actor().seat() else {
            state.step(game, game.sample_outcome(&state, rng));
            continue;
        };
        let best = chooser.choose(game, &state, mover, 0.0, rng);
        let mut chosen = best;
        if rng.fraction() < settings.exploring {
            let noise = settings.noise * rng.fraction() as f32;
            chosen = chooser.choose(game, &state, mover, noise, rng);
        }
        if chosen != best {
            let mut unplayed = state;
            unplayed.step(game, best);
            best_lines.pop();
            best_lines.push(Some(chooser.reader.predict(game, &unplayed)));
        }
        state.step(game, chosen);
    }
    // Working backwards, each sample's prediction makes way for its target.
    let mut onward = chooser.reader.predict(game, &state);
    for (sample, best_line) in samples.samples.iter_mut().zip(best_lines).rev() {
        let target = best_line.unwrap_or(onward);
        onward = target.blend(settings.lambda, &sample.target);
        sample.target = target;
    }
    samples
}

/// One game between two networks: the returns of the challenger and, on average, of the holder.
///
/// The challenger plays the side of `seat`. Where all are on one side, each network plays a game
/// of its own from the same seed.
pub fn contest<G: Game>(game: &G, networks: [&Arc<Network>; 2], seat: Seat, rng: &Rng) -> [f64; 2] {
    if G::IS_PLANNED {
        return networks.map(|network| team_play::trial(game, network, rng));
    }
    let is_holder = |other| game.side(other) != game.side(seat);
    let play = |networks: [&Arc<Network>; 2]| {
        let mut choosers = networks.map(|network| Chooser::new(game, network));
        let mut chance = rng.clone();
        let mut state =
            after_random_decisions(game, CONTEST_OPENING * game.players() as u64, &mut chance);
        let mut worlds = Rng::new(chance.bits().into());
        loop {
            let chosen = match state.actor() {
                Actor::Nobody => return game.returns(&state),
                Actor::Chance => game.sample_outcome(&state, &mut chance),
                Actor::Seat(mover) => choosers[usize::from(is_holder(mover))].choose(
                    game,
                    &state,
                    mover,
                    0.0,
                    &mut worlds,
                ),
            };
            state.step(game, chosen);
        }
    };
    if !Seat::each(game.players()).any(is_holder) {
        return networks.map(|network| play([network; 2])[0]);
    }
    let returns = play(networks);
    let holders = Seat::each(game.players()).filter(|&other| is_holder(other));
    let held: f64 = holders.clone().map(|holder| returns[holder.index()]).sum();
    [returns[seat.index()], held / holders.count() as f64]
}
