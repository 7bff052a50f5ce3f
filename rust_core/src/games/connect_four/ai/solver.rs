//! A weak solver: win, draw or loss, by alpha-beta on bit boards.
//!
//! The pruning of losing moves and the order by threats follow Pascal Pons' tutorial, the table of
//! two tiers John Tromp's Fhourstones, and the bound from following up is Allis's *claimeven*.

use std::cmp::Reverse;

use super::book;
use crate::engine::{Finite, Game, Seat};
use crate::games::connect_four::board::Cells;
use crate::games::connect_four::{ConnectFour, State};
use crate::search::exact;

/// To the mover: 1 for a win, 0 for a draw and -1 for a loss.
pub type Outcome = i8;

pub const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub const COLUMN: u64 = 0xff;
/// How many bits apart two neighbours lie: falling, across and rising.
const SIDEWAYS: [u32; 3] = [7, 8, 9];
/// With fewer empty cells than this, a search is cheaper than looking up each child first.
const EMPTY_FOR_A_LOOK: u32 = 16;

/// The discs of the seat that is to act, and all discs, with a byte for each column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Discs {
    pub own: u64,
    pub filled: u64,
}

impl Discs {
    pub fn after(self, cell: u64) -> Self {
        Self { own: self.own ^ self.filled, filled: self.filled | cell }
    }

    fn theirs(self) -> u64 {
        self.own ^ self.filled
    }
}

#[derive(Clone, Copy, Default)]
struct Move {
    cell: u64,
    merit: u32,
}

/// What is known of an outcome: the least and the most that it can be.
#[derive(Clone, Copy)]
struct Bounds(Outcome, Outcome);

/// Each entry is a key, the logarithm of the work that it took, and its bounds. The first of a
/// pair is the costliest to have come there, and the second the latest.
struct Table(Vec<[u64; 2]>);

impl Table {
    const BOUNDS: [Bounds; 6] =
        [Bounds(-1, -1), Bounds(-1, 0), Bounds(-1, 1), Bounds(0, 0), Bounds(0, 1), Bounds(1, 1)];

    fn place(&self, key: u64) -> usize {
        ((u128::from(key.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * self.0.len() as u128) >> 64)
            as usize
    }

    fn get(&self, key: u64) -> Bounds {
        let found = self.0[self.place(key)].into_iter().find(|entry| entry >> 8 == key);
        found.map_or(Bounds(-1, 1), |entry| Self::BOUNDS[entry as usize & 7])
    }

    fn put(&mut self, key: u64, Bounds(least, most): Bounds, work: u64) {
        let bounds = [1, 3, 4][(least + 1) as usize] + most;
        let entry = key << 8 | u64::from(work.ilog2().min(31)) << 3 | bounds as u64;
        let place = self.place(key);
        let [costliest, latest] = &mut self.0[place];
        if *costliest >> 8 == key {
            *costliest = entry;
        } else if entry & 0xf8 >= *costliest & 0xf8 {
            (*costliest, *latest) = (entry, *costliest);
        } else {
            *latest = entry;
        }
    }
}

pub struct Solver {
    board: u64,
    columns: u32,
    /// The top cell of each column, and every second one below it.
    followers: u64,
    pub has_book: bool,
    table: Table,
    nodes_left: u64,
}

impl Solver {
    pub fn new(board: u64, nodes: u64) -> Self {
        let rows = (board & COLUMN).count_ones();
        let followers = board & (BOTTOM * if rows % 2 == 1 { 0x55 } else { 0xaa });
        let pairs = (nodes / 16).clamp(1 << 8, 1 << 25) as usize;
        let columns = (board & BOTTOM).count_ones();
        let (table, has_book) = (Table(vec![[0; 2]; pairs]), board == book::BOARD);
        Self { board, columns, followers, has_book, table, nodes_left: nodes }
    }

    /// Of a position in which nobody has four. `None` once the nodes are spent.
    pub fn outcome(&mut self, discs: Discs) -> Option<Outcome> {
        if self.threats(discs.own, discs.filled) & self.playable(discs) != 0 {
            return Some(1);
        }
        match self.search(discs, 1)? {
            true => Some(1),
            false => Some(if self.search(discs, 0)? { 0 } else { -1 }),
        }
    }

    /// The same for a position and its mirror image.
    fn key(&self, discs: Discs) -> u64 {
        let key = discs.own + discs.filled + (BOTTOM & self.board);
        key.min(key.swap_bytes() >> (64 - 8 * self.columns))
    }

    fn playable(&self, discs: Discs) -> u64 {
        (discs.filled + BOTTOM) & self.board
    }

