//! AH-2 and AH-6.1: where the tiles lie. This is geometry alone; terrain is in the components.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

use super::nouns::{
    Corner, Corners, Direction, Directions, Region, Regions, Space, Spaces, Tile, Tiles,
};
use crate::engine::{Finite, Refusal, ensure};

/// No coordinate is further from 0 than this, so that sums and differences fit a byte.
const FURTHEST: u8 = 40;

pub type Cell = (i8, i8);

/// A cell as one number, so that one subtraction compares two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point(i16);

impl Point {
    const ROW: i16 = 256;

    #[inline]
    pub fn new((x, y): Cell) -> Self {
        Self(i16::from(x) + Self::ROW * i16::from(y))
    }

    /// AH-2.3: whether the other lies in a straight line at exactly this distance.
    #[inline]
    pub fn is_at_range(self, other: Self, range: u8) -> bool {
        let (apart, range) = ((self.0 - other.0).abs(), i16::from(range));
        (apart == range) | (apart == Self::ROW * range)
    }
}

/// A tile on the map. `x` and `y` are its north-west cell, and `island` gives its rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "LaidTile"))]
pub struct Laid {
    pub tile: Tile,
    pub x: i8,
    /// The north-west cell. x grows east, and y south.
    pub y: i8,
    pub island: Corner,
    pub wealth: u8,
}

impl Laid {
    #[inline]
    pub fn cell(&self, corner: Corner) -> Cell {
        let (east, south) = corner.offset();
        (self.x + east, self.y + south)
    }

    /// Its Zobrist key, when it is this region.
    fn key(self, region: Region) -> u64 {
        let Self { tile, x, y, island, wealth } = self;
        let facts = [region as u8, tile as u8, x as u8, y as u8, island as u8, wealth, 0, 0];
        SplitMix64::from_seed(facts).next_u64()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    len: u8,
    laid: [Laid; Region::COUNT],
    /// The cell of each region's Island.
    islands: [Point; Region::COUNT],
    /// For each space and direction, the adjacent space.
    beyond: [[Option<Space>; 4]; Space::COUNT],
    key: u64,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            len: 0,
            laid: Default::default(),
            islands: Default::default(),
            beyond: [[None; 4]; Space::COUNT],
            key: 0,
        }
    }
}

