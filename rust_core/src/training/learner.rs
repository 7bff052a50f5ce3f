//! Stochastic gradient descent, on a position or a few in a row, and just the rows of their inputs.

use super::samples::{Sample, Samples};
use crate::engine::{MAX_SEATS, Rng};
use crate::network::{Block, CEILING, Changes, HIDDEN, Outputs, Prediction, Row, Shape, Weights};
use crate::simd::simd;

/// The output weights see every position, and every unit that is on, so they take smaller steps.
const OUTPUT_RATE: f32 = 0.25;
/// The inputs that name particular places or cards start smaller, and take smaller steps.
const PARTICULAR_RATE: f32 = 0.15;
/// The margin's error is clipped to this, as in a Huber loss.
const LARGEST_ERROR: f32 = 1.0;
pub const LARGEST_MINIBATCH: usize = 16;

#[inline(always)]
pub(super) fn relative_rate(input: usize, general: usize) -> f32 {
    if input < general { 1.0 } else { PARTICULAR_RATE }
}

#[derive(Clone, Copy)]
pub struct Descent {
    pub rate: f32,
    /// How many positions in a row make one step. They differ in few inputs, and only those rows are
    /// read and written again, so a step costs little more than one position does.
    pub minibatch: usize,
    /// How strongly the chances of two positions in a row are drawn together, luck apart. A search
    /// seeks out the moves that a network overrates, and this takes the credit back from them.
    pub smoothing: f32,
    /// Weight decay: after the steps, the first layer's weights lose this share of themselves.
    /// That wears away their random start, and whatever else no sample keeps up.
    pub decay: f32,
}

/// Samples in a row, each with its inputs, that make one step together.
type Minibatch<'a> = &'a [(&'a Sample, &'a [u64])];

/// Learns from each sample once, in a random order. Gives the mean squared error of the chances.
pub fn learn(
    weights: &mut Weights<f32>,
    general: Shape,
    games: &[Samples],
    descent: Descent,
    rng: &mut Rng,
) -> f64 {
    let games: Vec<Vec<_>> = games.iter().map(|game| game.with_words().collect()).collect();
    let length = descent.minibatch.clamp(1, LARGEST_MINIBATCH);
    let mut minibatches: Vec<_> = games.iter().flat_map(|game| game.chunks(length)).collect();
    rng.shuffle(&mut minibatches);
    let loss = descend(weights, general, &minibatches, descent);
    if descent.decay > 0.0 {
        for row in weights.blocks.iter_mut().flat_map(Block::input_rows) {
            row.0.iter_mut().for_each(|weight| *weight *= 1.0 - descent.decay);
        }
    }
    loss / games.iter().map(Vec::len).sum::<usize>().max(1) as f64
}

simd! {
    fn descend(weights: &mut Weights<f32>, general: Shape, minibatches: &[Minibatch], descent: Descent) -> f64 {
        plain_descend(weights, general, minibatches, descent)
    }
}

#[inline(always)]
fn plain_descend(
    weights: &mut Weights<f32>,
    general: Shape,
    minibatches: &[Minibatch],
    descent: Descent,
) -> f64 {
    let mut loss = 0.0;
    let mut passes: [Activations; LARGEST_MINIBATCH] = Default::default();
    for pass in &mut passes {
        pass.hidden.resize(weights.blocks.len(), Default::default());
    }
    let Shape { shared, seat } = weights.shape();
    let mut was_on = vec![0; shared.div_ceil(64) + MAX_SEATS * seat.div_ceil(64)];
    for &minibatch in minibatches {
        let passes = &mut passes[..minibatch.len()];
        forward(weights, minibatch, passes, &mut was_on);
        for ((sample, _), pass) in minibatch.iter().zip(passes.iter_mut()) {
            loss += pass.compare(sample, descent.rate);
            for (step, margin) in pass.steps.iter().zip(pass.prediction.margins) {
                weights.sharpness[sample.standing.stage] += step[0] * margin;
            }
        }
        if descent.smoothing > 0.0 {
            smooth(minibatch, passes, descent);
        }
        let (players, output_rate) =
            (minibatch[0].0.standing.players, OUTPUT_RATE / weights.blocks.len() as f32);
        for (number, block) in weights.blocks.iter_mut().enumerate() {
            backward(block, number, general, passes, players, output_rate);
        }
    }
    loss
}

