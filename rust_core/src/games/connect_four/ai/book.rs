//! The outcomes after four moves on the standard board, which take the solver seconds each.
//!
//! `book.txt` has a sign for each sequence of columns, from `aaaa` to `gggg`. To write it afresh:
//! `cargo test --release --lib write_the_book -- --ignored`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::solver::{BOTTOM, COLUMN, Discs, Outcome};

pub const BOARD: u64 = BOTTOM * 0x3f;
pub const PLIES: u32 = 4;

const SIGNS: [char; 3] = ['-', '=', '+'];

static OUTCOMES: LazyLock<FxHashMap<Discs, Outcome>> = LazyLock::new(|| {
    let outcome = |sign| Some(SIGNS.iter().position(|&known| known == sign)? as Outcome - 1);
    openings().zip(include_str!("book.txt").chars().filter_map(outcome)).collect()
});

pub fn outcome(discs: Discs) -> Option<Outcome> {
    OUTCOMES.get(&discs).copied()
}

fn openings() -> impl Iterator<Item = Discs> {
    (0..7u32.pow(PLIES)).map(|number| {
        (0..PLIES).rev().fold(Discs::default(), |discs, digit| {
            let column = number / 7u32.pow(digit) % 7;
            discs.after((discs.filled + BOTTOM) & COLUMN << (8 * column))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::super::solver::Solver;
    use super::*;

    #[test]
    #[ignore = "it takes a quarter of an hour, and rewrites book.txt"]
    fn write_the_book() {
        let mut solver = Solver::new(BOARD, u64::MAX);
        solver.has_book = false;
        let signs: Vec<char> = openings()
            .map(|discs| SIGNS[(solver.outcome(discs).expect("it has no limit") + 1) as usize])
            .collect();
        let lines: String = signs.chunks(49).flat_map(|line| line.iter().chain(&['\n'])).collect();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/connect_four/ai/book.txt");
        std::fs::write(path, lines).expect("the book can be written");
    }
}
