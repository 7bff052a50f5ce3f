//! AH-C.10: the states that fit what a seat knows.

use super::cards::Cards;
use super::nouns::Camp;
use super::rules::scoring::{self, PledgeValues};
use super::table::{MAX_PLAYERS, Table};
use super::{Ahoy, State};
use crate::engine::{Finite, Rng};

pub struct Worlds {
    /// Here the hidden hands are still in their decks, and hidden pledges are for Yellow.
    known: State,
    hidden_plans: [u8; Camp::COUNT],
    hidden_pledges: [Cards; MAX_PLAYERS],
    /// For each side, the cards that would now score more if pledged to it than to the other.
    favoured: [Cards; 2],
}

impl Worlds {
    pub fn new(
        known: State,
        hidden_plans: [u8; Camp::COUNT],
        hidden_pledges: [Cards; MAX_PLAYERS],
    ) -> Self {
        Self { known, hidden_plans, hidden_pledges, favoured: [Cards::empty(); 2] }
    }

    /// Ready for [`Worlds::imagine`]. The position must be a valid one.
    pub fn weighed(mut self, game: &Ahoy) -> Self {
        if self.hides_pledges() {
            let table = self.known.table();
            let held = scoring::held(table, &scoring::control(game, table));
            self.favoured = PledgeValues::new(game, table, held).favoured();
        }
        self
    }

    /// The state, if nothing in it is hidden.
    pub fn sole(&self) -> Option<State> {
        (self.hidden_plans == [0; Camp::COUNT] && !self.hides_pledges()).then_some(self.known)
    }

    fn hides_pledges(&self) -> bool {
        self.hidden_pledges.iter().any(|cards| !cards.is_empty())
    }

    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> State {
        let mut table = self.with_hands(rng);
        for (player, hidden) in table.players.iter_mut().zip(self.hidden_pledges) {
            player.pledged_to_blue |= hidden & Cards::from_bits(rng.bits());
        }
        State::new(table, *self.known.agenda())
    }

    /// A Smuggler backs the side that it expects to win a card's regions. So here three pledges in
    /// four are for the side that holds more of them now.
    #[inline]
    pub fn imagine(&self, rng: &mut Rng) -> State {
        let (mut table, [for_blue, for_yellow]) = (self.with_hands(rng), self.favoured);
        for (player, hidden) in table.players.iter_mut().zip(self.hidden_pledges) {
            if !hidden.is_empty() {
                let [tossed, is_swayed] = [(); 2].map(|()| Cards::from_bits(rng.bits()));
                let to_blue = (tossed | (for_blue & is_swayed)) - (for_yellow & is_swayed);
                player.pledged_to_blue |= hidden & to_blue;
            }
        }
        State::new(table, *self.known.agenda())
    }

    #[inline]
    fn with_hands(&self, rng: &mut Rng) -> Table {
        let mut table = *self.known.table();
        for (rebels, hidden) in table.rebels.iter_mut().zip(self.hidden_plans) {
            (0..hidden).for_each(|_| rebels.draw(rebels.deck.draw(rng)));
        }
        table
    }
}
