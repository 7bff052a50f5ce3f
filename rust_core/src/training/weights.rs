//! A network in training.

use super::learner::relative_rate;
use crate::engine::{Refusal, Rng, ensure};
use crate::network::{Block, HIDDEN, Row, STAGES, Shape, Tensors, Weights, WeightsFile};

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
        let Self { current, averaged } = self;
        for (mean, block) in averaged.blocks.iter_mut().zip(&mut current.blocks) {
            mix(&mut mean.bias.0, &block.bias.0);
            mean.output
                .iter_mut()
                .zip(&block.output)
                .for_each(|(mean, row)| mix(&mut mean.0, &row.0));
            mean.input_rows()
                .zip(block.input_rows())
                .for_each(|(mean, row)| mix(&mut mean.0, &row.0));
        }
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
        ensure(
            (averaged.shape(), averaged.blocks.len()) == (current.shape(), current.blocks.len()),
            "its two sets of weights differ in shape",
        )?;
        Ok((Self { current, averaged }, file.stamp))
    }
}

/// Random weights whose outputs are all 0, so that play starts from the game's own points: hidden
/// units come in twins, with opposite output weights. Those are smaller in a wider network, so
/// that one learning rate suits any width.
pub fn fresh_weights(shape: Shape, general: Shape, blocks: usize, rng: &mut Rng) -> Weights<f32> {
    let mut row = |size: f32, twin_sign: f32| {
        let mut row = Row::default();
        for twins in row.0.as_chunks_mut().0 {
            let weight = size * (2.0 * rng.fraction() as f32 - 1.0);
            *twins = [weight, twin_sign * weight];
        }
        row
    };
    let block = |_| Block {
        bias: Row([0.1; HIDDEN]),
        shared: (0..shape.shared)
            .map(|input| row(0.05 * relative_rate(input, general.shared), 1.0))
            .collect(),
        seat: (0..shape.seat)
            .map(|input| {
                [0.02, 0.05].map(|size| row(size * relative_rate(input, general.seat), 1.0))
            })
            .collect(),
        output: [0.05, 0.2].map(|size| row(size / (blocks as f32).sqrt(), -1.0)),
    };
    Weights { blocks: (0..blocks).map(block).collect(), sharpness: [1.0; STAGES] }
}
