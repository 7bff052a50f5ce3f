//! One way to play Ahoy: the line-up, and the components worked into look-up tables.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::ai::observation::RecordedFaces;
use super::cards::{Action, Card, Cards, Plan, PlanPile, Reward, Slot, Slots};
use super::components::{
    Basics, Caps, Components, Dice, GRID_WIDTH, LineUp, Piece, PrintedCard, PrintedFaction,
    PrintedPiece, PrintedSpace, PrintedTile, Ship, Site, StartingComrades,
};
use super::map::{Laid, Map};
use super::moves::Move;
use super::nouns::{
    Camp, Corner, Direction, Directions, Faction, Figure, Figures, Kind, Pip, Pips, Side, Space,
    Spaces, Suit, Terrain, Tile,
};
use super::table::{MAX_PLAYERS, Marker};
use crate::engine::{Finite, Refusal, Seat, ensure};

/// AH-3.3
pub const CARDS_PER_SUIT: usize = 5;

/// What one space of a laid tile shows.
#[derive(Clone, Copy, Default)]
pub struct Face {
    pub terrain: Terrain,
    pub treasure: u8,
    pub tailwind: Option<Pip>,
    /// Empty unless the space is a Strong Current.
    pub arrow: Directions,
    pub sandbars: Directions,
}

/// All that is fixed about one seat.
pub struct Board {
    pub faction: Faction,
    pub flagship: Figure,
    /// Every figure that the seat owns.
    pub fleet: Figures,
    pub enemies: Figures,
    pub dice: u8,
    /// The slots on the faction's board; not those of Crew and ships.
    pub printed: Slots,
    /// The same, with the slots of its own ships: for none on the map, the Cutter, the Gunship, both.
    pub with_ships: [Slots; 4],
    /// For each action, and each subset of its slots, the values that they take.
    values: [[Pips; 16]; Action::COUNT],
    /// For each set of values, the slots that take one of them, of all that it could come to have.
    pub fitting: [Slots; 1 << Pip::COUNT],
    /// For each slot, those to its left that it cannot be told from.
    pub twins: [Slots; Slot::COUNT],
    pub pod: [Option<Kind>; Slot::COUNT],
    pub comrades: PrintedPiece,
    pub start: StartingComrades,
    pub plans: PlanPile,
}

pub struct Ahoy {
    pub(super) players: usize,
    pub(super) teams: bool,
    pub(super) basics: Basics,
    pub(super) caps: Caps,
    pub(super) dice: Dice,
    pub(super) starting_map: Vec<Site>,
    /// How many cards of each suit the deck holds.
    pub(super) suit_quota: usize,
    pub(super) moves: Vec<Move>,
    pub(super) cards_for_a_die: Cards,
    pub(super) recorded_faces: OnceLock<RecordedFaces>,
    boards: Vec<Board>,
    owners: [Seat; Figure::COUNT],
    pieces: [PrintedPiece; Figure::COUNT],
    /// By tile, then the corner of its Island, then the corner in question.
    faces: [[[Face; 4]; 4]; Tile::COUNT],
    /// By tile and the corner of its Island: for each set of values, the corners that show one.
    winds: Vec<[[u8; 1 << Pip::COUNT]; 4]>,
    /// Likewise, the corners that are Fog.
    fogs: [[u8; 4]; Tile::COUNT],
    cards: Vec<PrintedCard>,
    of_suit: [Cards; Suit::COUNT],
    bound_for: [Cards; Suit::COUNT],
    /// For each amount of gold, the cards that cost no more.
    affordable: Vec<Cards>,
    ships: [Ship; 2],
    plan_texts: BTreeMap<Plan, String>,
    grid: [[Reward; GRID_WIDTH]; GRID_WIDTH],
}

fn all_of<K: Finite + Ord, V>(given: BTreeMap<K, V>, what: &str) -> Result<Vec<V>, Refusal> {
    ensure(given.len() == K::COUNT, &format!("the components lack one of the {what}"))?;
    Ok(given.into_values().collect())
}

