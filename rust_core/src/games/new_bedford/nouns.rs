//! The things that New Bedford's rules name.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::engine::{Below, Counts, Finite, Seat, Set, Stack, noun};

noun! {
    pub enum Good { Food = "food", Wood = "wood", Brick = "brick" }
}

noun! {
    #[cfg_attr(test, schemars(extend("record" = "Whales")))]
    pub enum Whale { Right = "right", Bowhead = "bowhead", Sperm = "sperm" }
}

noun! {
    #[cfg_attr(test, schemars(extend("record" = "Tokens", "record_base" = "Whales")))]
    pub enum Token { Right = "right", Bowhead = "bowhead", Sperm = "sperm", EmptySea = "empty_sea" }
}

impl From<Whale> for Token {
    fn from(whale: Whale) -> Self {
        Self::from_index(whale.index())
    }
}

pub type Whales = Counts<Whale, 3>;
pub type Tokens = Counts<Token, 4>;

noun! {
    /// The seven common spaces, then the action buildings, then the victory buildings.
    pub enum Site {
        Farm = "farm",
        Forest = "forest",
        Warehouse = "warehouse",
        GeneralStore = "general_store",
        TownHall = "town_hall",
        Dockyard = "dockyard",
        CityPier = "city_pier",
        Bank = "bank",
        DryDock = "dry_dock",
        Lighthouse = "lighthouse",
        LumberMill = "lumber_mill",
        Schoolhouse = "schoolhouse",
        Tavern = "tavern",
        Tryworks = "tryworks",
        Wharf = "wharf",
        Bakery = "bakery",
        Brickyard = "brickyard",
        Chandlery = "chandlery",
        Cooperage = "cooperage",
        Courthouse = "courthouse",
        Inn = "inn",
        Market = "market",
        PostOffice = "post_office",
        CountingHouse = "counting_house",
        Mansion = "mansion",
        MunicipalOffice = "municipal_office",
        SeamensBethel = "seamens_bethel",
    }
}

pub type Sites = Set<Site, u32>;

impl Site {
    #[inline]
    pub fn is_common(self) -> bool {
        self < Self::Bank
    }

    #[inline]
    pub fn common_spaces() -> Sites {
        Sites::from_bits((1 << Self::Bank.index()) - 1)
    }

    #[inline]
    pub fn victory_buildings() -> Sites {
        Sites::full() - Sites::from_bits((1 << Self::CountingHouse.index()) - 1)
    }
}

noun! {
    /// One of a player's two ships.
    pub enum Ship { A = "a", B = "b" }
}

pub type Ships = Set<Ship, u8>;

noun! {
    /// A ship waiting at Return still counts as at sea.
    pub enum Berth { Home = "home", Docked = "docked", AtSea = "at_sea" }
}

/// A ship on the whaling track, with its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(extend("noun" = true)))]
pub struct Vessel {
    pub seat: Seat,
    pub ship: Ship,
}

pub const TRACK_SPACES: usize = 7;
pub type Space = Below<TRACK_SPACES>;
pub type Spaces = Set<Space, u8>;

/// NB-6.3: the ships on one space, from first rank.
pub type Queue = Stack<Vessel, 3>;

/// Goods and money: what a player holds, pays or gains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "NamedStock", into = "NamedStock")]
pub struct Stock {
    pub goods: [u16; 3],
    pub money: u16,
}

/// The top bit of each number in [`Stock::word`].
const TOP_BITS: u64 = 0x8000_8000_8000_8000;

impl Stock {
    #[inline]
    pub fn of(good: Good, count: u16) -> Self {
        Self::from_word(u64::from(count) << (16 * good.index()))
    }

    /// The four numbers side by side, so that one instruction works on them all.
    #[inline(always)]
    pub fn word(self) -> u64 {
        let [food, wood, brick] = self.goods;
        let (low, high) = (u64::from(food) | u64::from(wood) << 16, u64::from(brick) << 32);
        low | high | u64::from(self.money) << 48
    }

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        let goods = [word as u16, (word >> 16) as u16, (word >> 32) as u16];
        Self { goods, money: (word >> 48) as u16 }
    }

    #[inline]
    pub fn dollars(money: u16) -> Self {
        Self { goods: [0; 3], money }
    }

    /// The goods of which there is at least one.
    #[inline]
    pub fn kinds(&self) -> Set<Good, u8> {
        // Adding sets the top bit of each number that is not 0; the product lines those bits up.
        const GATHER: u64 = 1 << 46 | 1 << 31 | 1 << 16;
        let held = (((self.word() & !TOP_BITS) + !TOP_BITS) | self.word()) & TOP_BITS;
        Set::from_bits(held.wrapping_mul(GATHER) >> 61)
    }

    #[inline]
    pub fn has_goods(&self) -> bool {
        self.goods != [0; 3]
    }

    #[inline]
    pub fn covers(&self, cost: Self) -> bool {
        let goods = Good::ALL.into_iter().fold(true, |all, good| all & (self[good] >= cost[good]));
        goods & (self.money >= cost.money)
    }

    #[inline(always)]
    pub fn gain(&mut self, gain: Self) {
        if (self.word() | gain.word()) & TOP_BITS == 0 {
            *self = Self::from_word(self.word() + gain.word());
        } else {
            self.gain_up_to_the_limit(gain);
        }
    }

    #[cold]
    fn gain_up_to_the_limit(&mut self, gain: Self) {
        self.goods = Good::ALL.map(|good| self[good].saturating_add(gain[good]));
        self.money = self.money.saturating_add(gain.money);
    }

    #[inline(always)]
    pub fn pay(&mut self, cost: Self) {
        debug_assert!(self.covers(cost));
        *self = Self::from_word(self.word() - cost.word());
    }
}

impl Index<Good> for Stock {
    type Output = u16;

    #[inline]
    fn index(&self, good: Good) -> &u16 {
        &self.goods[good.index()]
    }
}

impl IndexMut<Good> for Stock {
    #[inline]
    fn index_mut(&mut self, good: Good) -> &mut u16 {
        &mut self.goods[good.index()]
    }
}

/// A [`Stock`] as it is stored.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[cfg_attr(test, schemars(inline, extend("omit_defaults" = true)))]
struct NamedStock {
    food: u16,
    wood: u16,
    brick: u16,
    money: u16,
}

impl From<NamedStock> for Stock {
    fn from(NamedStock { food, wood, brick, money }: NamedStock) -> Self {
        Self { goods: [food, wood, brick], money }
    }
}

impl From<Stock> for NamedStock {
    fn from(Stock { goods: [food, wood, brick], money }: Stock) -> Self {
        Self { food, wood, brick, money }
    }
}
