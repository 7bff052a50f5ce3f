//! The things that Ahoy's rules name: places, factions, figures and die faces.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Below, Finite, Set, noun};

noun! {
    /// A laid tile. Regions are lettered in the order in which they join the map.
    pub enum Region {
        A = "a", B = "b", C = "c", D = "d", E = "e", F = "f", G = "g", H = "h", I = "i", J = "j",
        K = "k",
    }
}

noun! {
    pub enum Corner { Nw = "nw", Ne = "ne", Sw = "sw", Se = "se" }
}

noun! {
    /// A region's letter, then 1 to 4 for its nw, ne, sw and se corner.
    pub enum Space {
        A1 = "a1", A2 = "a2", A3 = "a3", A4 = "a4", B1 = "b1", B2 = "b2", B3 = "b3", B4 = "b4",
        C1 = "c1", C2 = "c2", C3 = "c3", C4 = "c4", D1 = "d1", D2 = "d2", D3 = "d3", D4 = "d4",
        E1 = "e1", E2 = "e2", E3 = "e3", E4 = "e4", F1 = "f1", F2 = "f2", F3 = "f3", F4 = "f4",
        G1 = "g1", G2 = "g2", G3 = "g3", G4 = "g4", H1 = "h1", H2 = "h2", H3 = "h3", H4 = "h4",
        I1 = "i1", I2 = "i2", I3 = "i3", I4 = "i4", J1 = "j1", J2 = "j2", J3 = "j3", J4 = "j4",
        K1 = "k1", K2 = "k2", K3 = "k3", K4 = "k4",
    }
}

noun! {
    pub enum Direction { North = "north", East = "east", South = "south", West = "west" }
}

pub type Regions = Set<Region, u16>;
pub type Corners = Set<Corner, u8>;
pub type Spaces = Set<Space>;
pub type Directions = Set<Direction, u8>;

impl Region {
    #[inline]
    pub fn space(self, corner: Corner) -> Space {
        Space::from_index(4 * self.index() + corner.index())
    }

    #[inline]
    pub fn spaces(self) -> Spaces {
        Spaces::from_bits(0b1111 << (4 * self.index()))
    }
}

impl Space {
    #[inline]
    pub fn region(self) -> Region {
        Region::from_index(self.index() / 4)
    }

    #[inline]
    pub fn corner(self) -> Corner {
        Corner::from_index(self.index() % 4)
    }
}

impl Corner {
    /// How far east and south of its tile's north-west cell it lies.
    #[inline]
    pub const fn offset(self) -> (i8, i8) {
        (self as i8 % 2, self as i8 / 2)
    }

    /// AH-2.2: where a quarter turn clockwise sends it.
    pub fn turned(self) -> Self {
        [Self::Ne, Self::Se, Self::Nw, Self::Sw][self.index()]
    }
}

impl Direction {
    #[inline]
    pub fn offset(self) -> (i8, i8) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self.index()]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::from_index((self.index() + 2) % 4)
    }

    pub fn turned(self) -> Self {
        Self::from_index((self.index() + 1) % 4)
    }

    /// The two corners on this side of a tile.
    #[inline]
    pub fn corners(self) -> [Corner; 2] {
        use Corner::{Ne, Nw, Se, Sw};
        [[Nw, Ne], [Ne, Se], [Sw, Se], [Nw, Sw]][self.index()]
    }
}

noun! {
    pub enum Suit {
        Bird = "bird", Skull = "skull", Swords = "swords", Tree = "tree", Compass = "compass",
        Fish = "fish",
    }
}

noun! {
    pub enum Tile {
        BirdA = "bird_a", BirdB = "bird_b", SkullA = "skull_a", SkullB = "skull_b",
        SwordsA = "swords_a", SwordsB = "swords_b", TreeA = "tree_a", TreeB = "tree_b",
        CompassA = "compass_a", CompassB = "compass_b", FishA = "fish_a", FishB = "fish_b",
    }
}

pub type Tiles = Set<Tile, u16>;

impl Tile {
    #[inline]
    pub fn suit(self) -> Suit {
        Suit::from_index(self.index() / 2)
    }
}

noun! {
    pub enum Terrain {
        Open = "open", Island = "island", Fog = "fog", Wreckage = "wreckage", Harbor = "harbor",
        Current = "current",
    }
}

noun! {
    pub enum Faction {
        Bluefin = "bluefin", Blackfish = "blackfish", Mollusk = "mollusk", Shellfire = "shellfire",
        Smuggler = "smuggler",
    }
}

noun! {
    pub enum Side { Blue = "blue", Yellow = "yellow" }
}

noun! {
    /// A Yellow faction: one that has Comrades and plans.
    pub enum Camp { Mollusk = "mollusk", Shellfire = "shellfire" }
}

pub type Camps = Set<Camp, u8>;

