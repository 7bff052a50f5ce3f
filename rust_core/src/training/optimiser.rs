//! Turning a gradient into a step: RMSProp on centred inputs, with its scales factored into one for
//! each row and one for each hidden unit, as in Adafactor.

use super::Samples;
use super::learner::{Descent, add, dot};
use crate::network::{Block, HIDDEN, PlayerCounts, Row, STAGES, Shape, Weights, for_each_bit};
use crate::simd::simd;

/// The share of a mean square that is kept at each step.
const PERSISTENCE: f32 = 0.998;
/// The rate rises from 0 until the steps so far make up this share of a mean square.
const WARM_UP: f32 = 0.18;
/// No row's gradient is scaled up more than 100 times as much as the bias's.
const LEAST_SQUARE: f32 = 1e-4;
/// Nor is any unit's scaled up more than 10 times as much as the average unit's.
const LEAST_UNIT_SQUARE: f32 = 1e-2;
/// With larger weights, the quantised sums could overflow.
const LARGEST_WEIGHT: f32 = 2.0;
/// Mean squares are kept in this unit, in which they fit a checkpoint's bounds.
const SQUARE_UNIT: f32 = 1024.0;

/// The output weights see every position, and every unit that is on, so they take smaller steps.
const OUTPUT_RATE: f32 = 0.25;
const OUTPUT_DECAY: f32 = 0.1;
const SHARPNESS_RATE: f32 = 5.0;
/// The inputs that name particular places or cards start smaller, and take smaller steps.
const PARTICULAR_RATE: f32 = 0.15;

/// An input that is on less often than this is not centred.
const LEAST_CENTRED: f32 = 0.05;
/// The means of the inputs are taken over one sample in so many.
const SAMPLE_SPACING: usize = 37;

#[inline(always)]
pub(super) fn relative_rate(input: usize, general: usize) -> f32 {
    if input < general { 1.0 } else { PARTICULAR_RATE }
}

/// The running mean square of each row's gradient, then that of each unit's, and last the share of
/// them that steps have filled.
pub type MeanSquares = Vec<f32>;

/// For each block, and last for the sharpness.
pub fn fresh_squares(weights: &Weights<f32>) -> Vec<MeanSquares> {
    let Shape { shared, seat } = weights.shape();
    let mut squares = vec![vec![0.0; shared + 2 * seat + 3 + HIDDEN + 1]; weights.blocks.len()];
    squares.push(vec![0.0; STAGES + 1]);
    squares
}

/// Takes the steps of one batch of games.
pub struct Optimiser<'a> {
    pub gradient: Weights<f32>,
    squares: &'a mut [MeanSquares],
    /// For each block, the mean input of each row. Inputs that are on most of the time move
    /// together, and would otherwise drown what tells positions apart.
    means: Vec<Vec<f32>>,
    /// For each row.
    rates: Vec<f32>,
    descent: Descent,
}

impl<'a> Optimiser<'a> {
    pub fn new(
        weights: &Weights<f32>,
        squares: &'a mut [MeanSquares],
        general: Shape,
        games: &[Samples],
        descent: Descent,
    ) -> Self {
        let shape = weights.shape();
        let gradient = Weights { sharpness: [0.0; STAGES], ..weights.map(|_, _| Row::default()) };
        let means = weights.blocks.iter().map(|block| mean_inputs(games, shape, block.players));
        let rates = (0..shape.shared)
            .map(|input| relative_rate(input, general.shared))
            .chain((0..2 * shape.seat).map(|row| relative_rate(row / 2, general.seat)))
            .chain([1.0, OUTPUT_RATE, OUTPUT_RATE]);
        Self { gradient, squares, means: means.collect(), rates: rates.collect(), descent }
    }

    /// Moves the weights along the gradient, and clears that.
    pub fn step(&mut self, weights: &mut Weights<f32>) {
        let (sharpness, blocks) = self.squares.split_last_mut().expect("it has the sharpness's");
        let gradients = self.gradient.blocks.iter_mut().zip(blocks).zip(&self.means);
        for (block, ((gradient, squares), means)) in weights.blocks.iter_mut().zip(gradients) {
            // A block for another number of players stays as it is.
            if gradient.bias != Row::default() {
                step_block(block, gradient, squares, means, &self.rates, self.descent);
            }
        }
        let (filled, rate) = advance(sharpness, SHARPNESS_RATE * self.descent.rate);
        let stages = weights.sharpness.iter_mut().zip(&mut self.gradient.sharpness);
        for ((weight, gradient), square) in stages.zip(sharpness) {
            let mean_square = update(square, *gradient * *gradient, filled);
            *weight += rate * std::mem::take(gradient) / (mean_square + 1e-6).sqrt();
        }
    }
}

