//! Stochastic gradient descent, on a position or a few in a row, and just the rows of their inputs.

use super::samples::{Sample, Samples};
use crate::engine::{MAX_SEATS, Rng};
use crate::network::{
    CEILING, HIDDEN, Outputs, Prediction, Row, STAGES, Shape, Weights, for_each_change,
};
use crate::simd::simd;

/// The output weights see every position, and every unit that is on, so they take smaller steps.
const OUTPUT_RATE: f32 = 0.25;
/// The inputs that name particular places or cards start smaller, and take smaller steps.
const PARTICULAR_RATE: f32 = 0.15;
/// The margin's error is clipped to this, as in a Huber loss.
const LARGEST_ERROR: f32 = 1.0;
pub const LARGEST_MINIBATCH: usize = 16;

/// Random weights whose outputs are all 0, so that play starts from the game's own points: hidden
/// units come in twins, with opposite output weights.
pub fn fresh_weights(shape: Shape, general: Shape, rng: &mut Rng) -> Weights<f32> {
    let mut row = |size: f32, twin_sign: f32| {
        let mut row = Row::default();
        for twins in row.0.as_chunks_mut().0 {
            let weight = size * (2.0 * rng.fraction() as f32 - 1.0);
            *twins = [weight, twin_sign * weight];
        }
        row
    };
    Weights {
        bias: Row([0.1; HIDDEN]),
        shared: (0..shape.shared)
            .map(|input| row(0.05 * relative_rate(input, general.shared), 1.0))
            .collect(),
        seat: (0..shape.seat)
            .map(|input| {
                [0.02, 0.05].map(|size| row(size * relative_rate(input, general.seat), 1.0))
            })
            .collect(),
        output: [row(0.05, -1.0), row(0.2, -1.0)],
        sharpness: [1.0; STAGES],
    }
}

#[inline(always)]
fn relative_rate(input: usize, general: usize) -> f32 {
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
        for row in weights.shared.iter_mut().chain(weights.seat.as_flattened_mut()) {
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
        backward(weights, general, passes, minibatch[0].0.standing.players);
    }
    loss
}

/// The forward pass on one sample.
#[derive(Default)]
struct Activations {
    /// The inputs that have come on since the sample before, with 1, or gone off, with -1.
    shared_changes: Vec<(usize, f32)>,
    seat_changes: [Vec<(usize, f32)>; MAX_SEATS],
    hidden: [Row<f32>; MAX_SEATS],
    prediction: Prediction,
    /// How far each seat's two outputs are to move.
    steps: Outputs,
}

impl Activations {
    #[inline(always)]
    fn find_changes(&mut self, was_on: &mut [u64], now_on: &[u64], shape: Shape, players: usize) {
        let mut start = 0;
        let sizes = std::iter::once(shape.shared).chain(std::iter::repeat_n(shape.seat, players));
        let groups = std::iter::once(&mut self.shared_changes).chain(&mut self.seat_changes);
        for (changes, size) in groups.zip(sizes) {
            let end = start + size.div_ceil(64);
            changes.clear();
            for_each_change(&mut was_on[start..end], &now_on[start..end], |input, sign| {
                changes.push((input, sign.into()));
            });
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
    let (mut everyone, mut own_sums) = (weights.bias, [Row::default(); MAX_SEATS]);
    was_on.fill(0);
    for (&(sample, words), pass) in minibatch.iter().zip(passes) {
        let players = sample.standing.players;
        pass.find_changes(was_on, words, weights.shape(), players);
        for &(input, sign) in &pass.shared_changes {
            add(&mut everyone, &weights.shared[input], sign);
        }
        for (own_sum, changes) in own_sums[..players].iter_mut().zip(&pass.seat_changes) {
            let mut own = *own_sum;
            for &(input, sign) in changes {
                add(&mut everyone, &weights.seat[input][0], sign);
                add(&mut own, &weights.seat[input][1], sign);
            }
            *own_sum = own;
        }
        let mut outputs = Outputs::default();
        for seat in 0..players {
            let hidden = &mut pass.hidden[seat];
            for unit in 0..HIDDEN {
                hidden.0[unit] = (own_sums[seat].0[unit] + everyone.0[unit]).clamp(0.0, CEILING);
            }
            outputs[seat] = [dot(hidden, &weights.output[0]), dot(hidden, &weights.output[1])];
        }
        pass.prediction = Prediction::new(&outputs, &sample.standing, &weights.sharpness);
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

/// The backward pass, with the update. An input that comes on gets the steps of all the
/// samples from there to the end, and gives back the rest of them when it goes off.
#[inline(always)]
fn backward(weights: &mut Weights<f32>, general: Shape, passes: &[Activations], players: usize) {
    let (mut common_step, mut own_steps) = (Row::default(), [Row::default(); MAX_SEATS]);
    let [logit, to_come] = weights.output;
    for pass in passes.iter().rev() {
        for (seat, own_step) in own_steps[..players].iter_mut().enumerate() {
            let (hidden, step) = (&pass.hidden[seat], pass.steps[seat]);
            let mut gradient = Row::default();
            for unit in 0..HIDDEN {
                let pull = step[0] * logit.0[unit] + step[1] * to_come.0[unit];
                let is_live = (hidden.0[unit] > 0.0) & (hidden.0[unit] < CEILING);
                gradient.0[unit] = if is_live { pull } else { 0.0 };
            }
            add(own_step, &gradient, 1.0);
            add(&mut common_step, &gradient, 1.0);
            add(&mut weights.output[0], hidden, OUTPUT_RATE * step[0]);
            add(&mut weights.output[1], hidden, OUTPUT_RATE * step[1]);
        }
        for (&own_step, changes) in own_steps[..players].iter().zip(&pass.seat_changes) {
            for &(input, sign) in changes {
                let [for_everyone, for_own] = &mut weights.seat[input];
                add(for_everyone, &common_step, sign * relative_rate(input, general.seat));
                add(for_own, &own_step, sign * relative_rate(input, general.seat));
            }
        }
        for &(input, sign) in &pass.shared_changes {
            add(
                &mut weights.shared[input],
                &common_step,
                sign * relative_rate(input, general.shared),
            );
        }
    }
    add(&mut weights.bias, &common_step, 1.0);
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
