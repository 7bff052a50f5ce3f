//! Tricky Tides' table, and what can be read off it without any rule.

use super::cubes::Cubes;
use super::nouns::{
    Card, Cards, EventCard, EventCards, Island, Islands, MAX_PLAYERS, Monster, Order, Orders,
    SailingOrder, Sighting, Sightings, Space, Spaces, Suits,
};
use crate::engine::{Finite, Seat, Stack};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player {
    pub hold: Cubes,
    /// The orders delivered.
    pub orders: Orders,
    /// Secret.
    pub hand: Cards,
    /// Secret until the game is over.
    pub sighting: Option<Sighting>,
    /// The card played in this trick.
    pub card: Option<Card>,
    /// TT-11.2: the suits that the player has failed to follow this round.
    pub voids: Suits,
    /// `None` until a starting port is chosen.
    pub ship: Option<Space>,
    /// The anchors not yet spent.
    pub anchors: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    pub players: [Player; MAX_PLAYERS],
    /// The island cards laid so far in map order, those that became open sea included.
    pub map: Stack<Island, { Space::COUNT }>,
    /// The spaces that are islands.
    pub land: Spaces,
    pub cubes: [Cubes; Space::COUNT],
    pub orders: [Option<Order>; Space::COUNT],
    pub monsters: [Option<Space>; Monster::COUNT],
    pub bag: Cubes,
    /// TT-7.9: the cubes that the whale has drawn and not yet placed.
    pub spout: Cubes,
    pub order_deck: Orders,
    /// The event that binds this round.
    pub event: Option<EventCard>,
    pub events_revealed: EventCards,
    /// The last round to have begun: 0 during setup.
    pub round: u8,
    /// From 1; 0 until the hands are dealt, and again once they are discarded.
    pub trick: u8,
    pub leader: Seat,
    /// The first card of this trick.
    pub led: Option<Card>,
    /// Every card played this round, in this trick too.
    pub played: Cards,
    /// Empty until the trick is won.
    pub sailing_order: SailingOrder,
    /// Who steers the monster in this trick.
    pub activator: Option<Seat>,
}

impl Table {
    #[inline]
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    #[inline]
    pub fn hold(&self, seat: Seat) -> Cubes {
        self.player(seat).hold
    }

    /// Where a ship is, once setup has placed it.
    #[inline]
    pub fn ship(&self, seat: Seat) -> Space {
        self.player(seat).ship.unwrap_or_default()
    }

    #[inline]
    pub fn cubes_on(&self, space: Space) -> Cubes {
        self.cubes[space.index()]
    }

    #[inline]
    pub fn order_on(&self, space: Space) -> Option<Order> {
        self.orders[space.index()]
    }

    /// The space, if it is an island.
    #[inline]
    pub fn ashore(&self, space: Space) -> Option<Space> {
        self.land.contains(space).then_some(space)
    }

    /// Each island on the map, with its card.
    pub fn islands(&self) -> impl Iterator<Item = (Space, Island)> {
        Space::all().zip(self.map.iter().copied()).filter(|&(space, _)| self.land.contains(space))
    }

    #[inline]
    pub fn is_under(&self, event: EventCard) -> bool {
        self.event == Some(event)
    }

    /// The monster of the led suit, once a card is led.
    #[inline]
    pub fn active_monster(&self) -> Monster {
        self.led.unwrap_or_default().suit()
    }

    /// Where the monster of the led suit stands, in a game with monsters.
    #[inline]
    pub fn lair(&self) -> Space {
        self.monsters[self.active_monster().index()].unwrap_or_default()
    }

    #[inline]
    pub fn lairs(&self) -> Spaces {
        self.monsters.into_iter().flatten().collect()
    }

    /// The cards in no hand and not played: the deck during a deal, and then those set aside.
    #[inline]
    pub fn undealt(&self) -> Cards {
        self.players.iter().fold(Cards::full() - self.played, |rest, player| rest - player.hand)
    }

    pub fn spare_sightings(&self) -> Sightings {
        Sightings::full() - self.players.iter().filter_map(|player| player.sighting).collect()
    }

    pub fn unlaid_islands(&self) -> Islands {
        Islands::full() - self.map.iter().copied().collect()
    }

    /// The orders that are neither on an island nor delivered.
    pub fn unseen_orders(&self) -> Orders {
        let posted: Orders = self.orders.into_iter().flatten().collect();
        self.players.iter().fold(Orders::full() - posted, |rest, player| rest - player.orders)
    }
}
