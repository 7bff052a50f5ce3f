//! Fits the weights of the evaluation to self-play, starting from the present ones, and prints
//! them for `weights.rs`. It takes several minutes:
//!
//! `cargo run --release --example fit_rising_tide`

use serde_json::{Value, json};
use springtide::engine::{Actor, Finite, Game, MoveList, Rng, State};
use springtide::games::rising_tide::RisingTide;
use springtide::games::rising_tide::ai::estimate::{Term, Terms, WEIGHTS};

const COMPONENTS: &str = include_str!("../../python/springtide/games/rising_tide/components.toml");

fn load(players: usize, storms: usize, objectives: bool) -> RisingTide {
    let components: Value = toml::from_str(COMPONENTS).unwrap();
    let options = json!({
        "players": players, "storms": storms, "objectives": objectives,
        "roles": [], "objective_cards": [],
    });
    let config = json!({ "options": options, "components": components });
    RisingTide::new(serde_json::from_value(config).unwrap()).unwrap()
}

type Weights = [[f32; Term::COUNT]; 2];

type Move = <RisingTide as Game>::Move;

struct Plan {
    value: f32,
    state: State<RisingTide>,
    moves: Vec<Move>,
}

/// The best run of decisions up to the next draw that a narrow beam finds.
fn plan(game: &RisingTide, weights: &Weights, state: State<RisingTide>, width: usize) -> Vec<Move> {
    let mut options = MoveList::default();
    let mut beam = vec![Plan { value: 0.0, state, moves: Vec::new() }];
    let mut best = Plan { value: -1.0, state, moves: Vec::new() };
    while !beam.is_empty() {
        let mut longer = Vec::new();
        for plan in &beam {
            plan.state.list_moves(game, &mut options);
            for &option in options.iter() {
                let mut state = plan.state;
                state.step(game, option);
                let value = match state.actor() {
                    Actor::Nobody => game.returns(&state)[0] as f32,
                    _ => Terms::of(game, &state).winning_chance(weights),
                };
                if state.actor().seat().is_some() {
                    longer.push((value, plan, option));
                } else if value > best.value {
                    best = plan.then(game, option, value);
                }
            }
        }
        longer.sort_by(|one, other| other.0.total_cmp(&one.0));
        // Equal values are nearly always one position, reached in another order.
        longer.dedup_by_key(|(value, ..)| *value);
        let kept = longer.into_iter().take(width);
        beam = kept.map(|(value, plan, option)| plan.then(game, option, value)).collect();
    }
    best.moves
}

impl Plan {
    fn then(&self, game: &RisingTide, option: Move, value: f32) -> Self {
        let mut state = self.state;
        state.step(game, option);
        Self { value, state, moves: [&self.moves[..], &[option]].concat() }
    }
}

/// Plays one game, and gives its positions after setup, and 1 for a win or else 0.
fn self_play(
    game: &RisingTide,
    weights: &Weights,
    rng: &mut Rng,
    width: usize,
) -> (Vec<Terms>, f32) {
    let (mut state, mut seen) = (game.start(), Vec::new());
    loop {
        let moves = match state.actor() {
            Actor::Nobody => return (seen, game.returns(&state)[0] as f32),
            Actor::Chance => vec![game.sample_outcome(&state, rng)],
            Actor::Seat(_) => plan(game, weights, state, width),
        };
        for chosen in moves {
            state.step(game, chosen);
            if state.actor() != Actor::Nobody && state.table().turn > 0 {
                seen.push(Terms::of(game, &state));
            }
        }
    }
}

const N: usize = 2 * Term::COUNT;

/// The weighted least-squares problem of one Newton step for the logistic loss.
struct Normal {
    curvature: Vec<[f64; N]>,
    slope: [f64; N],
}

impl Normal {
    fn new() -> Self {
        Self { curvature: vec![[0.0; N]; N], slope: [0.0; N] }
    }

    fn inputs(terms: &Terms) -> [f64; N] {
        let shares = [1.0 - terms.lateness, terms.lateness];
        std::array::from_fn(|i| f64::from(terms.amounts[i % Term::COUNT] * shares[i / Term::COUNT]))
    }

    /// The curvature is costly and changes slowly, so a sample of the positions stands for all.
    fn add(&mut self, terms: &Terms, value: f32, target: f32, rng: &mut Rng) {
        const ONE_IN: usize = 16;
        let inputs = Self::inputs(terms);
        for (slope, input) in self.slope.iter_mut().zip(inputs) {
            *slope += f64::from(target - value) * input;
        }
        if rng.below(ONE_IN) == 0 {
            let weight = ONE_IN as f64 * f64::from(value * (1.0 - value) + 0.005);
            for (row, input) in
                self.curvature.iter_mut().zip(inputs).filter(|(_, input)| *input != 0.0)
            {
                row.iter_mut()
                    .zip(inputs)
                    .for_each(|(cell, other)| *cell += weight * input * other);
            }
        }
    }

