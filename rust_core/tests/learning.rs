//! Gradient descent on positions made up for the purpose. The game only lends its two seats.

#![cfg(feature = "connect-four")]

use serde_json::json;
use springtide::engine::{Game, MAX_SEATS, Rng};
use springtide::games::connect_four::ConnectFour;
use springtide::network::{Inputs, PlayerCounts, Prediction, Shape, Sides, Tensors};
use springtide::training::{Descent, Samples, TrainingWeights, fresh_weights, learn};

const SHAPE: Shape = Shape { shared: 128, seat: 64 };
const GENERAL: Shape = Shape { shared: 100, seat: 40 };
const DESCENT: Descent = Descent { rate: 0.002, margin_weight: 1.0, smoothing: 0.0, decay: 0.0 };

/// A team's game. Each position has the inputs that its seed gives, and a target.
fn game_of(positions: impl IntoIterator<Item = (u128, f32)>) -> Samples {
    let board = json!({ "board": { "columns": 7, "rows": 6 } });
    let config = json!({ "options": { "players": 2 }, "components": board });
    let game = ConnectFour::new(serde_json::from_value(config).unwrap()).unwrap();
    let (mut inputs, mut samples) = (Inputs::new(&game), Samples::default());
    inputs.standing.sides = Sides::new(2, |_| 0);
    for (seed, chance) in positions {
        let (mut shared, mut rng) = (inputs.shared.begin(), Rng::new(seed));
        (0..2).for_each(|_| shared.bits(rng.bits(), 64));
        drop(shared);
        inputs.seats[..2].iter_mut().for_each(|seat| seat.begin().bits(rng.bits(), 64));
        let target = Prediction { chances: [chance; MAX_SEATS], ..Prediction::default() };
        samples.push(&inputs, target);
    }
    samples
}

/// With one block for two players and one for three.
fn start() -> TrainingWeights {
    let blocks = [PlayerCounts::of(&[2]), PlayerCounts::of(&[3])];
    TrainingWeights::new(fresh_weights(SHAPE, GENERAL, &blocks, &mut Rng::new(2)))
}

/// The root of the mean squared error, after learning at a rate that falls to 0.
fn error_after_learning(weights: &mut TrainingWeights, games: &[Samples], descent: Descent) -> f64 {
    let mut at = |left: u16| {
        let descent = Descent { rate: descent.rate * f32::from(left) / 600.0, ..descent };
        learn(weights, GENERAL, games, descent, &mut Rng::new(left.into()))
    };
    (0..600).rev().map(&mut at).fold(0.0, |_, loss| loss.sqrt())
}

#[test]
fn positions_in_a_row_are_each_learned_as_if_they_stood_alone() {
    let positions = || (0..20).map(|place| (place, 0.2 + 0.03 * place as f32));
    let mut weights = start();
    error_after_learning(&mut weights, &[game_of(positions())], DESCENT);
    let alone: Vec<_> = positions().map(|position| game_of([position])).collect();
    let without_steps = Descent { rate: 0.0, ..DESCENT };
    assert!(learn(&mut weights, GENERAL, &alone, without_steps, &mut Rng::new(1)).sqrt() < 0.005);
}

/// One game says that two positions are 0.2 apart, and two games of one position each say that they
/// are level. The errors balance at a gap of 0.2 (1 + 2s) / (2 + 2s), for a smoothing of s.
#[test]
fn smoothing_believes_the_change_from_one_position_to_the_next() {
    let games = [game_of([(1, 0.4), (2, 0.6)]), game_of([(1, 0.5)]), game_of([(2, 0.5)])];
    for (smoothing, half_gap) in [(0.0, 0.05_f64), (4.0, 0.09)] {
        let error = error_after_learning(&mut start(), &games, Descent { smoothing, ..DESCENT });
        let expected = ((half_gap.powi(2) + (0.1 - half_gap).powi(2)) / 2.0).sqrt();
        assert!((error - expected).abs() < 0.002, "{error} with a smoothing of {smoothing}");
    }
}

#[test]
fn a_block_for_another_number_of_players_is_left_alone() {
    let (mut weights, games) = (start(), [game_of([(1, 0.9)])]);
    learn(&mut weights, GENERAL, &games, Descent { decay: 1.0, ..DESCENT }, &mut Rng::new(1));
    assert_ne!(weights.current.blocks[0], start().current.blocks[0]);
    assert_eq!(weights.current.blocks[1], start().current.blocks[1]);
}

#[test]
fn learning_goes_on_from_a_checkpoint_as_if_it_had_never_stopped() {
    let (mut weights, games) = (start(), [game_of([(1, 0.9), (2, 0.3)])]);
    for seed in 0..5 {
        learn(&mut weights, GENERAL, &games, DESCENT, &mut Rng::new(seed));
    }
    let mut resumed = TrainingWeights::from_file(&weights.to_file("")).unwrap().0;
    for weights in [&mut weights, &mut resumed] {
        learn(weights, GENERAL, &games, DESCENT, &mut Rng::new(2));
    }
    assert_eq!(weights.current, resumed.current);
}
