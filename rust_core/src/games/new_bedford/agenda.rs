//! What New Bedford is waiting for.

use serde::{Deserialize, Serialize};

use super::nouns::{Good, Site, Space, Whale, Whales};
use crate::engine::{Actor, Below};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Agenda {
    pub actor: Actor,
    /// Placements finished this round. From twice the number of players on, it is the Inn step.
    pub turn: u8,
    pub step: Step,
}

/// The pending decision. In those of a return, the ship is the first one at Return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[repr(u8)] // A plain tag is quicker to match on than one hidden in a field's spare values.
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(
    derive(strum::Display, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum Step {
    /// NB-D.1
    StartingMix,
    /// NB-D.2
    Placement {
        purchased: bool,
    },
    /// NB-D.3
    WarehouseBonus,
    /// NB-D.4
    Building {
        discount: Below<3>,
    },
    /// NB-D.5
    Discount {
        building: Site,
        discount: Below<3>,
    },
    /// NB-D.6
    Launch {
        site: Site,
        bonus: bool,
    },
    /// NB-D.7
    Sale(Sale),
    /// NB-D.8
    Lighthouse,
    /// NB-D.9
    Tavern,
    /// NB-D.10
    Tryworks,
    /// NB-D.11: `kept` holds the answers for the dearer kinds.
    Keep {
        whale: Whale,
        kept: Whales,
    },
    /// NB-D.12
    Lot {
        passes: u8,
    },
    /// NB-C.1
    Draw {
        left: u8,
    },
    /// NB-D.13: ranks count from 0.
    Pick {
        space: Space,
        rank: u8,
    },
    Over,
}

/// A sale in progress, one good at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Sale {
    pub site: Site,
    pub bonus: bool,
    pub good: Good,
    pub sold_any: bool,
    /// Of a very large holding, the tens already chosen.
    pub tens: Option<Below<21>>,
}
