//! Gradient descent on positions made up for the purpose. The game only lends its two seats.

#![cfg(feature = "connect-four")]

use serde_json::json;
use springtide::engine::{Game, MAX_SEATS, Rng};
use springtide::games::connect_four::ConnectFour;
use springtide::network::{Block, Inputs, Prediction, Shape, Sides, Weights};
use springtide::training::{Descent, Samples, fresh_weights, learn};

const SHAPE: Shape = Shape { shared: 128, seat: 64 };
const GENERAL: Shape = Shape { shared: 100, seat: 40 };

/// A team's game of random positions, from its end to its start, each with a target and luck.
fn game_of(positions: &[(f32, f32)]) -> [Samples; 1] {
    let board = json!({ "board": { "columns": 7, "rows": 6 } });
    let config = json!({ "options": { "players": 2 }, "components": board });
    let game = ConnectFour::new(serde_json::from_value(config).unwrap()).unwrap();
    let (mut inputs, mut samples, mut rng) = (Inputs::new(&game), Samples::default(), Rng::new(1));
    inputs.standing.sides = Sides::new(2, |_| 0);
    for &(chance, luck) in positions {
        let mut shared = inputs.shared.begin();
        (0..2).for_each(|_| shared.bits(rng.bits(), 64));
        drop(shared);
        inputs.seats[..2].iter_mut().for_each(|seat| seat.begin().bits(rng.bits(), 64));
        let target = Prediction { chances: [chance; MAX_SEATS], ..Prediction::default() };
        samples.push(&inputs, target, luck);
    }
    [samples]
}

fn start() -> Weights<f32> {
    fresh_weights(SHAPE, GENERAL, 2, &mut Rng::new(2))
}

fn first_layer(weights: &Weights<f32>) -> Vec<f32> {
    weights.clone().blocks.iter_mut().flat_map(Block::input_rows).flat_map(|row| row.0).collect()
}

fn after_one_pass(games: &[Samples], descent: Descent) -> Vec<f32> {
    let mut weights = start();
    learn(&mut weights, GENERAL, games, descent, &mut Rng::new(3));
    first_layer(&weights)
}

fn distance(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum::<f32>().sqrt()
}

#[test]
fn positions_learned_in_a_row_move_the_weights_as_they_do_one_by_one() {
    let positions: Vec<_> = (0..40).map(|place| (0.2 + 0.02 * place as f32, 0.0)).collect();
    let games = game_of(&positions);
    let [singly, in_a_row] = [1, 16].map(|minibatch| {
        after_one_pass(&games, Descent { rate: 1e-4, minibatch, smoothing: 0.0, decay: 0.0 })
    });
    let moved = distance(&singly, &first_layer(&start()));
    assert!(moved > 0.0 && distance(&singly, &in_a_row) < 0.05 * moved);
}

/// With targets 0.2 apart, smoothing of 2 balances at a gap of 0.2 / (1 + 2 * 2), which leaves
/// each position 0.08 from its target.
#[test]
fn smoothing_narrows_a_gap_unless_luck_explains_it() {
    for (luck, expected) in [(0.0, 0.08), (0.2, 0.0)] {
        let (games, mut weights) = (game_of(&[(0.6, 0.0), (0.4, luck)]), start());
        let descent = Descent { rate: 0.05, minibatch: 16, smoothing: 2.0, decay: 0.0 };
        let passes =
            (0..500).map(|_| learn(&mut weights, GENERAL, &games, descent, &mut Rng::new(3)));
        let errors: Vec<_> = passes.map(f64::sqrt).collect();
        assert!((errors[499] - expected).abs() < 0.002, "{} with luck {luck}", errors[499]);
    }
}

#[test]
fn decay_takes_its_share_of_the_first_layer() {
    let decayed =
        after_one_pass(&[], Descent { rate: 0.0, minibatch: 1, smoothing: 0.0, decay: 0.25 });
    assert!(decayed.into_iter().eq(first_layer(&start()).into_iter().map(|weight| 0.75 * weight)));
}
