//! Hands, and the two decks, which are drawn lazily (RT-17.3 to RT-17.5).

use serde::{Deserialize, Serialize};

use super::board::{Region, Regions};
use super::nouns::{Card, EventCard, EventCards};
use crate::engine::{Below, Finite, Rng, Set, Stack};

pub const MOST_STORMS: usize = 8;
/// The most cards that The Calm Before the Storm can reveal.
pub const MOST_KNOWN: usize = 5;

/// Region cards or failure cards: none, one or two for each coloured region. The low half has a
/// bit for each region present, and the high half one for each that is there twice.
/// They are stored as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<Region>", into = "Vec<Region>")]
#[cfg_attr(test, schemars(with = "Vec<super::python::Coloured>"))]
pub struct Cards(u64);

impl Cards {
    /// RT-1.8
    pub fn full() -> Self {
        Self(u64::MAX).of(Region::coloured())
    }

    /// The regions of which there is a card.
    #[inline]
    pub fn regions(self) -> Regions {
        Regions::from_bits(self.0 & u64::from(u32::MAX))
    }

    /// The regions of which both cards are here.
    #[inline]
    pub fn pairs(self) -> Regions {
        Regions::from_bits(self.0 >> 32)
    }

    /// Only the cards of these coloured regions.
    #[inline]
    pub fn of(self, regions: Regions) -> Self {
        Self(self.0 & (regions.bits() | regions.bits() << 32))
    }

    #[inline]
    pub fn contains(self, region: Region) -> bool {
        self.regions().contains(region)
    }

    #[inline]
    pub fn count(self, region: Region) -> u8 {
        u8::from(self.contains(region)) + u8::from(self.pairs().contains(region))
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn add(&mut self, region: Region) {
        let first = 1 << region.index();
        self.0 |= first | (self.0 & first) << 32;
    }

    #[inline]
    pub fn remove(&mut self, region: Region) {
        let first = 1 << region.index();
        let second = self.0 & first << 32;
        self.0 ^= if second == 0 { first } else { second };
    }

    /// Each card, so a pair's region comes twice.
    pub fn iter(self) -> impl Iterator<Item = Region> {
        let copies = move |region| std::iter::repeat_n(region, self.count(region).into());
        self.regions().iter().flat_map(copies)
    }

    /// One card, uniformly. It is not removed.
    #[inline]
    pub fn draw(self, rng: &mut Rng) -> Region {
        Region::from_index(Set::<Below<64>>::from_bits(self.0).draw(rng).index() % 32)
    }
}

impl From<Cards> for Vec<Region> {
    fn from(cards: Cards) -> Self {
        cards.iter().collect()
    }
}

impl TryFrom<Vec<Region>> for Cards {
    type Error = String;

    fn try_from(regions: Vec<Region>) -> Result<Self, String> {
        let mut cards = Self::default();
        for region in regions {
            if !Region::coloured().contains(region) || cards.count(region) == 2 {
                return Err(format!("the game has not that many cards of {region} (RT-1.8)"));
            }
            cards.add(region);
        }
        Ok(cards)
    }
}

/// Region cards and events: a hand, the discard pile, or the cards that nobody has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(default))]
pub struct Hand {
    pub regions: Cards,
    pub events: EventCards,
}

impl Hand {
    #[inline]
    pub fn len(self) -> usize {
        self.regions.len() + self.events.len()
    }

    #[inline]
    pub fn contains(self, card: Card) -> bool {
        match card {
            Card::Region(region) => self.regions.contains(region),
            Card::Event(event) => self.events.contains(event),
            Card::Storm => false,
        }
    }

    /// Each different card once.
    #[inline]
    pub fn kinds(self) -> impl Iterator<Item = Card> {
        self.regions.regions().iter().map(Card::Region).chain(self.events.iter().map(Card::Event))
    }

    #[inline]
    pub fn add(&mut self, card: Card) {
        match card {
            Card::Region(region) => self.regions.add(region),
            Card::Event(event) => self.events.insert(event),
            Card::Storm => {}
        }
    }

    #[inline]
    pub fn remove(&mut self, card: Card) {
        match card {
            Card::Region(region) => self.regions.remove(region),
            Card::Event(event) => self.events.remove(event),
            Card::Storm => {}
        }
    }
}

/// One of the piles of RT-2.4. `cards` counts the storm, while it is still there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Pile {
    pub cards: u8,
    pub storm: bool,
}

pub type Piles = Stack<Pile, MOST_STORMS>;

/// RT-17.3, RT-17.4: all that anyone knows about the player deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(extend("members" = super::python::DECK_SIZE)))]
pub struct PlayerDeck {
    /// The cards on top that The Calm Before the Storm has shown, the next one first.
    pub known: Stack<Card, MOST_KNOWN>,
    /// The piles under them, the top one last.
    pub piles: Piles,
    pub regions: Cards,
    /// How many of the cards in the piles are events.
    pub event_slots: u8,
    /// The events that those may turn out to be.
    pub unseen_events: EventCards,
}

