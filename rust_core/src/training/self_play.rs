//! Games of self-play, and contests between two networks.

use std::sync::Arc;

use super::policy::Policy;
use super::{Samples, SelfPlay, Trainable};
use crate::engine::{
    Actor, Finite, Game, LONGEST_GAME, MAX_SEATS, MoveList, Rng, Seat, State, playouts, random_move,
};
use crate::network::{Inference, Network, Prediction, key_of};
use crate::search::{GuidedTree, Searchable};

/// Random decisions for each seat at the start of a contest. Without them, two networks that
/// avoid chance would play the same game again and again.
const CONTEST_OPENING: u64 = 2;
/// The outcomes that are judged of each draw, the real one among them.
const OUTCOMES: usize = 5;
const LARGEST_WHIM: f32 = 0.3;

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

/// How the game went on from one sample to the next.
enum Transition {
    /// `mean` is the network's over some outcomes, and `luck` how much better the real one was.
    Drawn { mean: Prediction, luck: Prediction },
    /// By the best move, which a search may have valued.
    Best { searched: Option<Prediction> },
    /// By another move. This is the value of the best.
    Strayed { best: Prediction },
}

/// Plays one game, and gives each position that a search could ask about with its TD(lambda) target.
/// The luck of each draw is taken out of the targets as a control variate.
fn self_play<G: Searchable>(
    game: &G,
    network: &Arc<Network>,
    settings: SelfPlay,
    rng: &mut Rng,
) -> Samples {
    let mut policy = Policy::new(game, network, settings.simulations);
    let (mut samples, mut transitions) = (Samples::default(), Vec::new());
    let mut state = game.start();
    if rng.fraction() < settings.wandering {
        // Plans of many steps are never stumbled on by one stray move, but are met halfway here.
        let length = playouts(game, &state, 1, rng).moves;
        state = after_random_decisions(game, rng.below(length as usize / 2) as u64, rng);
    }
    let whims = [(); MAX_SEATS].map(|()| (rng.fraction() < settings.whims).then(|| rng.bits()));
    draw_all(game, &mut state, rng);
    while state.actor() != Actor::Nobody {
        assert!((samples.samples.len() as u64) < LONGEST_GAME, "the game does not end");
        // The prediction stands in for the target until the game is over.
        let predicted = policy.inference.predict(game, &state);
        samples.push(policy.inference.inputs(), predicted);
        let Some(mover) = state.actor().seat() else {
            transitions.push(draw(game, &mut state, &mut policy.inference, rng));
            continue;
        };
        let best = policy.choose(game, &state, mover, rng);
        let chosen = match (rng.fraction() < settings.exploring, whims[mover.index()]) {
            (true, _) => {
                let noise = settings.noise * rng.fraction() as f32;
                policy.best_with(|_| noise * rng.fraction() as f32)
            }
            (false, Some(whim)) => {
                policy.best_with(|candidate| whim_bonus(whim, candidate.index()))
            }
            (false, None) => best,
        };
        let searched = policy.improvement().map(|gain| predicted.plus(1.0, &gain));
        transitions.push(if chosen == best {
            Transition::Best { searched }
        } else {
            let mut unplayed = state;
            unplayed.step(game, best);
            let best = searched.unwrap_or_else(|| policy.inference.predict(game, &unplayed));
            Transition::Strayed { best }
        });
        state.step(game, chosen);
    }
    let mut next = policy.inference.predict(game, &state);
    let mut target = next;
    for (sample, transition) in samples.samples.iter_mut().zip(transitions).rev() {
        target = match transition {
            Transition::Drawn { mean, luck } => target.less(&luck).blend(settings.lambda, &mean),
            Transition::Best { searched } => {
                target.blend(settings.lambda, &searched.unwrap_or(next))
            }
            Transition::Strayed { best } => best,
        };
        next = std::mem::replace(&mut sample.target, target);
    }
    samples
}

/// The utility that a whim adds to a move. It is the same throughout a game, and so leads into
/// whole strategies that one stray move never would.
fn whim_bonus(whim: u64, id: usize) -> f32 {
    let fraction = (key_of([whim, id as u64]) >> 40) as f32 / (1 << 24) as f32;
    LARGEST_WHIM * (5.0 * fraction - 4.0).max(0.0)
}

/// Makes the pending draws, and sets them beside some that could have been.
fn draw<G: Searchable>(
    game: &G,
    state: &mut State<G>,
    inference: &mut Inference,
    rng: &mut Rng,
) -> Transition {
    let (before, mut mean, mut drawn) = (*state, Prediction::default(), Prediction::default());
    for _ in 0..OUTCOMES {
        *state = before;
        draw_all(game, state, rng);
        drawn = inference.predict(game, state);
        mean = mean.plus(1.0 / OUTCOMES as f32, &drawn);
    }
    Transition::Drawn { mean, luck: drawn.less(&mean) }
}

fn draw_all<G: Game>(game: &G, state: &mut State<G>, rng: &mut Rng) {
    while state.actor() == Actor::Chance {
        state.step(game, game.sample_outcome(state, rng));
    }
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
