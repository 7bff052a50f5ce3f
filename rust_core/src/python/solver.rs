//! The Python class for exact values.

use pyo3::prelude::*;

use super::classes::State;
use super::erased::AnySolver;
use super::faults::guarded;

#[pyclass(module = "springtide._core")]
pub struct Solver(Box<dyn AnySolver>);

#[pymethods]
impl Solver {
    #[staticmethod]
    fn of(state: &State, nodes: u64) -> PyResult<Option<Self>> {
        guarded(|| state.0.solver(nodes).map(Self))
    }

    fn value(&mut self, py: Python, state: &Bound<State>, seat: usize) -> PyResult<Option<f64>> {
        // Other threads may move this state while the GIL is released.
        let (seat, state) = (state.borrow().seat(seat)?, state.borrow().0.duplicate());
        py.detach(|| guarded(|| self.0.value(state.as_ref(), seat)))
    }
}
