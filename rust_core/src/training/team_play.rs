//! Games in which one planner plays for the whole team.

use std::sync::Arc;

use super::{Samples, SelfPlay, Trainable};
use crate::engine::{Actor, Game, MAX_SEATS, Rng, Seat, State};
use crate::network::{Inference, Network, Prediction};
use crate::search::{Evaluator, GuidedPlanner, Planner, PlannerLimits, Planning, Worth};

/// Every optional decision in turn would cost several times the rest of a game.
const ONE_ROUND: PlannerLimits = PlannerLimits {
    reserves_at_root: 0.2,
    reserves_later: 0.15,
    pruning_rounds: 0,
    goes_back: false,
};
const SEARCHED: PlannerLimits =
    PlannerLimits { reserves_at_root: 0.3, reserves_later: 0.1, pruning_rounds: 32, ..ONE_ROUND };

/// The outcomes that are judged of each draw.
const OUTCOMES: f32 = 6.0;

impl<G: Planning> Trainable<G> for GuidedPlanner<G> {
    fn self_play(game: &G, network: &Arc<Network>, settings: SelfPlay, rng: &mut Rng) -> Samples {
        self_play(game, network, settings, rng)
    }

    fn contest(
        game: &G,
        networks: [&Arc<Network>; 2],
        _seat: Seat,
        simulations: u64,
        rng: &Rng,
    ) -> [f64; 2] {
        networks.map(|network| trial(game, network, simulations, rng))
    }
}

/// Values the positions of one game of self-play.
struct Critic<'a, G: Game> {
    game: &'a G,
    inference: Inference,
    /// Whether the game's own estimate stands in for the network.
    is_taught: bool,
}

impl<G: Planning> Critic<'_, G> {
    fn value(&mut self, state: &State<G>) -> Worth {
        let is_taught = self.is_taught && state.actor() != Actor::Nobody;
        let worth = Worth::of(&self.inference.predict(self.game, state));
        match is_taught.then(|| self.game.estimate(state)).flatten() {
            Some(returns) => Worth { chance: returns[0] as f32, ..worth },
            None => worth,
        }
    }

    /// The mean value after the pending draw. A likely outcome is always judged, and
    /// the rest are sampled at even intervals.
    fn value_after_draw(&mut self, state: &State<G>, rng: &mut Rng) -> Worth {
        let outcomes = self.game.outcomes(state);
        let total: f32 = outcomes.iter().map(|&(_, weight)| weight as f32).sum();
        let (mut sum, mut weights, mut due) = (Worth::default(), 0.0, rng.fraction() as f32);
        for (outcome, weight) in outcomes {
            let odds = weight as f32 / total;
            let sampling = if odds * OUTCOMES >= 0.5 { 1.0 } else { odds * OUTCOMES };
            due += sampling;
            if due >= 1.0 {
                due -= 1.0;
                let mut next = *state;
                next.step(self.game, outcome);
                sum = sum.plus(odds / sampling, self.value(&next));
                weights += odds / sampling;
            }
        }
        Worth::default().plus(1.0 / weights, sum)
    }
}

/// Plays one game, and gives each of its positions with its TD(lambda) target. The luck of each
/// draw is taken out of the targets as a control variate, which makes a game worth several.
fn self_play<G: Planning>(
    game: &G,
    network: &Arc<Network>,
    settings: SelfPlay,
    rng: &mut Rng,
) -> Samples {
    let is_taught = settings.taught;
    let inference = Inference::new(game, network);
    let mut critic = Critic { game, inference, is_taught };
    let mut exploration_rng = Rng::new(rng.bits().into());
    let plan = |state: &State<G>| {
        let noise =
            if exploration_rng.fraction() < settings.exploring { settings.noise } else { 0.0 };
        let planning = Rng::new(exploration_rng.bits().into());
        let mut evaluator = |state: &State<G>| {
            let Worth { chance, margin } = critic.value(state);
            let error = noise * exploration_rng.fraction() as f32;
            Worth { chance: chance + error * chance * (1.0 - chance), margin }
        };
        best_plan(game, state, settings.simulations, planning, &mut evaluator)
    };
    let mut positions = Vec::new();
    let end = play(game, rng, plan, |state| {
        // An estimate need not make sense of a game that is still being dealt.
        if !is_taught || !positions.is_empty() || state.actor() != Actor::Chance {
            positions.push(*state);
        }
    });

    let mut samples = Samples::default();
    let mut next_value = critic.value(&end);
    let mut target = next_value;
    for state in positions.iter().rev() {
        let surprise = target.plus(-1.0, next_value);
        if state.actor() == Actor::Chance {
            next_value = critic.value_after_draw(state, rng);
        }
        target = next_value.plus(settings.lambda, surprise);
        next_value = critic.value(state);
        if !samples.ends_with(critic.inference.inputs()) {
            let for_all = |Worth { chance, margin }| Prediction {
                chances: [chance; MAX_SEATS],
                margins: [margin; MAX_SEATS],
            };
            samples.push(critic.inference.inputs(), for_all(target));
        }
    }
    samples
}

/// The team's return in one game that the network plays with the draws of `rng`.
fn trial<G: Planning>(game: &G, network: &Arc<Network>, simulations: u64, rng: &Rng) -> f64 {
    let (mut inference, mut draws) = (Inference::new(game, network), rng.clone());
    let mut exploration_rng = Rng::new(draws.bits().into());
    let plan = |state: &State<G>| {
        let mut evaluator = |state: &State<G>| Worth::of(&inference.predict(game, state));
        best_plan(game, state, simulations, Rng::new(exploration_rng.bits().into()), &mut evaluator)
    };
    game.returns(&play(game, &mut draws, plan, |_| {}))[0]
}

fn best_plan<G: Planning>(
    game: &G,
    state: &State<G>,
    simulations: u64,
    rng: Rng,
    evaluator: &mut impl Evaluator<G>,
) -> Vec<G::Move> {
    let mut planner = Planner::new(state, if simulations == 0 { ONE_ROUND } else { SEARCHED }, rng);
    planner.search(game, simulations, evaluator);
    planner.best_plan()
}

/// Plays to the end, showing `visit` each live position.
fn play<G: Planning>(
    game: &G,
    draws: &mut Rng,
    mut plan: impl FnMut(&State<G>) -> Vec<G::Move>,
    mut visit: impl FnMut(&State<G>),
) -> State<G> {
    let mut state = game.start();
    loop {
        match state.actor() {
            Actor::Nobody => return state,
            Actor::Chance => {
                visit(&state);
                state.step(game, game.sample_outcome(&state, draws));
            }
            Actor::Seat(_) => {
                let mut moves = plan(&state).into_iter();
                while state.actor().seat().is_some() {
                    visit(&state);
                    let chosen = moves.next().or_else(|| game.decision_kind(&state).pass());
                    state.step(game, chosen.expect("a plan goes as far as the next draw"));
                }
            }
        }
    }
}
