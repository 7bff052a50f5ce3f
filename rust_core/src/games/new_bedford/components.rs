//! Options and components, as Python hands them over, and the look-up tables made from them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::moves::{Move, Share};
use super::nouns::{Good, Site, Sites, Space, Spaces, Stock, Token, Tokens, Whale};
use crate::engine::{Finite, Refusal, Set, noun};

noun! {
    pub enum Edition { Book = "book", Retail = "retail" }
}

#[derive(Deserialize)]
pub struct Options {
    pub players: usize,
    pub edition: Edition,
}

#[derive(Deserialize)]
pub struct Components {
    pub game: Basics,
    pub purchase: Purchase,
    pub scoring: Scoring,
    tokens: BTreeMap<Token, TokenFace>,
    spaces: BTreeMap<Site, Tile>,
    buildings: BTreeMap<Site, Tile>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Basics {
    pub rounds: u8,
    pub starting_value: u16,
    pub starting_prices: Stock,
    pub building_fee: u16,
    pub launch_food: [u16; 6],
}

#[derive(Clone, Copy, Deserialize)]
pub struct Purchase {
    pub price: u16,
    pub amount: u16,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Scoring {
    pub points_per_building: i32,
    pub money_per_point: u16,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct TokenFace {
    pub per_player: u8,
    pub points: i32,
    pub lay: u16,
    pub sale: u16,
}

/// The numbers printed on a space or building. Each uses only a few; the rest are 0.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    min_players: usize,
    pub cost: Stock,
    retail_cost: Option<Stock>,
    pub gain: Stock,
    /// The gain without the bonus, and with it.
    #[serde(skip)]
    pub harvests: [Stock; 2],
    pub price: Stock,
    /// The goods that have a price.
    #[serde(skip)]
    pub buys: Set<Good, u8>,
    /// The size of a common space's bonus.
    pub bonus: u16,
    pub discount: u16,
    pub wood: u16,
    food_divisor: u16,
    pub payout: [u16; 2],
    pub limit: u8,
    pub money: u16,
    pub per: i32,
    pub points: i32,
}

/// Holdings from this size up can pay any cost, and share the last row of each table.
const PLENTY: usize = 31;

/// For each holding up to [`PLENTY`], what it is enough for.
#[derive(Clone, Copy)]
pub struct Enough<T>([T; PLENTY + 1]);

impl<T: Copy> Enough<T> {
    fn new(bought_by: impl Fn(u16) -> T) -> Self {
        Self(std::array::from_fn(|held| bought_by(held as u16)))
    }

    #[inline]
    pub fn with(&self, held: impl Into<u32>) -> T {
        self.0[(held.into() as usize).min(PLENTY)]
    }
}

/// The food that one way of launching asks.
#[derive(Clone, Copy)]
pub struct Tariff {
    food: [u16; 6],
    pub reach: Enough<Spaces>,
}

impl Tariff {
    fn new(food: [u16; 6]) -> Self {
        let reach = |held| {
            let spaces = Space::all().skip(1).zip(food);
            spaces.filter(|&(_, price)| price <= held).map(|(space, _)| space).collect()
        };
        Self { food, reach: Enough::new(reach) }
    }

    /// The price of a space from 1 to 6.
    pub fn food(&self, space: Space) -> u16 {
        self.food[space.index() - 1]
    }
}

/// New Bedford for one number of players, edition and set of components.
pub struct NewBedford {
    pub(super) players: usize,
    pub(super) edition: Edition,
    pub(super) basics: Basics,
    pub(super) purchase: Purchase,
    pub(super) scoring: Scoring,
    /// NB-2.1
    pub(super) full_bag: Tokens,
    /// NB-2.2
    pub(super) on_offer: Sites,
    /// NB-2.4
    pub(super) starting_mixes: Vec<Move>,
    pub(super) enough_goods: [Enough<Sites>; 3],
    pub(super) enough_money: Enough<Sites>,
    faces: [TokenFace; Token::COUNT],
    tiles: [Tile; Site::COUNT],
    full_tariff: Tariff,
    bonus_tariff: Tariff,
    wharf_tariff: Tariff,
}

impl NewBedford {
    pub(super) fn assemble(options: Options, mut parts: Components) -> Result<Self, Refusal> {
        let Options { players, edition } = options;
        parts.buildings.append(&mut parts.spaces);
        let mut tiles = [Tile::default(); Site::COUNT];
        for (site, mut tile) in parts.buildings {
            if edition == Edition::Retail {
                tile.cost = tile.retail_cost.unwrap_or(tile.cost);
            }
            tile.harvests = [tile.gain; 2];
            match site {
                Site::Farm => tile.harvests[1][Good::Food] += tile.bonus,
                Site::Forest => tile.harvests[1][Good::Wood] += tile.bonus,
                _ => {}
            }
            tile.buys = tile.price.kinds();
            tiles[site.index()] = tile;
        }
        let faces = Token::ALL.map(|token| parts.tokens.get(&token).copied().unwrap_or_default());
        let tile = |site: Site| &tiles[site.index()];
        let buildings = Sites::full() - Site::common_spaces();
        let costing = |test: &dyn Fn(Stock) -> bool| buildings.filter(|site| test(tile(site).cost));
        let food = parts.game.launch_food;
        let mut game = Self {
            players,
            edition,
            basics: parts.game,
            purchase: parts.purchase,
            scoring: parts.scoring,
            full_bag: Tokens::new(faces.map(|face| face.per_player * players as u8)),
            on_offer: buildings.filter(|site| tile(site).min_players <= players),
            starting_mixes: Vec::new(),
            enough_goods: Good::ALL
                .map(|good| Enough::new(|held| costing(&|cost| cost[good] <= held))),
            enough_money: Enough::new(|held| costing(&|cost| cost.money <= held)),
            full_tariff: Tariff::new(food),
            bonus_tariff: Tariff::new(food.map(|f| f.saturating_sub(tile(Site::CityPier).bonus))),
            wharf_tariff: Tariff::new(food.map(|f| f.div_ceil(tile(Site::Wharf).food_divisor))),
            faces,
            tiles,
        };
        game.starting_mixes = Move::all()
            .filter(|&mix| matches!(mix, Move::Start(f, w, b) if game.mix([f, w, b]).is_some()))
            .collect();
        Ok(game)
    }

    #[inline]
    pub(super) fn tile(&self, site: Site) -> &Tile {
        &self.tiles[site.index()]
    }

    #[inline]
    pub(super) fn whale(&self, whale: Whale) -> &TokenFace {
        &self.faces[whale.index()]
    }

    /// NB-4.7, NB-7.2, NB-7.8
    #[inline]
    pub(super) fn tariff(&self, site: Site, bonus: bool) -> &Tariff {
        match (site, bonus) {
            (Site::Wharf, _) => &self.wharf_tariff,
            (_, true) => &self.bonus_tariff,
            (_, false) => &self.full_tariff,
        }
    }

    /// NB-2.4: these goods with the rest in money, unless they are worth too much.
    pub(super) fn mix(&self, shares: [Share; 3]) -> Option<Stock> {
        let goods = shares.map(|share| u16::from(share.get()));
        let prices = self.basics.starting_prices;
        let worth: u16 = Good::all().map(|good| goods[good.index()] * prices[good]).sum();
        Some(Stock { goods, money: self.basics.starting_value.checked_sub(worth)? })
    }
}
