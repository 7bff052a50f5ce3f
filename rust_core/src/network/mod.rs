//! An NNUE-style value network: sparse binary inputs, one quantised hidden layer, and an
//! accumulator that is updated incrementally.
//!
//! `docs/expert.md` gives the formulas.

mod caches;
mod changes;
mod file;
mod inference;
mod inputs;
mod prediction;

pub use caches::{Memo, Watch, key_of};
pub use changes::Changes;
pub use file::{Tensors, WeightsFile};
pub use inference::Inference;
pub use inputs::{Features, Group, Inputs, STAGES, Section, Sides, Standing, Writer, for_each_bit};
pub use prediction::{MARGIN_WEIGHT, Outputs, Prediction};

use crate::simd::simd;

/// The hidden units in a [`Block`].
pub const HIDDEN: usize = 128;
/// What 1.0 is in the first layer's weights, and so in the hidden units.
pub const INPUT_SCALE: f32 = 1024.0;
/// What 1.0 is in the output weights.
pub const OUTPUT_SCALE: f32 = 2048.0;
/// A hidden unit is clipped to lie between 0 and this.
pub const CEILING: f32 = 8.0;

/// One weight for each unit of a block, aligned for the widest vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row<T>(pub [T; HIDDEN]);

impl<T: Copy + Default> Default for Row<T> {
    fn default() -> Self {
        Self([T::default(); HIDDEN])
    }
}

/// The number of inputs in each kind of group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub shared: usize,
    pub seat: usize,
}

impl Shape {
    pub fn of<G: Features>(game: &G) -> Self {
        let mut inputs = Inputs::new(game);
        game.inputs(&game.start(), &mut inputs);
        Self { shared: inputs.shared.size(), seat: inputs.seats[0].size() }
    }

    /// Without the inputs that name particular places or cards.
    pub fn of_general<G: Features>(game: &G) -> Self {
        let mut inputs = Inputs::new(game);
        game.inputs(&game.start(), &mut inputs);
        Self { shared: inputs.shared.general(), seat: inputs.seats[0].general() }
    }
}

/// `i16` for play and `f32` for training.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights<T> {
    /// The hidden layer, in one or more blocks whose outputs are added up.
    pub blocks: Vec<Block<T>>,
    /// For each stage, how much an expected lead adds to the logit of winning.
    pub sharpness: [f32; STAGES],
}

/// As many hidden units as fit the vector registers, with all the weights into and out of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Block<T> {
    pub bias: Row<T>,
    /// A row for each shared input.
    pub shared: Vec<Row<T>>,
    /// Two rows for each input of a seat: one that every seat is given, one for that seat alone.
    pub seat: Vec<[Row<T>; 2]>,
    /// The logit of winning, and the points still to come.
    pub output: [Row<T>; 2],
}

pub type Network = Weights<i16>;

impl<T> Weights<T> {
    pub fn shape(&self) -> Shape {
        Shape { shared: self.blocks[0].shared.len(), seat: self.blocks[0].seat.len() }
    }

    /// The same network with each row changed. `change` is told what 1.0 is in it when quantised.
    fn map<U>(&self, change: impl Fn(&Row<T>, f32) -> Row<U>) -> Weights<U> {
        let first_layer = |row: &Row<T>| change(row, INPUT_SCALE);
        let block = |block: &Block<T>| Block {
            bias: first_layer(&block.bias),
            shared: block.shared.iter().map(first_layer).collect(),
            seat: block.seat.iter().map(|pair| pair.each_ref().map(first_layer)).collect(),
            output: block.output.each_ref().map(|row| change(row, OUTPUT_SCALE)),
        };
        Weights { blocks: self.blocks.iter().map(block).collect(), sharpness: self.sharpness }
    }
}

impl<T> Block<T> {
    /// The rows of the inputs.
    pub fn input_rows(&mut self) -> impl Iterator<Item = &mut Row<T>> {
        self.shared.iter_mut().chain(self.seat.as_flattened_mut())
    }
}

impl Weights<f32> {
    pub fn quantised(&self) -> Network {
        self.map(quantised_row)
    }
}

simd! {
    fn quantised_row(row: &Row<f32>, scale: f32) -> Row<i16> {
        // Adding 1.5 * 2^23 rounds a float, and leaves the whole number in its low bits. Unlike a
        // saturating cast, that becomes vector instructions.
        const ROUNDING: f32 = 12_582_912.0;
        let mut quantised = Row::default();
        for (whole, weight) in quantised.0.iter_mut().zip(&row.0) {
            *whole = ((weight * scale).clamp(-32_767.0, 32_767.0) + ROUNDING).to_bits() as i16;
        }
        quantised
    }
}

impl Network {
    /// Weights to train further from. They quantise to just this network.
    pub fn dequantised(&self) -> Weights<f32> {
        self.map(|row, scale| Row(row.0.map(|weight| f32::from(weight) / scale)))
    }
}
