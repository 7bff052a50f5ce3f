//! The larger pending steps, and the words that steps are described in.

use serde::{Deserialize, Serialize};

use crate::engine::{Seat, noun};
use crate::games::ahoy::cards::Spoils;
use crate::games::ahoy::nouns::{Direction, Figure, Figures, Pip, Space, Spaces};

noun! {
    /// What a movement is made under, where that changes its rules.
    pub enum Drive {
        Plain = "plain",
        /// From the board's own slot, so a rider may follow (AH-5.7).
        Sail = "sail",
        Tailwind = "tailwind",
        /// AH-11.23
        Trawler = "trawler",
        /// No battles (AH-11.17, AH-15.7).
        Peaceful = "peaceful",
        /// AH-17.15
        Scramble = "scramble",
        /// AH-16.5
        Surge = "surge",
        /// AH-11.20
        Shove = "shove",
        /// AH-11.9: the battles of an entry, without the entry.
        Broadside = "broadside",
    }
}

noun! {
    pub enum Leg {
        /// Before a step, or with none left before anchoring.
        Helm = "helm",
        /// Waiting for the tile that it explores.
        Landfall = "landfall",
        Battles = "battles",
        /// In a Strong Current, or in Fog with Barrelman.
        Drift = "drift",
    }
}

/// AH-5.1: one figure's movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[repr(C, packed(2))] // So that a step with its tag still takes 24 bytes.
pub struct Voyage {
    /// Who moves the figure, which need not be its owner.
    pub seat: Seat,
    pub figure: Figure,
    pub drive: Drive,
    pub leg: Leg,
    pub steps: u8,
    /// The way it last went; none before its first step.
    pub heading: Option<Direction>,
    /// AH-8.2: those it has still to battle.
    pub foes: Figures,
    /// AH-5.6: the spaces that have carried it since its last step.
    pub carried: Spaces,
}

noun! {
    /// Where a jump may go.
    pub enum Reach { Tailwind = "tailwind", Fog = "fog", Anywhere = "anywhere" }
}

/// `value` is the tailwind face that the jump needs, if not just any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Jump {
    pub seat: Seat,
    pub figure: Figure,
    pub drive: Drive,
    pub reach: Reach,
    /// The tailwind face that it needs, if not just any.
    pub value: Option<Pip>,
    pub optional: bool,
}

noun! {
    /// An effect that moves several figures (AH-5.10).
    pub enum Command {
        Order = "order", WhaleSong = "whale_song", Official = "convincing_official", Aim = "aim",
        Scramble = "scramble",
    }
}

/// An effect that moves several figures, each by up to `steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Squad {
    pub command: Command,
    /// For each figure.
    pub steps: u8,
    pub moved: Figures,
}

noun! {
    /// AH-8.3
    pub enum Clash {
        Emissary = "emissary", Plans = "plans", AttackerFires = "attacker_fires",
        DefenderFires = "defender_fires", Roll = "roll", Grogmaster = "grogmaster",
        Reroll = "reroll",
    }
}

/// One side of a battle. `bonus` is all of its total but the roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Fighter {
    pub seat: Seat,
    pub figure: Figure,
    /// All of its total but the roll.
    pub bonus: u8,
    /// The sum of the dice that it has rolled.
    pub roll: u8,
    pub dice_left: u8,
    pub secret_weapon: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Battle {
    pub attacker: Fighter,
    pub defender: Fighter,
    pub space: Space,
    pub stage: Clash,
    /// AH-14.7: whether a plan has been played.
    pub planned: bool,
}

noun! {
    /// AH-8.6
    pub enum Aftermath {
        Choice = "choice", Loot = "loot", Buccaneer = "buccaneer", Departure = "departure",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Victory {
    pub seat: Seat,
    pub figure: Figure,
    pub loser: Seat,
    pub beaten: Figure,
    pub space: Space,
    pub stage: Aftermath,
    pub secret_weapon: bool,
    pub spoils: Option<Spoils>,
    /// AH-11.20: whether a point of damage landed.
    pub landed: bool,
}

noun! {
    pub enum Harm {
        Dealt = "dealt", Wreckage = "wreckage", Mystic = "mystic", Grogmaster = "grogmaster",
    }
}

noun! {
    /// What a number of Comrades is chosen for.
    pub enum Purpose {
        Assemble = "assemble", Load = "load", Build = "build", BuildPlan = "build_plan",
        Launch = "launch", Rally = "rally",
    }
}
