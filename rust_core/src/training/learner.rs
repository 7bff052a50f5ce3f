//! The gradient of the network's errors, over runs of positions in a row.

use super::TrainingWeights;
use super::optimiser::Optimiser;
use super::samples::{Sample, Samples};
use crate::engine::{MAX_SEATS, Rng};
use crate::network::{
    Activation, Block, Changes, HIDDEN, Outputs, Prediction, Row, Shape, Weights,
};
use crate::simd::simd;

/// The margin's error is clipped to this, as in a Huber loss.
const LARGEST_ERROR: f32 = 1.0;
/// Positions in a row differ in few inputs, and only those rows are read and written again. So a
/// run of them costs a few times what one does.
const RUN_LENGTH: usize = 16;
/// The runs whose gradients make one step.
const MINIBATCH: usize = 32;

#[derive(Clone, Copy)]
pub struct Descent {
    pub rate: f32,
    /// The weight of the margins' errors, beside that of the chances'.
    pub margin_weight: f32,
    /// The weight of the error in the change from one position to the next. A search compares
    /// positions that are nearly alike, so it is that error which misleads it.
    pub smoothing: f32,
    /// At each step the first layer's weights lose this share, times the rate. That wears away
    /// their random start, and whatever else no sample keeps up.
    pub decay: f32,
}

/// Samples in a row, each with its inputs.
type Run<'a> = &'a [(&'a Sample, &'a [u64])];

/// Learns from the samples in a random order. Gives the mean squared error of the chances.
pub fn learn(
    weights: &mut TrainingWeights,
    general: Shape,
    games: &[Samples],
    descent: Descent,
    rng: &mut Rng,
) -> f64 {
    let TrainingWeights { current: weights, squares, .. } = weights;
    let mut optimiser = Optimiser::new(weights, squares, general, games, descent);
    let games: Vec<Vec<_>> = games.iter().map(|game| game.with_words().collect()).collect();
    let mut runs: Vec<_> = games.iter().flat_map(|game| game.chunks(RUN_LENGTH)).collect();
    let size = runs.len().div_ceil(runs.len().div_ceil(MINIBATCH).max(1)).max(1);
    let mut loss = 0.0;
    rng.shuffle(&mut runs);
    for minibatch in runs.chunks_mut(size) {
        // Each number of players may have blocks of its own, which then stay in the cache.
        minibatch.sort_by_key(|run| run[0].0.standing.players);
        loss += add_gradient(weights, &mut optimiser.gradient, minibatch, descent);
        optimiser.step(weights);
    }
    loss / games.iter().map(Vec::len).sum::<usize>().max(1) as f64
}

simd! {
    fn add_gradient(weights: &Weights<f32>, gradient: &mut Weights<f32>, minibatch: &[Run], descent: Descent) -> f64 {
        plain_add_gradient(weights, gradient, minibatch, descent)
    }
}

#[inline(always)]
fn plain_add_gradient(
    weights: &Weights<f32>,
    gradient: &mut Weights<f32>,
    minibatch: &[Run],
    descent: Descent,
) -> f64 {
    let mut loss = 0.0;
    let mut passes: [Activations; RUN_LENGTH] = Default::default();
    for pass in &mut passes {
        pass.hidden.resize(weights.blocks.len(), Default::default());
    }
    let Shape { shared, seat } = weights.shape();
    let mut was_on = vec![0; shared.div_ceil(64) + MAX_SEATS * seat.div_ceil(64)];
    for &run in minibatch {
        let passes = &mut passes[..run.len()];
        forward(weights, run, passes, &mut was_on);
        for ((sample, _), pass) in run.iter().zip(passes.iter_mut()) {
            loss += pass.compare(sample, descent.margin_weight);
        }
        smooth(passes, descent.smoothing);
        for ((sample, _), pass) in run.iter().zip(passes.iter()) {
            for (step, margin) in pass.steps.iter().zip(pass.prediction.margins) {
                gradient.sharpness[sample.standing.stage] += step[0] * margin;
            }
        }
        let players = run[0].0.standing.players;
        for (number, (block, sums)) in weights.blocks.iter().zip(&mut gradient.blocks).enumerate() {
            if block.players.contains(players) {
                backward(block, weights.activation, sums, number, passes, players);
            }
        }
    }
    loss
}

/// The forward pass on one sample.
#[derive(Default)]
struct Activations {
    changes: Changes,
    /// The clipped sums, for each block and seat.
    hidden: Vec<[Row<f32>; MAX_SEATS]>,
    outputs: Outputs,
    prediction: Prediction,
    /// How far each seat's two outputs are to move.
    steps: Outputs,
}

impl Activations {
    #[inline(always)]
    fn find_changes(&mut self, was_on: &mut [u64], now_on: &[u64], shape: Shape, players: usize) {
        let mut start = 0;
        for group in 0..=players {
            let end = start + (if group == 0 { shape.shared } else { shape.seat }).div_ceil(64);
            self.changes.find(group, &mut was_on[start..end], &now_on[start..end]);
            start = end;
        }
    }

    /// Sets the steps towards the sample's target, and gives the squared error of the chances.
    #[inline(always)]
    fn compare(&mut self, sample: &Sample, margin_weight: f32) -> f64 {
        let (standing, mut loss) = (&sample.standing, 0.0);
        self.steps = Outputs::default();
        // Cross-entropy on the chances and squared error on the margins both give plain differences.
        for (seat, step) in self.steps[..standing.players].iter_mut().enumerate() {
            let chance = sample.target.chances[seat] - self.prediction.chances[seat];
            let margin = sample.target.margins[seat] - self.prediction.margins[seat];
            let share = standing.sides.shares[seat];
            *step = [
                share * chance,
                margin_weight * share * margin.clamp(-LARGEST_ERROR, LARGEST_ERROR),
            ];
            loss += f64::from(chance * chance) / standing.players as f64;
        }
        loss
    }
}

