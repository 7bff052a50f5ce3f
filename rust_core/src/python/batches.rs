//! The Python classes for stepping many games at once.

use std::any::Any;
use std::sync::Arc;
use std::thread;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use super::classes::{Game, State};
use super::erased::{AnyState, Loaded, Position};
use super::faults::{checked, guarded};
use crate::Playable;
use crate::engine::{self, Rng};
use crate::env::batch::{self, Rows};
use crate::env::spares::Buffer;

pub trait AnyBatch: Send + Sync {
    fn state(&self, number: usize) -> Box<dyn AnyState>;
    fn random_moves(&self, rng: &mut Rng) -> Vec<i64>;
    fn step(&mut self, ids: &[i64]) -> Result<Rows, usize>;
    fn set(&mut self, states: &[(usize, &dyn AnyState)]) -> Rows;
    fn luck(&mut self) -> Vec<&mut Rng>;
}

struct Running<G: engine::Game> {
    game: Arc<Loaded<G>>,
    batch: batch::Batch<G>,
}

pub fn begin<G: Playable>(
    game: Arc<Loaded<G>>,
    games: usize,
    seed: u128,
    threads: usize,
) -> (Box<dyn AnyBatch>, Rows) {
    let (batch, rows) = batch::Batch::new(&game.rules, games, game.layout().len(), seed, threads);
    (Box::new(Running { game, batch }), rows)
}

impl<G: Playable> AnyBatch for Running<G> {
    fn state(&self, number: usize) -> Box<dyn AnyState> {
        Box::new(Position::new(self.batch.state(number), Arc::clone(&self.game)))
    }

    fn random_moves(&self, rng: &mut Rng) -> Vec<i64> {
        self.batch.random_moves(rng)
    }

    fn step(&mut self, ids: &[i64]) -> Result<Rows, usize> {
        self.batch.step(&self.game.rules, &self.game.moves, ids)
    }

    fn set(&mut self, states: &[(usize, &dyn AnyState)]) -> Rows {
        let own = states.iter().map(|&(number, any)| {
            let position = (any as &dyn Any).downcast_ref::<Position<G>>();
            (number, position.expect("the states are of this game").state)
        });
        self.batch.set(&self.game.rules, own)
    }

    fn luck(&mut self) -> Vec<&mut Rng> {
        self.batch.luck().collect()
    }
}

/// Bytes that NumPy takes over without a copy, through its array interface. The array keeps this
/// object alive, and Rust does not touch the bytes again until it is gone.
#[pyclass(frozen, module = "springtide._core")]
pub struct Block {
    address: usize,
    bytes: Buffer,
}

impl Block {
    pub(super) fn new(bytes: impl Into<Buffer>) -> Self {
        let mut bytes = bytes.into();
        Self { address: bytes.as_mut_ptr().expose_provenance(), bytes }
    }
}

#[pymethods]
impl Block {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let is_read_only = false;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", "|i1")?;
        interface.set_item("shape", (self.bytes.len(),))?;
        interface.set_item("data", (self.address, is_read_only))?;
        Ok(interface)
    }
}

/// The fields of [`Rows`], in order.
type Blocks = (Block, Block, Block, Block, Block);

fn blocks(Rows { observations, masks, actors, returns, ended }: Rows) -> Blocks {
    let returns = returns.into_iter().map(f32::to_ne_bytes).collect::<Vec<_>>().into_flattened();
    (
        Block::new(observations),
        Block::new(masks),
        Block::new(actors),
        Block::new(returns),
        Block::new(ended),
    )
}

#[pyclass(module = "springtide._core")]
pub struct Batch(Box<dyn AnyBatch>);

#[derive(IntoPyObject)]
enum Stepped {
    Rows(Blocks),
    /// The number of a game whose move is illegal.
    Refused(usize),
}

#[pymethods]
impl Batch {
    #[staticmethod]
    #[pyo3(signature = (game, games, seed, threads=None))]
    fn begin(
        py: Python,
        game: &Game,
        games: usize,
        seed: u128,
        threads: Option<usize>,
    ) -> PyResult<(Self, Blocks)> {
        let game = game.erased();
        let threads =
            threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let (batch, rows) = py.detach(|| guarded(|| game.batch(games, seed, threads)))?;
        Ok((Self(batch), blocks(rows)))
    }

    fn step(&mut self, py: Python, ids: &[u8]) -> PyResult<Stepped> {
        let step = || {
            let ids: Vec<_> = ids.as_chunks().0.iter().map(|&id| i64::from_ne_bytes(id)).collect();
            self.0.step(&ids).map(blocks).map_or_else(Stepped::Refused, Stepped::Rows)
        };
        py.detach(|| guarded(step))
    }

    fn set(&mut self, states: Vec<(usize, PyRef<State>)>) -> PyResult<Blocks> {
        let states: Vec<_> = states.iter().map(|(row, state)| (*row, state.0.as_ref())).collect();
        guarded(|| blocks(self.0.set(&states)))
    }

    fn luck(&mut self) -> PyResult<Vec<u8>> {
        checked(|| postcard::to_stdvec(&self.0.luck()).map_err(|problem| problem.to_string()))
    }

    fn set_luck(&mut self, luck: &[u8]) -> PyResult<()> {
        let saved: Vec<Rng> =
            checked(|| postcard::from_bytes(luck).map_err(|problem| problem.to_string()))?;
        self.0.luck().into_iter().zip(saved).for_each(|(rng, saved)| *rng = saved);
        Ok(())
    }

    fn random_moves<'py>(&self, py: Python<'py>, seed: u128) -> PyResult<Bound<'py, PyByteArray>> {
        let ids = guarded(|| self.0.random_moves(&mut Rng::new(seed)))?;
        let bytes: Vec<u8> = ids.into_iter().flat_map(i64::to_ne_bytes).collect();
        Ok(PyByteArray::new(py, &bytes))
    }

    fn state(&self, number: usize) -> PyResult<State> {
        guarded(|| State(self.0.state(number)))
    }
}
