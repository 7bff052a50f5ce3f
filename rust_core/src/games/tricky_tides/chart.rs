//! TT-1.8: lines on the map, worked out once for every way the open sea can lie.

use super::nouns::{Heading, Headings, Space, Spaces};
use crate::engine::{Finite, noun};

const COLUMNS: isize = 3;
const ROWS: isize = 4;

noun! {
    /// How far a line runs.
    pub enum Reach {
        /// TT-5.1
        FirstIsland = "first_island",
        /// TT-8.4
        RoundTheEdge = "round_the_edge",
        /// TT-8.7
        SecondIsland = "second_island",
    }
}

/// From one space, the spaces reached with each choice among the first four headings, and with
/// each choice among the last four. One table for all eight would be eight times the size.
struct Lines([[Spaces; 16]; 2]);

impl Lines {
    fn new(land: Spaces, reach: Reach, from: Space) -> Self {
        let mut halves = [[Spaces::empty(); 16]; 2];
        for heading in Heading::all() {
            let (half, lit) = (&mut halves[heading.index() / 4], 1 << (heading.index() % 4));
            let line = line(land, reach, from, heading);
            for earlier in 0..lit {
                half[lit + earlier] = half[earlier] | line;
            }
        }
        Self(halves)
    }
}

pub struct Chart {
    /// For each set of islands, as bits, its place in `layouts`.
    places: Vec<u16>,
    layouts: Vec<[[Lines; Space::COUNT]; Reach::COUNT]>,
}

impl Chart {
    /// The chart of all maps with this many islands.
    pub fn new(islands: usize) -> Self {
        let mut chart = Self { places: vec![0; 1 << Space::COUNT], layouts: Vec::new() };
        for land in (0..1 << Space::COUNT).map(Spaces::from_bits) {
            if land.len() == islands {
                let lines = |reach| Space::ALL.map(|from| Lines::new(land, reach, from));
                chart.places[land.bits() as usize] = chart.layouts.len() as u16;
                chart.layouts.push(Reach::ALL.map(lines));
            }
        }
        chart
    }

    /// TT-5.1: the spaces on the lines from a space in these headings.
    #[inline(always)]
    pub fn reached(&self, land: Spaces, reach: Reach, from: Space, headings: Headings) -> Spaces {
        let layout = &self.layouts[usize::from(self.places[land.bits() as usize])];
        let Lines([first, last]) = &layout[reach.index()][from.index()];
        let lit = headings.bits() as usize;
        first[lit % 16] | last[lit / 16]
    }
}

fn line(land: Spaces, reach: Reach, from: Space, heading: Heading) -> Spaces {
    let mut islands_left = if reach == Reach::SecondIsland { 2 } else { 1 };
    let (mut line, mut here) = (Spaces::empty(), from);
    while islands_left > 0
        && let Some(next) = step(here, heading, reach == Reach::RoundTheEdge)
        && next != from
    {
        line.insert(next);
        islands_left -= usize::from(land.contains(next));
        here = next;
    }
    line
}

/// The next space in a heading, unless that is off the map.
#[inline]
pub fn step(from: Space, heading: Heading, wraps: bool) -> Option<Space> {
    static STEPS: [[[Option<Space>; Heading::COUNT]; Space::COUNT]; 2] =
        [steps(false), steps(true)];
    STEPS[usize::from(wraps)][from.index()][heading.index()]
}

const fn steps(wraps: bool) -> [[Option<Space>; Heading::COUNT]; Space::COUNT] {
    const EAST_AND_SOUTH: [(isize, isize); Heading::COUNT] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let mut steps = [[None; Heading::COUNT]; Space::COUNT];
    let mut entry = 0;
    while entry < Space::COUNT * Heading::COUNT {
        let (from, heading) = (entry / Heading::COUNT, entry % Heading::COUNT);
        let (east, south) = EAST_AND_SOUTH[heading];
        let (column, row) = (from as isize % COLUMNS + east, from as isize / COLUMNS + south);
        if wraps || (0 <= column && column < COLUMNS && 0 <= row && row < ROWS) {
            let to = row.rem_euclid(ROWS) * COLUMNS + column.rem_euclid(COLUMNS);
            steps[from][heading] = Some(Space::ALL[to as usize]);
        }
        entry += 1;
    }
    steps
}
