//! What a seat knows, in the form that Python reads and writes.

use serde::{Deserialize, Serialize};

use super::agenda::{Agenda, Step};
use super::cubes::Cubes;
use super::nouns::{
    Card, Cards, EventCard, EventCards, Island, Monster, Order, Orders, SailingOrder, Sighting,
    Space, Spaces, Suits,
};
use super::table::{Player, Table};
use super::{State, TrickyTides};
use crate::engine::{Finite, Map, Refusal, Seat, Stack, ensure};

/// It leaves out the three decks, which are whatever it does not show (TT-11.1).
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(extend("constants" = super::python::constants())))]
pub struct View {
    /// The last round to have begun: 0 during setup.
    pub round: u8,
    /// From 1; 0 until the hands are dealt, and again once they are discarded.
    pub trick: u8,
    pub event: Option<EventCard>,
    pub events_revealed: EventCards,
    /// The spaces laid so far, in map order.
    pub map: Stack<SpaceView, { Space::COUNT }>,
    pub monsters: Map<Monster, Space, { Monster::COUNT }>,
    pub bag: Cubes,
    /// The cubes that the whale has drawn and not yet placed.
    pub spout: Cubes,
    pub players: Vec<PlayerView>,
    pub leader: Seat,
    pub led: Option<Card>,
    /// Every card played this round, in this trick too.
    pub played: Cards,
    /// Empty until the trick is won.
    pub sailing_order: SailingOrder,
    /// Who steers the monster in this trick.
    pub activator: Option<Seat>,
    pub agenda: Agenda,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "MapSpace"))]
pub struct SpaceView {
    pub space: Space,
    /// The card laid here, which is face down if it became open sea.
    pub island: Island,
    pub open_sea: bool,
    pub cubes: Cubes,
    pub order: Option<Order>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Player"))]
pub struct PlayerView {
    pub ship: Option<Space>,
    pub hold: Cubes,
    pub anchors: u8,
    /// The orders delivered.
    pub orders: Orders,
    /// The card played in this trick.
    pub card: Option<Card>,
    /// The suits that the player has failed to follow this round.
    pub voids: Suits,
    pub hand_size: u8,
    /// `None` if it is hidden.
    pub hand: Option<Cards>,
    /// `None` if it is hidden, or not yet dealt.
    pub sighting: Option<Sighting>,
}

impl View {
    pub fn of(game: &TrickyTides, state: &State, observer: Option<Seat>) -> Self {
        let table = state.table();
        let space_view = |(space, &island)| SpaceView {
            space,
            island,
            open_sea: !table.land.contains(space),
            cubes: table.cubes_on(space),
            order: table.order_on(space),
        };
        let player_view = |seat| {
            let (player, is_open) = (table.player(seat), observer.is_none_or(|own| own == seat));
            PlayerView {
                ship: player.ship,
                hold: player.hold,
                anchors: player.anchors,
                orders: player.orders,
                card: player.card,
                voids: player.voids,
                hand_size: player.hand.len() as u8,
                hand: is_open.then_some(player.hand),
                sighting: player.sighting.filter(|_| is_open || state.agenda().step == Step::Over),
            }
        };
        Self {
            round: table.round,
            trick: table.trick,
            event: table.event,
            events_revealed: table.events_revealed,
            map: Space::all().zip(table.map.iter()).map(space_view).collect(),
            monsters: Map::new(table.monsters),
            bag: table.bag,
            spout: table.spout,
            players: Seat::each(game.players).map(player_view).collect(),
            leader: table.leader,
            led: table.led,
            played: table.played,
            sailing_order: table.sailing_order,
            activator: table.activator,
            agenda: *state.agenda(),
        }
    }

    /// The state that an untrusted view of everything shows.
    pub fn to_state(&self, game: &TrickyTides) -> Result<State, Refusal> {
        self.ensure_sound(game)?;
        let is_whole = self.players.iter().all(|player| player.hand.is_some());
        ensure(is_whole, "the view hides a hand; give a seed, or use a view of everything")?;
        Ok(State::new(self.known_table(), self.agenda))
    }

    /// What a state would not show, and so the checks on one could not find.
    pub fn ensure_sound(&self, game: &TrickyTides) -> Result<(), Refusal> {
        ensure(self.players.len() == game.players, "the view has another number of players")?;
        for PlayerView { hand, hand_size, .. } in &self.players {
            let is_right = hand.is_none_or(|hand| hand.len() == usize::from(*hand_size));
            ensure(is_right, "a hand is not of its stated size")?;
            let is_dealt = *hand_size <= game.basics.cards_dealt;
            ensure(is_dealt || hand.is_some(), "a hand has more cards than are dealt")?;
        }
        let is_in_order =
            self.map.iter().zip(Space::all()).all(|(laid, space)| laid.space == space);
        ensure(is_in_order, "the spaces are not listed in map order")
    }

    pub fn agenda(&self) -> Agenda {
        self.agenda
    }

    /// The table with no card in the places that the view hides.
    pub fn known_table(&self) -> Table {
        let mut table = Table {
            monsters: Monster::ALL.map(|monster| self.monsters.get(monster)),
            bag: self.bag,
            spout: self.spout,
            event: self.event,
            events_revealed: self.events_revealed,
            round: self.round,
            trick: self.trick,
            leader: self.leader,
            led: self.led,
            played: self.played,
            sailing_order: self.sailing_order,
            activator: self.activator,
            ..Table::default()
        };
        for laid in self.map.iter() {
            table.map.push(laid.island);
            table.land |= Spaces::only_if(laid.space, !laid.open_sea);
            table.cubes[laid.space.index()] = laid.cubes;
            table.orders[laid.space.index()] = laid.order;
        }
        for (player, seen) in table.players.iter_mut().zip(&self.players) {
            *player = Player {
                hold: seen.hold,
                orders: seen.orders,
                hand: seen.hand.unwrap_or_default(),
                sighting: seen.sighting,
                card: seen.card,
                voids: seen.voids,
                ship: seen.ship,
                anchors: seen.anchors,
            };
        }
        table.order_deck = table.unseen_orders();
        table
    }
}
