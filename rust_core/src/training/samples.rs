//! Positions with the values that the network should have given them.

use serde::{Deserialize, Serialize};

use crate::network::{Inputs, Prediction, Standing};

#[derive(Serialize, Deserialize)]
pub struct Sample {
    pub standing: Standing,
    pub target: Prediction,
    /// Where its inputs start: the shared group's words, then each seat's.
    first_word: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Samples {
    pub samples: Vec<Sample>,
    words: Vec<u64>,
}

impl Samples {
    pub fn push(&mut self, inputs: &Inputs, target: Prediction) {
        let standing = inputs.standing;
        self.samples.push(Sample { standing, target, first_word: self.words.len() });
        self.words.extend(inputs.shared.words());
        for seat in &inputs.seats[..standing.players] {
            self.words.extend(seat.words());
        }
    }

    /// Whether the last sample has just these inputs.
    pub fn ends_with(&self, inputs: &Inputs) -> bool {
        let seats = inputs.seats[..inputs.standing.players].iter().flat_map(|seat| seat.words());
        let words = inputs.shared.words().iter().chain(seats);
        self.samples.last().is_some_and(|last| self.words(last).iter().eq(words))
    }

    pub fn with_words(&self) -> impl Iterator<Item = (&Sample, &[u64])> {
        self.samples.iter().map(|sample| (sample, self.words(sample)))
    }

    /// The sample's inputs, and then those of later samples.
    fn words(&self, sample: &Sample) -> &[u64] {
        &self.words[sample.first_word..]
    }
}