impl Faction {
    #[inline]
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Bluefin | Self::Blackfish => Some(Side::Blue),
            Self::Mollusk | Self::Shellfire => Some(Side::Yellow),
            Self::Smuggler => None,
        }
    }

    /// AH-1.2: its figures in the box, apart from its Flagship.
    pub fn pieces(self) -> Figures {
        Figures::from_bits(match self {
            Self::Bluefin => {
                span(Figure::Patrol1, Figure::Patrol10) | Kind::Stronghold.figures().bits()
            }
            Self::Blackfish => span(Figure::Patrol11, Figure::Veteran3),
            Self::Mollusk => span(Figure::Cutter, Figure::Gunship),
            Self::Shellfire => Kind::Launcher.figures().bits(),
            Self::Smuggler => 0,
        })
    }

    /// Meaningful for a Yellow faction only.
    #[inline]
    pub fn camp(self) -> Camp {
        Camp::from_index(self.index() % 2)
    }
}

impl From<Camp> for Faction {
    #[inline]
    fn from(camp: Camp) -> Self {
        Self::from_index(Self::Mollusk.index() + camp.index())
    }
}

noun! {
    pub enum Kind {
        Flagship = "flagship", Patrol = "patrol", Veteran = "veteran", Stronghold = "stronghold",
        Launcher = "launcher", Cutter = "cutter", Gunship = "gunship",
    }
}

noun! {
    /// Every figure in the box (AH-1.2). Patrols 1 to 10 are Bluefin, and 11 to 20 Blackfish.
    pub enum Figure {
        Bluefin = "bluefin_flagship", Blackfish = "blackfish_flagship",
        Mollusk = "mollusk_flagship", Shellfire = "shellfire_flagship",
        Red = "red_flagship", White = "white_flagship",
        Patrol1 = "patrol_1", Patrol2 = "patrol_2", Patrol3 = "patrol_3", Patrol4 = "patrol_4",
        Patrol5 = "patrol_5", Patrol6 = "patrol_6", Patrol7 = "patrol_7", Patrol8 = "patrol_8",
        Patrol9 = "patrol_9", Patrol10 = "patrol_10", Patrol11 = "patrol_11",
        Patrol12 = "patrol_12", Patrol13 = "patrol_13", Patrol14 = "patrol_14",
        Patrol15 = "patrol_15", Patrol16 = "patrol_16", Patrol17 = "patrol_17",
        Patrol18 = "patrol_18", Patrol19 = "patrol_19", Patrol20 = "patrol_20",
        Veteran1 = "veteran_1", Veteran2 = "veteran_2", Veteran3 = "veteran_3",
        Stronghold1 = "stronghold_1", Stronghold2 = "stronghold_2", Stronghold3 = "stronghold_3",
        Launcher1 = "launcher_1", Launcher2 = "launcher_2", Launcher3 = "launcher_3",
        Cutter = "cutter", Gunship = "gunship",
    }
}

pub type Figures = Set<Figure>;

/// The members of a noun from `first` to `last`, as the bits of a set.
#[inline]
pub fn span<K: Finite>(first: K, last: K) -> u64 {
    (2 << last.index()) - (1 << first.index())
}

impl Kind {
    #[inline]
    pub fn figures(self) -> Figures {
        Figures::from_bits(match self {
            Self::Flagship => span(Figure::Bluefin, Figure::White),
            Self::Patrol => span(Figure::Patrol1, Figure::Patrol20),
            Self::Veteran => span(Figure::Veteran1, Figure::Veteran3),
            Self::Stronghold => span(Figure::Stronghold1, Figure::Stronghold3),
            Self::Launcher => span(Figure::Launcher1, Figure::Launcher3),
            Self::Cutter => span(Figure::Cutter, Figure::Cutter),
            Self::Gunship => span(Figure::Gunship, Figure::Gunship),
        })
    }
}

impl Figure {
    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        kind.figures().contains(self)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        use Figure::{Cutter, Gunship, Launcher1, Patrol1, Stronghold1, Veteran1};
        let firsts = [Patrol1, Veteran1, Stronghold1, Launcher1, Cutter, Gunship];
        Kind::from_index(firsts.into_iter().filter(|&first| self >= first).count())
    }

    /// AH-1.2: normal Patrols and Veterans, of both Blue factions.
    #[inline]
    pub fn patrols() -> Figures {
        Kind::Patrol.figures() | Kind::Veteran.figures()
    }

    #[inline]
    pub fn is_ship(self) -> bool {
        self >= Self::Cutter
    }
}

/// A face of a die, stored as its number.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "u8", into = "u8")]
pub struct Pip(Below<6>);

pub type Pips = Set<Pip, u8>;

impl Pip {
    pub const SIX: Self = Self(Below::new(5));

    #[inline]
    pub fn get(self) -> u8 {
        self.0.get() + 1
    }

    #[inline]
    pub fn below(self) -> Pips {
        Pips::from_bits((1 << self.index()) - 1)
    }

    #[inline]
    pub fn above(self) -> Pips {
        Pips::full() - self.below() - Pips::only(self)
    }
}

impl Finite for Pip {
    const COUNT: usize = 6;

    #[inline]
    fn index(self) -> usize {
        self.0.index()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self(Below::from_index(index))
    }
}

impl TryFrom<u8> for Pip {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        let face = number.checked_sub(1).and_then(Below::checked);
        face.map(Self).ok_or_else(|| format!("a die does not show {number}"))
    }
}

impl From<Pip> for u8 {
    fn from(pip: Pip) -> u8 {
        pip.get()
    }
}

impl fmt::Display for Pip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
