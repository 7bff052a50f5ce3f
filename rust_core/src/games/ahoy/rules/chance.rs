//! AH-C: the odds of each draw and roll.

use super::{battle, market};
use crate::engine::{Counts, Rng};
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Pip, Tiles};
use crate::games::ahoy::{Ahoy, State};

/// The faces of the die that the step rolls.
#[inline]
fn faces<'a>(game: &'a Ahoy, step: &Step) -> &'a [Pip] {
    match step {
        Step::ActionRoll { .. } => &game.dice.action,
        Step::RangeRoll { .. } => &game.dice.range,
        _ => &game.dice.battle,
    }
}

pub fn outcomes(game: &Ahoy, state: &State) -> Vec<(Move, u32)> {
    let table = state.table();
    match state.agenda().top() {
        Step::StartingTile | Step::TileDraw => {
            (Tiles::full() - table.map.tiles()).iter().map(|tile| (Move::Tile(tile), 1)).collect()
        }
        Step::Refill => {
            market::odds(game, table).map(|(card, odds)| (Move::Deal(card), odds)).collect()
        }
        Step::PlanDraw { seat, .. } => {
            let deck = table.rebels(*seat).deck.iter();
            deck.map(|(plan, count)| (Move::Draw(plan), count.into())).collect()
        }
        roll => {
            let mut counts = Counts::<Pip, 6>::EMPTY;
            faces(game, roll).iter().for_each(|&face| counts[face] += 1);
            counts.iter().map(|(face, count)| (Move::Roll(face), count.into())).collect()
        }
    }
}

#[inline(always)]
pub fn sample(game: &Ahoy, state: &State, rng: &mut Rng) -> Move {
    let table = state.table();
    match state.agenda().top() {
        Step::StartingTile | Step::TileDraw => {
            Move::Tile((Tiles::full() - table.map.tiles()).draw(rng))
        }
        Step::Refill => Move::Deal(market::draw(game, table, rng)),
        Step::PlanDraw { seat, .. } => Move::Draw(table.rebels(*seat).deck.draw(rng)),
        roll => Move::Roll(rng.choose(faces(game, roll))),
    }
}

pub fn source(state: &State) -> String {
    match state.agenda().top() {
        Step::Refill => "market".to_owned(),
        Step::RangeRoll { .. } => "range die".to_owned(),
        Step::PlanDraw { seat, .. } => format!("plans {seat}"),
        Step::ActionRoll { seat } => format!("action dice {seat}"),
        Step::Battle(battle) => format!("battle die {}", battle::roller(battle).seat),
        _ => "tiles".to_owned(),
    }
}
