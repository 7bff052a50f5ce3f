//! The inputs about how the trick that is being played can still fall out for each seat.

use crate::engine::Seat;
use crate::games::tricky_tides::nouns::Card;
use crate::games::tricky_tides::rules::trick;
use crate::games::tricky_tides::table::Table;
use crate::network::Writer;

pub const STRENGTH_INPUTS: usize = 3 * 3 + 2 + 4;

/// The weakest and the strongest card that a seat has played or could play.
#[derive(Clone, Copy, Default)]
pub struct Strengths {
    least: usize,
    most: usize,
    cards: usize,
}

impl Strengths {
    /// A card must have been led.
    #[inline(always)]
    pub fn of(table: &Table, seat: Seat) -> Self {
        if let Some(card) = table.player(seat).card {
            let strength = trick::strength(table, card);
            return Self { least: strength, most: strength, cards: 0 };
        }
        let (cards, mut least, mut most) = (trick::playable(table, seat), 2 * Card::RANKS, 0);
        for strength in cards.iter().map(|card| trick::strength(table, card)) {
            (least, most) = (least.min(strength), most.max(strength));
        }
        Self { least, most, cards: cards.len() }
    }

    #[inline(always)]
    fn follows(self) -> bool {
        self.least > Card::RANKS
    }
}

/// The rivals that are sure to be stronger, that could be, and that are sure to be weaker.
#[inline(always)]
pub fn write(seat: usize, all: &[Strengths], inputs: &mut Writer) {
    let own = all[seat];
    let rivals = || all.iter().enumerate().filter(|&(other, _)| other != seat).map(|(_, &one)| one);
    inputs.at_least(rivals().filter(|rival| rival.least > own.most).count(), 3);
    inputs.at_least(rivals().filter(|rival| rival.most > own.most).count(), 3);
    inputs.at_least(rivals().filter(|rival| rival.most < own.least).count(), 3);
    inputs.flag(own.follows());
    inputs.flag(may_steer(seat, all));
    inputs.one_of_if(own.cards > 0, own.cards.saturating_sub(1), 4);
}

/// TT-7.1: whether a seat could end with the weakest card of the led suit.
#[inline(always)]
pub fn may_steer(seat: usize, all: &[Strengths]) -> bool {
    all[seat].follows() && all.iter().all(|other| !other.follows() || other.most >= all[seat].least)
}
