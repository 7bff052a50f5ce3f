//! A network in training.

use super::optimiser::{MeanSquares, fresh_squares, relative_rate};
use crate::engine::{Refusal, Rng, ensure};
use crate::network::{
    Activation, Block, HIDDEN, PlayerCounts, Row, STAGES, Shape, Tensors, Weights, WeightsFile,
};

/// What the names of the current weights' tensors start with, in a checkpoint.
const CURRENT: &str = "latest.";
const SQUARES: &str = "squares";

/// Gradient steps leave noise in the weights. Their exponential moving average has less, and so
/// plays better.
pub struct TrainingWeights {
    /// Where gradient descent has got to.
    pub current: Weights<f32>,
    /// The moving average, which plays the games.
    pub averaged: Weights<f32>,
    pub(super) squares: Vec<MeanSquares>,
}

impl TrainingWeights {
    pub fn new(weights: Weights<f32>) -> Self {
        Self { squares: fresh_squares(&weights), current: weights.clone(), averaged: weights }
    }

    /// As [`Weights::widen`].
    pub fn widen(&mut self, shape: Shape) {
        if self.current.shape() != shape {
            self.current.widen(shape);
            self.averaged.widen(shape);
            self.squares = fresh_squares(&self.current);
        }
    }

    /// `memory` is the share of the old average that is kept.
    pub fn update_average(&mut self, memory: f32) {
        let mix = |averaged: &mut [f32], current: &[f32]| {
            for (mean, weight) in averaged.iter_mut().zip(current) {
                *mean = weight + memory * (*mean - weight);
            }
        };
        let Self { current, averaged, .. } = self;
        for (mean, block) in averaged.blocks.iter_mut().zip(&mut current.blocks) {
            mean.rows().zip(block.rows()).for_each(|(mean, row)| mix(&mut mean.0, &row.0));
        }
        mix(&mut averaged.sharpness, &current.sharpness);
    }
}

impl Tensors for TrainingWeights {
    fn to_file(&self, stamp: &str) -> Vec<u8> {
        let count = if self.current == self.averaged { 1 } else { 2 };
        let sets = &[("", &self.averaged), (CURRENT, &self.current)][..count];
        WeightsFile::write(sets, &[(SQUARES, &self.squares.concat())], stamp)
    }

    fn from_file(file: &[u8]) -> Result<(Self, String), Refusal> {
        let file = WeightsFile::open(file)?;
        let averaged: Weights<f32> = file.read("")?;
        let current = if file.has(CURRENT) { file.read(CURRENT)? } else { averaged.clone() };
        ensure(
            (averaged.shape(), averaged.blocks.len()) == (current.shape(), current.blocks.len()),
            "its two sets of weights differ in shape",
        )?;
        let mut squares = fresh_squares(&current);
        // Format 1 has none.
        if file.has(SQUARES) {
            let kept: Vec<f32> = file.numbers(SQUARES, squares.iter().map(Vec::len).sum())?;
            ensure(kept.iter().all(|&square| square >= 0.0), "it has a negative square")?;
            squares.iter_mut().flatten().zip(kept).for_each(|(square, kept)| *square = kept);
        }
        Ok((Self { current, averaged, squares }, file.stamp))
    }
}

/// Random weights whose outputs are all 0, so that play starts from the game's own points: hidden
/// units come in twins, with opposite output weights. Those are smaller in a wider network, so
/// that one learning rate suits any width.
pub fn fresh_weights(
    shape: Shape,
    general: Shape,
    blocks: &[PlayerCounts],
    rng: &mut Rng,
) -> Weights<f32> {
    let mut row = |size: f32, twin_sign: f32| {
        let mut row = Row::default();
        for twins in row.0.as_chunks_mut().0 {
            let weight = size * (2.0 * rng.fraction() as f32 - 1.0);
            *twins = [weight, twin_sign * weight];
        }
        row
    };
    let width = |players| blocks.iter().filter(|&&other| other == players).count() as f32;
    let block = |&players: &PlayerCounts| Block {
        players,
        bias: Row([0.1; HIDDEN]),
        shared: (0..shape.shared)
            .map(|input| row(0.02 * relative_rate(input, general.shared), 1.0))
            .collect(),
        seat: (0..shape.seat)
            .map(|input| {
                [0.008, 0.02].map(|size| row(size * relative_rate(input, general.seat), 1.0))
            })
            .collect(),
        output: [0.05, 0.2].map(|size| row(size / width(players).sqrt(), -1.0)),
    };
    let blocks = blocks.iter().map(block).collect();
    Weights { blocks, sharpness: [1.0; STAGES], activation: Activation::Squared }
}
