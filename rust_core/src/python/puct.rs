//! The Python class for a search that asks an outside evaluator.

use pyo3::prelude::*;

use super::batches::Block;
use super::classes::State;
use super::erased::AnyPuct;
use super::faults::guarded;
use super::tree::{RootEdge, root_edges};
use crate::engine::Rng;
use crate::search::{Questions, Settings, Share};

#[pyclass(module = "springtide._core")]
pub struct Puct(Box<dyn AnyPuct>);

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&float| f32::from_ne_bytes(float)).collect()
}

#[pymethods]
impl Puct {
    #[new]
    fn new(state: &State, seed: u128, exploration: f64, max_bytes: usize) -> PyResult<Self> {
        let (searcher, settings) =
            (state.searcher()?, Settings { exploration, max_bytes, share: Share::WHOLE });
        guarded(|| Self(state.0.puct(searcher, settings, Rng::new(seed))))
    }

    fn gather(&mut self, py: Python, walks: usize) -> PyResult<(usize, [Block; 4])> {
        let (done, Questions { observations, masks, actors, legal }) =
            py.detach(|| guarded(|| self.0.gather(walks)))?;
        let legal = legal.into_iter().map(u64::to_ne_bytes).collect::<Vec<_>>().into_flattened();
        Ok((done, [observations, masks, actors, legal].map(Block::new)))
    }

    fn absorb(&mut self, values: &[u8], priors: &[u8]) -> PyResult<()> {
        guarded(|| self.0.absorb(&floats(values), &floats(priors)))
    }

    fn root(&self) -> Vec<RootEdge> {
        root_edges(self.0.root())
    }

    fn line(&self, first: usize) -> PyResult<Vec<usize>> {
        guarded(|| self.0.line(first))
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
