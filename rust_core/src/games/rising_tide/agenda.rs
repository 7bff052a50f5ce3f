//! What Rising Tide is waiting for.

use serde::{Deserialize, Serialize};

use super::board::{Border, LowRegions, Region};
use super::nouns::{Card, EventCard, Piece, Structure};
use crate::engine::{Actor, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Agenda {
    pub actor: Actor,
    /// Where the turn stands, and so where it goes on after an event or a discard.
    pub phase: Phase,
    pub step: Step,
}

/// The steps of RT-3.1, and the windows of RT-12.3 that lie between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(
    derive(strum::Display, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum Phase {
    /// `drawn` counts the failure cards of RT-2.7.
    Setup {
        drawn: u8,
    },
    /// With W1.
    Actions {
        left: u8,
    },
    Pumps,
    /// W2
    BeforeDraw,
    /// RT-6.1
    #[cfg_attr(test, schemars(title = "Drawing"))]
    Draw,
    /// With W3.
    Storms,
    /// With W5.
    DikesFail {
        drawn: u8,
    },
    /// W6
    BeforeFlow,
}

/// The pending draw or decision. Each `left` counts the one at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(
    derive(strum::Display, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum Step {
    /// RT-2.1
    Role,
    /// RT-15.1
    Objective,
    /// RT-2.3
    Deal {
        dealt: u8,
    },
    /// RT-6.1
    Draw {
        left: u8,
    },
    /// RT-13.10
    Reveal {
        left: u8,
    },
    /// The top failure card.
    Failure,
    /// RT-7.3: the bottom failure card.
    Breach,
    /// RT-16.1
    Action,
    /// RT-16.13
    Window,
    /// RT-16.12
    HandLimit,
    /// RT-16.11: `left` counts degrades.
    WeakDike {
        region: Region,
        left: u8,
    },
    /// RT-16.10
    Stations {
        used: LowRegions,
    },
    /// RT-16.8
    Pay {
        structure: Structure,
        left: u8,
    },
    /// RT-15.4: another card for another cube.
    Populate,
    /// Where a dike goes.
    Dike {
        work: Work,
    },
    /// RT-4.12
    DikeSource {
        work: Work,
        border: Border,
    },
    /// RT-4.13
    PieceSource {
        piece: Piece,
        region: Region,
        by_event: bool,
    },
    /// RT-13.5, or else RT-10.5.
    Drain {
        by_event: bool,
        left: u8,
    },
    /// The region, pawn or players that an event begins with.
    Target {
        card: EventCard,
    },
    /// RT-13.2, RT-13.14: another pawn.
    Gather {
        region: Region,
    },
    /// RT-13.6: `offered` is the partner's card, once that is picked.
    Offer {
        partner: Seat,
        offered: Option<Card>,
    },
    /// RT-13.9
    Gift {
        receiver: Seat,
        left: u8,
    },
    /// RT-13.13
    ShiftFrom {
        left: u8,
    },
    ShiftTo {
        source: Region,
        left: u8,
    },
    Over,
}

/// Why dikes are being placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(
    derive(strum::Display, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum Work {
    /// RT-4.7
    #[cfg_attr(test, schemars(title = "DikeAction"))]
    Action,
    /// RT-11.3
    Second { border: Border },
    /// RT-10.3: the regions that may still have a dike.
    Deltawerken { coast: LowRegions },
    /// RT-10.4
    Normaliseringswerken { left: u8 },
    /// RT-13.1
    DeltaPlan { left: u8 },
    /// RT-13.7, RT-13.8
    Beside { region: Region },
    /// RT-13.12
    Plug { region: Region },
}
