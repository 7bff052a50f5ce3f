//! What the board of New Bedford shows that takes a rule to work out.

use serde::Serialize;

use crate::engine::{MoveList, Refusal, Seat};
use crate::games::new_bedford::NewBedford;
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::moves::Move;
use crate::games::new_bedford::nouns::{Good, Whale, Whales};
use crate::games::new_bedford::rules::returns::Split;
use crate::games::new_bedford::rules::{round, selling};
use crate::games::new_bedford::table::Table;
use crate::games::new_bedford::view::View;

/// Who is first, and what the pending decision offers. A list is empty unless the decision is of its kind.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Facts {
    /// NB-3.2: this round's; none before the first round and after the last.
    first_player: Option<Seat>,
    /// NB-D.1: the most food, wood and brick that a starting mix can have.
    most_in_a_mix: [u8; 3],
    /// NB-D.5: the goods that each use of the discount strikes.
    savings: Vec<Vec<Good>>,
    /// NB-D.7: the tens that can be named of a very large holding.
    tens: Vec<u8>,
    /// NB-D.7
    sales: Vec<Takings>,
    /// NB-D.11
    keeps: Vec<Keeping>,
}

/// What so many of the good fetch.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Takings {
    count: u8,
    money: u16,
}

/// What it means to keep so many of one kind of whale, and to sell the rest of that kind.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Keeping {
    kept: u8,
    lays: u16,
    sold: u8,
    proceeds: u16,
}

impl Facts {
    pub fn of(game: &NewBedford, view: &View) -> Result<Self, Refusal> {
        let (state, mut facts) = (view.to_state(game)?, Self::default());
        let Table { round, final_returns, .. } = *state.table();
        facts.first_player =
            (round > 0 && !final_returns).then(|| round::first_player(game, round));
        let mut moves = MoveList::default();
        state.legal_moves(game, &mut moves);
        for &legal in moves.iter() {
            match (legal, state.agenda().step) {
                (Move::Start(food, wood, brick), _) => {
                    for (most, share) in facts.most_in_a_mix.iter_mut().zip([food, wood, brick]) {
                        *most = share.get().max(*most);
                    }
                }
                (Move::SaveOne(good), _) => facts.savings.push(vec![good]),
                (Move::SaveTwo(first, second), _) => facts.savings.push(vec![first, second]),
                (Move::SellTens(_, tens), _) => facts.tens.push(tens.get()),
                (Move::Sell(_, count), Step::Sale(sale)) => {
                    let count = count.get();
                    facts.sales.push(Takings { count, money: selling::takings(game, sale, count) });
                }
                (Move::Keep(whale, count), _) => {
                    facts.keeps.push(Keeping::of(game, state.table(), whale, count.get()));
                }
                _ => {}
            }
        }
        Ok(facts)
    }
}

impl Keeping {
    fn of(game: &NewBedford, table: &Table, whale: Whale, kept: u8) -> Self {
        let keeping = |count| {
            Split::keeping(
                game,
                table,
                Whales::from_fn(|kind| if kind == whale { count } else { 0 }),
            )
        };
        let split = keeping(kept);
        let sold = split.sold[whale];
        let for_other_kinds = keeping(kept + sold).proceeds;
        Self { kept, lays: split.lays, sold, proceeds: split.proceeds - for_other_kinds }
    }
}
