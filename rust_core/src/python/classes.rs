//! The Python classes. `python/springtide/_core.pyi` documents them.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::erased::{AnyGame, AnyState};
use super::faults::{IllegalMoveError, SpringtideError, checked, guarded};
use super::learning::Network;
use super::move_objects::MoveObjects;
use super::registry;
use crate::engine::{Actor, Finite, Rng, Seat};
use crate::network::{Group, Standing, for_each_bit};
use crate::search::{Backup, PlayOut};

/// Playouts between two looks at Ctrl-C.
const PLAYOUT_BATCH: u64 = 256;

/// The shared inputs that are on, each seat's, the stage, the points and the sides.
type InputsOn = (Vec<usize>, Vec<Vec<usize>>, usize, Vec<f32>, Vec<u8>);

fn seat(number: usize, players: usize) -> PyResult<Seat> {
    if number < players {
        Ok(Seat::from_index(number))
    } else {
        Err(SpringtideError::new_err(format!("there is no seat {number}")))
    }
}

#[pyclass(frozen, module = "springtide._core")]
pub struct Game {
    game: Arc<dyn AnyGame>,
    #[pyo3(get)]
    revision: u32,
    #[pyo3(get)]
    inputs_revision: u32,
    #[pyo3(get)]
    seat_names: Vec<String>,
    #[pyo3(get)]
    has_secrets: bool,
    #[pyo3(get)]
    sides: usize,
    #[pyo3(get)]
    state_bytes: usize,
    #[pyo3(get)]
    exploration: f64,
    #[pyo3(get)]
    backup: &'static str,
    #[pyo3(get)]
    puct_exploration: f64,
    #[pyo3(get)]
    expert_divides_work: bool,
    #[pyo3(get)]
    microbenchmarks: Vec<&'static str>,
    /// Filled in for the game's first `Handle`.
    pub(super) move_objects: OnceLock<Arc<MoveObjects>>,
}

impl Game {
    pub(super) fn erased(&self) -> Arc<dyn AnyGame> {
        Arc::clone(&self.game)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(id: &str, config: &[u8]) -> PyResult<Self> {
        let game = checked(|| registry::load(id, config))?;
        let facts = game.facts();
        Ok(Self {
            game,
            revision: facts.revision,
            inputs_revision: facts.inputs_revision,
            seat_names: facts.seat_names,
            has_secrets: facts.has_secrets,
            sides: facts.sides,
            state_bytes: facts.state_bytes,
            exploration: facts.exploration,
            puct_exploration: facts.puct_exploration,
            expert_divides_work: facts.expert_divides_work,
            backup: match facts.backup {
                Backup::Mean => "mean",
                Backup::Max => "max",
            },
            microbenchmarks: facts.microbenchmarks.to_vec(),
            move_objects: OnceLock::new(),
        })
    }

    fn notations(&self) -> Vec<String> {
        self.game.notations()
    }

    fn observation_layout(&self) -> PyResult<Vec<(&str, u8)>> {
        let entries = guarded(|| self.game.observation_layout())?;
        Ok(entries.iter().map(|entry| (entry.name.as_str(), entry.most)).collect())
    }

    fn start(&self) -> PyResult<State> {
        guarded(|| State(Arc::clone(&self.game).start()))
    }

    fn state_from(&self, view: &[u8]) -> PyResult<State> {
        checked(|| Arc::clone(&self.game).state_from(view)).map(State)
    }

    fn world_from(&self, view: &[u8], seed: u128) -> PyResult<State> {
        checked(|| Arc::clone(&self.game).world_from(view, &mut Rng::new(seed))).map(State)
    }

    fn facts(&self, view: &[u8]) -> PyResult<Vec<u8>> {
        checked(|| self.game.view_facts(view))
    }

    fn redact(&self, events: &[u8], viewer: usize) -> PyResult<Vec<u8>> {
        let viewer = seat(viewer, self.seat_names.len())?;
        checked(|| self.game.redact(events, viewer))
    }

    fn repeat(&self, name: &str, states: Vec<PyRef<State>>, iterations: u64) -> PyResult<u64> {
        let states: Vec<_> = states.iter().map(|state| state.0.as_ref()).collect();
        guarded(|| self.game.repeat(name, &states, iterations))
    }
}

#[pyclass(module = "springtide._core")]
pub struct State(pub(super) Box<dyn AnyState>);

impl State {
    fn require_legal(&self, id: usize) -> PyResult<()> {
        guarded(|| self.0.refusal(id))?.map_or(Ok(()), |why| Err(IllegalMoveError::new_err(why)))
    }

