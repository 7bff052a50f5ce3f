//! Games of self-play, and contests between two networks.

use std::sync::Arc;

use super::policy::Policy;
use super::{Samples, SelfPlay, Trainable};
use crate::engine::{
    Actor, Finite, Game, LONGEST_GAME, MoveList, Rng, Seat, State, playouts, random_move,
};
use crate::network::{Network, Prediction};
use crate::search::{GuidedTree, Searchable};

/// Random decisions for each seat at the start of a contest. Without them, two networks that
/// avoid chance would play the same game again and again.
const CONTEST_OPENING: u64 = 2;

impl<G: Searchable> Trainable<G> for GuidedTree<G> {
    fn self_play(game: &G, network: &Arc<Network>, settings: SelfPlay, rng: &mut Rng) -> Samples {
        self_play(game, network, settings, rng)
    }

    fn contest(
        game: &G,
        networks: [&Arc<Network>; 2],
        seat: Seat,
        simulations: u64,
        rng: &Rng,
    ) -> [f64; 2] {
        contest(game, networks, seat, simulations, rng)
    }
}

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
fn self_play<G: Searchable>(
    game: &G,
    network: &Arc<Network>,
    settings: SelfPlay,
    rng: &mut Rng,
) -> Samples {
    let mut policy = Policy::new(game, network, settings.simulations);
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
            let prediction = policy.inference.predict(game, &state);
            samples.push(policy.inference.inputs(), prediction, 0.0);
            best_lines.push(None);
        }
        follows_decision = state.actor() != Actor::Chance;
        let Some(mover) = state.actor().seat() else {
            state.step(game, game.sample_outcome(&state, rng));
            continue;
        };
        let best = policy.choose(game, &state, mover, rng);
        let mut chosen = best;
        if rng.fraction() < settings.exploring {
            let noise = settings.noise * rng.fraction() as f32;
            chosen = policy.explore(noise, rng);
        }
        if chosen != best {
            let mut unplayed = state;
            unplayed.step(game, best);
            best_lines.pop();
            best_lines.push(Some(policy.inference.predict(game, &unplayed)));
        }
        state.step(game, chosen);
    }
    // Working backwards, each sample's prediction makes way for its target.
    let mut onward = policy.inference.predict(game, &state);
    for (sample, best_line) in samples.samples.iter_mut().zip(best_lines).rev() {
        let target = best_line.unwrap_or(onward);
        onward = target.blend(settings.lambda, &sample.target);
        sample.target = target;
    }
    samples
}

/// One game between two networks: the returns of the challenger and, on average, of the holder.
fn contest<G: Searchable>(
    game: &G,
    networks: [&Arc<Network>; 2],
    seat: Seat,
    simulations: u64,
    rng: &Rng,
) -> [f64; 2] {
    let is_holder = |other| game.side(other) != game.side(seat);
    let play = |networks: [&Arc<Network>; 2]| {
        let mut policies = networks.map(|network| Policy::new(game, network, simulations));
        let mut chance = rng.clone();
        let mut state =
            after_random_decisions(game, CONTEST_OPENING * game.players() as u64, &mut chance);
        let mut worlds = Rng::new(chance.bits().into());
        loop {
            let chosen = match state.actor() {
                Actor::Nobody => return game.returns(&state),
                Actor::Chance => game.sample_outcome(&state, &mut chance),
                Actor::Seat(mover) => {
                    policies[usize::from(is_holder(mover))].choose(game, &state, mover, &mut worlds)
                }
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
