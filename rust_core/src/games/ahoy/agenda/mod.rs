//! What Ahoy is waiting for: a stack of pending steps, of which the top one is under way.
//!
//! A step is taken off the stack when it is carried out, and pushes whatever remains of it before
//! any step that must come first.

mod parts;

use serde::{Deserialize, Serialize};

pub use self::parts::*;
use super::cards::{Action, Card, Cards, Slot};
use super::nouns::{Direction, Figure, Figures, Pip, Region, Regions, Space};
use crate::engine::{Actor, Seat, Stack};

/// The layers of the stack, from the bottom. A step pushes only steps of higher layers, or hands
/// its own layer on. So each layer holds one step at most, but for `Movement`, which holds three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// The part of the round.
    Phase,
    /// An action or a plan.
    Action,
    /// A movement inside a movement is a Smuggler's bonus move, and that ends any movement that
    /// the same Smuggler was making (AH-5.9). So there is one for each Smuggler, and one more.
    Movement,
    /// A battle, or what follows from a movement. A bonus move is the last thing that a victory
    /// does (AH-8.6), so no battle is pending under it.
    Encounter,
    /// A part of one of those. A shove is here, since it leads to no battle (AH-11.20).
    Detail,
    /// A step that leads to no other.
    Leaf,
}

/// The six layers, and the two Smugglers' movements.
pub const DEEPEST: usize = 6 + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Agenda {
    pub actor: Actor,
    /// From the part of the round up to the step that is under way, which is the last.
    pub steps: Stack<Step, DEEPEST>,
}

impl Agenda {
    #[inline]
    pub fn top(&self) -> &Step {
        self.steps.last().expect("a phase is always pending")
    }
}

