//! Games, states and trees with their types erased, so that one Python class serves every game.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::batches::{self, AnyBatch};
use crate::engine::{
    self, Actor, Finite, Game, MoveList, Playouts, Refusal, Returns, Rng, Scores, Seat, State,
};
use crate::env::batch::Rows;
use crate::env::observation::{self, Entry};
use crate::network::{Inference, Inputs, Network, Prediction, Shape};
use crate::search::{Backup, GuidedSearch, MoveStatistics, Search, Settings, Uct, rollout};
use crate::training::{Samples, SelfPlay, Trainable};
use crate::{Playable, bench};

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
    pub microbenchmarks: &'static [&'static str],
}

pub trait AnyGame: Send + Sync {
    fn facts(&self) -> Facts;
    fn notations(&self) -> Vec<String>;
    fn start(self: Arc<Self>) -> Box<dyn AnyState>;
    fn state_from(self: Arc<Self>, view: &[u8]) -> Result<Box<dyn AnyState>, Refusal>;
    fn redact(&self, events: &[u8], seat: Seat) -> Result<Vec<u8>, Refusal>;
    fn view_facts(&self, view: &[u8]) -> Result<Vec<u8>, Refusal>;
    fn observation_layout(&self) -> &[Entry];
    fn batch(self: Arc<Self>, games: usize, seed: u128) -> (Box<dyn AnyBatch>, Rows);
    fn shape(&self) -> Shape;
    fn general_shape(&self) -> Shape;
    fn self_play(&self, network: &Arc<Network>, settings: SelfPlay, rng: &mut Rng) -> Samples;
    /// The challenger's seat moves on with each round.
    fn contest(&self, networks: [&Arc<Network>; 2], round: usize, rng: &Rng) -> [f64; 2];
    fn repeat(&self, microbenchmark: &str, states: &[&dyn AnyState], iterations: u64) -> u64;
}

/// A move is its id. Every method that takes one, but for `refusal`, wants a legal one.
pub trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn equals(&self, other: &dyn AnyState) -> bool;
    fn players(&self) -> usize;
    fn actor(&self) -> Actor;
    fn legal_moves(&self) -> Vec<usize>;
    fn outcomes(&self) -> Vec<(usize, u32)>;
    fn chance_source(&self) -> String;
    fn random_move(&self, rng: &mut Rng) -> Option<usize>;
    /// Why the move cannot be made, if it cannot.
    fn refusal(&self, id: usize) -> Option<Refusal>;
    fn question(&self) -> String;
    fn describe(&self, id: usize) -> String;
    fn sees(&self, id: usize, seat: Seat) -> bool;
    fn step(&mut self, id: usize);
    /// The JSON pair of the move's events and the new agenda.
    fn apply(&mut self, id: usize) -> Vec<u8>;
    /// Folds a JSON list of such pairs. A refusal comes with the number of moves that were sound.
    fn fold(&mut self, moves: &[u8]) -> Result<(), (usize, Refusal)>;
    fn scores(&self) -> Scores;
    fn returns(&self) -> Returns;
    fn view(&self, seat: Option<Seat>) -> Vec<u8>;
    fn observe(&self, seat: Seat) -> Vec<u8>;
    fn resample(&self, seat: Seat, rng: &mut Rng) -> Box<dyn AnyState>;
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
}

pub trait AnyTree: Send + Sync {
    /// Runs a few simulations, as far as it can at most `allowed`, and gives how many:
    /// 0 once there is nothing more to find.
    fn simulate(&mut self, allowed: u64) -> u64;
    fn root(&self) -> Vec<MoveStatistics>;
    fn moves(&self) -> u64;
    fn bytes(&self) -> usize;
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

/// The event that ends every move.
#[derive(Serialize)]
#[serde(tag = "type", rename = "awaiting")]
struct Awaiting<'a, Agenda> {
    #[serde(flatten)]
    agenda: &'a Agenda,
}

pub struct Loaded<G: Game> {
    pub(super) rules: G,
    pub(super) moves: Vec<G::Move>,
    shape: Shape,
    layout: OnceLock<Vec<Entry>>,
}

impl<G: Playable> Loaded<G> {
    pub fn from_json(config: &[u8]) -> Result<Arc<dyn AnyGame>, Refusal> {
        let rules = G::new(decode(config)?)?;
        let (shape, moves) = (Shape::of(&rules), G::Move::all().collect());
        Ok(Arc::new(Self { rules, moves, shape, layout: OnceLock::new() }))
    }

    pub(super) fn layout(&self) -> &[Entry] {
        self.layout.get_or_init(|| observation::layout(&self.rules))
    }
}

