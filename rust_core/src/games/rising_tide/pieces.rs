//! Cubes and dikes, kept as bit sets so that water moves a whole map at a time.

use serde::{Deserialize, Serialize};

use super::board::{BORDERS, Border, Region, Regions, SHORES};
use crate::engine::{Counts, Finite};

/// RT-1.6: what a low region holds, water and population together.
pub const CAPACITY: u8 = 3;
/// The highest sea level.
pub const DEEPEST: u8 = 4;

type CubeCounts = Counts<Region, { Region::Drenthe as usize }>;

/// Up to four cubes on each sea and coloured region. Word `n` has a bit for each space with more
/// than `n`. They are stored as a map from space to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "CubeCounts", into = "CubeCounts")]
pub struct Cubes([u32; DEEPEST as usize]);

impl Cubes {
    /// The spaces with at least `count` cubes, for a count from 1 to 4.
    #[inline]
    pub fn at_least(&self, count: u8) -> Regions {
        Regions::from_bits(self.0[usize::from(count) - 1].into())
    }

    #[inline]
    pub fn on(&self, region: Region) -> u8 {
        (1..=DEEPEST).map(|count| u8::from(self.at_least(count).contains(region))).sum()
    }

    /// The count on each space, by index.
    #[inline(always)]
    pub fn by_space(&self) -> [u8; 32] {
        let mut counts = [0; 32];
        for word in self.0 {
            for (space, count) in counts.iter_mut().enumerate() {
                *count += u8::from(word & 1 << space != 0);
            }
        }
        counts
    }

    #[inline]
    pub fn total_on(&self, regions: Regions) -> usize {
        let two_words = |count| {
            let [low, high] = [count, count + 1].map(|n| (self.at_least(n) & regions).bits());
            (low | high << 32).count_ones() as usize
        };
        two_words(1) + two_words(3)
    }

    #[inline]
    pub fn total(&self) -> usize {
        self.total_on(Regions::full())
    }

    /// Brings each of `regions` up to `count` cubes, if it has fewer.
    #[inline]
    pub fn fill(&mut self, regions: Regions, count: u8) {
        for (below, word) in (0..).zip(&mut self.0) {
            *word |= if below < count { regions.bits() as u32 } else { 0 };
        }
    }

    #[inline]
    pub fn add(&mut self, region: Region, count: u8) {
        self.fill(Regions::only(region), self.on(region) + count);
    }

    #[inline]
    pub fn remove_one(&mut self, region: Region) {
        let others = !(Regions::only(region).bits() as u32);
        let [one, two, three, four] = self.0;
        self.0 =
            [one & (two | others), two & (three | others), three & (four | others), four & others];
    }
}

impl From<Cubes> for CubeCounts {
    fn from(cubes: Cubes) -> Self {
        Self::from_fn(|region| cubes.on(region))
    }
}

impl TryFrom<CubeCounts> for Cubes {
    type Error = String;

    fn try_from(counts: CubeCounts) -> Result<Self, String> {
        let mut cubes = Self::default();
        for (region, count) in counts.iter() {
            if count > DEEPEST {
                return Err(format!("{region} cannot hold {count} cubes (RT-1.6)"));
            }
            cubes.add(region, count);
        }
        Ok(cubes)
    }
}

pub type DikeCounts = Counts<Border, BORDERS>;

/// The dikes on the board. They are stored as a map from location to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "DikeCounts", into = "DikeCounts")]
pub struct Dikes {
    counts: DikeCounts,
    /// For each space that can hold water, the spaces across its open borders.
    open: [u32; 32],
}

impl Dikes {
    #[inline]
    pub fn on(&self, border: Border) -> u8 {
        self.counts[border]
    }

    pub fn total(&self) -> usize {
        self.counts.total()
    }

    /// A bit for each border that has at least `count` dikes.
    #[inline(always)]
    pub fn with_at_least(&self, count: u8) -> u128 {
        let bit = |border| u64::from(self.on(Border::from_index(border)) >= count) << (border % 64);
        let (mut low, mut high) = (0, 0);
        for border in 0..64 {
            low |= bit(border);
        }
        for border in 64..BORDERS {
            high |= bit(border);
        }
        u128::from(low) | u128::from(high) << 64
    }

    /// For each space that can hold water, the spaces across its closed borders.
    #[inline(always)]
    pub fn closed(&self) -> [u32; 32] {
        let mut closed = [0; 32];
        for (space, closed) in closed.iter_mut().enumerate() {
            *closed = SHORES[space] & !self.open[space];
        }
        closed
    }

    /// The spaces across the open borders of `region`.
    #[inline]
    pub fn open_shores(&self, region: Region) -> Regions {
        Regions::from_bits(self.open.get(region.index()).map_or(0, |&open| open.into()))
    }

    /// The spaces across the closed borders of `region`.
    #[inline]
    pub fn closed_shores(&self, region: Region) -> Regions {
        region.shores() - self.open_shores(region)
    }

    /// The spaces across an open border from any of `sources`.
    #[inline(always)]
    pub fn open_to(&self, sources: Regions) -> Regions {
        linked_to(&self.open, sources)
    }

    /// The spaces across a closed border from any of `sources`.
    #[inline]
    pub fn closed_to(&self, sources: Regions) -> Regions {
        linked_to(&self.closed(), sources)
    }

    #[inline]
    pub fn add(&mut self, border: Border) {
        self.set(border, self.on(border) + 1);
    }

    #[inline]
    pub fn remove(&mut self, border: Border) {
        self.set(border, self.on(border) - 1);
    }

    #[inline]
    fn set(&mut self, border: Border, count: u8) {
        self.counts[border] = count;
        let [one, other] = border.sides().map(Region::index);
        let is_open = u32::from(count == 0);
        self.open[one] = self.open[one] & !(1 << other) | is_open << other;
        self.open[other] = self.open[other] & !(1 << one) | is_open << one;
    }
}

/// The spaces whose links include any of `sources`. A fixed pass over all spaces becomes a few
/// vector instructions, with no branch to miss.
#[inline(always)]
fn linked_to(links: &[u32; 32], sources: Regions) -> Regions {
    let (sources, mut linked) = (sources.bits() as u32, 0_u32);
    for (space, links) in links.iter().enumerate() {
        linked |= if links & sources == 0 { 0 } else { 1 << space };
    }
    Regions::from_bits(linked.into())
}

impl From<Dikes> for DikeCounts {
    fn from(dikes: Dikes) -> Self {
        dikes.counts
    }
}

impl From<DikeCounts> for Dikes {
    fn from(counts: DikeCounts) -> Self {
        let mut dikes = Self::default();
        Border::all().for_each(|border| dikes.set(border, counts[border]));
        dikes
    }
}
