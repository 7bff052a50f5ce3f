//! An NNUE-style value network: sparse binary inputs, one quantised hidden layer, and an
//! accumulator that is updated incrementally.
//!
//! `docs/expert.md` gives the formulas.

mod caches;
mod file;
mod inference;
mod inputs;
mod prediction;

pub use caches::{Memo, Watch, fingerprint, key_of};
pub use file::{Tensors, WeightsFile};
pub use inference::Inference;
pub use inputs::{
    Features, Group, Inputs, STAGES, Section, Sides, Standing, Writer, for_each_bit,
    for_each_change,
};
pub use prediction::{Outputs, Prediction};

pub const HIDDEN: usize = 128;
/// What 1.0 is in the first layer's weights, and so in the hidden units.
pub const INPUT_SCALE: f32 = 1024.0;
/// What 1.0 is in the output weights.
pub const OUTPUT_SCALE: f32 = 2048.0;
/// A hidden unit is clipped to lie between 0 and this.
pub const CEILING: f32 = 8.0;

/// One weight for each hidden unit, aligned for the widest vectors.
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
    pub bias: Row<T>,
    /// A row for each shared input.
    pub shared: Vec<Row<T>>,
    /// Two rows for each input of a seat: one that every seat is given, one for that seat alone.
    pub seat: Vec<[Row<T>; 2]>,
    /// The logit of winning, and the points still to come.
    pub output: [Row<T>; 2],
    /// For each stage, how much an expected lead adds to the logit of winning.
    pub sharpness: [f32; STAGES],
}

pub type Network = Weights<i16>;

impl<T> Weights<T> {
    pub fn shape(&self) -> Shape {
        Shape { shared: self.shared.len(), seat: self.seat.len() }
    }
}

impl Weights<f32> {
    pub fn quantised(&self) -> Network {
        // `as` saturates, so a weight that is out of range is clipped.
        let scaled = |row: &Row<f32>, scale: f32| {
            Row(row.0.map(|weight| (weight * scale + 0.5f32.copysign(weight)) as i16))
        };
        let first_layer = |row| scaled(row, INPUT_SCALE);
        Network {
            bias: first_layer(&self.bias),
            shared: self.shared.iter().map(first_layer).collect(),
            seat: self.seat.iter().map(|pair| pair.each_ref().map(first_layer)).collect(),
            output: self.output.each_ref().map(|row| scaled(row, OUTPUT_SCALE)),
            sharpness: self.sharpness,
        }
    }
}
