//! Weights as safetensors, with one entry of metadata that says what they were trained on.

use std::collections::HashMap;

use safetensors::tensor::{Dtype, SafeTensors, TensorView};

use super::{Activation, Block, HIDDEN, PlayerCounts, Row, STAGES, Shape, Weights};
use crate::engine::{Refusal, ensure};

const STAMP_KEY: &str = "springtide";

/// A number that a tensor can hold.
pub trait Element: Copy + Default {
    const DTYPE: Dtype;
    fn bytes(self) -> impl Iterator<Item = u8>;
    /// `None` for a number that no sound file holds.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;
}

impl Element for i16 {
    const DTYPE: Dtype = Dtype::I16;

    fn bytes(self) -> impl Iterator<Item = u8> {
        self.to_le_bytes().into_iter()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(Self::from_le_bytes)
    }
}

impl Element for f32 {
    const DTYPE: Dtype = Dtype::F32;

    fn bytes(self) -> impl Iterator<Item = u8> {
        self.to_le_bytes().into_iter()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(Self::from_le_bytes).filter(|number| number.abs() < 1e6)
    }
}

/// Reading and writing the file.
pub trait Tensors: Sized {
    fn to_file(&self, stamp: &str) -> Vec<u8>;
    /// The weights and their stamp, from untrusted bytes.
    fn from_file(file: &[u8]) -> Result<(Self, String), Refusal>;
}

impl<T: Element> Tensors for Weights<T> {
    fn to_file(&self, stamp: &str) -> Vec<u8> {
        WeightsFile::write(&[("", self)], &[], stamp)
    }

    fn from_file(file: &[u8]) -> Result<(Self, String), Refusal> {
        let file = WeightsFile::open(file)?;
        Ok((file.read("")?, file.stamp))
    }
}

/// A file that may hold several sets of weights, told apart by a prefix of their tensors' names.
pub struct WeightsFile<'a> {
    tensors: SafeTensors<'a>,
    pub stamp: String,
}

impl<'a> WeightsFile<'a> {
    /// The sets differ only in their numbers. Each of `lists` is one more tensor.
    pub fn write<T: Element>(
        sets: &[(&str, &Weights<T>)],
        lists: &[(&str, &[f32])],
        stamp: &str,
    ) -> Vec<u8> {
        let mut tensors: Vec<(String, _, _, Vec<u8>)> = Vec::new();
        for (prefix, weights) in sets {
            let (Shape { shared, seat }, blocks) = (weights.shape(), &weights.blocks);
            // A line of a tensor runs through every block.
            let mut add = |name, mut shape: Vec<usize>, rows: fn(&Block<T>) -> &[Row<T>]| {
                let lines = 0..shape.iter().product();
                let numbers =
                    lines.flat_map(|line| blocks.iter().flat_map(move |block| rows(block)[line].0));
                shape.push(HIDDEN * blocks.len());
                tensors.push((
                    format!("{prefix}{name}"),
                    T::DTYPE,
                    shape,
                    numbers.flat_map(T::bytes).collect(),
                ));
            };
            add("bias", vec![], |block| std::slice::from_ref(&block.bias));
            add("shared", vec![shared], |block| &block.shared);
            add("seat", vec![seat, 2], |block| block.seat.as_flattened());
            add("output", vec![2], |block| &block.output);
            let sharpness = weights.sharpness.into_iter().flat_map(Element::bytes).collect();
            tensors.push((format!("{prefix}sharpness"), Dtype::F32, vec![STAGES], sharpness));
        }
        for &(name, list) in lists {
            let bytes = list.iter().copied().flat_map(Element::bytes).collect();
            tensors.push((name.into(), Dtype::F32, vec![list.len()], bytes));
        }
        let (_, weights) = sets[0];
        let players: Vec<u8> = weights.blocks.iter().map(|block| block.players.0).collect();
        let power = if weights.activation == Activation::Squared { 2 } else { 1 };
        tensors.push(("players".into(), Dtype::U8, vec![players.len()], players));
        tensors.push(("power".into(), Dtype::U8, vec![1], vec![power]));
        let views = tensors.iter().map(|(name, dtype, shape, bytes)| {
            (name, TensorView::new(*dtype, shape.clone(), bytes).expect("the shape fits the bytes"))
        });
        let metadata = HashMap::from([(STAMP_KEY.to_owned(), stamp.to_owned())]);
        safetensors::serialize(views, Some(metadata)).expect("the tensors are well formed")
    }