#[inline(always)]
fn forward(weights: &Weights<f32>, run: Run, passes: &mut [Activations], was_on: &mut [u64]) {
    let players = run[0].0.standing.players;
    was_on.fill(0);
    for (&(_, words), pass) in run.iter().zip(passes.iter_mut()) {
        pass.find_changes(was_on, words, weights.shape(), players);
        pass.outputs = Outputs::default();
    }
    let ceiling = weights.activation.ceiling();
    for (number, block) in weights.blocks.iter().enumerate() {
        if !block.players.contains(players) {
            continue;
        }
        let (mut everyone, mut own_sums) = (block.bias, [Row::default(); MAX_SEATS]);
        for pass in passes.iter_mut() {
            for &(input, sign) in pass.changes.shared() {
                add(&mut everyone, &block.shared[usize::from(input)], sign.into());
            }
            for (seat, own_sum) in own_sums[..players].iter_mut().enumerate() {
                let mut own = *own_sum;
                for &(input, sign) in pass.changes.of_seat(seat) {
                    let [for_everyone, for_own] = &block.seat[usize::from(input)];
                    add(&mut everyone, for_everyone, sign.into());
                    add(&mut own, for_own, sign.into());
                }
                *own_sum = own;
            }
            for (seat, own_sum) in own_sums[..players].iter().enumerate() {
                let hidden = &mut pass.hidden[number][seat];
                for unit in 0..HIDDEN {
                    hidden.0[unit] = (own_sum.0[unit] + everyone.0[unit]).max(0.0).min(ceiling);
                }
                let hidden = &activated(hidden, weights.activation);
                pass.outputs[seat][0] += dot(hidden, &block.output[0]);
                pass.outputs[seat][1] += dot(hidden, &block.output[1]);
            }
        }
    }
    for (&(sample, _), pass) in run.iter().zip(passes) {
        pass.prediction = Prediction::new(&pass.outputs, &sample.standing, &weights.sharpness);
    }
}

#[inline(always)]
fn activated(clipped: &Row<f32>, activation: Activation) -> Row<f32> {
    let mut units = *clipped;
    if activation == Activation::Squared {
        units.0.iter_mut().for_each(|unit| *unit *= *unit);
    }
    units
}

/// Adds the steps of [`Descent::smoothing`].
#[inline(always)]
fn smooth(passes: &mut [Activations], smoothing: f32) {
    let mut before = passes[0].steps;
    for later in 1..passes.len() {
        let after = passes[later].steps;
        for (seat, (before, after)) in before.iter().zip(after).enumerate() {
            for output in 0..2 {
                let step = smoothing * (after[output] - before[output]);
                passes[later].steps[seat][output] += step;
                passes[later - 1].steps[seat][output] -= step;
            }
        }
        before = after;
    }
}

/// The backward pass through one block. An input that comes on gets the steps of all the
/// samples from there to the end, and gives back the rest of them when it goes off.
#[inline(always)]
fn backward(
    block: &Block<f32>,
    activation: Activation,
    gradient: &mut Block<f32>,
    number: usize,
    passes: &[Activations],
    players: usize,
) {
    let (mut common_step, mut own_steps) = (Row::default(), [Row::default(); MAX_SEATS]);
    let ([logit, to_come], ceiling) = (&block.output, activation.ceiling());
    let is_squared = activation == Activation::Squared;
    for pass in passes.iter().rev() {
        for (seat, own_step) in own_steps[..players].iter_mut().enumerate() {
            let (hidden, step) = (&pass.hidden[number][seat], pass.steps[seat]);
            let mut pulls = Row::default();
            for unit in 0..HIDDEN {
                let pull = step[0] * logit.0[unit] + step[1] * to_come.0[unit];
                let slope = if is_squared { 2.0 * hidden.0[unit] } else { 1.0 };
                let is_live = (hidden.0[unit] > 0.0) & (hidden.0[unit] < ceiling);
                pulls.0[unit] = if is_live { slope * pull } else { 0.0 };
            }
            add(own_step, &pulls, 1.0);
            add(&mut common_step, &pulls, 1.0);
            let units = activated(hidden, activation);
            add(&mut gradient.output[0], &units, step[0]);
            add(&mut gradient.output[1], &units, step[1]);
        }
        for (seat, &own_step) in own_steps[..players].iter().enumerate() {
            for &(input, sign) in pass.changes.of_seat(seat) {
                let [for_everyone, for_own] = &mut gradient.seat[usize::from(input)];
                add(for_everyone, &common_step, sign.into());
                add(for_own, &own_step, sign.into());
            }
        }
        for &(input, sign) in pass.changes.shared() {
            add(&mut gradient.shared[usize::from(input)], &common_step, sign.into());
        }
    }
    add(&mut gradient.bias, &common_step, 1.0);
}

#[inline(always)]
pub(super) fn add(sums: &mut Row<f32>, row: &Row<f32>, times: f32) {
    for unit in 0..HIDDEN {
        sums.0[unit] += times * row.0[unit];
    }
}

/// Summed in 16 fixed lanes, so that it vectorises and is the same on every processor.
#[inline(always)]
pub(super) fn dot(left: &Row<f32>, right: &Row<f32>) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.0.as_chunks::<16>().0.iter().zip(right.0.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    lanes.iter().sum()
}