    /// Gaussian elimination. The damping keeps rare and redundant terms from running away.
    fn solve(mut self, damping: impl Fn(Term) -> f64) -> [f64; N] {
        (0..N).for_each(|i| self.curvature[i][i] += damping(Term::from_index(i % Term::COUNT)));
        for pivot in 0..N {
            let (row, slope) = (self.curvature[pivot], self.slope[pivot]);
            for other in (0..N).filter(|&other| other != pivot) {
                let factor = self.curvature[other][pivot] / row[pivot];
                self.curvature[other]
                    .iter_mut()
                    .zip(row)
                    .for_each(|(cell, by)| *cell -= factor * by);
                self.slope[other] -= factor * slope;
            }
        }
        std::array::from_fn(|i| self.slope[i] / self.curvature[i][i])
    }
}

struct Fitter {
    games: [RisingTide; 5],
    weights: Weights,
    rng: Rng,
}

impl Fitter {
    /// One Newton step of TD(λ), which makes the evaluation predict the result.
    fn predict(&mut self, width: usize, lambda: f32, pace: f32, damping: impl Fn(Term) -> f64) {
        let mut normal = Normal::new();
        for game in self.games.iter().cycle().take(300) {
            let (seen, mut target) = self_play(game, &self.weights, &mut self.rng, width);
            for terms in seen.iter().rev() {
                let value = terms.winning_chance(&self.weights);
                normal.add(terms, value, target, &mut self.rng);
                target = value + lambda * (target - value);
            }
        }
        for (weight, step) in self.weights.as_flattened_mut().iter_mut().zip(normal.solve(damping))
        {
            *weight += pace * step as f32;
        }
    }

    /// For each term, one over the size of a typical change in it.
    fn scales(&mut self) -> [f32; Term::COUNT] {
        let (mut squares, mut changes) = ([0.0; Term::COUNT], [0.0; Term::COUNT]);
        for game in self.games.iter().cycle().take(100) {
            for pair in self_play(game, &self.weights, &mut self.rng, 1).0.windows(2) {
                for term in 0..Term::COUNT {
                    let change = pair[1].amounts[term] - pair[0].amounts[term];
                    squares[term] += change * change;
                    changes[term] += f32::from(change.abs() > 1e-3);
                }
            }
        }
        std::array::from_fn(|term| (changes[term] / (squares[term] + 1e-6)).sqrt().min(4.0))
    }

    /// One step of an evolution strategy. What predicts best does not play best, so this compares
    /// opposite changes of the weights, on the same seed, by how far their games get.
    fn evolve(&mut self, scales: &[f32; Term::COUNT], pace: f32) {
        const SPREAD: f32 = 0.015;
        let start = self.weights;
        for game in self.games.iter().cycle().take(100) {
            let mut sign = || self.rng.choose(&[-1.0, 1.0]);
            let noise = scales.map(|scale| (scale * sign(), 0.5 * scale * sign()));
            let change =
                [noise.map(|(both, tilt)| both + tilt), noise.map(|(both, tilt)| both - tilt)];
            let seed = self.rng.bits().into();
            let [ahead, behind] = [SPREAD, -SPREAD].map(|by| {
                progress(self_play(game, &moved(start, &change, by), &mut Rng::new(seed), 2))
            });
            self.weights = moved(self.weights, &change, pace * (ahead - behind));
        }
    }
}

fn moved(weights: Weights, change: &Weights, by: f32) -> Weights {
    [0, 1].map(|stage| std::array::from_fn(|term| weights[stage][term] + by * change[stage][term]))
}

/// A lost game earns credit for its goals and its length, which is less noisy than wins alone.
fn progress((seen, won): (Vec<Terms>, f32)) -> f32 {
    let last = seen.last().expect("setup cannot lose the game");
    let amount = |term: Term| last.amounts[term.index()];
    let short = amount(Term::CardsShort)
        + amount(Term::PopulationShort)
        + 1.5 * amount(Term::PiecesShort)
        + 0.5 * amount(Term::DryingShort);
    0.5 * won + 0.3 * last.lateness.max(won) + 0.1 * amount(Term::GoalsMet) - 0.03 * short
}

fn main() {
    let line_ups = [(2, 6, false), (2, 7, false), (4, 6, false), (2, 6, true), (3, 6, false)];
    let games = line_ups.map(|(players, storms, on)| load(players, storms, on));
    let mut fitter = Fitter { games, weights: WEIGHTS, rng: Rng::new(1_000_000) };
    let fading =
        |rounds: u16| (0..rounds).map(move |round| 1.0 - f32::from(round) / f32::from(rounds));

    fading(30).for_each(|pace| fitter.predict(3, 0.85, pace, |_| 5.0));
    let scales = fitter.scales();
    fading(400).for_each(|pace| fitter.evolve(&scales, 0.0003 * pace));
    // No decision changes these terms, so they can make the values chances again at no cost.
    let is_given =
        |term| matches!(term, Term::Base | Term::Players | Term::StormsToCome | Term::SeaLevel);
    fading(5).for_each(|pace| {
        fitter.predict(12, 1.0, pace, |term| if is_given(term) { 5.0 } else { 1e12 })
    });

    for term in Term::all() {
        println!("    {term:?} = {:.3?},", fitter.weights.map(|stage| stage[term.index()]));
    }
}
