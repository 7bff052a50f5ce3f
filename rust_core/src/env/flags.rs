//! Writing a set as a byte for each member, with no branch that depends on the members: across many
//! games the processor could not predict one.

use crate::engine::{Finite, Set, Word};

/// For each byte, its eight bits as eight bytes.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < table.len() {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// Sets each entry to the number of `layers` that have its bit.
#[inline(always)]
pub fn spread<const N: usize>(layers: [u64; N], entries: &mut [u8]) {
    let eight_from = |first: usize| {
        let spread = layers.iter().map(|bits| SPREAD[usize::from((bits >> first) as u8)]);
        spread.sum::<u64>().to_le_bytes()
    };
    let (whole, rest) = entries.as_chunks_mut::<8>();
    for (number, eight) in whole.iter_mut().enumerate() {
        *eight = eight_from(8 * number);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&eight_from(8 * whole.len())[..rest.len()]);
    }
}

/// Some of the values of a noun.
pub trait Members {
    type Kind: Finite;

    /// Turns on the members among flags that are all off.
    fn mark(self, flags: &mut [u8]);
}

impl<K: Finite, W: Word> Members for Set<K, W> {
    type Kind = K;

    #[inline(always)]
    fn mark(self, flags: &mut [u8]) {
        spread([self.bits()], flags);
    }
}

impl<K: Finite> Members for Option<K> {
    type Kind = K;

    #[inline(always)]
    fn mark(self, flags: &mut [u8]) {
        flags[self.map_or(0, K::index)] = self.is_some().into();
    }
}

impl<K: Finite> Members for [K; 1] {
    type Kind = K;

    #[inline(always)]
    fn mark(self, flags: &mut [u8]) {
        flags[self[0].index()] = 1;
    }
}