    pub fn open(file: &'a [u8]) -> Result<Self, Refusal> {
        let unreadable = |problem| format!("it is not a whole safetensors file ({problem})");
        let tensors = SafeTensors::deserialize(file).map_err(unreadable)?;
        let (_, header) = SafeTensors::read_metadata(file).map_err(unreadable)?;
        let stamp = header.metadata().as_ref().and_then(|metadata| metadata.get(STAMP_KEY));
        let stamp = stamp.ok_or("it was not written by `springtide train`")?.clone();
        Ok(Self { tensors, stamp })
    }

    pub fn has(&self, prefix: &str) -> bool {
        self.tensors.names().iter().any(|name| name.starts_with(prefix))
    }

    pub fn read<T: Element>(&self, prefix: &str) -> Result<Weights<T>, Refusal> {
        let misshapen = |name| format!("its tensor \"{prefix}{name}\" has the wrong shape");
        let bias = self
            .tensors
            .tensor(&format!("{prefix}bias"))
            .map_err(|_| format!("it has no tensor \"{prefix}bias\""))?;
        let units = bias.shape().iter().product::<usize>();
        ensure(units > 0 && units.is_multiple_of(HIDDEN), &misshapen("bias"))?;
        let rows = |name| -> Result<Vec<Row<T>>, Refusal> {
            let numbers = self.numbers(&format!("{prefix}{name}"), units)?;
            Ok(numbers.as_chunks().0.iter().copied().map(Row).collect())
        };
        let [bias, shared, seat, output] =
            [rows("bias")?, rows("shared")?, rows("seat")?, rows("output")?];
        let count = units / HIDDEN;
        ensure(seat.len().is_multiple_of(2 * count), &misshapen("seat"))?;
        // Format 1 has neither of these.
        let bytes = |name| self.tensors.tensor(name).ok().map(|tensor| tensor.data().to_vec());
        let players = bytes("players").unwrap_or(vec![PlayerCounts::ALL.0; count]);
        ensure(players.len() == count, &misshapen("players"))?;
        let activation = match bytes("power").as_deref() {
            None | Some([1]) => Activation::Linear,
            Some([2]) => Activation::Squared,
            Some(_) => return Err("its tensor \"power\" is neither 1 nor 2".into()),
        };
        let block = |number: usize| {
            let own = |rows: &[Row<T>]| {
                rows.iter().skip(number).step_by(count).copied().collect::<Vec<_>>()
            };
            Ok(Block {
                bias: bias[number],
                shared: own(&shared),
                seat: own(&seat).as_chunks().0.to_vec(),
                output: own(&output).try_into().map_err(|_| misshapen("output"))?,
                players: PlayerCounts(players[number]),
            })
        };
        let sharpness = self.numbers(&format!("{prefix}sharpness"), STAGES)?;
        Ok(Weights {
            blocks: (0..count).map(block).collect::<Result<_, Refusal>>()?,
            sharpness: sharpness.try_into().map_err(|_| misshapen("sharpness"))?,
            activation,
        })
    }

    /// All the numbers of a tensor whose last dimension is `width`.
    pub fn numbers<T: Element>(&self, name: &str, width: usize) -> Result<Vec<T>, Refusal> {
        let tensor = self.tensors.tensor(name).map_err(|_| format!("it has no tensor {name:?}"))?;
        if tensor.dtype() != T::DTYPE || tensor.shape().last() != Some(&width) {
            return Err(format!(
                "its tensor {name:?} is not rows of {width} {:?} numbers",
                T::DTYPE
            ));
        }
        let numbers = tensor.data().chunks(size_of::<T>()).map(T::from_bytes);
        numbers
            .collect::<Option<_>>()
            .ok_or_else(|| format!("its tensor {name:?} holds a wild number"))
    }
}