    /// The empty cells that would give these discs four.
    fn threats(&self, discs: u64, filled: u64) -> u64 {
        let mut cells = discs << 1 & discs << 2 & discs << 3;
        for step in SIDEWAYS {
            let (below, above) =
                (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
            cells |= below & (discs << (3 * step) | discs >> step);
            cells |= above & (discs >> (3 * step) | discs << step);
        }
        cells & self.board & !filled
    }

    /// The moves after which the opponent cannot win at once.
    fn safe_moves(&self, discs: Discs) -> u64 {
        let (playable, theirs) = (self.playable(discs), self.threats(discs.theirs(), discs.filled));
        let candidates = match (playable & theirs).count_ones() {
            0 => playable,
            1 => playable & theirs,
            _ => 0,
        };
        candidates & !(theirs >> 1)
    }

    /// The most that the mover can get if the opponent answers each disc on top of it, which an
    /// even number of empty cells allows. Cells that cannot be so answered are all conceded.
    fn against_following(&self, discs: Discs) -> Outcome {
        let empty = self.board & !discs.filled;
        let claimed = empty & self.followers & !self.playable(discs);
        let wins = self.threats(discs.theirs(), discs.filled) & claimed;
        // The game is over before any column is filled beyond such a cell.
        let stops = wins | BOTTOM << 7;
        let beneath = (stops - BOTTOM) & !stops;
        if has_four(discs.own | (empty & !claimed & beneath)) {
            1
        } else if has_four(discs.theirs() | claimed) {
            -1
        } else {
            0
        }
    }

    /// Whether the mover, who cannot win at once, can get `wanted` or better.
    fn search(&mut self, discs: Discs, wanted: Outcome) -> Option<bool> {
        let nodes_before = self.nodes_left;
        self.nodes_left = nodes_before.checked_sub(1)?;
        let empty = (self.board & !discs.filled).count_ones();
        if self.has_book
            && discs.filled.count_ones() == book::PLIES
            && let Some(outcome) = book::outcome(discs)
        {
            return Some(outcome >= wanted);
        }
        let safe = self.safe_moves(discs);
        if empty > 0 && safe == 0 {
            return Some(false);
        }
        if empty <= 2 {
            return Some(wanted <= 0);
        }
        if empty.is_multiple_of(2) && self.against_following(discs) < wanted {
            return Some(false);
        }
        if safe.is_power_of_two() {
            return Some(!self.search(discs.after(safe), 1 - wanted)?);
        }
        let key = self.key(discs);
        let Bounds(least, most) = self.table.get(key);
        if least >= wanted || most < wanted {
            return Some(least >= wanted);
        }
        let mut moves = [Move::default(); 7];
        let moves = self.ordered(discs, safe, &mut moves);
        let mut is_reached = moves.iter().any(|one| {
            let next = discs.after(one.cell);
            (empty % 2 == 1 && -self.against_following(next) >= wanted)
                || (empty >= EMPTY_FOR_A_LOOK && -self.table.get(self.key(next)).1 >= wanted)
        });
        for one in moves {
            is_reached = is_reached || !self.search(discs.after(one.cell), 1 - wanted)?;
        }
        let bounds = if is_reached { Bounds(wanted, most) } else { Bounds(least, wanted - 1) };
        self.table.put(key, bounds, nodes_before - self.nodes_left);
        Some(is_reached)
    }

    /// The moves that make the most threats come first, and of those the nearest to the middle.
    fn ordered<'a>(&self, discs: Discs, cells: u64, moves: &'a mut [Move]) -> &'a [Move] {
        let undercut = self.threats(discs.theirs(), discs.filled) << 1;
        let mut count = 0;
        for column in 0..self.columns {
            let cell = cells & COLUMN << (8 * column);
            if cell != 0 {
                let threats = self.threats(discs.own | cell, discs.filled | cell) & !undercut;
                let off_centre = (2 * column).abs_diff(self.columns - 1);
                moves[count] = Move { cell, merit: 16 * threats.count_ones() + 8 - off_centre };
                count += 1;
            }
        }
        moves[..count].sort_by_key(|one| Reverse(one.merit));
        &moves[..count]
    }
}

impl exact::Solver<ConnectFour> for Solver {
    fn value(
        &mut self,
        game: &ConnectFour,
        state: &State,
        seat: Seat,
        nodes: &mut u64,
    ) -> Option<f64> {
        let Some(mover) = state.actor().seat() else {
            return Some(game.returns(state)[seat.index()]);
        };
        let table = state.table();
        let discs = Discs { own: table.discs[mover.index()].bits(), filled: table.filled().bits() };
        self.nodes_left = *nodes;
        let outcome = self.outcome(discs);
        *nodes = self.nodes_left;
        outcome.map(|outcome| f64::from(1 + if mover == seat { outcome } else { -outcome }) / 2.0)
    }
}

fn has_four(discs: u64) -> bool {
    Cells::from_bits(discs).has_four()
}
