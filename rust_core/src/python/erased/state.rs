//! A position in a game of any type.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use crate::engine::{
    self, Actor, Finite, Game, MoveList, Playouts, Refusal, Returns, Rng, Scores, Seat, State,
};
use crate::env::observation::{self};
use crate::network::{Inference, Inputs, Network, Prediction, Shape};
use crate::search::{GuidedSearch, PlayOut, Puct, Search, Settings, Uct, rollout};
use crate::{Playable, bench};

use super::searches::Running;
use super::{AnyPuct, AnySolver, AnyState, AnyTree, Listing, Loaded, decode, encode};

/// The event that ends every move.
#[derive(Serialize)]
#[serde(tag = "type", rename = "awaiting")]
struct Awaiting<'a, Agenda> {
    #[serde(flatten)]
    agenda: &'a Agenda,
}

pub struct Position<G: Game> {
    game: Arc<Loaded<G>>,
    pub state: State<G>,
    /// The ids that were last listed, so that a move need not list them again to be checked.
    /// Whatever changes the state empties it.
    listed: Mutex<Vec<u16>>,
}

impl<G: Playable> Position<G> {
    pub fn new(state: State<G>, game: Arc<Loaded<G>>) -> Self {
        Self { game, state, listed: Mutex::default() }
    }

    fn rules(&self) -> &G {
        &self.game.rules
    }

    fn with(&self, state: State<G>) -> Box<dyn AnyState> {
        Box::new(Self::new(state, Arc::clone(&self.game)))
    }

    fn listed(&mut self) -> &mut Vec<u16> {
        self.listed.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn remember(&self, ids: impl Iterator<Item = u16>) {
        if let Ok(mut listed) = self.listed.try_lock() {
            listed.clear();
            listed.extend(ids);
        }
    }

    fn is_legal(&self, tried: G::Move) -> bool {
        let mut moves = MoveList::default();
        self.state.legal_moves_in_any_order(self.rules(), &mut moves);
        moves.contains(&tried)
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

    fn key(&self) -> u64 {
        self.state.key()
    }

    fn players(&self) -> usize {
        self.rules().players()
    }

    fn actor(&self) -> Actor {
        self.state.actor()
    }

    fn legal_moves(&self, ids: &mut Listing) {
        if self.state.actor() == Actor::Chance {
            ids.fill(self.rules().outcomes(&self.state).into_iter().map(|(drawn, _)| drawn));
        } else {
            let mut moves = MoveList::default();
            self.state.legal_moves_in_any_order(self.rules(), &mut moves);
            ids.fill(moves.iter().copied());
        }
        self.remember(ids.iter().copied());
    }

    fn outcomes(&self) -> Vec<(u16, u32)> {
        let outcomes = self.rules().outcomes(&self.state).into_iter();
        let mut outcomes: Vec<_> =
            outcomes.map(|(drawn, weight)| (drawn.index() as u16, weight)).collect();
        outcomes.sort_unstable_by_key(|&(id, _)| id);
        self.remember(outcomes.iter().map(|&(id, _)| id));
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

    fn latitude(&self) -> f64 {
        self.rules().latitude(&self.state)
    }

    fn restraint(&self, id: usize) -> f64 {
        self.rules().restraint(&self.state, self.game.moves[id])
    }

    fn step(&mut self, id: usize) -> bool {
        let chosen = self.game.moves[id];
        if !self.listed().contains(&(id as u16)) && !self.is_legal(chosen) {
            return false;
        }
        self.listed().clear();
        // Putting a copy back after a panic takes one copy, where working on it would take two.
        let before = self.state;
        let step = AssertUnwindSafe(|| self.state.step(&self.game.rules, chosen));
        if let Err(fault) = panic::catch_unwind(step) {
            self.state = before;
            panic::resume_unwind(fault);
        }
        true
    }

    fn apply(&mut self, id: usize) -> Vec<u8> {
        let (mut next, mut events) = (self.state, Vec::new());
        next.play(self.rules(), self.game.moves[id], &mut events);
        let json = encode(&(events, Awaiting { agenda: next.agenda() }));
        self.state = next;
        self.listed().clear();
        json
    }

    fn fold(&mut self, moves: &[u8], seat: Option<Seat>) -> Result<(), (usize, Refusal)> {
        let moves: Vec<(Vec<G::Event>, G::Agenda)> =
            decode(moves).map_err(|problem| (0, problem))?;
        let (mut next, last) = (self.state, moves.len().saturating_sub(1));
        for (sound, (events, agenda)) in moves.into_iter().enumerate() {
            match seat.filter(|_| G::HAS_SECRETS) {
                Some(seat) => next.fold_seen(self.rules(), seat, &events, agenda),
                None => next.fold(self.rules(), &events, agenda),
            }
            .map_err(|problem| (sound, problem))?;
        }
        next.ensure_playable(self.rules()).map_err(|problem| (last, problem))?;
        self.state = next;
        self.listed().clear();
        Ok(())
    }

    fn supposing(&self, id: usize, seat: Seat) -> Result<Box<dyn AnyState>, Refusal> {
        let world = self.rules().supposing(&self.state, self.game.moves[id], seat)?;
        Ok(self.with(world.unwrap_or(self.state)))
    }

    fn possible_moves(&self, seat: Seat) -> Vec<usize> {
        self.state.possible_moves(self.rules(), seat).into_iter().map(Finite::index).collect()
    }

    fn viewer_of(&self, view: &[u8]) -> Result<Option<Seat>, Refusal> {
        Ok(self.state.viewer_of(self.rules(), &decode(view)?).flatten())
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

    fn imagine(&self, seat: Seat, rng: &mut Rng) -> Box<dyn AnyState> {
        self.with(self.state.imagine(self.rules(), seat, rng))
    }

    fn playouts(&self, games: u64, rng: &mut Rng) -> Playouts {
        engine::playouts(self.rules(), &self.state, games, rng)
    }

    fn rollout(&self, rng: &mut Rng) -> (Returns, u64) {
        rollout(self.rules(), &mut self.state.clone(), &mut MoveList::default(), rng)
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
        Running::boxed(&self.game, search)
    }

    fn puct(&self, searcher: Seat, settings: Settings, rng: Rng) -> Box<dyn AnyPuct> {
        let size = self.game.layout().len();
        let tree = Puct::new(self.rules(), &self.state, searcher, size, settings, rng);
        Running::boxed(&self.game, tree)
    }

    fn solver(&self, nodes: u64) -> Option<Box<dyn AnySolver>> {
        Some(Running::boxed(&self.game, self.rules().solver(&self.state, nodes)?))
    }

    fn play_out(
        &self,
        seat: Seat,
        id: usize,
        network: &Arc<Network>,
        settings: PlayOut,
        seed: u64,
    ) -> f64 {
        let mut world = self.state.imagine(self.rules(), seat, &mut Rng::new(seed.into()));
        world.step(self.rules(), self.game.moves[id]);
        settings.value(self.rules(), network, world, seat, seed)
    }
}