impl<G: Playable> AnyGame for Loaded<G> {
    fn facts(&self) -> Facts {
        let seats = Seat::each(self.rules.players());
        Facts {
            revision: G::REVISION,
            inputs_revision: G::INPUTS_REVISION,
            sides: seats.clone().map(|seat| self.rules.side(seat)).collect::<BTreeSet<_>>().len(),
            seat_names: seats.map(|seat| self.rules.seat_name(seat)).collect(),
            has_secrets: G::HAS_SECRETS,
            state_bytes: size_of::<State<G>>(),
            exploration: G::EXPLORATION,
            backup: G::BACKUP,
            microbenchmarks: G::NAMES,
        }
    }

    fn notations(&self) -> Vec<String> {
        self.moves.iter().map(ToString::to_string).collect()
    }

    fn start(self: Arc<Self>) -> Box<dyn AnyState> {
        Box::new(Position { state: self.rules.start(), game: self })
    }

    fn state_from(self: Arc<Self>, view: &[u8]) -> Result<Box<dyn AnyState>, Refusal> {
        let state = State::from_view(&self.rules, &decode(view)?)?;
        Ok(Box::new(Position { state, game: self }))
    }

    fn view_facts(&self, view: &[u8]) -> Result<Vec<u8>, Refusal> {
        Ok(encode(&self.rules.facts(&decode(view)?)?))
    }

    fn observation_layout(&self) -> &[Entry] {
        self.layout()
    }

    fn batch(self: Arc<Self>, games: usize, seed: u128) -> (Box<dyn AnyBatch>, Rows) {
        batches::begin(self, games, seed)
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn general_shape(&self) -> Shape {
        Shape::of_general(&self.rules)
    }

    fn self_play(&self, network: &Arc<Network>, settings: SelfPlay, rng: &mut Rng) -> Samples {
        G::Expert::self_play(&self.rules, network, settings, rng)
    }

    fn contest(&self, networks: [&Arc<Network>; 2], round: usize, rng: &Rng) -> [f64; 2] {
        G::Expert::contest(
            &self.rules,
            networks,
            Seat::from_index(round % self.rules.players()),
            rng,
        )
    }

    fn repeat(&self, microbenchmark: &str, states: &[&dyn AnyState], iterations: u64) -> u64 {
        let own = states.iter().filter_map(|&any| (any as &dyn Any).downcast_ref::<Position<G>>());
        let states: Vec<_> = own.map(|position| &position.state).collect();
        bench::repeat(&self.rules, microbenchmark, &states, iterations)
    }

    fn redact(&self, events: &[u8], seat: Seat) -> Result<Vec<u8>, Refusal> {
        let events = decode::<Vec<G::Event>>(events)?.into_iter();
        Ok(encode(&events.map(|event| self.rules.redact(event, seat)).collect::<Vec<_>>()))
    }
}

pub(super) struct Position<G: Game> {
    pub(super) game: Arc<Loaded<G>>,
    pub(super) state: State<G>,
}

impl<G: Playable> Position<G> {
    fn rules(&self) -> &G {
        &self.game.rules
    }

    fn with(&self, state: State<G>) -> Box<dyn AnyState> {
        Box::new(Self { game: Arc::clone(&self.game), state })
    }

