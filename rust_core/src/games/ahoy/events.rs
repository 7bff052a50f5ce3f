//! What can happen in Ahoy.

use serde::{Deserialize, Serialize};

use super::cards::{Card, Cards, Plan, Reward, Slot, Spoils};
use super::nouns::{Corner, Direction, Figure, Pip, Region, Side, Space, Tile};
use crate::engine::{Seat, noun};

noun! {
    /// How a figure came to enter a space.
    pub enum Way {
        Step = "step", Jump = "jump", Current = "current", Wrap = "wrap", Shove = "shove",
        Surge = "surge",
    }
}

noun! {
    /// Why gold came from the bank.
    pub enum Income { Treasure = "treasure", Crew = "crew", Reward = "reward" }
}

/// Where a die is placed, `rolled` is what it showed, `value` what it was turned to and `gold`
/// what the turning cost. Where Comrades move, `seat` is their owner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Event {
    // Rounds and turns.
    RoundBegan { round: u8 },
    TurnBegan { seat: Seat, placements: u8 },
    /// `blue` and `yellow` are the sides' control. Each player of `side` gains the Fame.
    RegionScored { region: Region, side: Side, blue: u16, yellow: u16, fame: u8 },
    RoundEnded { round: u8 },
    PledgesScored { seat: Seat, blue: Cards, yellow: Cards, fame: u8 },

    // The map.
    TileDrawn { tile: Tile },
    /// `x` and `y` are the north-west cell, and `island` is the corner of the Island.
    TileLaid { tile: Tile, x: i8, y: i8, island: Corner, wealth: u8 },
    WealthRaised { seat: Seat, region: Region, wealth: u8 },

    // Dice and gold.
    DieRolled { seat: Seat, value: Pip },
    RangeRolled { seat: Seat, value: Pip },
    /// The die showed `rolled`, and `gold` was paid to turn it to `value`.
    DiePlaced { seat: Seat, slot: Slot, rolled: Pip, value: Pip, gold: u8 },
    /// The die went on the card as its cost.
    DieSpent { seat: Seat, card: Card, rolled: Pip, value: Pip, gold: u8 },
    DieSetAside { seat: Seat, value: Pip },
    /// In a Harbor; `CannonsLoaded` follows.
    DieLifted { seat: Seat, slot: Slot, value: Pip },
    /// In a Harbor; `CannonsLoaded` follows.
    CostDieLifted { seat: Seat, card: Card, value: Pip },
    CannonsLoaded { seat: Seat, slot: Slot, rolled: Pip, value: Pip, gold: u8 },
    CannonsRaised { seat: Seat, slot: Slot, value: Pip },
    GoldGained { seat: Seat, gold: u8, source: Income },
    TreasureTrawled { seat: Seat, space: Space, gold: u8 },
    GoldPaid { seat: Seat, gold: u8 },
    GoldGiven { seat: Seat, to: Seat, gold: u8 },
    GoldPlundered { seat: Seat, loser: Seat, gold: u8 },

    // Figures and damage.
    FigurePlaced { seat: Seat, figure: Figure, space: Space },
    /// `seat` moved it; after a shove, `seat` is its owner.
    FigureMoved { seat: Seat, figure: Figure, space: Space, way: Way },
    FigureRemoved { seat: Seat, figure: Figure },
    FlagshipAnchored { seat: Seat, space: Space },
    PatrolJoinedPod { seat: Seat, figure: Figure, corner: Corner },
    PatrolLeftPod { seat: Seat, figure: Figure, space: Space },
    PodMoved { seat: Seat, region: Region },
    SlotDamaged { seat: Seat, slot: Slot },
    SlotRepaired { seat: Seat, slot: Slot },

    // Battles.
    BattleBegan { seat: Seat, figure: Figure, enemy: Seat, defender: Figure, space: Space },
    BattleCalledOff { seat: Seat },
    /// The die was turned down to `value`.
    CannonsFired { seat: Seat, slot: Slot, value: Pip, bonus: u8 },
    BattleDieRolled { seat: Seat, value: Pip },
    BattleWon { seat: Seat, figure: Figure, total: u16, loser: Seat, against: u16 },
    VictoryClaimed { seat: Seat, spoils: Spoils },

    // The Market and Crew.
    CardDealt { card: Card },
    MarketBoxed { seat: Seat, cards: Cards },
    CrewRecruited { seat: Seat, card: Card, gold: u8 },
    /// The card's power took effect. The events that follow say how.
    CrewUsed { seat: Seat, card: Card },
    /// `seat` held it.
    CardBoxed { seat: Seat, card: Card },
    CardStolen { seat: Seat, owner: Seat, card: Card, as_cargo: bool },

    // Comrades and plans.
    ComradesGained { seat: Seat, count: u8 },
    ComradesPlaced { seat: Seat, region: Region, count: u8 },
    ComradesRemoved { seat: Seat, region: Region, count: u8 },
    ComradeMoved { seat: Seat, origin: Region, region: Region },
    ComradesLaunched { seat: Seat, figure: Figure, region: Region, count: u8 },
    /// With Ready Comrades.
    LauncherLoaded { seat: Seat, figure: Figure, count: u8 },
    /// With Comrades from supply.
    LauncherReinforced { seat: Seat, figure: Figure, count: u8 },
    /// The Comrades went back to supply.
    LauncherUnloaded { seat: Seat, figure: Figure, count: u8 },
    /// Only `seat` sees the plan.
    PlanDrawn { seat: Seat, plan: Option<Plan> },
    PlanPlayed { seat: Seat, plan: Plan },

    // Smugglers.
    CargoSmuggled { seat: Seat, card: Card },
    CargoDelivered { seat: Seat, card: Card, region: Region, fame: u8 },
    /// Only `seat` sees the side.
    CargoPledged { seat: Seat, card: Card, side: Option<Side> },
    MarkerMoved { seat: Seat, heading: Direction },
    RewardTaken { seat: Seat, reward: Reward, fame: u8 },
    BonusMoveBegan { seat: Seat },

    // Teams.
    /// Each of `cards` would go to the other teammate; `gives` and `asks` are gold.
    ExchangeProposed { seat: Seat, cards: Cards, gives: u8, asks: u8 },
    ExchangeAnswered { seat: Seat, accepted: bool },
    CrewPassed { seat: Seat, to: Seat, card: Card },
}
