//! Options and components, as Python hands them over, and the look-up tables made from them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::chart::Chart;
use super::cubes::Cubes;
use super::nouns::{
    Card, Cards, Colour, EventCard, EventCards, Good, Heading, Headings, Island, Islands,
    MAX_PLAYERS, Monster, Order, SailingOrder, Sighting,
};
use super::rules::payment::{Bundles, LARGEST_HOLD, Payment};
use super::rules::trick;
use crate::engine::{Counts, Finite, Refusal, ensure};

#[derive(Deserialize)]
pub struct Options {
    players: usize,
    events: bool,
    monsters: bool,
}

#[derive(Deserialize)]
pub struct Components {
    game: Basics,
    cubes: Cubes,
    bundles: Cubes,
    islands: Deck<IslandFace>,
    navigation: BTreeMap<Card, Headings>,
    orders: Deck<OrderFace>,
    sightings: BTreeMap<Sighting, Bonuses>,
    events: Events,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Basics {
    pub rounds: u8,
    pub cards_dealt: u8,
    pub tricks_per_round: u8,
    pub hold_limit: u8,
    pub anchors: u8,
}

/// Cards in the order of their numbers.
#[derive(Deserialize)]
struct Deck<Face> {
    cards: Vec<Face>,
}

#[derive(Deserialize)]
pub struct IslandFace {
    pub name: String,
    pub stock: u8,
    pub port: Option<Colour>,
    pub monster: Option<Monster>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct OrderFace {
    pub value: u8,
    pub monster: Monster,
    pub needs: Cubes,
}

/// What a sighting card pays for each order that shows a monster.
pub type Bonuses = Counts<Monster, 4>;

#[derive(Deserialize)]
struct Events {
    squall_load: u8,
    barter_bundles: Cubes,
    cards: BTreeMap<EventCard, EventFace>,
}

#[derive(Deserialize)]
pub struct EventFace {
    pub name: String,
    pub text: String,
}

pub struct TrickyTides {
    pub(super) players: usize,
    pub(super) has_monsters: bool,
    pub(super) basics: Basics,
    pub(super) all_cubes: Cubes,
    pub(super) bundles: Bundles,
    pub(super) barter_bundles: Bundles,
    pub(super) squall_load: u8,
    /// Empty in a game without events.
    pub(super) event_deck: EventCards,
    pub(super) event_faces: BTreeMap<EventCard, EventFace>,
    /// TT-2.3: the islands that do not become open sea.
    pub(super) islands_in_play: Islands,
    pub(super) stocks: [u8; Island::COUNT],
    pub(super) chart: Chart,
    pub(super) sailing_orders: [SailingOrder; 256],
    /// What one cube of each good is worth, roughly.
    pub(super) sixths_of_a_bundle: [u8; Good::COUNT],
    cards_with: [Cards; Heading::COUNT],
    /// For each suit and each set of its ranks, the headings lit on any of those cards.
    headings_by_suit: [[Headings; 256]; Monster::COUNT],
    islands: [IslandFace; Island::COUNT],
    headings: [Headings; Card::COUNT],
    orders: [OrderFace; Order::COUNT],
    sightings: [Bonuses; Sighting::COUNT],
}

impl TrickyTides {
    pub(super) fn assemble(options: Options, components: Components) -> Result<Self, Refusal> {
        let Options { players, events: has_events, monsters: has_monsters } = options;
        let Components { game: basics, bundles, events, .. } = components;
        ensure((2..=MAX_PLAYERS).contains(&players), "the game is for 2 to 4 players")?;
        ensure(basics.hold_limit <= LARGEST_HOLD, "the hold limit is too large")?;
        let is_sized = |sizes: Cubes| sizes.goods().len() == Good::COUNT;
        ensure(is_sized(bundles) && is_sized(events.barter_bundles), "a bundle has no size")?;

        let islands: [IslandFace; Island::COUNT] = whole_deck(components.islands.cards)?;
        let is_used = |colour: Colour| colour.index() < players;
        let islands_in_play =
            Islands::full().filter(|i| islands[i.index()].port.is_none_or(is_used));
        let headings: [Headings; Card::COUNT] =
            whole_deck(components.navigation.into_values().collect())?;
        let lighting =
            |heading| Cards::full().filter(|card| headings[card.index()].contains(heading));
        let lit_in = |suit: Monster| {
            std::array::from_fn(|ranks| {
                let cards = Cards::from_bits((ranks as u64) << (suit.index() * Card::RANKS));
                cards.iter().fold(Headings::empty(), |lit, card| lit | headings[card.index()])
            })
        };
        Payment::prepare();
        Ok(Self {
            players,
            has_monsters,
            basics,
            all_cubes: components.cubes,
            bundles: Bundles::new(bundles),
            barter_bundles: Bundles::new(events.barter_bundles),
            squall_load: events.squall_load,
            event_deck: events.cards.keys().copied().filter(|_| has_events).collect(),
            event_faces: events.cards,
            islands_in_play,
            chart: Chart::new(islands_in_play.len()),
            sailing_orders: trick::sailing_orders(players),
            stocks: islands.each_ref().map(|island| island.stock),
            sixths_of_a_bundle: Good::ALL.map(|good| 6 / bundles.count(good)),
            cards_with: Heading::ALL.map(lighting),
            headings_by_suit: Monster::ALL.map(lit_in),
            islands,
            headings,
            orders: whole_deck(components.orders.cards)?,
            sightings: whole_deck(components.sightings.into_values().collect())?,
        })
    }

    #[inline]
    pub(super) fn island(&self, island: Island) -> &IslandFace {
        &self.islands[island.index()]
    }

    #[inline]
    pub(super) fn headings(&self, card: Card) -> Headings {
        self.headings[card.index()]
    }

    /// The headings that are lit on any of these cards.
    #[inline(always)]
    pub(super) fn headings_among(&self, cards: Cards) -> Headings {
        let mut lit = Headings::empty();
        for suit in Monster::ALL {
            lit |= self.headings_by_suit[suit.index()][usize::from(suit.ranks_among(cards))];
        }
        lit
    }

    /// The cards on which a heading is lit.
    #[inline]
    pub(super) fn cards_with(&self, heading: Heading) -> Cards {
        self.cards_with[heading.index()]
    }

    #[inline]
    pub(super) fn order(&self, order: Order) -> &OrderFace {
        &self.orders[order.index()]
    }

    #[inline]
    pub(super) fn bonuses(&self, sighting: Sighting) -> Bonuses {
        self.sightings[sighting.index()]
    }
}

fn whole_deck<Face, const N: usize>(faces: Vec<Face>) -> Result<[Face; N], Refusal> {
    faces.try_into().map_err(|faces: Vec<_>| format!("a deck of {N} has {} cards", faces.len()))
}