    pub(super) fn require_chance(&self) -> PyResult<()> {
        match self.0.actor() {
            Actor::Chance => Ok(()),
            _ => Err(SpringtideError::new_err(
                "no draw or roll is pending: ask only while state.actor is CHANCE",
            )),
        }
    }

    pub(super) fn searcher(&self) -> PyResult<Seat> {
        self.0.actor().seat().ok_or_else(|| SpringtideError::new_err("no seat is to act"))
    }

    pub(super) fn seat(&self, number: usize) -> PyResult<Seat> {
        seat(number, self.0.players())
    }

    fn per_seat<T: Copy>(&self, values: &[T]) -> Vec<T> {
        values[..self.0.players()].to_vec()
    }
}

#[pymethods]
impl State {
    fn copy(&self) -> Self {
        Self(self.0.duplicate())
    }

    fn equals(&self, other: &Self) -> bool {
        self.0.equals(other.0.as_ref())
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn chance_source(&self) -> PyResult<String> {
        self.require_chance()?;
        guarded(|| self.0.chance_source())
    }

    fn random_move(&self, seed: u128) -> PyResult<usize> {
        let over = || "the game is over, so there is no move to make".to_owned();
        checked(|| self.0.random_move(&mut Rng::new(seed)).ok_or_else(over))
    }

    fn question(&self) -> PyResult<String> {
        guarded(|| self.0.question())
    }

    fn describe(&self, id: usize) -> PyResult<String> {
        self.require_legal(id)?;
        guarded(|| self.0.describe(id))
    }

    fn sees(&self, id: usize, viewer: usize) -> PyResult<bool> {
        self.require_legal(id)?;
        let viewer = self.seat(viewer)?;
        guarded(|| self.0.sees(id, viewer))
    }

    fn latitude(&self) -> f64 {
        self.0.latitude()
    }

    fn restraint(&self, id: usize) -> PyResult<f64> {
        self.require_legal(id)?;
        guarded(|| self.0.restraint(id))
    }

    fn step(&mut self, id: usize) -> PyResult<()> {
        if guarded(|| self.0.step(id))? { Ok(()) } else { self.require_legal(id) }
    }

    fn apply(&mut self, id: usize) -> PyResult<Vec<u8>> {
        self.require_legal(id)?;
        guarded(|| self.0.apply(id))
    }

    fn fold(&mut self, moves: &[u8], viewer: Option<usize>) -> PyResult<Option<(usize, String)>> {
        let viewer = viewer.map(|number| self.seat(number)).transpose()?;
        guarded(|| self.0.fold(moves, viewer).err())
    }

    fn supposing(&self, id: usize, viewer: usize) -> PyResult<Self> {
        let viewer = self.seat(viewer)?;
        let world = guarded(|| self.0.supposing(id, viewer))?;
        let world = Self(world.map_err(IllegalMoveError::new_err)?);
        world.require_legal(id)?;
        Ok(world)
    }

    fn possible_moves(&self, viewer: usize) -> PyResult<Vec<usize>> {
        let viewer = self.seat(viewer)?;
        guarded(|| self.0.possible_moves(viewer))
    }

    fn viewer_of(&self, view: &[u8]) -> PyResult<Option<usize>> {
        checked(|| self.0.viewer_of(view)).map(|seat| seat.map(Seat::index))
    }

    fn scores(&self) -> PyResult<Vec<i32>> {
        guarded(|| self.per_seat(&self.0.scores()))
    }

    fn returns(&self) -> PyResult<Vec<f64>> {
        if self.0.actor() != Actor::Nobody {
            return Err(SpringtideError::new_err(
                "the game is not over, so it has no returns yet: use scores() for the points so far",
            ));
        }
        guarded(|| self.per_seat(&self.0.returns()))
    }

    fn view(&self, viewer: Option<usize>) -> PyResult<Vec<u8>> {
        let viewer = viewer.map(|number| self.seat(number)).transpose()?;
        guarded(|| self.0.view(viewer))
    }

    fn observe<'py>(&self, py: Python<'py>, viewer: usize) -> PyResult<Bound<'py, PyByteArray>> {
        let viewer = self.seat(viewer)?;
        Ok(PyByteArray::new(py, &guarded(|| self.0.observe(viewer))?))
    }

