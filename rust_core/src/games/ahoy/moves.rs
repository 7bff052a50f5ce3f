//! Ahoy's table of moves.

use std::fmt;

use super::cards::{Action, Card, Plan, Slot, Spoils};
use super::nouns::{Camp, Corner, Direction, Figure, Pip, Region, Side, Space, Tile};
use crate::engine::{Below, Finite, move_table};

/// A number of Comrades or of gold. The components allow no more than 40 of either.
pub type Amount = Below<41>;

/// AH-4.4: a die, and the value that it is turned to as it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turned {
    pub rolled: Pip,
    pub value: Pip,
}

impl Finite for Turned {
    const COUNT: usize = Pip::COUNT * Pip::COUNT;

    #[inline]
    fn index(self) -> usize {
        self.rolled.index() * Pip::COUNT + self.value.index()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        let (rolled, value) = (index / Pip::COUNT, index % Pip::COUNT);
        Self { rolled: Pip::from_index(rolled), value: Pip::from_index(value) }
    }
}

impl fmt::Display for Turned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rolled, value } = self;
        if rolled == value { write!(f, "{rolled}") } else { write!(f, "{rolled} to {value}") }
    }
}

move_table! {
    pub enum Move {
        Act(action: Action) = "{action}",
        Plan(plan: Plan) = "plan {plan}",
        EndTurn = "end turn",
        Die(die: Turned) = "die {die}",
        SetAside(die: Pip) = "set aside {die}",
        Recruit(card: Card) = "recruit {card}",
        Smuggle(card: Card) = "smuggle {card}",
        Deliver(card: Card) = "deliver {card}",
        Use(card: Card) = "use {card}",
        Exchange = "exchange",

        Step(heading: Direction) = "{heading}",
        Wrap(heading: Direction) = "wrap {heading}",
        Stop = "stop",
        To(space: Space) = "to {space}",
        Chart(heading: Direction, space: Space) = "chart {heading} of {space}",
        Lay(entered: Corner, island: Corner) = "lay {entered} island {island}",
        Pick(figure: Figure) = "pick {figure}",
        Place(space: Space) = "place {space}",
        Remove(figure: Figure) = "remove {figure}",
        Region(region: Region) = "region {region}",
        Pod(corner: Corner) = "pod {corner}",
        Drop(corner: Corner) = "drop {corner}",

        Attack(figure: Figure) = "attack {figure}",
        Broadside(space: Space) = "attack {space}",
        Fire(die: Turned) = "fire {die}",
        Claim(spoils: Spoils) = "claim {spoils}",
        Hit(figure: Figure) = "hit {figure}",
        Shove(heading: Direction) = "shove {heading}",
        Damage(slot: Slot) = "damage {slot}",
        Repair(slot: Slot) = "repair {slot}",
        Load(slot: Slot) = "load from {slot}",
        LoadCost(card: Card) = "load from cost of {card}",

        Island(region: Region) = "island {region}",
        Comrades(count: Amount) = "comrades {count}",
        Comrade(camp: Camp) = "{camp} comrade",
        PlaceComrades = "place comrades",
        GainComrades = "gain comrades",

        Box(card: Card) = "box {card}",
        Steal(card: Card) = "steal {card}",
        StealCargo(card: Card) = "steal {card} as cargo",
        Marker(heading: Direction) = "marker {heading}",
        TakeReward = "take reward",
        Pay(gold: Amount) = "pay {gold}",
        Pledge(side: Side) = "pledge {side}",
        Trade(card: Card) = "trade {card}",
        Give(gold: Amount) = "give {gold}",
        Ask(gold: Amount) = "ask {gold}",
        Accept = "accept",
        Redeal = "redeal",
        Pass = "pass",

        Roll(value: Pip) = "roll {value}",
        Tile(tile: Tile) = "tile {tile}",
        Deal(card: Card) = "deal {card}",
        Draw(plan: Plan) = "draw {plan}",
    }
}
