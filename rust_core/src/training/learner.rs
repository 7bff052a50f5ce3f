//! Stochastic gradient descent, one position at a time, on just the rows of its inputs.

use super::samples::{Sample, Samples};
use crate::engine::{Instructions, MAX_SEATS, Rng, STAGES, for_each_bit, vectorised};
use crate::network::{CEILING, HIDDEN, Outputs, Prediction, Row, Shape, Weights};

/// The output weights see every position, and every unit that is on, so they take smaller steps.
const OUTPUT_PACE: f32 = 0.25;
/// The inputs that name particular places or cards start smaller, and take smaller steps.
const PARTICULAR_PACE: f32 = 0.15;
/// No single position may pull harder than this on an output.
const LARGEST_ERROR: f32 = 1.0;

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
            .map(|input| row(0.05 * pace(input, general.shared), 1.0))
            .collect(),
        seat: (0..shape.seat)
            .map(|input| [0.02, 0.05].map(|size| row(size * pace(input, general.seat), 1.0)))
            .collect(),
        output: [row(0.05, -1.0), row(0.2, -1.0)],
        sharpness: [1.0; STAGES],
    }
}

#[inline(always)]
fn pace(input: usize, general: usize) -> f32 {
    if input < general { 1.0 } else { PARTICULAR_PACE }
}

/// Learns from each sample once, in a random order. Gives the mean squared error of the chances.
pub fn learn(
    weights: &mut Weights<f32>,
    general: Shape,
    games: &[Samples],
    rate: f32,
    rng: &mut Rng,
) -> f64 {
    let all = games.iter().flat_map(|game| game.samples.iter().map(|one| (one, game.words(one))));
    let mut lessons: Vec<_> = all.collect();
    rng.shuffle(&mut lessons);
    descend(Instructions::best(), weights, general, &lessons, rate)
}

vectorised! {
    fn descend(
        weights: &mut Weights<f32>, general: Shape, lessons: &[(&Sample, &[u64])], rate: f32
    ) -> f64 = plain_descend;
}

#[inline(always)]
fn plain_descend(
    weights: &mut Weights<f32>,
    general: Shape,
    lessons: &[(&Sample, &[u64])],
    rate: f32,
) -> f64 {
    let mut loss = 0.0;
    let mut on = InputsOn::default();
    for &(sample, words) in lessons {
        let (standing, seats) = (&sample.standing, 0..sample.standing.players);
        on.read(words, weights.shape(), standing.players);
        let hidden = hidden_units(weights, &on, standing.players);
        let mut outputs = Outputs::default();
        for seat in seats.clone() {
            outputs[seat] = [0, 1].map(|head| dot(&hidden[seat], &weights.output[head]));
        }
        let prediction = Prediction::new(&outputs, standing, &weights.sharpness);

        // Cross-entropy on the chances and squared error on the margins both give plain differences.
        let mut steps = Outputs::default();
        for seat in seats {
            let chance = sample.target.chances[seat] - prediction.chances[seat];
            let margin = sample.target.margins[seat] - prediction.margins[seat];
            let share = rate * standing.sides.shares[seat];
            steps[seat] = [share * chance, share * margin.clamp(-LARGEST_ERROR, LARGEST_ERROR)];
            weights.sharpness[standing.stage] += steps[seat][0] * prediction.margins[seat];
            loss += f64::from(chance * chance) / standing.players as f64;
        }
        propagate(weights, general, &on, &hidden, &steps[..standing.players]);
    }
    loss / lessons.len().max(1) as f64
}

/// The inputs of one sample that are on.
#[derive(Default)]
struct InputsOn {
    shared: Vec<usize>,
    seats: [Vec<usize>; MAX_SEATS],
}

impl InputsOn {
    #[inline(always)]
    fn read(&mut self, words: &[u64], shape: Shape, players: usize) {
        let mut words = words.iter().copied();
        let mut read_group = |on: &mut Vec<usize>, size: usize| {
            on.clear();
            for_each_bit(words.by_ref().take(size.div_ceil(64)), |input| on.push(input));
        };
        read_group(&mut self.shared, shape.shared);
        self.seats[..players].iter_mut().for_each(|seat| read_group(seat, shape.seat));
    }
}

#[inline(always)]
fn hidden_units(weights: &Weights<f32>, on: &InputsOn, players: usize) -> [Row<f32>; MAX_SEATS] {
    let mut everyone = weights.bias;
    for &input in &on.shared {
        add(&mut everyone, &weights.shared[input], 1.0);
    }
    let mut hidden = [Row::default(); MAX_SEATS];
    for (units, inputs) in hidden[..players].iter_mut().zip(&on.seats) {
        let mut own = Row::default();
        for &input in inputs {
            add(&mut everyone, &weights.seat[input][0], 1.0);
            add(&mut own, &weights.seat[input][1], 1.0);
        }
        *units = own;
    }
    for units in &mut hidden[..players] {
        for (unit, common) in units.0.iter_mut().zip(everyone.0) {
            *unit = (*unit + common).clamp(0.0, CEILING);
        }
    }
    hidden
}

/// Moves every weight that bore on the outputs, by each seat's `steps` for its two outputs.
#[inline(always)]
fn propagate(
    weights: &mut Weights<f32>,
    general: Shape,
    on: &InputsOn,
    hidden: &[Row<f32>; MAX_SEATS],
    steps: &[[f32; 2]],
) {
    let mut own_steps = [Row::default(); MAX_SEATS];
    let mut common_step = Row::default();
    for ((own, units), step) in own_steps.iter_mut().zip(hidden).zip(steps) {
        for unit in 0..HIDDEN {
            let pull = step[0] * weights.output[0].0[unit] + step[1] * weights.output[1].0[unit];
            let is_live = (units.0[unit] > 0.0) & (units.0[unit] < CEILING);
            own.0[unit] = if is_live { pull } else { 0.0 };
        }
        add(&mut common_step, own, 1.0);
    }
    for (seat, step) in steps.iter().enumerate() {
        add(&mut weights.output[0], &hidden[seat], OUTPUT_PACE * step[0]);
        add(&mut weights.output[1], &hidden[seat], OUTPUT_PACE * step[1]);
        let own_step = own_steps[seat];
        for &input in &on.seats[seat] {
            let [for_everyone, for_own] = &mut weights.seat[input];
            add(for_everyone, &common_step, pace(input, general.seat));
            add(for_own, &own_step, pace(input, general.seat));
        }
    }
    add(&mut weights.bias, &common_step, 1.0);
    for &input in &on.shared {
        add(&mut weights.shared[input], &common_step, pace(input, general.shared));
    }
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