/// The forward pass on one sample.
#[derive(Default)]
struct Activations {
    changes: Changes,
    /// For each block and seat.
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
    fn compare(&mut self, sample: &Sample, rate: f32) -> f64 {
        let (standing, mut loss) = (&sample.standing, 0.0);
        self.steps = Outputs::default();
        // Cross-entropy on the chances and squared error on the margins both give plain differences.
        for (seat, step) in self.steps[..standing.players].iter_mut().enumerate() {
            let chance = sample.target.chances[seat] - self.prediction.chances[seat];
            let margin = sample.target.margins[seat] - self.prediction.margins[seat];
            let share = rate * standing.sides.shares[seat];
            *step = [share * chance, share * margin.clamp(-LARGEST_ERROR, LARGEST_ERROR)];
            loss += f64::from(chance * chance) / standing.players as f64;
        }
        loss
    }
}

#[inline(always)]
fn forward(
    weights: &Weights<f32>,
    minibatch: Minibatch,
    passes: &mut [Activations],
    was_on: &mut [u64],
) {
    let players = minibatch[0].0.standing.players;
    was_on.fill(0);
    for (&(_, words), pass) in minibatch.iter().zip(passes.iter_mut()) {
        pass.find_changes(was_on, words, weights.shape(), players);
        pass.outputs = Outputs::default();
    }
    for (number, block) in weights.blocks.iter().enumerate() {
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
                    hidden.0[unit] = (own_sum.0[unit] + everyone.0[unit]).clamp(0.0, CEILING);
                }
                pass.outputs[seat][0] += dot(hidden, &block.output[0]);
                pass.outputs[seat][1] += dot(hidden, &block.output[1]);
            }
        }
    }
    for (&(sample, _), pass) in minibatch.iter().zip(passes) {
        pass.prediction = Prediction::new(&pass.outputs, &sample.standing, &weights.sharpness);
    }
}

/// Adds the steps of [`Descent::smoothing`].
#[inline(always)]
fn smooth(minibatch: Minibatch, passes: &mut [Activations], descent: Descent) {
    for earlier in 1..minibatch.len() {
        let (sample, later) = (minibatch[earlier].0, earlier - 1);
        let chance = |place: usize| passes[place].prediction.chances[0];
        let rise = chance(later) - sample.luck - chance(earlier);
        let step = descent.rate * descent.smoothing * rise;
        for (seat, share) in sample.standing.sides.shares.into_iter().enumerate() {
            passes[earlier].steps[seat][0] += share * step;
            passes[later].steps[seat][0] -= share * step;
        }
    }
}

/// The backward pass through one block, with the update. An input that comes on gets the steps of all the
/// samples from there to the end, and gives back the rest of them when it goes off.
#[inline(always)]
fn backward(
    block: &mut Block<f32>,
    number: usize,
    general: Shape,
    passes: &[Activations],
    players: usize,
    output_rate: f32,
) {
    let (mut common_step, mut own_steps) = (Row::default(), [Row::default(); MAX_SEATS]);
    let [logit, to_come] = block.output;
    for pass in passes.iter().rev() {
        for (seat, own_step) in own_steps[..players].iter_mut().enumerate() {
            let (hidden, step) = (&pass.hidden[number][seat], pass.steps[seat]);
            let mut gradient = Row::default();
            for unit in 0..HIDDEN {
                let pull = step[0] * logit.0[unit] + step[1] * to_come.0[unit];
                let is_live = (hidden.0[unit] > 0.0) & (hidden.0[unit] < CEILING);
                gradient.0[unit] = if is_live { pull } else { 0.0 };
            }
            add(own_step, &gradient, 1.0);
            add(&mut common_step, &gradient, 1.0);
            add(&mut block.output[0], hidden, output_rate * step[0]);
            add(&mut block.output[1], hidden, output_rate * step[1]);
        }
        for (seat, &own_step) in own_steps[..players].iter().enumerate() {
            for &(input, sign) in pass.changes.of_seat(seat) {
                let (input, sign) = (usize::from(input), f32::from(sign));
                let [for_everyone, for_own] = &mut block.seat[input];
                add(for_everyone, &common_step, sign * relative_rate(input, general.seat));
                add(for_own, &own_step, sign * relative_rate(input, general.seat));
            }
        }
        for &(input, sign) in pass.changes.shared() {
            let (input, sign) = (usize::from(input), f32::from(sign));
            add(
                &mut block.shared[input],
                &common_step,
                sign * relative_rate(input, general.shared),
            );
        }
    }
    add(&mut block.bias, &common_step, 1.0);
}

#[inline(always)]
fn add(sums: &mut Row<f32>, row: &Row<f32>, times: f32) {
    for unit in 0..HIDDEN {
        sums.0[unit] += times * row.0[unit];
    }
}

/// Summed in 16 fixed lanes, so that it vectorises and is the same on every processor.
#[inline(always)]
fn dot(left: &Row<f32>, right: &Row<f32>) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.0.as_chunks::<16>().0.iter().zip(right.0.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    lanes.iter().sum()
}
