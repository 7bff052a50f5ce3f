//! Ahoy's table, and what can be read off it without any rule.

use serde::{Deserialize, Serialize};

use super::cards::{Action, Card, Cards, PlanPile, Plans, Slot, Slots};
use super::components::GRID_WIDTH;
use super::map::Map;
use super::nouns::{
    Camp, Camps, Corner, Corners, Direction, Faction, Figure, Figures, Kind, Pip, Pips, Region,
    Regions, Space, Spaces, Suit, Tile,
};
use crate::engine::{Below, Counts, Finite, Seat, Stack};

pub const MAX_PLAYERS: usize = 4;
pub const MAX_DICE: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PlacedDie {
    pub slot: Slot,
    pub value: Pip,
}

/// AH-9.3: a die that lies on a Crew card as its cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SpentDie {
    pub card: Card,
    pub value: Pip,
}

/// Dice in hand, with their number and their values kept ready.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    counts: Counts<Pip, { Pip::COUNT }>,
    values: Pips,
    len: u8,
}

impl Dice {
    #[inline]
    pub fn len(&self) -> u8 {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn values(&self) -> Pips {
        self.values
    }

    /// The values that two or more dice show.
    #[inline]
    pub fn repeated(&self) -> Pips {
        self.values.filter(|pip| self.counts[pip] > 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = Pip> {
        self.counts.iter().flat_map(|(pip, count)| std::iter::repeat_n(pip, count.into()))
    }

    #[inline]
    pub fn add(&mut self, die: Pip) {
        self.counts[die] += 1;
        self.len += 1;
        self.values.insert(die);
    }

    #[inline]
    pub fn take(&mut self, die: Pip) {
        self.counts[die] -= 1;
        self.len -= 1;
        self.values -= Pips::only_if(die, self.counts[die] == 0);
    }
}

/// AH-15.6: a Smuggler's place on the rewards grid, and the way it last moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Marker {
    pub row: Below<GRID_WIDTH>,
    pub column: Below<GRID_WIDTH>,
    /// The way it last moved.
    pub heading: Option<Direction>,
}

impl Default for Marker {
    fn default() -> Self {
        let centre = Below::from_index(GRID_WIDTH / 2);
        Self { row: centre, column: centre, heading: None }
    }
}

impl Marker {
    /// The marker after a step, unless that would leave the grid.
    pub fn moved(self, heading: Direction) -> Option<Self> {
        let (east, south) = heading.offset();
        let shifted = |at: Below<GRID_WIDTH>, by| Below::checked(at.get().wrapping_add_signed(by));
        let (row, column) = (shifted(self.row, south)?, shifted(self.column, east)?);
        Some(Self { row, column, heading: Some(heading) })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player {
    pub faction: Faction,
    /// Teammates both hold their team's total.
    pub fame: u16,
    pub gold: u8,
    pub unplaced: Dice,
    pub placed: Stack<PlacedDie, MAX_DICE>,
    pub spent: Stack<SpentDie, MAX_DICE>,
    pub set_aside: u8,
    /// The slots of `placed`.
    pub filled: Slots,
    pub damaged: Slots,
    pub crew: Cards,
    pub cargo: Cards,
    pub pledged: Cards,
    /// Secret: the pledged cards that went to Blue. The others went to Yellow.
    pub pledged_to_blue: Cards,
    pub marker: Marker,
    /// AH-19.2: during the present turn.
    pub bonus_moves: u8,
}

impl Player {
    #[inline]
    pub fn has(&self, card: Card) -> bool {
        self.crew.contains(card)
    }

    #[inline]
    pub fn is_loaded(&self) -> bool {
        self.filled.intersects(Action::Cannons.slots())
    }

    /// The dice that lie on this action's slots.
    #[inline]
    pub fn dice_on(&self, action: Action) -> impl Iterator<Item = PlacedDie> {
        self.placed.iter().copied().filter(move |die| action.slots().contains(die.slot))
    }

    #[inline]
    pub fn die_in(&self, slot: Slot) -> Option<Pip> {
        self.placed.iter().find(|die| die.slot == slot).map(|die| die.value)
    }

    #[inline]
    pub fn die_spent_on(&self, card: Card) -> Option<Pip> {
        self.spent.iter().find(|die| die.card == card).map(|die| die.value)
    }

    /// How many dice it has rolled this round, wherever they are now.
    #[inline]
    pub fn dice_rolled(&self) -> usize {
        usize::from(self.unplaced.len())
            + self.placed.len()
            + self.spent.len()
            + usize::from(self.set_aside)
    }

    /// AH-4.9, AH-14.10: the damage on board and Crew.
    #[inline]
    pub fn repairable(&self) -> Slots {
        self.damaged - Slot::of_ships()
    }
}

/// A Yellow faction's Comrades and plans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rebels {
    pub supply: u8,
    pub ready: u8,
    pub on_islands: Counts<Region, { Region::COUNT }>,
    /// The regions of `on_islands`.
    pub settled: Regions,
    /// Secret, and so is the deck: only their sum is known to all.
    pub hand: PlanPile,
    pub deck: PlanPile,
    /// The kinds in `hand`.
    pub held: Plans,
    /// The kinds in `hand` or `deck`.
    pub unplayed: Plans,
}

impl Rebels {
    /// The plans that might be in the hand, for all that the others know.
    #[inline]
    pub fn might_hold(&self) -> Plans {
        if self.held.is_empty() { Plans::empty() } else { self.unplayed }
    }
}

/// Whose turn it is, and what has been used up in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Turn {
    pub seat: Seat,
    /// AH-4.2: those still owed.
    pub placements: u8,
    /// The Crew whose powers have been used.
    pub used: Cards,
    /// AH-19.3: uses of Aeronauts.
    pub flights: u8,
    pub proposals: u8,
    /// AH-11.23: the spaces that have paid since the last placement.
    pub trawled: Spaces,
}

/// Where each figure stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Positions {
    on_map: Figures,
    /// Padded to whole words. A figure that is off the map has the first space.
    spaces: [Space; Figure::COUNT.next_multiple_of(8)],
}

impl Default for Positions {
    fn default() -> Self {
        Self { on_map: Figures::empty(), spaces: std::array::from_fn(|_| Space::default()) }
    }
}

impl Positions {
    #[inline]
    pub fn on_map(&self) -> Figures {
        self.on_map
    }