    fn is_legal(&self, tried: G::Move) -> bool {
        match self.state.actor() {
            Actor::Seat(_) => {
                let mut moves = MoveList::default();
                self.state.list_moves(self.rules(), &mut moves);
                moves.contains(&tried)
            }
            Actor::Chance => self.rules().outcomes(&self.state).iter().any(|&(m, _)| m == tried),
            Actor::Nobody => false,
        }
    }
}

// A method that changes the state works on a copy, so that a panic leaves it as it was.
impl<G: Playable> AnyState for Position<G> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        self.with(self.state)
    }

    fn equals(&self, other: &dyn AnyState) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.state == self.state)
    }

    fn players(&self) -> usize {
        self.rules().players()
    }

    fn actor(&self) -> Actor {
        self.state.actor()
    }

    fn legal_moves(&self) -> Vec<usize> {
        let mut moves = MoveList::default();
        self.state.legal_moves_in_any_order(self.rules(), &mut moves);
        // Sorting the ids, and not the moves, works out each id only once.
        let mut ids: Vec<_> = moves.iter().map(|legal| legal.index()).collect();
        ids.sort_unstable();
        ids
    }

    fn outcomes(&self) -> Vec<(usize, u32)> {
        let outcomes = self.rules().outcomes(&self.state).into_iter();
        let mut outcomes: Vec<_> =
            outcomes.map(|(drawn, weight)| (drawn.index(), weight)).collect();
        outcomes.sort_unstable();
        outcomes
    }

    fn chance_source(&self) -> String {
        self.rules().chance_source(&self.state)
    }

    fn random_move(&self, rng: &mut Rng) -> Option<usize> {
        engine::random_move(self.rules(), &self.state, &mut MoveList::default(), rng)
            .map(Finite::index)
    }

    fn refusal(&self, id: usize) -> Option<Refusal> {
        let tried = self.game.moves[id];
        (!self.is_legal(tried)).then(|| match self.state.actor() {
            Actor::Nobody => "the game is over".to_owned(),
            _ => self.rules().explain(&self.state, tried),
        })
    }

    fn question(&self) -> String {
        self.rules().prompt(&self.state).question()
    }

    fn describe(&self, id: usize) -> String {
        self.rules().describe(&self.state, self.game.moves[id])
    }

    fn sees(&self, id: usize, seat: Seat) -> bool {
        self.rules().sees(&self.state, self.game.moves[id], seat)
    }

    fn step(&mut self, id: usize) {
        let mut next = self.state;
        next.step(self.rules(), self.game.moves[id]);
        self.state = next;
    }

    fn apply(&mut self, id: usize) -> Vec<u8> {
        let (mut next, mut events) = (self.state, Vec::new());
        next.play(self.rules(), self.game.moves[id], &mut events);
        let json = encode(&(events, Awaiting { agenda: next.agenda() }));
        self.state = next;
        json
    }

    fn fold(&mut self, moves: &[u8]) -> Result<(), (usize, Refusal)> {
        let moves: Vec<(Vec<G::Event>, G::Agenda)> =
            decode(moves).map_err(|problem| (0, problem))?;
        let (mut next, last) = (self.state, moves.len().saturating_sub(1));
        for (sound, (events, agenda)) in moves.into_iter().enumerate() {
            next.fold(self.rules(), &events, agenda).map_err(|problem| (sound, problem))?;
        }
        next.ensure_playable(self.rules()).map_err(|problem| (last, problem))?;
        self.state = next;
        Ok(())
    }

    fn scores(&self) -> Scores {
        self.rules().scores(&self.state)
    }

    fn returns(&self) -> Returns {
        self.rules().returns(&self.state)
    }

    fn view(&self, seat: Option<Seat>) -> Vec<u8> {
        encode(&self.rules().view(&self.state, seat))
    }

    fn observe(&self, seat: Seat) -> Vec<u8> {
        let mut values = vec![0; self.game.layout().len()];
        observation::observe(self.rules(), &self.state, seat, &mut values);
        values
    }

    fn resample(&self, seat: Seat, rng: &mut Rng) -> Box<dyn AnyState> {
        self.with(self.state.resample(self.rules(), seat, rng))
    }

    fn playouts(&self, games: u64, rng: &mut Rng) -> Playouts {
        engine::playouts(self.rules(), &self.state, games, rng)
    }

    fn rollout(&self, rng: &mut Rng) -> (Returns, u64) {
        rollout(self.rules(), self.state, &mut MoveList::default(), rng)
    }

    fn shape(&self) -> Shape {
        self.game.shape
    }

    fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::new(self.rules());
        self.rules().inputs(&self.state, &mut inputs);
        inputs
    }

    fn inference(&self, network: &Arc<Network>) -> Inference {
        Inference::new(self.rules(), network)
    }

    fn predict(&self, inference: &mut Inference, is_portable: bool) -> Prediction {
        let predict = if is_portable { Inference::predict_portably } else { Inference::predict };
        predict(inference, self.rules(), &self.state)
    }

    fn perft(&self, depth: u32) -> u64 {
        engine::perft(self.rules(), &self.state, depth)
    }

    fn microbenchmark(&self, name: &str, iterations: u64) -> Option<u64> {
        self.rules().run(name, &self.state, iterations)
    }

    fn tree_size(&self, simulations: u64) -> Option<(usize, usize)> {
        bench::tree_size(self.rules(), &self.state, simulations)
    }

    fn tree(
        &self,
        searcher: Seat,
        network: Option<&Arc<Network>>,
        settings: Settings,
        rng: Rng,
    ) -> Box<dyn AnyTree> {
        let (game, state) = (self.rules(), &self.state);
        let search: Box<dyn Search<G>> = match network {
            Some(network) => {
                let inference = Inference::new(game, network);
                Box::new(G::Expert::new(game, state, searcher, inference, settings, rng))
            }
            None => Box::new(Uct::new(game, state, searcher, settings, rng)),
        };
        Box::new(RunningSearch { game: Arc::clone(&self.game), search })
    }
}

struct RunningSearch<G: Game> {
    game: Arc<Loaded<G>>,
    search: Box<dyn Search<G>>,
}

impl<G: Game> AnyTree for RunningSearch<G> {
    fn simulate(&mut self, allowed: u64) -> u64 {
        self.search.simulate(&self.game.rules, allowed)
    }

    fn root(&self) -> Vec<MoveStatistics> {
        self.search.root()
    }

    fn moves(&self) -> u64 {
        self.search.moves()
    }

    fn bytes(&self) -> usize {
        self.search.bytes()
    }
}
