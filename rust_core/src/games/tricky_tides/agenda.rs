//! What Tricky Tides is waiting for.

use serde::{Deserialize, Serialize};

use super::nouns::{Heading, Space};
use crate::engine::{Actor, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Agenda {
    pub actor: Actor,
    /// How many ships have finished their turn in this trick.
    pub turn: u8,
    pub step: Step,
}

/// The pending draw or decision. In those of a power, `moved` says that the monster has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(
    derive(strum::Display, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum Step {
    /// TT-2.1
    Sighting {
        seat: Seat,
    },
    /// TT-2.2
    StartingCube {
        seat: Seat,
    },
    /// TT-2.3
    Island,
    /// TT-2.4
    Port,
    /// TT-8.1
    Event,
    /// TT-2.6
    FirstOrder {
        space: Space,
    },
    /// TT-9.2
    Fill {
        space: Space,
    },
    /// TT-8.5
    Harvest {
        space: Space,
    },
    /// TT-3.1: `left` counts the cards still due to this seat.
    Deal {
        seat: Seat,
        left: u8,
    },
    /// TT-4.1
    Card,
    /// TT-7.4: the power or the move first.
    Monster,
    /// TT-7.6
    Shark {
        moved: bool,
    },
    /// TT-7.7: the other island, and which way the cube goes.
    Octopus {
        moved: bool,
    },
    /// TT-7.7: the good.
    Carry {
        moved: bool,
        source: Space,
        target: Space,
    },
    /// TT-7.8
    Dragon {
        moved: bool,
    },
    /// TT-7.9: a cube from the bag.
    WhaleDraw {
        moved: bool,
    },
    /// TT-7.9: the cube for the whale's own island.
    WhaleDrop {
        moved: bool,
    },
    /// TT-7.10
    WhaleHeading {
        moved: bool,
    },
    /// TT-7.9: the cube for the first space of the line.
    WhaleSpout {
        moved: bool,
        heading: Heading,
    },
    /// TT-7.3, after the power.
    MonsterMove,
    /// TT-5
    Sail,
    /// TT-8.10
    Flotsam,
    /// TT-8.11
    Privateers,
    /// TT-8.12
    Squall,
    /// TT-8.13
    Swap,
    /// TT-6.1
    Action,
    /// TT-6.6
    Payment,
    /// TT-6.4: the replacement for a delivered order.
    NextOrder,
    /// TT-6.3
    Dump {
        then: AfterDump,
    },
    Over,
}

/// Where play goes on once a hold is back within its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(
    derive(strum::Display, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum AfterDump {
    MonsterMove,
    FirstShip,
    Action,
    NextShip,
}
