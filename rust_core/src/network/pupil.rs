//! A network in training.

use super::{Row, Weights};

/// Gradient steps leave noise in the weights. A running mean of them has less, and so plays better.
pub struct Pupil {
    /// Where gradient descent has got to.
    pub latest: Weights<f32>,
    /// The running mean, which plays the games.
    pub steady: Weights<f32>,
}

impl Pupil {
    pub fn new(weights: Weights<f32>) -> Self {
        Self { latest: weights.clone(), steady: weights }
    }

    /// Brings the mean up to date, keeping this share of what it was.
    pub fn settle(&mut self, memory: f32) {
        let mix = |steady: &mut [f32], latest: &[f32]| {
            for (mean, weight) in steady.iter_mut().zip(latest) {
                *mean = weight + memory * (*mean - weight);
            }
        };
        let mix_rows = |steady: &mut [Row<f32>], latest: &[Row<f32>]| {
            steady.iter_mut().zip(latest).for_each(|(mean, row)| mix(&mut mean.0, &row.0));
        };
        let Self { latest, steady } = self;
        mix(&mut steady.bias.0, &latest.bias.0);
        mix_rows(&mut steady.shared, &latest.shared);
        mix_rows(steady.seat.as_flattened_mut(), latest.seat.as_flattened());
        mix_rows(&mut steady.output, &latest.output);
        mix(&mut steady.sharpness, &latest.sharpness);
    }
}