    #[inline]
    pub fn of_kind(&self, kind: Kind) -> Figures {
        self.on_map & kind.figures()
    }

    #[inline]
    pub fn patrols(&self) -> Figures {
        self.on_map & Figure::patrols()
    }

    /// The space of a figure that is on the map.
    #[inline]
    pub fn space(&self, figure: Figure) -> Space {
        self.spaces[figure.index()]
    }

    #[inline]
    pub fn at(&self, space: Space) -> Figures {
        self.matching(space, 0b11_1111)
    }

    #[inline]
    pub fn within(&self, region: Region) -> Figures {
        self.matching(region.space(Corner::Nw), 0b11_1100)
    }

    #[inline]
    pub fn put(&mut self, figure: Figure, space: Space) {
        self.on_map.insert(figure);
        self.spaces[figure.index()] = space;
    }

    #[inline]
    pub fn take(&mut self, figure: Figure) {
        self.on_map.remove(figure);
        self.spaces[figure.index()] = Space::default();
    }

    /// All of it in a few words, which are quicker to hash than its parts.
    #[inline(always)]
    pub fn words(&self) -> [u64; 6] {
        let [a, b, c, d, e] = self.spaces.as_chunks().0 else { unreachable!("they fill five") };
        [self.on_map.bits(), word(a), word(b), word(c), word(d), word(e)]
    }

    /// The figures whose space agrees with this one in the bits of `mask`. Every entry into a
    /// space asks this, so it compares eight figures at a time.
    #[inline]
    fn matching(&self, space: Space, mask: u64) -> Figures {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
        let mut found = 0;
        for (group, eight) in self.spaces.as_chunks::<8>().0.iter().enumerate() {
            let differences = (word(eight) ^ (space as u64 * EACH_BYTE)) & (mask * EACH_BYTE);
            let is_zero = (!(differences + 0x7f * EACH_BYTE) >> 7) & EACH_BYTE;
            found |= (is_zero.wrapping_mul(GATHER_LOW_BITS) >> 56) << (8 * group);
        }
        Figures::from_bits(found) & self.on_map
    }
}

#[inline(always)]
fn word(&[a, b, c, d, e, f, g, h]: &[Space; 8]) -> u64 {
    u64::from_le_bytes([a as u8, b as u8, c as u8, d as u8, e as u8, f as u8, g as u8, h as u8])
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    pub players: [Player; MAX_PLAYERS],
    /// By [`Camp`].
    pub rebels: [Rebels; 2],
    pub map: Map,
    /// A tile that has been drawn and waits to be laid.
    pub drawn: Option<Tile>,
    pub figures: Positions,
    /// The Comrades under each Launcher.
    pub loads: [u8; 3],
    pub whale_pod: Option<Region>,
    /// By [`Corner`].
    pub pod_tile: [Option<Figure>; 4],
    pub range: Option<Pip>,
    /// AH-17.17: whether United We Stand was played this round.
    pub united: bool,
    pub market: Cards,
    /// Every card that has left the deck.
    pub seen: Cards,
    pub bank: u8,
    /// 0 during setup.
    pub round: u8,
    pub turn: Turn,
}

impl Table {
    #[inline]
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    #[inline]
    pub fn camp(&self, camp: Camp) -> &Rebels {
        &self.rebels[camp.index()]
    }

    /// The Comrades and plans of a Yellow seat.
    #[inline]
    pub fn rebels(&self, seat: Seat) -> &Rebels {
        self.camp(self.player(seat).faction.camp())
    }

    #[inline]
    pub fn space(&self, figure: Figure) -> Space {
        self.figures.space(figure)
    }

    /// The Comrades under a figure: none, unless it is a Launcher.
    #[inline]
    pub fn load(&self, figure: Figure) -> u8 {
        let launcher = figure.index().wrapping_sub(Figure::Launcher1.index());
        self.loads.get(launcher).copied().unwrap_or(0)
    }

    /// The Comrades of both factions on a region's Island.
    #[inline]
    pub fn comrades_on(&self, region: Region) -> u8 {
        self.rebels[0].on_islands[region] + self.rebels[1].on_islands[region]
    }

    #[inline]
    pub fn camps_on(&self, region: Region) -> Camps {
        Camps::full().filter(|camp| self.camp(camp).settled.contains(region))
    }

    /// The regions whose Island has a Comrade.
    #[inline]
    pub fn settled(&self) -> Regions {
        self.rebels[0].settled | self.rebels[1].settled
    }

    #[inline]
    pub fn pod_corners(&self) -> Corners {
        Corners::full().filter(|corner| self.pod_tile[corner.index()].is_some())
    }

    /// The figures that are neither on the map nor on the Pod tile.
    #[inline]
    pub fn supply(&self) -> Figures {
        let in_pod: Figures = self.pod_tile.into_iter().flatten().collect();
        Figures::full() - self.figures.on_map() - in_pod
    }

    #[inline]
    pub fn suit(&self, region: Region) -> Suit {
        self.map.region(region).tile.suit()
    }
}
