//! The whole state in the form that Python reads and writes.

use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::board::{Region, Regions};
use super::cards::{FailureDeck, Hand, PlayerDeck};
use super::nouns::{Ending, Objectives, Role, Structures};
use super::pieces::{Cubes, Dikes};
use super::table::{Supply, Table};
use super::{RisingTide, State};
use crate::engine::{Finite, Refusal, Seat, ensure};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Player {
    pub role: Option<Role>,
    pub region: Region,
    pub hand: Hand,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(extend("constants" = super::python::constants())))]
pub struct View {
    /// 0 during setup.
    pub turn: u8,
    pub active: Seat,
    pub players: Vec<Player>,
    /// This and the next two leave out what is 0.
    pub water: Cubes,
    pub population: Cubes,
    pub dikes: Dikes,
    pub ports: Regions,
    pub stations: Regions,
    pub structures: Structures,
    pub zuiderzee_closed: bool,
    pub objectives: Objectives,
    pub supply: Supply,
    pub population_lost: u8,
    pub sea_level: u8,
    pub storms_begun: u8,
    /// Drawn, and not yet begun.
    pub storms_waiting: u8,
    pub deck: PlayerDeck,
    pub discard: Hand,
    pub failures: FailureDeck,
    pub sandbags: bool,
    /// The region of The Little Dutch Boy.
    pub shielded: Option<Region>,
    pub ending: Option<Ending>,
    pub agenda: Agenda,
}

impl View {
    pub fn of(game: &RisingTide, state: &State) -> Self {
        let table = state.table();
        let player = |seat: Seat| Player {
            role: table.roles[seat.index()],
            region: table.pawn(seat),
            hand: table.hand(seat),
        };
        Self {
            turn: table.turn,
            active: table.active,
            players: Seat::each(game.players).map(player).collect(),
            water: table.water,
            population: table.population,
            dikes: table.dikes,
            ports: table.ports,
            stations: table.stations,
            structures: table.structures,
            zuiderzee_closed: table.zuiderzee_closed,
            objectives: table.objectives,
            supply: table.supply,
            population_lost: table.population_lost,
            sea_level: table.sea_level,
            storms_begun: table.storms_begun,
            storms_waiting: table.storms_waiting,
            deck: table.deck,
            discard: table.discard,
            failures: table.failures,
            sandbags: table.sandbags,
            shielded: table.shielded,
            ending: table.ending,
            agenda: *state.agenda(),
        }
    }

    pub fn to_state(&self, game: &RisingTide) -> Result<State, Refusal> {
        ensure(self.players.len() == game.players, "the view has another number of players")?;
        let mut table = Table {
            turn: self.turn,
            active: self.active,
            water: self.water,
            population: self.population,
            dikes: self.dikes,
            ports: self.ports,
            stations: self.stations,
            structures: self.structures,
            zuiderzee_closed: self.zuiderzee_closed,
            objectives: self.objectives,
            supply: self.supply,
            population_lost: self.population_lost,
            sea_level: self.sea_level,
            storms_begun: self.storms_begun,
            storms_waiting: self.storms_waiting,
            deck: self.deck,
            discard: self.discard,
            failures: self.failures,
            sandbags: self.sandbags,
            shielded: self.shielded,
            ending: self.ending,
            ..Table::default()
        };
        for (seat, player) in self.players.iter().enumerate() {
            table.roles[seat] = player.role;
            table.pawns[seat] = player.region;
            table.hands[seat] = player.hand;
        }
        Ok(State::new(table, self.agenda))
    }
}