/// A step with no `seat` belongs to the seat whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[repr(u8)] // A plain tag is quicker to match on than one hidden in a field's spare values.
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(
    derive(strum::Display, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum Step {
    // Phases.
    #[default]
    Over,
    StartingTile,
    ActionRoll {
        seat: Seat,
    },
    /// The seats, in order, draw plans and roll the Range die; in setup they also place.
    Preparation {
        seats_done: u8,
    },
    Turn,
    TurnEnd,
    NextRound,

    // Setup and the end of a round.
    StartingSpace {
        seat: Seat,
    },
    FirstLauncher {
        seat: Seat,
    },
    PlanDraw {
        seat: Seat,
        left: u8,
    },
    RangeRoll {
        seat: Seat,
    },
    /// `raised` is the region that the teammate chose.
    Wealth {
        seat: Seat,
        raised: Option<Region>,
    },
    Redeal {
        seat: Seat,
    },

    // Dice, the Market and Crew.
    Placement {
        action: Action,
    },
    Cost {
        card: Card,
    },
    Refill,
    /// Naive Noble.
    Steal,
    /// Convincing Comrade.
    Convince {
        origin: Option<Region>,
        region: Option<Region>,
        moved: u8,
    },
    /// Mystic or Powder Monkey.
    Target {
        seat: Seat,
        card: Card,
    },
    GunnersMate {
        seat: Seat,
    },
    Shove {
        seat: Seat,
        figure: Figure,
    },
    /// Buccaneer: the loser's Crew to box.
    Sack {
        seat: Seat,
        loser: Seat,
        left: u8,
    },

    // Moving.
    Squad(Squad),
    Voyage(Voyage),
    Jump(Jump),
    TileDraw,
    Lay {
        seat: Seat,
        space: Space,
        heading: Direction,
    },
    Harbor {
        seat: Seat,
    },
    /// The die on `slot`, or the one that paid for `card`, goes to Cannons.
    Reload {
        seat: Seat,
        slot: Option<Slot>,
        card: Option<Card>,
    },

    // Fighting.
    Battle(Battle),
    Victory(Victory),
    /// `seat` picks the slot.
    Damage {
        seat: Seat,
        figure: Figure,
        points: u8,
        cause: Harm,
    },
    Repair {
        seat: Seat,
        repaired: u8,
    },

    // The Bluefin Squadron.
    Deploy {
        rider: bool,
    },
    /// Strongholds, at the end of a turn.
    Fortify,
    /// The Patrols that become a Stronghold.
    Garrison {
        space: Space,
        left: u8,
    },

    // The Blackfish Brigade.
    Pod {
        seat: Seat,
        veteran: bool,
    },
    Surge,
    Migrate {
        left: u8,
        visited: Regions,
    },
    Drop,

    // Comrades, and both Yellow factions.
    /// How many Comrades.
    Muster {
        purpose: Purpose,
        figure: Figure,
        region: Region,
    },
    /// Whose Comrade leaves the Island.
    Dismiss {
        seat: Seat,
        region: Region,
        left: u8,
    },
    Enlist {
        region: Option<Region>,
    },

    // The Mollusk Union.
    /// The Union's Sail rider.
    Landing,
    Inspire {
        visited: Regions,
    },
    Evacuation {
        origin: Option<Region>,
    },
    SneakAttack {
        region: Option<Region>,
        removed: u8,
    },
    /// Where the Cutter or Gunship is placed.
    Commission {
        figure: Figure,
    },
    ShipCourse {
        figure: Figure,
        value: Pip,
    },

    // The Shellfire Rebellion.
    /// The Shellfire's rider.
    Loading {
        loaded: Figures,
        may_gain: bool,
    },
    Tailwind {
        value: Pip,
    },
    Build {
        by_plan: bool,
    },
    Launch {
        waiting: Figures,
    },
    Homecoming {
        returned: bool,
    },
    Rally {
        rallied: Figures,
    },
    Sharpshooters {
        removed: u8,
    },

    // Smugglers.
    Negotiate {
        second: bool,
    },
    /// The Cargo to box.
    Jettison,
    Marker {
        seat: Seat,
    },
    Reward {
        seat: Seat,
    },
    /// Where the tile of a reward is laid.
    Coast {
        seat: Seat,
    },
    Pledge {
        card: Card,
    },

    // Teams.
    Offer {
        cards: Cards,
    },
    Answer {
        cards: Cards,
        gives: u8,
        asks: u8,
    },
}

impl Step {
    pub fn layer(&self) -> Layer {
        use Step::*;
        match self {
            Over
            | StartingTile
            | ActionRoll { .. }
            | Preparation { .. }
            | Turn
            | TurnEnd
            | NextRound => Layer::Phase,
            PlanDraw { .. }
            | Redeal { .. }
            | Placement { .. }
            | Cost { .. }
            | Steal
            | Convince { .. }
            | Squad(_)
            | Fortify
            | Surge
            | Migrate { .. }
            | Enlist { .. }
            | Inspire { .. }
            | Evacuation { .. }
            | SneakAttack { .. }
            | Commission { .. }
            | ShipCourse { .. }
            | Tailwind { .. }
            | Build { .. }
            | Launch { .. }
            | Homecoming { .. }
            | Rally { .. }
            | Sharpshooters { .. }
            | Negotiate { .. }
            | Pledge { .. }
            | Offer { .. }
            | Answer { .. } => Layer::Action,
            Voyage(voyage) if voyage.drive == Drive::Shove => Layer::Detail,
            Voyage(_) | Jump(_) | Harbor { .. } | Reload { .. } | GunnersMate { .. } => {
                Layer::Movement
            }
            StartingSpace { .. }
            | FirstLauncher { .. }
            | Wealth { .. }
            | Target { .. }
            | Battle(_)
            | Victory(_)
            | Repair { .. }
            | Deploy { .. }
            | Garrison { .. }
            | Pod { .. }
            | Drop
            | Landing
            | Loading { .. }
            | Marker { .. }
            | Reward { .. } => Layer::Encounter,
            Shove { .. } | Sack { .. } | Lay { .. } | Jettison | Coast { .. } => Layer::Detail,
            RangeRoll { .. }
            | Refill
            | TileDraw
            | Damage { .. }
            | Muster { .. }
            | Dismiss { .. } => Layer::Leaf,
        }
    }
}
