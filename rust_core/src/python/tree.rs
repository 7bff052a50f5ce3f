//! The Python class for one thread's search.

use std::time::Instant;

use pyo3::prelude::*;

use super::classes::State;
use super::erased::AnyTree;
use super::faults::{SpringtideError, guarded};
use super::learning::Network;
use crate::engine::Rng;
use crate::search::{MoveStatistics, Settings, Share};

/// Simulations between two looks at the clock.
const SIMULATION_BATCH: u64 = 8;

/// The fields of [`MoveStatistics`], in order.
pub type RootEdge = (usize, u32, f64, f64, Option<f64>, Option<u16>);

pub fn root_edges(root: Vec<MoveStatistics>) -> Vec<RootEdge> {
    root.into_iter()
        .map(|edge| (edge.id, edge.visits, edge.value, edge.utility, edge.margin, edge.plies))
        .collect()
}

#[pyclass(module = "springtide._core")]
pub struct Tree(Box<dyn AnyTree>);

#[pymethods]
impl Tree {
    #[new]
    #[pyo3(signature = (state, seed, exploration, max_bytes, network=None, share=(0, 1)))]
    fn new(
        state: &State,
        seed: u128,
        exploration: f64,
        max_bytes: usize,
        network: Option<&Network>,
        share: (u64, u64),
    ) -> PyResult<Self> {
        let searcher = state.searcher()?;
        let (number, count) = share;
        if number >= count {
            return Err(SpringtideError::new_err(format!("there is no share {number} of {count}")));
        }
        let settings = Settings { exploration, max_bytes, share: Share { number, count } };
        let weights = network.map(|network| network.fitting(state.0.shape())).transpose()?;
        guarded(|| Self(state.0.tree(searcher, weights, settings, Rng::new(seed))))
    }

    fn grow(&mut self, py: Python, simulations: u64, seconds: f64) -> PyResult<u64> {
        let grow = || {
            let start = Instant::now();
            let (mut done, mut next_look) = (0, SIMULATION_BATCH);
            while done < simulations {
                match self.0.simulate(simulations - done) {
                    0 => break,
                    more => done += more,
                }
                if done >= next_look {
                    if start.elapsed().as_secs_f64() >= seconds {
                        break;
                    }
                    next_look = done + SIMULATION_BATCH;
                }
            }
            done
        };
        py.detach(|| guarded(grow))
    }

    fn root(&self, py: Python) -> Vec<RootEdge> {
        root_edges(py.detach(|| self.0.root()))
    }

    fn line(&self, first: usize) -> PyResult<Vec<usize>> {
        guarded(|| self.0.line(first))
    }

    #[getter]
    fn descents(&self) -> u64 {
        self.0.descents()
    }

    #[getter]
    fn moves(&self) -> u64 {
        self.0.moves()
    }

    #[getter]
    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
