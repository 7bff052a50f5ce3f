//! A loaded game of any type.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use crate::engine::{Finite, Game, Refusal, Rng, Seat, State};
use crate::env::batch::Rows;
use crate::env::observation::{self, Entry};
use crate::network::{Network, Shape};
use crate::python::batches::{self, AnyBatch};
use crate::search::GuidedSearch;
use crate::training::{Samples, SelfPlay, Trainable};
use crate::{Playable, bench};

use super::{AnyGame, AnyState, Facts, Position, decode, encode};

pub struct Loaded<G: Game> {
    pub rules: G,
    pub moves: Vec<G::Move>,
    pub shape: Shape,
    layout: OnceLock<Vec<Entry>>,
}

impl<G: Playable> Loaded<G> {
    pub fn from_json(config: &[u8]) -> Result<Arc<dyn AnyGame>, Refusal> {
        let rules = G::new(decode(config)?)?;
        let (shape, moves) = (Shape::of(&rules), G::Move::all().collect());
        Ok(Arc::new(Self { rules, moves, shape, layout: OnceLock::new() }))
    }

    pub fn layout(&self) -> &[Entry] {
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
            puct_exploration: G::PUCT_EXPLORATION,
            expert_divides_work: G::Expert::DIVIDES_WORK,
            microbenchmarks: G::NAMES,
        }
    }

    fn notations(&self) -> Vec<String> {
        self.moves.iter().map(ToString::to_string).collect()
    }

    fn start(self: Arc<Self>) -> Box<dyn AnyState> {
        Box::new(Position::new(self.rules.start(), self))
    }

    fn state_from(self: Arc<Self>, view: &[u8]) -> Result<Box<dyn AnyState>, Refusal> {
        let state = State::from_view(&self.rules, &decode(view)?)?;
        Ok(Box::new(Position::new(state, self)))
    }

    fn world_from(
        self: Arc<Self>,
        view: &[u8],
        rng: &mut Rng,
    ) -> Result<Box<dyn AnyState>, Refusal> {
        let state = State::from_seats_view(&self.rules, &decode(view)?, rng)?;
        Ok(Box::new(Position::new(state, self)))
    }

    fn view_facts(&self, view: &[u8]) -> Result<Vec<u8>, Refusal> {
        Ok(encode(&self.rules.facts(&decode(view)?)?))
    }

    fn observation_layout(&self) -> &[Entry] {
        self.layout()
    }

    fn batch(
        self: Arc<Self>,
        games: usize,
        seed: u128,
        threads: usize,
    ) -> (Box<dyn AnyBatch>, Rows) {
        batches::begin(self, games, seed, threads)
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

    fn contest(
        &self,
        networks: [&Arc<Network>; 2],
        round: usize,
        simulations: u64,
        rng: &Rng,
    ) -> [f64; 2] {
        G::Expert::contest(
            &self.rules,
            networks,
            Seat::from_index(round % self.rules.players()),
            simulations,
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
