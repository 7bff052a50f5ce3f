//! The whole state in the form that Python reads and writes.

use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::nouns::{Queue, Sites, TRACK_SPACES, Tokens, Whales};
use super::table::{MAX_PLAYERS, Player, Table};
use super::{NewBedford, State};
use crate::engine::{Refusal, Seat, ensure};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(extend("constants" = super::python::constants())))]
pub struct View {
    /// 0 while the starting mixes are chosen.
    pub round: u8,
    pub final_returns: bool,
    pub players: Vec<Player>,
    /// For each space from 0 to 6, its ships from first rank.
    #[cfg_attr(test, schemars(with = "Vec<Queue>"))]
    pub track: [Queue; TRACK_SPACES],
    pub returning: Queue,
    pub bag: Tokens,
    pub display: Tokens,
    pub lot: Whales,
    pub removed: Tokens,
    pub inn_guest: Option<Seat>,
    pub agenda: Agenda,
}

impl View {
    pub fn of(game: &NewBedford, state: &State) -> Self {
        let table = state.table();
        Self {
            round: table.round,
            final_returns: table.final_returns,
            players: table.players[..game.players].to_vec(),
            track: table.track,
            returning: table.returning,
            bag: table.bag,
            display: table.display,
            lot: table.lot,
            removed: table.removed,
            inn_guest: table.inn_guest,
            agenda: *state.agenda(),
        }
    }

    pub fn to_state(&self, game: &NewBedford) -> Result<State, Refusal> {
        ensure(self.players.len() == game.players, "the view has another number of players")?;
        let mut players = [Player::default(); MAX_PLAYERS];
        players[..game.players].copy_from_slice(&self.players);
        let mut table = Table {
            players,
            track: self.track,
            returning: self.returning,
            bag: self.bag,
            display: self.display,
            lot: self.lot,
            removed: self.removed,
            round: self.round,
            final_returns: self.final_returns,
            inn_guest: self.inn_guest,
            built: players.iter().fold(Sites::empty(), |built, player| built | player.buildings),
            occupied: Sites::empty(),
        };
        table.occupied = table.sites_with_workers();
        Ok(State::new(table, self.agenda))
    }
}
