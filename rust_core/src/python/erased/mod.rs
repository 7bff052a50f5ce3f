//! Games, states and trees with their types erased, so that one Python class serves every game.

mod game;
mod listing;
mod searches;
mod state;

use std::any::Any;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::{Actor, Playouts, Refusal, Returns, Rng, Scores, Seat};
use crate::env::batch::Rows;
use crate::env::observation::Entry;
use crate::network::{Inference, Inputs, Network, Prediction, Shape};
use crate::python::batches::AnyBatch;
use crate::search::{Backup, PlayOut, Settings};
use crate::training::{Samples, SelfPlay};

pub use self::game::Loaded;
pub use self::listing::Listing;
pub use self::searches::{AnyPuct, AnySolver, AnyTree};
pub use self::state::Position;

/// Facts about a game that never change.
pub struct Facts {
    pub revision: u32,
    pub inputs_revision: u32,
    pub seat_names: Vec<String>,
    pub has_secrets: bool,
    pub sides: usize,
    pub state_bytes: usize,
    pub exploration: f64,
    pub backup: Backup,
    pub puct_exploration: f64,
    pub expert_divides_work: bool,
    pub microbenchmarks: &'static [&'static str],
}

pub trait AnyGame: Send + Sync {
    fn facts(&self) -> Facts;
    fn notations(&self) -> Vec<String>;
    fn start(self: Arc<Self>) -> Box<dyn AnyState>;
    fn state_from(self: Arc<Self>, view: &[u8]) -> Result<Box<dyn AnyState>, Refusal>;
    fn world_from(
        self: Arc<Self>,
        view: &[u8],
        rng: &mut Rng,
    ) -> Result<Box<dyn AnyState>, Refusal>;
    fn redact(&self, events: &[u8], seat: Seat) -> Result<Vec<u8>, Refusal>;
    fn view_facts(&self, view: &[u8]) -> Result<Vec<u8>, Refusal>;
    fn observation_layout(&self) -> &[Entry];
    fn batch(
        self: Arc<Self>,
        games: usize,
        seed: u128,
        threads: usize,
    ) -> (Box<dyn AnyBatch>, Rows);
    fn shape(&self) -> Shape;
    fn general_shape(&self) -> Shape;
    fn self_play(&self, network: &Arc<Network>, settings: SelfPlay, rng: &mut Rng) -> Samples;
    /// The challenger's seat moves on with each round.
    fn contest(
        &self,
        networks: [&Arc<Network>; 2],
        round: usize,
        simulations: u64,
        rng: &Rng,
    ) -> [f64; 2];
    fn repeat(&self, microbenchmark: &str, states: &[&dyn AnyState], iterations: u64) -> u64;
}

/// A move is its id. Every method that takes one, but for `refusal` and `step`, wants a legal one.
pub trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn equals(&self, other: &dyn AnyState) -> bool;
    fn key(&self) -> u64;
    fn players(&self) -> usize;
    fn actor(&self) -> Actor;
    /// Fills an empty listing.
    fn legal_moves(&self, ids: &mut Listing);
    fn outcomes(&self) -> Vec<(u16, u32)>;
    fn chance_source(&self) -> String;
    fn random_move(&self, rng: &mut Rng) -> Option<usize>;
    /// Why the move cannot be made, if it cannot.
    fn refusal(&self, id: usize) -> Option<Refusal>;
    fn question(&self) -> String;
    fn describe(&self, id: usize) -> String;
    fn sees(&self, id: usize, seat: Seat) -> bool;
    fn latitude(&self) -> f64;
    fn restraint(&self, id: usize) -> f64;
    /// Makes the move if it is legal, and says whether it was.
    fn step(&mut self, id: usize) -> bool;
    /// The JSON pair of the move's events and the new agenda.
    fn apply(&mut self, id: usize) -> Vec<u8>;
    /// Folds a JSON list of such pairs. A refusal comes with the number of moves that were sound.
    /// With a seat, the events are those that it saw.
    fn fold(&mut self, moves: &[u8], seat: Option<Seat>) -> Result<(), (usize, Refusal)>;
    fn supposing(&self, id: usize, seat: Seat) -> Result<Box<dyn AnyState>, Refusal>;
    fn possible_moves(&self, seat: Seat) -> Vec<usize>;
    fn viewer_of(&self, view: &[u8]) -> Result<Option<Seat>, Refusal>;
    fn scores(&self) -> Scores;
    fn returns(&self) -> Returns;
    fn view(&self, seat: Option<Seat>) -> Vec<u8>;
    fn observe(&self, seat: Seat) -> Vec<u8>;
    fn resample(&self, seat: Seat, rng: &mut Rng) -> Box<dyn AnyState>;
    fn imagine(&self, seat: Seat, rng: &mut Rng) -> Box<dyn AnyState>;
    fn playouts(&self, games: u64, rng: &mut Rng) -> Playouts;
    fn rollout(&self, rng: &mut Rng) -> (Returns, u64);
    fn perft(&self, depth: u32) -> u64;
    fn shape(&self) -> Shape;
    fn inputs(&self) -> Inputs;
    fn inference(&self, network: &Arc<Network>) -> Inference;
    fn predict(&self, inference: &mut Inference, is_portable: bool) -> Prediction;
    fn microbenchmark(&self, name: &str, iterations: u64) -> Option<u64>;
    fn tree_size(&self, simulations: u64) -> Option<(usize, usize)>;
    /// With a network the tree is guided by it, and otherwise by playouts.
    fn tree(
        &self,
        searcher: Seat,
        network: Option<&Arc<Network>>,
        settings: Settings,
        rng: Rng,
    ) -> Box<dyn AnyTree>;
    fn puct(&self, searcher: Seat, settings: Settings, rng: Rng) -> Box<dyn AnyPuct>;
    fn solver(&self, nodes: u64) -> Option<Box<dyn AnySolver>>;
    /// The value of a move to the seat that is to act, in one world that fits what it knows.
    fn play_out(
        &self,
        seat: Seat,
        id: usize,
        network: &Arc<Network>,
        settings: PlayOut,
        seed: u64,
    ) -> f64;
}

fn decode<T: DeserializeOwned>(json: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(json).map_err(|error| {
        // The place is in JSON that the user never saw.
        let message = error.to_string();
        message.split(" at line ").next().unwrap_or_default().to_owned()
    })
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("events and views have only text for keys")
}
