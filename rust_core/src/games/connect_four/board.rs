//! The bit board: one byte for each column, with the bottom row in its lowest bit.

use std::ops::BitOr;

use crate::engine::{Below, Finite, noun};

noun! {
    /// From the left.
    pub enum Column { A = "a", B = "b", C = "c", D = "d", E = "e", F = "f", G = "g" }
}

/// From 0 at the bottom. The eighth bit of a column stays clear, so no line can wrap round.
pub type Row = Below<7>;

/// How many bits apart two neighbours lie: upwards, falling, across and rising.
pub const DIRECTIONS: [u32; 4] = [1, 7, 8, 9];

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(u64);

impl Cells {
    #[inline]
    pub fn only(column: Column, row: Row) -> Self {
        Self(1 << (8 * column.index() + row.index()))
    }

    #[inline]
    pub fn contains(self, column: Column, row: Row) -> bool {
        self.0 & Self::only(column, row).0 != 0
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// How many cells are stacked up from the bottom of the column.
    #[inline]
    pub fn height(self, column: Column) -> u8 {
        (self.0 >> (8 * column.index())).trailing_ones() as u8
    }

    /// CF-3.1: whether four of the cells stand in a line.
    #[inline]
    pub fn has_four(self) -> bool {
        DIRECTIONS.into_iter().any(|step| {
            let pairs = self.0 & (self.0 >> step);
            pairs & (pairs >> (2 * step)) != 0
        })
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
