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
pub use prediction::{MARGIN_WEIGHT, Outputs, Prediction, exponential};

use crate::simd::simd;

/// The hidden units in a [`Block`].
pub const HIDDEN: usize = 128;
/// What 1.0 is in the first layer's weights, and so in the hidden units.
pub const INPUT_SCALE: f32 = 1024.0;
/// What 1.0 is in the output weights.
pub const OUTPUT_SCALE: f32 = 2048.0;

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
    pub activation: Activation,
}

/// What a hidden unit makes of its sum, once that is clipped to lie between 0 and a ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Linear,
    /// So one layer can multiply two inputs.
    Squared,
}

impl Activation {
    #[inline(always)]
    pub fn ceiling(self) -> f32 {
        match self {
            Self::Linear => 8.0,
            Self::Squared => 4.0,
        }
    }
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
    /// The numbers of players for which it is used.
    pub players: PlayerCounts,
}

/// Bit `n` stands for games of `n` players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerCounts(pub u8);

impl PlayerCounts {
    pub const ALL: Self = Self(u8::MAX);

    pub fn of(counts: &[usize]) -> Self {
        Self(counts.iter().fold(0, |bits, players| bits | 1 << players))
    }

    #[inline(always)]
    pub fn contains(self, players: usize) -> bool {
        self.0 >> players & 1 == 1
    }
}

pub type Network = Weights<i16>;

impl<T> Weights<T> {
    pub fn shape(&self) -> Shape {
        Shape { shared: self.blocks[0].shared.len(), seat: self.blocks[0].seat.len() }
    }

    /// The same network with each row changed. `change` is told what 1.0 is in it when quantised.
    pub fn map<U>(&self, change: impl Fn(&Row<T>, f32) -> Row<U>) -> Weights<U> {
        let first_layer = |row: &Row<T>| change(row, INPUT_SCALE);
        let block = |block: &Block<T>| Block {
            bias: first_layer(&block.bias),
            shared: block.shared.iter().map(first_layer).collect(),
            seat: block.seat.iter().map(|pair| pair.each_ref().map(first_layer)).collect(),
            output: block.output.each_ref().map(|row| change(row, OUTPUT_SCALE)),
            players: block.players,
        };
        let Self { sharpness, activation, .. } = *self;
        Weights { blocks: self.blocks.iter().map(block).collect(), sharpness, activation }
    }

    pub fn blocks_for(&self, players: usize) -> impl Iterator<Item = &Block<T>> {
        self.blocks.iter().filter(move |block| block.players.contains(players))
    }
}

impl<T: Copy + Default> Weights<T> {
    /// Gives a row of zeros to each input that has been added since it was trained.
    pub fn widen(&mut self, shape: Shape) {
        for block in &mut self.blocks {
            block.shared.resize(shape.shared.max(block.shared.len()), Row::default());
            block.seat.resize(shape.seat.max(block.seat.len()), Default::default());
        }
    }

    /// For a team's network of format 1, which never learned its margins.
    pub fn clear_margins(&mut self) {
        self.sharpness = [0.0; STAGES];
        self.blocks.iter_mut().for_each(|block| block.output[1] = Row::default());
    }
}

impl<T> Block<T> {
    /// The rows of the inputs, then the bias, then the outputs.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Row<T>> {
        let inputs = self.shared.iter_mut().chain(self.seat.as_flattened_mut());
        inputs.chain([&mut self.bias]).chain(&mut self.output)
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