    fn resample(&self, viewer: usize, seed: u128) -> PyResult<Self> {
        let viewer = self.seat(viewer)?;
        guarded(|| Self(self.0.resample(viewer, &mut Rng::new(seed))))
    }

    fn imagine(&self, viewer: usize, seed: u128) -> PyResult<Self> {
        let viewer = self.seat(viewer)?;
        guarded(|| Self(self.0.imagine(viewer, &mut Rng::new(seed))))
    }

    fn playouts(slf: &Bound<Self>, games: u64, seed: u128) -> PyResult<(u64, Vec<f64>)> {
        // Other threads may move this state while the GIL is released.
        let from = slf.borrow().copy();
        let mut rng = Rng::new(seed);
        let (mut moves, mut returns) = (0, vec![0.0; from.0.players()]);
        let mut left = games;
        while left > 0 {
            let size = left.min(PLAYOUT_BATCH);
            let batch = slf.py().detach(|| guarded(|| from.0.playouts(size, &mut rng)))?;
            moves += batch.moves;
            returns.iter_mut().zip(batch.returns).for_each(|(total, more)| *total += more);
            left -= size;
            slf.py().check_signals()?;
        }
        Ok((moves, returns))
    }

    fn play_outs(
        slf: &Bound<Self>,
        id: usize,
        seeds: Vec<u64>,
        network: &Network,
        simulations: u64,
        decisions: u64,
    ) -> PyResult<Vec<f64>> {
        let from = slf.borrow().copy();
        from.require_legal(id)?;
        let (seat, network) = (from.searcher()?, network.fitting(from.0.shape())?);
        let settings = PlayOut { simulations: simulations.max(1), decisions };
        let value = |&seed| from.0.play_out(seat, id, network, settings, seed);
        slf.py().detach(|| guarded(|| seeds.iter().map(value).collect()))
    }

    fn rollout(&self, seed: u128) -> PyResult<(Vec<f64>, u64)> {
        let (values, moves) = guarded(|| self.0.rollout(&mut Rng::new(seed)))?;
        Ok((self.per_seat(&values), moves))
    }

    fn inputs(&self) -> PyResult<InputsOn> {
        let inputs = guarded(|| self.0.inputs())?;
        let on = |group: &Group| {
            let mut on = Vec::new();
            for_each_bit(group.words().iter().copied(), |input| on.push(input));
            on
        };
        let Standing { players, stage, points, sides } = inputs.standing;
        let seats = inputs.seats[..players].iter().map(on).collect();
        Ok((on(&inputs.shared), seats, stage, self.per_seat(&points), self.per_seat(&sides.of)))
    }

    fn perft(&self, depth: u32) -> PyResult<u64> {
        guarded(|| self.0.perft(depth))
    }

    fn tree_size(&self, simulations: u64) -> PyResult<(usize, usize)> {
        checked(|| self.0.tree_size(simulations).ok_or_else(|| "no seat is to act".to_owned()))
    }

    fn microbenchmark(&self, name: &str, iterations: u64) -> PyResult<u64> {
        checked(|| {
            self.0
                .microbenchmark(name, iterations)
                .ok_or_else(|| format!("no step is called {name:?}"))
        })
    }
}