impl Ahoy {
    pub(super) fn assemble(line_up: LineUp, parts: Components) -> Result<Self, Refusal> {
        let factions = line_up.factions;
        let teams = is_team_game(&factions)?;
        let printed = all_of(parts.factions, "factions")?;
        let mut boards: Vec<Board> = Vec::new();
        let mut owners = [Seat::FIRST; Figure::COUNT];
        let mut pieces = [PrintedPiece::default(); Figure::COUNT];
        for (seat, &faction) in Seat::each(MAX_PLAYERS).zip(&factions) {
            let is_second = boards.iter().any(|board| board.faction == faction);
            let flagship = Figure::from_index(faction.index() + usize::from(is_second));
            let mut board = Board::new(faction, flagship, &printed[faction.index()]);
            if faction.side() == Some(Side::Yellow) {
                let plans = parts.plans.get(&faction.camp()).ok_or("a faction has no plans")?;
                board.plans = PlanPile::from_fn(|plan| plans.get(&plan).map_or(0, |it| it.count));
            }
            for figure in board.fleet {
                owners[figure.index()] = seat;
                pieces[figure.index()] = printed[faction.index()].piece(figure.kind());
            }
            boards.push(board);
        }
        for seat in 0..boards.len() {
            let is_enemy = |other: &usize| *other != seat && !(teams && other % 2 == seat % 2);
            let enemies = (0..boards.len()).filter(is_enemy).flat_map(|other| boards[other].fleet);
            boards[seat].enemies = enemies.collect();
        }

        let tiles = all_of(parts.tiles, "tiles")?;
        let faces: [_; Tile::COUNT] = std::array::from_fn(|tile| rotations(&tiles[tile]));
        let is_fog = |face: &Face| face.terrain == Terrain::Fog;
        let cards = all_of(parts.cards, "Market cards")?;
        let cards_that = |test: &dyn Fn(&PrintedCard) -> bool| {
            Cards::full().filter(|card| test(&cards[card.index()]))
        };
        let of_suit = Suit::ALL.map(|suit| cards_that(&|card| card.suit == suit));
        let even = of_suit.iter().all(|cards| cards.len() == CARDS_PER_SUIT);
        ensure(even, "each suit must have five Market cards")?;
        let ship = |figure| parts.ships.get(&figure).copied().ok_or("the components lack a ship");
        let boxed = if boards.len() < MAX_PLAYERS { parts.game.boxed_per_suit } else { 0 };
        let plans = parts.plans.into_values().flatten();
        let game = Self {
            players: boards.len(),
            teams,
            starting_map: if teams { parts.start.teams } else { parts.start.standard },
            suit_quota: CARDS_PER_SUIT.saturating_sub(boxed.into()),
            moves: Move::all().collect(),
            cards_for_a_die: cards_that(&|card| card.die),
            recorded_faces: OnceLock::new(),
            boards,
            owners,
            pieces,
            winds: faces.iter().map(|rotations| rotations.map(winds)).collect(),
            fogs: faces.map(|rotations| rotations.map(|faces| corners(faces, is_fog))),
            faces,
            of_suit,
            bound_for: Suit::ALL.map(|suit| cards_that(&|card| card.deliver == suit)),
            affordable: (0..=u8::MAX).map(|gold| cards_that(&|card| card.gold <= gold)).collect(),
            cards,
            ships: [ship(Figure::Cutter)?, ship(Figure::Gunship)?],
            plan_texts: plans.map(|(plan, printed)| (plan, printed.text)).collect(),
            grid: parts.rewards.grid,
            basics: parts.game,
            caps: parts.caps,
            dice: parts.dice,
        };
        game.check_starting_map()?;
        Ok(game)
    }

