//! Weights as safetensors, with one entry of metadata that says what they were trained on.

use std::collections::HashMap;

use safetensors::tensor::{Dtype, SafeTensors, TensorView};

use super::{HIDDEN, Row, STAGES, Weights};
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
        WeightsFile::write(&[("", self)], stamp)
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
    pub fn write<T: Element>(sets: &[(&str, &Weights<T>)], stamp: &str) -> Vec<u8> {
        let rows = |rows: &[Row<T>]| rows.iter().flat_map(|row| row.0).flat_map(T::bytes).collect();
        let mut tensors: Vec<(String, _, _, Vec<u8>)> = Vec::new();
        for (prefix, Weights { bias, shared, seat, output, sharpness }) in sets {
            let sharpness = sharpness.iter().copied().flat_map(Element::bytes).collect();
            let named = |name| format!("{prefix}{name}");
            tensors.extend([
                (named("bias"), T::DTYPE, vec![HIDDEN], rows(&[*bias])),
                (named("shared"), T::DTYPE, vec![shared.len(), HIDDEN], rows(shared)),
                (named("seat"), T::DTYPE, vec![seat.len(), 2, HIDDEN], rows(seat.as_flattened())),
                (named("output"), T::DTYPE, vec![2, HIDDEN], rows(output)),
                (named("sharpness"), Dtype::F32, vec![STAGES], sharpness),
            ]);
        }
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
        let tensors = &self.tensors;
        let misshapen = |name| format!("its tensor \"{prefix}{name}\" has the wrong shape");
        let rows = |name| rows(tensors, &format!("{prefix}{name}"));
        let [bias] = rows("bias")?[..] else { return Err(misshapen("bias")) };
        let seat = rows("seat")?;
        ensure(seat.len() % 2 == 0, &misshapen("seat"))?;
        let sharpness = numbers(tensors, &format!("{prefix}sharpness"), STAGES)?;
        Ok(Weights {
            bias,
            shared: rows("shared")?,
            seat: seat.as_chunks().0.to_vec(),
            output: rows("output")?.try_into().map_err(|_| misshapen("output"))?,
            sharpness: sharpness.try_into().map_err(|_| misshapen("sharpness"))?,
        })
    }
}

/// All the numbers of a tensor whose last dimension is `width`.
fn numbers<T: Element>(tensors: &SafeTensors, name: &str, width: usize) -> Result<Vec<T>, Refusal> {
    let tensor = tensors.tensor(name).map_err(|_| format!("it has no tensor {name:?}"))?;
    if tensor.dtype() != T::DTYPE || tensor.shape().last() != Some(&width) {
        return Err(format!("its tensor {name:?} is not rows of {width} {:?} numbers", T::DTYPE));
    }
    let numbers = tensor.data().chunks(size_of::<T>()).map(T::from_bytes);
    numbers.collect::<Option<_>>().ok_or_else(|| format!("its tensor {name:?} holds a wild number"))
}

fn rows<T: Element>(tensors: &SafeTensors, name: &str) -> Result<Vec<Row<T>>, Refusal> {
    Ok(numbers(tensors, name, HIDDEN)?.as_chunks().0.iter().copied().map(Row).collect())
}
