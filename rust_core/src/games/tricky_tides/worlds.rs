//! TT-11.3, TT-11.4: dealing the cards that a seat cannot see, each possible deal equally often.
//!
//! Dealing to one opponent after another is biased, and can run out of cards that the last may
//! hold. So a sample first picks a *split*: how many cards each opponent takes from each *pool*,
//! weighted by the number of deals that have those counts. Then it deals each pool at random.
//!
//! A pool is the unseen cards of all the suits that the same opponents are void in. Pooling such
//! suits changes no odds and keeps the list of splits short: until a void shows, there is one.

use super::agenda::{Agenda, Step};
use super::nouns::{Card, MAX_PLAYERS, Monster, Seats, Sightings};
use super::sightings::LikelySightings;
use super::table::Table;
use super::view::View;
use super::{State, TrickyTides};
use crate::engine::{Finite, Refusal, Rng, Seat, Stack, ensure};

/// For each pool, the cards that each seat takes from it. The rest are set aside.
type Split = [[u8; MAX_PLAYERS]; Monster::COUNT];

#[derive(Clone, Copy, Default)]
struct Pool {
    cards: Stack<Card, { Card::COUNT }>,
    /// The seats that cannot hold these cards.
    barred: Seats,
}

pub struct Worlds {
    known: Table,
    agenda: Agenda,
    pools: Stack<Pool, { Monster::COUNT }>,
    /// Each possible split, after the number of deals that have it or an earlier one.
    splits: Vec<(u64, Split)>,
    /// The seats that hold a sighting card which the observer has not seen.
    hidden_sightings: Seats,
    unseen_sightings: Sightings,
    likely_sightings: LikelySightings,
}

impl Worlds {
    pub fn new(game: &TrickyTides, view: &View) -> Self {
        let (known, agenda) = (view.known_table(), view.agenda());
        let hidden_cards = std::array::from_fn(|seat| {
            view.players.get(seat).filter(|one| one.hand.is_none()).map_or(0, |one| one.hand_size)
        });
        let pools = pools(&known, hidden_cards);
        let mut tally = Tally { pools: &pools, split: Split::default(), splits: Vec::new() };
        tally.extend(0, 0, hidden_cards, 1);

        let sightings_dealt = match agenda.step {
            Step::Sighting { seat } => seat.index(),
            _ => view.players.len(),
        };
        let is_hidden = |&seat: &Seat| known.player(seat).sighting.is_none();
        let hidden_sightings = Seat::each(sightings_dealt).filter(is_hidden).collect();
        Self {
            known,
            agenda,
            pools,
            splits: tally.splits,
            hidden_sightings,
            unseen_sightings: known.spare_sightings(),
            likely_sightings: LikelySightings::new(game, &known, hidden_sightings),
        }
    }

    /// From an untrusted view.
    pub fn checked(game: &TrickyTides, view: &View) -> Result<Self, Refusal> {
        view.ensure_sound(game)?;
        let worlds = Self::new(game, view);
        ensure(!worlds.splits.is_empty(), "no deal of the unseen cards fills the hidden hands")?;
        Ok(worlds)
    }

    #[inline]
    pub fn sample(&self, rng: &mut Rng) -> State {
        let mut table = self.with_hands(rng);
        let mut sightings = self.unseen_sightings;
        for seat in self.hidden_sightings {
            let sighting = sightings.draw(rng);
            sightings.remove(sighting);
            table.players[seat.index()].sighting = Some(sighting);
        }
        State::new(table, self.agenda)
    }

    /// As a sample, but with the sighting cards that the delivered orders point to.
    #[inline]
    pub fn imagine(&self, rng: &mut Rng) -> State {
        let mut table = self.with_hands(rng);
        self.likely_sightings.deal(&mut table, rng);
        State::new(table, self.agenda)
    }

    #[inline]
    fn with_hands(&self, rng: &mut Rng) -> Table {
        let mut table = self.known;
        for (pool, counts) in self.pools.iter().zip(self.sample_split(rng)) {
            let mut cards = pool.cards;
            let mut left = cards.len();
            for (player, &count) in table.players.iter_mut().zip(counts) {
                for _ in 0..count {
                    let drawn = rng.below(left);
                    player.hand.insert(cards[drawn]);
                    left -= 1;
                    cards[drawn] = cards[left];
                }
            }
        }
        table
    }

    #[inline]
    fn sample_split(&self, rng: &mut Rng) -> &Split {
        let &(deals, _) = self.splits.last().expect("the true deal fits the view");
        // There can be more deals than a 32-bit `usize` counts, so this is not `Rng::below`.
        let deal = ((u128::from(rng.bits()) * u128::from(deals)) >> 64) as u64;
        &self.splits[self.splits.partition_point(|&(so_far, _)| so_far <= deal)].1
    }
}

fn pools(known: &Table, hidden_cards: [u8; MAX_PLAYERS]) -> Stack<Pool, { Monster::COUNT }> {
    let mut pools = Stack::<Pool, { Monster::COUNT }>::default();
    for card in known.undealt() {
        let is_barred = |&seat: &Seat| {
            hidden_cards[seat.index()] > 0 && known.player(seat).voids.contains(card.suit())
        };
        let barred = Seat::each(MAX_PLAYERS).filter(is_barred).collect();
        let place = pools.iter().position(|pool| pool.barred == barred).unwrap_or_else(|| {
            pools.push(Pool { barred, ..Pool::default() });
            pools.len() - 1
        });
        pools[place].cards.push(card);
    }
    pools
}

/// Lists the splits, one count at a time.
struct Tally<'a> {
    pools: &'a [Pool],
    split: Split,
    splits: Vec<(u64, Split)>,
}

impl Tally<'_> {
    /// Tries each number of cards that `seat` could take from pool `place`. The counts fixed so
    /// far can be dealt in `ways` ways, and leave each seat `wanting` so many cards.
    fn extend(&mut self, seat: usize, place: usize, wanting: [u8; MAX_PLAYERS], ways: u64) {
        if seat == MAX_PLAYERS {
            let before = self.splits.last().map_or(0, |&(deals, _)| deals);
            return self.splits.push((before + ways, self.split));
        }
        if wanting[seat] == 0 {
            return self.extend(seat + 1, 0, wanting, ways);
        }
        let Some(pool) = self.pools.get(place) else { return };
        let left = pool.cards.len() as u8 - self.split[place].iter().sum::<u8>();
        let is_barred = pool.barred.contains(Seat::from_index(seat));
        for count in 0..=if is_barred { 0 } else { left.min(wanting[seat]) } {
            let mut still_wanting = wanting;
            still_wanting[seat] -= count;
            self.split[place][seat] = count;
            self.extend(seat, place + 1, still_wanting, ways * choose(left, count));
        }
        self.split[place][seat] = 0;
    }
}

/// The binomial coefficient.
fn choose(from: u8, count: u8) -> u64 {
    (0..u64::from(count)).fold(1, |ways, taken| ways * (u64::from(from) - taken) / (taken + 1))
}