impl Map {
    /// A Zobrist key that stands for the tiles and their wealth.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    pub fn laid(&self) -> &[Laid] {
        &self.laid[..self.len.into()]
    }

    #[inline]
    pub fn region(&self, region: Region) -> &Laid {
        &self.laid[region.index()]
    }

    /// The tile that a space is on.
    #[inline]
    pub fn under(&self, space: Space) -> &Laid {
        &self.laid[space.index() / 4]
    }

    #[inline]
    pub fn regions(&self) -> Regions {
        Regions::from_bits((1 << self.laid().len()) - 1)
    }

    #[inline]
    pub fn spaces(&self) -> Spaces {
        Spaces::from_bits((1 << (4 * self.laid().len())) - 1)
    }

    pub fn tiles(&self) -> Tiles {
        self.laid().iter().map(|laid| laid.tile).collect()
    }

    #[inline]
    pub fn island(&self, region: Region) -> Space {
        region.space(self.region(region).island)
    }

    /// The space's region, if the space is an Island.
    #[inline]
    pub fn island_at(&self, space: Space) -> Option<Region> {
        (self.under(space).island.index() == space.index() % 4).then(|| space.region())
    }

    pub fn islands(&self) -> Spaces {
        self.regions().iter().map(|region| self.island(region)).collect()
    }

    #[inline]
    pub fn cell(&self, space: Space) -> Cell {
        self.under(space).cell(space.corner())
    }

    #[inline]
    pub fn beyond(&self, space: Space, heading: Direction) -> Option<Space> {
        self.beyond[space.index()][heading.index()]
    }

    /// The directions that lead off the map from this space.
    #[inline]
    pub fn edges(&self, space: Space) -> Directions {
        Direction::all().fold(Directions::empty(), |edges, heading| {
            edges | Directions::only_if(heading, self.beyond(space, heading).is_none())
        })
    }

    /// AH-2.3
    #[inline]
    pub fn adjacent(&self, space: Space) -> Spaces {
        self.beyond[space.index()].into_iter().flatten().collect()
    }

    /// AH-2.3
    pub fn surrounding(&self, space: Space) -> Spaces {
        let (x, y) = self.cell(space);
        // The corners of a tile that lie within one column, or one row, of the space.
        const COLUMNS: [u64; 5] = [0b1010, 0b1111, 0b1111, 0b0101, 0];
        const ROWS: [u64; 5] = [0b1100, 0b1111, 0b1111, 0b0011, 0];
        let near = self.laid().iter().rev().fold(0, |near, laid| {
            near << 4 | (COLUMNS[nearness(laid.x - x, 4)] & ROWS[nearness(laid.y - y, 4)])
        });
        Spaces::from_bits(near) - Spaces::only(space)
    }

    /// AH-16.6: the regions that share an edge with this one.
    pub fn bordering(&self, region: Region) -> Regions {
        self.regions_touching(self.region(region))
    }

    #[inline]
    fn regions_touching(&self, tile: &Laid) -> Regions {
        let touching = self
            .laid()
            .iter()
            .rev()
            .fold(0, |found, laid| found << 1 | u64::from(touch(laid, tile)));
        Regions::from_bits(touching)
    }

    /// AH-17.7: the regions whose Island lies in a straight line at exactly this distance.
    #[inline]
    pub fn islands_at_range(&self, space: Space, range: u8) -> Regions {
        let from = Point::new(self.cell(space));
        let hits = self.islands.iter().enumerate().fold(0u16, |hits, (region, &island)| {
            hits | u16::from(from.is_at_range(island, range)) << region
        });
        Regions::from_bits(hits.into()) & self.regions()
    }

    /// AH-11.5: the last space before the map ends, going this way.
    pub fn far_side(&self, mut space: Space, heading: Direction) -> Space {
        while let Some(next) = self.beyond(space, heading) {
            space = next;
        }
        space
    }

    /// Where a new tile lies if its corner `entered` is the cell beyond this space.
    #[inline]
    pub fn site(&self, from: Space, heading: Direction, entered: Corner) -> Cell {
        let ((x, y), step, corner) = (self.cell(from), heading.offset(), entered.offset());
        (x + step.0 - corner.0, y + step.1 - corner.1)
    }

    /// AH-6.1: the corners where a new tile at this site may have its Island. None if it overlaps.
    #[inline]
    pub fn island_corners(&self, (x, y): Cell) -> Corners {
        let barred = self.laid().iter().fold(0, |barred, laid| {
            barred | BARRED[nearness(laid.x - x, 5)][nearness(laid.y - y, 5)][laid.island.index()]
        });
        Corners::full() - Corners::from_bits(barred.into())
    }

    /// AH-6.2: whether some tile could cover the cell beyond this space.
    #[inline]
    pub fn has_room(&self, from: Space, heading: Direction) -> bool {
        let fits = |entered| !self.island_corners(self.site(from, heading, entered)).is_empty();
        heading.opposite().corners().into_iter().any(fits)
    }

    /// Refuses a tile that the map cannot take (AH-I.8).
    pub fn admit(&self, new: &Laid) -> Result<(), Refusal> {
        ensure(self.laid().len() < Region::COUNT, "the map has too many tiles (AH-3.2)")?;
        // Each later tile touches the map, so it adds at most 2 to the map's reach.
        let reach = FURTHEST - 2 * (Region::COUNT - self.laid().len()) as u8;
        let near = new.x.unsigned_abs() <= reach && new.y.unsigned_abs() <= reach;
        ensure(near, "a tile lies too far from the centre of the table")?;
        ensure(!self.tiles().contains(new.tile), "a tile is on the map twice (AH-I.8)")?;
        let fits = self.island_corners((new.x, new.y)).contains(new.island);
        ensure(fits, "two tiles overlap, or two Islands are adjacent (AH-6.1)")?;
        let joined = self.len == 0 || !self.regions_touching(new).is_empty();
        ensure(joined, "a tile touches none that was laid before it (AH-I.8)")
    }

    pub fn lay(&mut self, new: Laid) {
        let region = Region::from_index(self.laid().len());
        for other in self.regions_touching(&new) {
            let old = *self.region(other);
            let heading = match (old.x - new.x, old.y - new.y) {
                (2, _) => Direction::East,
                (-2, _) => Direction::West,
                (_, 2) => Direction::South,
                _ => Direction::North,
            };
            for corner in heading.corners() {
                let ((x, y), (east, south)) = (new.cell(corner), heading.offset());
                let mut facing = heading.opposite().corners().into_iter();
                if let Some(facing) =
                    facing.find(|&facing| old.cell(facing) == (x + east, y + south))
                {
                    self.join(region.space(corner), heading, other.space(facing));
                }
            }
        }
        let [nw, ne, sw, se] = Corner::ALL.map(|corner| region.space(corner));
        self.join(nw, Direction::East, ne);
        self.join(sw, Direction::East, se);
        self.join(nw, Direction::South, sw);
        self.join(ne, Direction::South, se);
        self.laid[region.index()] = new;
        self.islands[region.index()] = Point::new(new.cell(new.island));
        self.key ^= new.key(region);
        self.len += 1;
    }

    #[inline]
    fn join(&mut self, from: Space, heading: Direction, to: Space) {
        self.beyond[from.index()][heading.index()] = Some(to);
        self.beyond[to.index()][heading.opposite().index()] = Some(from);
    }

    pub fn set_wealth(&mut self, region: Region, wealth: u8) {
        let laid = &mut self.laid[region.index()];
        self.key ^= laid.key(region) ^ Laid { wealth, ..*laid }.key(region);
        laid.wealth = wealth;
    }
}

#[inline]
fn touch(one: &Laid, other: &Laid) -> bool {
    // For each nearness to the east, the nearnesses to the south at which two tiles touch.
    const TOUCHING: [u8; 6] = [0b01110, 0b10001, 0b10001, 0b10001, 0b01110, 0];
    TOUCHING[nearness(one.x - other.x, 5)] >> nearness(one.y - other.y, 5) & 1 == 1
}

/// An offset from -2 up as an index from 0, or `far` for any that would not be below that.
#[inline]
fn nearness(offset: i8, far: u8) -> usize {
    ((offset + 2) as u8).min(far).into()
}

/// The corners where a new tile cannot have its Island, because of another tile: by the
/// [`nearness`] of that one to the east and to the south, and the corner of its Island.
static BARRED: [[[u8; 4]; 6]; 6] = {
    let mut barred = [[[0; 4]; 6]; 6];
    let mut case = 0;
    while case < 5 * 5 * 4 * 4 {
        let (column, row, island, corner) = (case / 80, case / 16 % 5, case / 4 % 4, case % 4);
        let (east, south) = (column as i8 - 2, row as i8 - 2);
        let (theirs, ours) = (Corner::ALL[island].offset(), Corner::ALL[corner].offset());
        let apart = (east + theirs.0 - ours.0).abs() + (south + theirs.1 - ours.1).abs();
        if apart == 1 || (east.abs() < 2 && south.abs() < 2) {
            barred[column][row][island] |= 1 << corner;
        }
        case += 1;
    }
    barred
};
