//! The Python class for exact values.

use pyo3::prelude::*;

use super::classes::State;
use super::erased::AnySolver;
use super::faults::guarded;

/// Nodes between two looks at Ctrl-C.
const SLICE: u64 = 4_000_000;

#[pyclass(module = "springtide._core")]
pub struct Solver {
    solver: Box<dyn AnySolver>,
    nodes_left: u64,
}

#[pymethods]
impl Solver {
    #[staticmethod]
    fn of(state: &State, nodes: u64) -> PyResult<Option<Self>> {
        guarded(|| state.0.solver(nodes).map(|solver| Self { solver, nodes_left: nodes }))
    }

    fn value(&mut self, py: Python, state: &Bound<State>, seat: usize) -> PyResult<Option<f64>> {
        // Other threads may move this state while the GIL is released.
        let (seat, state) = (state.borrow().seat(seat)?, state.borrow().0.duplicate());
        loop {
            let mut slice = self.nodes_left.min(SLICE);
            self.nodes_left -= slice;
            let value = py.detach(|| guarded(|| self.solver.value(&*state, seat, &mut slice)))?;
            if value.is_some() {
                self.nodes_left += slice;
            }
            if value.is_some() || self.nodes_left == 0 {
                return Ok(value);
            }
            py.check_signals()?;
        }
    }
}