impl PlayerDeck {
    #[inline]
    pub fn len(&self) -> usize {
        let storms = self.piles.iter().filter(|pile| pile.storm).count();
        self.known.len() + self.unseen() + storms
    }

    /// How many region cards and events nobody has seen.
    #[inline]
    pub fn unseen(&self) -> usize {
        self.regions.len() + usize::from(self.event_slots)
    }

    /// While hands are dealt there are no piles yet, and so no storm can come.
    #[inline]
    fn top_pile(&self) -> Pile {
        self.piles.last().copied().unwrap_or(Pile { cards: 1, storm: false })
    }

    /// The odds of the first card that is not known.
    pub fn odds(&self) -> Vec<(Card, u32)> {
        let Pile { cards, storm } = self.top_pile();
        let others = u32::from(cards) - u32::from(storm);
        let kinds = self.unseen_events.len().max(1) as u32;
        let region =
            |region| (Card::Region(region), others * kinds * u32::from(self.regions.count(region)));
        let event = |event| (Card::Event(event), others * u32::from(self.event_slots));
        let storm = (Card::Storm, u32::from(storm) * kinds * self.unseen().max(1) as u32);
        let regions = self.regions.regions().iter().map(region);
        let all = regions.chain(self.unseen_events.iter().map(event)).chain([storm]);
        let mut odds: Vec<_> = all.collect();
        odds.retain(|&(_, weight)| weight > 0);
        odds
    }

    /// The first card that is not known, as likely as [`PlayerDeck::odds`] says.
    #[inline(always)]
    pub fn sample(&self, rng: &mut Rng) -> Card {
        let pile = self.top_pile();
        if rng.below(pile.cards.into()) < usize::from(pile.storm) {
            Card::Storm
        } else if rng.below(self.unseen()) < usize::from(self.event_slots) {
            Card::Event(self.unseen_events.draw(rng))
        } else {
            Card::Region(self.regions.draw(rng))
        }
    }

    /// Whether the first card that is not known can be this one.
    pub fn may_hide(&self, card: Card) -> bool {
        let pile = self.top_pile();
        let has_others = pile.cards > u8::from(pile.storm);
        match card {
            Card::Storm => pile.storm && pile.cards > 0,
            Card::Region(region) => has_others && self.regions.contains(region),
            Card::Event(event) => has_others && self.may_hold(event),
        }
    }

    fn may_hold(&self, event: EventCard) -> bool {
        self.event_slots > 0 && self.unseen_events.contains(event)
    }

    /// Takes out the first card that is not known, which has turned out to be `card`.
    #[inline]
    pub fn uncover(&mut self, card: Card) {
        match card {
            Card::Region(region) => self.regions.remove(region),
            Card::Event(event) => {
                self.unseen_events.remove(event);
                self.event_slots -= 1;
            }
            Card::Storm => {}
        }
        if let Some(pile) = self.piles.last_mut() {
            pile.cards -= 1;
            pile.storm &= card != Card::Storm;
            if pile.cards == 0 {
                self.piles.pop();
            }
        }
    }

    #[inline]
    pub fn take_top(&mut self, card: Card) {
        if self.known.is_empty() {
            self.uncover(card);
        } else {
            self.known = self.known[1..].iter().copied().collect();
        }
    }

    /// RT-13.10
    pub fn put_storms_under(&mut self) {
        let cards = self.known.len();
        self.known.retain(|&card| card != Card::Storm);
        (self.known.len()..cards).for_each(|_| self.known.push(Card::Storm));
    }
}

/// RT-17.5: all that anyone knows about the failure cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FailureDeck {
    /// Each layer is shuffled in itself. The top one comes last.
    pub layers: Stack<Cards, { MOST_STORMS + 1 }>,
    pub discard: Cards,
}

impl FailureDeck {
    #[inline]
    pub fn top(&self) -> Cards {
        self.layers.last().copied().unwrap_or_default()
    }

    #[inline]
    pub fn bottom(&self) -> Cards {
        self.layers.first().copied().unwrap_or_default()
    }

    #[inline]
    pub fn discard_top(&mut self, region: Region) {
        let top = self.layers.len() - 1;
        self.layers[top].remove(region);
        self.discard.add(region);
        if self.layers[top].is_empty() {
            self.layers.pop();
        }
    }

    pub fn discard_bottom(&mut self, region: Region) {
        self.layers[0].remove(region);
        self.discard.add(region);
        if self.layers[0].is_empty() {
            self.layers.retain(|layer| !layer.is_empty());
        }
    }

    /// RT-7.4
    #[inline]
    pub fn reshuffle(&mut self) {
        self.layers.push(std::mem::take(&mut self.discard));
    }
}