    fn check_starting_map(&self) -> Result<(), Refusal> {
        let settlers = self.boards.iter().filter(|board| board.faction.side().is_some()).count();
        let enough = (settlers..=self.basics.tiles_in_play).contains(&self.starting_map.len());
        ensure(enough, "the starting map has too few tiles, or too many")?;
        let mut map = Map::default();
        for (&Site { x, y, island }, tile) in self.starting_map.iter().zip(Tile::ALL) {
            let laid = Laid { tile, x, y, island, wealth: 1 };
            map.admit(&laid).map_err(|problem| format!("on the starting map, {problem}"))?;
            map.lay(laid);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn board(&self, seat: Seat) -> &Board {
        &self.boards[seat.index()]
    }

    #[inline]
    pub(super) fn faction(&self, seat: Seat) -> Faction {
        self.board(seat).faction
    }

    #[inline]
    pub(super) fn flagship(&self, seat: Seat) -> Figure {
        self.board(seat).flagship
    }

    #[inline]
    pub(super) fn owner(&self, figure: Figure) -> Seat {
        self.owners[figure.index()]
    }

    /// The seat of a Yellow faction that is in the game.
    #[inline]
    pub(super) fn leader(&self, camp: Camp) -> Seat {
        self.owner(Figure::from_index(Faction::from(camp).index()))
    }

    /// AH-18.1: in the team game.
    #[inline]
    pub(super) fn teammate(&self, seat: Seat) -> Seat {
        seat.clockwise(2, self.players)
    }

    #[inline]
    pub(super) fn piece(&self, figure: Figure) -> PrintedPiece {
        self.pieces[figure.index()]
    }

    #[inline]
    pub(super) fn ship(&self, figure: Figure) -> Ship {
        self.ships[usize::from(figure == Figure::Gunship)]
    }

    #[inline]
    pub(super) fn face(&self, map: &Map, space: Space) -> &Face {
        let laid = map.under(space);
        &self.faces[laid.tile.index()][laid.island.index()][space.index() % 4]
    }

    #[inline]
    pub(super) fn tile_face(&self, tile: Tile, island: Corner, corner: Corner) -> &Face {
        &self.faces[tile.index()][island.index()][corner.index()]
    }

    /// The spaces whose tailwind face is one of `values`.
    #[inline(always)]
    pub(super) fn tailwinds(&self, map: &Map, values: Pips) -> Spaces {
        Spaces::from_bits(map.laid().iter().rev().fold(0, |spaces, laid| {
            let corners = &self.winds[laid.tile.index()][laid.island.index()];
            spaces << 4 | u64::from(corners[values.bits() as usize])
        }))
    }

    pub(super) fn fog(&self, map: &Map) -> Spaces {
        Spaces::from_bits(map.laid().iter().rev().fold(0, |spaces, laid| {
            spaces << 4 | u64::from(self.fogs[laid.tile.index()][laid.island.index()])
        }))
    }

    #[inline]
    pub(super) fn card(&self, card: Card) -> &PrintedCard {
        &self.cards[card.index()]
    }

    #[inline]
    pub(super) fn cards_of(&self, suit: Suit) -> Cards {
        self.of_suit[suit.index()]
    }

    #[inline]
    pub(super) fn cards_bound_for(&self, suit: Suit) -> Cards {
        self.bound_for[suit.index()]
    }

    #[inline]
    pub(super) fn cards_within(&self, gold: u8) -> Cards {
        self.affordable[usize::from(gold)]
    }

    pub(super) fn plan_text(&self, plan: Plan) -> &str {
        self.plan_texts.get(&plan).map_or("", String::as_str)
    }

    #[inline]
    pub(super) fn reward(&self, marker: Marker) -> Reward {
        self.grid[marker.row.index()][marker.column.index()]
    }
}

/// AH-3.1, AH-18.1
fn is_team_game(factions: &[Faction]) -> Result<bool, Refusal> {
    const BLUE: Option<Side> = Some(Side::Blue);
    const YELLOW: Option<Side> = Some(Side::Yellow);
    let sides: Vec<_> = factions.iter().map(|faction| faction.side()).collect();
    match (&sides[..], factions) {
        ([BLUE, YELLOW] | [BLUE, None, YELLOW] | [BLUE, None, YELLOW, None], _) => Ok(false),
        ([BLUE, YELLOW, BLUE, YELLOW], [a, b, c, d]) if a != c && b != d => Ok(true),
        _ => Err("those factions cannot be seated in that order (AH-3.1, AH-18.1)".to_owned()),
    }
}

impl PrintedFaction {
    fn piece(&self, kind: Kind) -> PrintedPiece {
        self.pieces.get(&Piece::from_index(kind.index())).copied().unwrap_or_default()
    }
}

impl Board {
    fn new(faction: Faction, flagship: Figure, printed: &PrintedFaction) -> Self {
        let in_use = |kind: Kind| {
            (faction.pieces() & kind.figures()).iter().take(printed.piece(kind).count.into())
        };

        let mut accepts = [Pips::empty(); Slot::COUNT];
        let mut pod = [None; Slot::COUNT];
        let mut twins = [Slots::empty(); Slot::COUNT];
        for (action, values) in &printed.slots {
            let mut run = Slots::empty();
            for (place, (slot, values)) in action.slots().iter().zip(values).enumerate() {
                accepts[slot.index()] = values.iter().copied().collect();
                pod[slot.index()] =
                    printed.pod.get(action).and_then(|adds| adds.get(place)).copied();
                let print = |slot: Slot| (accepts[slot.index()], pod[slot.index()]);
                run = run.filter(|left| print(left) == print(slot));
                twins[slot.index()] = run;
                run.insert(slot);
            }
        }
        let on_board = Slots::full().filter(|slot| !accepts[slot.index()].is_empty());
        for slot in Card::slots_of(Cards::full()) {
            accepts[slot.index()] = Pips::full();
        }
        Self {
            faction,
            flagship,
            fleet: Kind::all().flat_map(in_use).chain([flagship]).collect(),
            enemies: Figures::empty(),
            dice: printed.dice,
            printed: on_board - Slot::of_ships(),
            with_ships: [
                Slot::of_ships(),
                Slot::of_ship(Figure::Gunship),
                Slot::of_ship(Figure::Cutter),
                Slots::empty(),
            ]
            .map(|absent| on_board - absent),
            fitting: std::array::from_fn(|values| {
                let values = Pips::from_bits(values as u64);
                Slots::full().filter(|slot| accepts[slot.index()].intersects(values))
            }),
            values: Action::ALL.map(|action| {
                std::array::from_fn(|subset| {
                    let chosen = action
                        .slots()
                        .iter()
                        .enumerate()
                        .filter(|(place, _)| subset >> place & 1 == 1);
                    chosen.flat_map(|(_, slot)| accepts[slot.index()]).collect()
                })
            }),
            twins,
            pod,
            comrades: printed.pieces.get(&Piece::Comrade).copied().unwrap_or_default(),
            start: printed.start,
            plans: PlanPile::EMPTY,
        }
    }

    /// The slots on the card of one of its ships.
    #[inline]
    pub fn ship_slots(&self, ship: Figure) -> Slots {
        Slot::of_ship(ship) & self.fitting[Pips::full().bits() as usize]
    }

    /// One slot for each group of interchangeable ones.
    #[inline]
    pub fn distinct(&self, slots: Slots) -> Slots {
        slots.filter(|slot| !self.twins[slot.index()].intersects(slots))
    }

    /// The values that this action's open slots take.
    #[inline(always)]
    pub fn values_for(&self, action: Action, open: Slots) -> Pips {
        // Its first, second, third and fourth slot, as the low bits of one number.
        let slots = (action.slots() & open).bits() >> action.index();
        let subset =
            slots | slots >> (Slot::Sail2.index() - 1) | slots >> (Slot::Sail3.index() - 2);
        self.values[action.index()][subset as usize % 16]
    }
}

/// AH-2.2: a tile's faces, for each corner that its Island can be turned to.
fn rotations(tile: &PrintedTile) -> [[Face; 4]; 4] {
    let island = PrintedSpace { terrain: Terrain::Island, ..PrintedSpace::default() };
    let mut faces = [tile.nw, tile.ne, tile.sw, island].map(|space| Face {
        terrain: space.terrain,
        treasure: space.treasure,
        tailwind: space.tailwind,
        arrow: space.arrow.into_iter().collect(),
        sandbars: Directions::empty(),
    });
    for (from, to) in tile.sandbars.iter().flat_map(|&[one, other]| [(one, other), (other, one)]) {
        let across = (to.offset().0 - from.offset().0, to.offset().1 - from.offset().1);
        faces[from.index()].sandbars |= Directions::full().filter(|way| way.offset() == across);
    }
    let turn = |directions: Directions| directions.iter().map(Direction::turned).collect();
    let (mut rotations, mut island) = ([faces; 4], Corner::Se);
    for _ in 1..4 {
        let before = rotations[island.index()];
        island = island.turned();
        for (corner, face) in Corner::all().zip(before) {
            rotations[island.index()][corner.turned().index()] =
                Face { arrow: turn(face.arrow), sandbars: turn(face.sandbars), ..face };
        }
    }
    rotations
}

fn winds(faces: [Face; 4]) -> [u8; 1 << Pip::COUNT] {
    std::array::from_fn(|values| {
        corners(faces, |face| face.tailwind.is_some_and(|pip| values >> pip.index() & 1 == 1))
    })
}

/// One bit for each corner that passes the test.
fn corners(faces: [Face; 4], test: impl Fn(&Face) -> bool) -> u8 {
    faces.iter().rev().fold(0, |corners, face| corners << 1 | u8::from(test(face)))
}
