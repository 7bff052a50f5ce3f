//! The options and components as Python hands them over.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::cards::{Action, Card, Plan, Reward};
use super::nouns::{Camp, Corner, Direction, Faction, Figure, Kind, Pip, Suit, Terrain, Tile};
use crate::engine::noun;

pub const GRID_WIDTH: usize = 5;

#[derive(Deserialize)]
pub struct LineUp {
    /// In seat order.
    pub factions: Vec<Faction>,
}

#[derive(Deserialize)]
pub struct Components {
    pub game: Basics,
    pub caps: Caps,
    pub dice: Dice,
    pub start: StartingMaps,
    pub tiles: BTreeMap<Tile, PrintedTile>,
    pub cards: BTreeMap<Card, PrintedCard>,
    pub factions: BTreeMap<Faction, PrintedFaction>,
    pub ships: BTreeMap<Figure, Ship>,
    pub plans: BTreeMap<Camp, BTreeMap<Plan, PrintedPlan>>,
    pub rewards: Rewards,
}

#[derive(Deserialize)]
pub struct Basics {
    pub fame_to_end: u16,
    pub gold_tokens: u8,
    pub starting_gold: u8,
    pub tiles_in_play: usize,
    pub market_row: usize,
    /// AH-3.3: with fewer than four players.
    pub boxed_per_suit: u8,
    pub wealth_start: u8,
    pub wealth_max: u8,
    pub dice_per_turn: u8,
    pub plans_at_start: u8,
    pub plans_per_round: u8,
    pub cargo_limit: usize,
    pub delivery_fame: u8,
}

/// AH-19
#[derive(Deserialize)]
pub struct Caps {
    pub rounds: u8,
    pub bonus_moves: u8,
    pub flights: u8,
    pub exchanges: u8,
}

#[derive(Deserialize)]
pub struct Dice {
    pub action: Vec<Pip>,
    pub battle: Vec<Pip>,
    pub range: Vec<Pip>,
}

#[derive(Deserialize)]
pub struct StartingMaps {
    pub standard: Vec<Site>,
    pub teams: Vec<Site>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Site {
    pub x: i8,
    pub y: i8,
    pub island: Corner,
}

/// A tile with its Island in the south-east corner.
#[derive(Deserialize)]
pub struct PrintedTile {
    pub nw: PrintedSpace,
    pub ne: PrintedSpace,
    pub sw: PrintedSpace,
    #[serde(default)]
    pub sandbars: Vec<[Corner; 2]>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct PrintedSpace {
    pub terrain: Terrain,
    pub treasure: u8,
    pub tailwind: Option<Pip>,
    pub arrow: Option<Direction>,
}

#[derive(Clone, Deserialize)]
pub struct PrintedCard {
    pub suit: Suit,
    pub deliver: Suit,
    #[serde(default)]
    pub gold: u8,
    #[serde(default)]
    pub die: bool,
    pub text: String,
}

noun! {
    pub enum Piece {
        Flagship = "flagship", Patrol = "patrol", Veteran = "veteran", Stronghold = "stronghold",
        Launcher = "launcher", Cutter = "cutter", Gunship = "gunship", Comrade = "comrade",
    }
}

#[derive(Deserialize)]
pub struct PrintedFaction {
    pub dice: u8,
    #[serde(default)]
    pub pieces: BTreeMap<Piece, PrintedPiece>,
    pub slots: BTreeMap<Action, Vec<Vec<Pip>>>,
    /// AH-16.2: what each slot adds to the Pod tile.
    #[serde(default)]
    pub pod: BTreeMap<Action, Vec<Kind>>,
    #[serde(default)]
    pub start: StartingComrades,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct PrintedPiece {
    pub count: u8,
    pub control: u8,
    pub battle: u8,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct StartingComrades {
    pub island: u8,
    pub launcher: u8,
    pub ready: u8,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Ship {
    pub steps: u8,
    pub comrades: u8,
}

#[derive(Deserialize)]
pub struct PrintedPlan {
    pub count: u8,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Rewards {
    pub grid: [[Reward; GRID_WIDTH]; GRID_WIDTH],
}
