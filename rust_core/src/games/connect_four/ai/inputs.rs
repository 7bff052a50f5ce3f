//! What the value network is told about a position: the discs, the lines that they could still
//! complete, and the threats, whose rows decide most endings.

use crate::engine::{Finite, Seat};
use crate::games::connect_four::board::DIRECTIONS;
use crate::games::connect_four::{ConnectFour, State};
use crate::network::{Inputs, Writer};
use crate::simd::simd;

/// Seven columns of eight bits.
const CELLS: usize = 56;
const BOTTOM_ROW: u64 = 0x0001_0101_0101_0101;
/// The first, third, fifth and seventh.
const ODD_ROWS: u64 = 0x55 * BOTTOM_ROW;

/// The lines of four that hold no disc of the rival.
struct Lines {
    /// For each direction, the first cells of those with two discs of one's own.
    pairs: [u64; DIRECTIONS.len()],
    /// The empty cells of those with two: a disc there would make a threat.
    promising: u64,
    /// The empty cells of those with three.
    threats: u64,
    open: usize,
}

impl Lines {
    #[inline(always)]
    fn of(own: u64, empty: u64) -> Self {
        let mut lines = Self { pairs: [0; 4], promising: 0, threats: 0, open: 0 };
        for (pairs, step) in lines.pairs.iter_mut().zip(DIRECTIONS) {
            let along =
                |cells: u64| [cells, cells >> step, cells >> (2 * step), cells >> (3 * step)];
            let spread =
                |firsts: u64| firsts | firsts << step | firsts << (2 * step) | firsts << (3 * step);
            let ([a, b, c, d], free) = (along(own), along(own | empty));
            let open = free[0] & free[1] & free[2] & free[3];
            let (two_or_more, is_odd) = ((a | b) & (c | d) | a & b | c & d, a ^ b ^ c ^ d);
            *pairs = open & two_or_more & !is_odd;
            lines.promising |= spread(*pairs) & empty;
            lines.threats |= spread(open & two_or_more & is_odd) & empty;
            lines.open += open.count_ones() as usize;
        }
        lines
    }
}

simd! {
    pub fn write(game: &ConnectFour, state: &State, inputs: &mut Inputs) {
        write_all(game, state, inputs);
    }
}

#[inline(always)]
fn write_all(game: &ConnectFour, state: &State, inputs: &mut Inputs) {
    let table = state.table();
    let (filled, count) = (table.filled().bits(), table.filled().count() as usize);
    let empty = game.cells.bits() - filled;
    let playable = (filled + BOTTOM_ROW) & empty;
    let lines = [Lines::of(table.discs[0].bits(), empty), Lines::of(table.discs[1].bits(), empty)];

    let mut shared = inputs.shared.begin();
    shared.bits(playable, CELLS);
    shared.at_least(count / 2, 24);
    drop(shared);
    for seat in Seat::each(2) {
        let (own, rival) = (&lines[seat.index()], &lines[1 - seat.index()]);
        let is_acting = state.actor().seat() == Some(seat);
        inputs.standing.points[seat.index()] = (table.winner == Some(seat)).into();
        let writer = &mut inputs.seat(seat);
        writer.one_of(seat.index(), 2);
        writer.flag(is_acting);
        writer.bits(table.discs[seat.index()].bits(), CELLS);
        write_threats(own, rival, [empty, playable], seat, is_acting, writer);
        writer.bits(own.promising, CELLS);
        writer.bits(own.pairs[0], CELLS);
        writer.bits(own.pairs[1], CELLS);
        writer.bits(own.pairs[2], CELLS);
        writer.bits(own.pairs[3], CELLS);
        writer.at_least(own.open / 2, 32);
    }
    inputs.standing.stage = count / 2;
}

#[inline(always)]
fn write_threats(
    own: &Lines,
    rival: &Lines,
    [empty, playable]: [u64; 2],
    seat: Seat,
    is_acting: bool,
    inputs: &mut Writer,
) {
    let count = |cells: u64| cells.count_ones() as usize;
    // A threat means something else to the player who moves first.
    inputs.bits(if seat == Seat::FIRST { own.threats } else { 0 }, CELLS);
    inputs.bits(if seat == Seat::FIRST { 0 } else { own.threats }, CELLS);
    let ready = own.threats & playable;
    inputs.flag(is_acting && ready != 0);
    inputs.at_least(if is_acting { 0 } else { count(ready) }, 2);
    let stacked = own.threats & own.threats >> 1;
    inputs.flag(stacked != 0);
    inputs.flag(stacked & playable != 0);
    // A cell above a threat of the rival's is seldom reached.
    let mut undercut = rival.threats;
    for _ in 0..6 {
        undercut |= undercut << 1 & empty;
    }
    let (clear, shared) = (own.threats & !undercut, own.threats & rival.threats);
    let kinds = [clear & ODD_ROWS, clear & !ODD_ROWS, shared & ODD_ROWS, shared & !ODD_ROWS];
    let counts =
        kinds.iter().fold(0, |counts, &cells| counts << 3 | ((1 << count(cells).min(3)) - 1));
    inputs.bits(counts << (12 * seat.index()), 24);
    let safe = playable & !(rival.threats >> 1);
    inputs.one_of(count(safe), 8);
    inputs.bits(if is_acting { safe & own.promising } else { 0 }, CELLS);
}
