//! Which sighting cards the other seats are likely to hold.
//!
//! A player goes after the orders that its own card pays for. So the more that a card favours the
//! orders that a seat has delivered, the likelier the seat is to hold it.

use super::TrickyTides;
use super::nouns::{MAX_PLAYERS, Monster, Seats, Sighting, Sightings};
use super::table::{Player, Table};
use crate::engine::{Finite, Rng, Stack};
use crate::network::exponential;

/// What one delivery adds to the log-odds of a card that pays the most for it, over those of a card
/// that pays the least. It is fitted to `expert`'s own games.
const EVIDENCE_OF_AN_ORDER: f32 = 2.1;
/// The ways in which four seats can hold the four cards.
const MOST_DEALS: usize = 24;

type Deal = [Option<Sighting>; MAX_PLAYERS];

/// Each way to deal the unseen cards, after the sum of its weight and all earlier ones.
#[derive(Default)]
pub struct LikelySightings(Stack<(f32, Deal), MOST_DEALS>);

impl LikelySightings {
    pub fn new(game: &TrickyTides, known: &Table, hidden: Seats) -> Self {
        let mut likely = Self::default();
        likely.extend(game, &known.players, hidden, known.spare_sightings(), 0.0);
        let most = likely.0.iter().fold(f32::MIN, |most, &(evidence, _)| most.max(evidence));
        let mut total = 0.0;
        for (weight, _) in likely.0.iter_mut() {
            total += exponential(*weight - most);
            *weight = total;
        }
        likely
    }

    /// Lists the deals of the `spare` cards to the `hidden` seats, each with its evidence.
    fn extend(
        &mut self,
        game: &TrickyTides,
        players: &[Player; MAX_PLAYERS],
        hidden: Seats,
        spare: Sightings,
        evidence: f32,
    ) {
        let Some(seat) = hidden.first() else {
            return self.0.push((evidence, players.each_ref().map(|player| player.sighting)));
        };
        let mut players = *players;
        for card in spare {
            players[seat.index()].sighting = Some(card);
            let evidence = evidence + evidence_for(game, &players[seat.index()], card);
            let (hidden, spare) = (hidden - Seats::only(seat), spare - Sightings::only(card));
            self.extend(game, &players, hidden, spare, evidence);
        }
    }

    #[inline]
    pub fn deal(&self, table: &mut Table, rng: &mut Rng) {
        let (earlier, &[(total, _)]) = self.0.split_last_chunk().expect("the true deal is one");
        let drawn = total * rng.fraction() as f32;
        let (_, deal) = self.0[earlier.partition_point(|&(so_far, _)| so_far <= drawn)];
        for (player, sighting) in table.players.iter_mut().zip(deal) {
            player.sighting = sighting;
        }
    }
}

/// A card that pays alike for every monster is neither more nor less likely for any delivery.
fn evidence_for(game: &TrickyTides, player: &Player, card: Sighting) -> f32 {
    let bonuses = Monster::ALL.map(|monster| f32::from(game.bonuses(card)[monster]));
    let mean = bonuses.iter().sum::<f32>() / Monster::COUNT as f32;
    let range =
        bonuses.into_iter().fold(0.0, f32::max) - bonuses.into_iter().fold(f32::MAX, f32::min);
    let favour = |order| bonuses[game.order(order).monster.index()] - mean;
    EVIDENCE_OF_AN_ORDER * player.orders.iter().map(favour).sum::<f32>() / range.max(1.0)
}