/// Counts a step. Gives the share of the mean squares that is filled, and the rate for now.
#[inline(always)]
fn advance(squares: &mut MeanSquares, rate: f32) -> (f32, f32) {
    let filled = squares.last_mut().expect("it ends with that share");
    *filled = PERSISTENCE * *filled + (1.0 - PERSISTENCE);
    (*filled, rate * (*filled / WARM_UP).min(1.0))
}

/// Gives the mean with this square in it.
#[inline(always)]
fn update(mean: &mut f32, square: f32, filled: f32) -> f32 {
    // The last term keeps the mean of an input that is never on from becoming a slow subnormal.
    *mean = PERSISTENCE * *mean + (1.0 - PERSISTENCE) * square / SQUARE_UNIT + 1e-24;
    *mean * SQUARE_UNIT / filled
}

simd! {
    fn step_block(
        block: &mut Block<f32>,
        gradient: &mut Block<f32>,
        squares: &mut MeanSquares,
        means: &[f32],
        rates: &[f32],
        descent: Descent,
    ) {
        plain_step_block(block, gradient, squares, means, rates, descent)
    }
}

#[inline(always)]
fn plain_step_block(
    block: &mut Block<f32>,
    gradient: &mut Block<f32>,
    squares: &mut MeanSquares,
    means: &[f32],
    rates: &[f32],
    descent: Descent,
) {
    let ((filled, rate), inputs) = (advance(squares, descent.rate), means.len());
    let (squares, unit_squares) = squares.split_at_mut(rates.len());
    let scales = unit_scales(unit_squares, &gradient.bias, filled);
    let least = LEAST_SQUARE * squares[inputs] * SQUARE_UNIT / filled + 1e-12;
    let (common, mut shift, kept) = (gradient.bias, Row::default(), 1.0 - rate * descent.decay);
    for (number, (row, pulls)) in block.rows().zip(gradient.rows()).enumerate() {
        let mean = means.get(number).copied().unwrap_or(0.0);
        let is_first_layer = number <= inputs;
        for unit in 0..HIDDEN {
            let scale = if is_first_layer { scales.0[unit] } else { 1.0 };
            pulls.0[unit] = scale * (pulls.0[unit] - mean * common.0[unit]);
        }
        let square = update(&mut squares[number], dot(pulls, pulls) / HIDDEN as f32, filled);
        let size = rate * rates[number] / (square + least).sqrt();
        // The bias has to offset all the inputs that are usually on.
        let largest = if number == inputs { 4.0 * LARGEST_WEIGHT } else { LARGEST_WEIGHT };
        let kept = if is_first_layer { kept } else { 1.0 - OUTPUT_DECAY * (1.0 - kept) };
        for (weight, pull) in row.0.iter_mut().zip(&pulls.0) {
            *weight = (kept * *weight + size * pull).max(-largest).min(largest);
        }
        add(&mut shift, pulls, size * mean);
        *pulls = Row::default();
    }
    // That leaves the sums of an average position as they were.
    add(&mut block.bias, &shift, -1.0);
}

/// What evens out the units' gradients. Otherwise the busiest units take ever larger steps, and the
/// others die.
#[inline(always)]
fn unit_scales(squares: &mut [f32], pulls: &Row<f32>, filled: f32) -> Row<f32> {
    let mut scales = *pulls;
    for (scale, square) in scales.0.iter_mut().zip(squares) {
        *scale = update(square, *scale * *scale, filled);
    }
    let mean = scales.0.iter().sum::<f32>() / HIDDEN as f32;
    Row(scales.0.map(|square| 1.0 / (square / mean + LEAST_UNIT_SQUARE).sqrt()))
}

/// For each input row, the mean number of times that it is added to one seat's sums.
fn mean_inputs(games: &[Samples], shape: Shape, players: PlayerCounts) -> Vec<f32> {
    let (shared_words, seat_words) = (shape.shared.div_ceil(64), shape.seat.div_ceil(64));
    let (mut totals, mut count) = (vec![0.0; shape.shared + 2 * shape.seat], 0.0);
    let samples = games.iter().flat_map(Samples::with_words).step_by(SAMPLE_SPACING);
    for (sample, words) in samples.filter(|(sample, _)| players.contains(sample.standing.players)) {
        let (shared, seats) = words.split_at(shared_words);
        count += 1.0;
        for_each_bit(shared.iter().copied(), |input| totals[input] += 1.0);
        for seat in seats.chunks(seat_words).take(sample.standing.players) {
            for_each_bit(seat.iter().copied(), |input| {
                totals[shape.shared + 2 * input] += 1.0;
                totals[shape.shared + 2 * input + 1] += 1.0 / sample.standing.players as f32;
            });
        }
    }
    let mean = |total: f32| if total > LEAST_CENTRED * count { total / count } else { 0.0 };
    totals.into_iter().map(mean).collect()
}
