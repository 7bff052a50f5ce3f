//! A network in training.

use crate::engine::{Refusal, ensure};
use crate::network::{Row, Tensors, Weights, WeightsFile};

/// What the names of the current weights' tensors start with, in a checkpoint.
const CURRENT: &str = "latest.";

/// Gradient steps leave noise in the weights. Their exponential moving average has less, and so
/// plays better.
pub struct TrainingWeights {
    /// Where gradient descent has got to.
    pub current: Weights<f32>,
    /// The moving average, which plays the games.
    pub averaged: Weights<f32>,
}

impl TrainingWeights {
    pub fn new(weights: Weights<f32>) -> Self {
        Self { current: weights.clone(), averaged: weights }
    }

    /// `memory` is the share of the old average that is kept.
    pub fn update_average(&mut self, memory: f32) {
        let mix = |averaged: &mut [f32], current: &[f32]| {
            for (mean, weight) in averaged.iter_mut().zip(current) {
                *mean = weight + memory * (*mean - weight);
            }
        };
        let mix_rows = |averaged: &mut [Row<f32>], current: &[Row<f32>]| {
            averaged.iter_mut().zip(current).for_each(|(mean, row)| mix(&mut mean.0, &row.0));
        };
        let Self { current, averaged } = self;
        mix(&mut averaged.bias.0, &current.bias.0);
        mix_rows(&mut averaged.shared, &current.shared);
        mix_rows(averaged.seat.as_flattened_mut(), current.seat.as_flattened());
        mix_rows(&mut averaged.output, &current.output);
        mix(&mut averaged.sharpness, &current.sharpness);
    }
}

impl Tensors for TrainingWeights {
    fn to_file(&self, stamp: &str) -> Vec<u8> {
        let count = if self.current == self.averaged { 1 } else { 2 };
        WeightsFile::write(&[("", &self.averaged), (CURRENT, &self.current)][..count], stamp)
    }

    fn from_file(file: &[u8]) -> Result<(Self, String), Refusal> {
        let file = WeightsFile::open(file)?;
        let averaged: Weights<f32> = file.read("")?;
        let current = if file.has(CURRENT) { file.read(CURRENT)? } else { averaged.clone() };
        ensure(averaged.shape() == current.shape(), "its two sets of weights differ in shape")?;
        Ok((Self { current, averaged }, file.stamp))
    }
}
