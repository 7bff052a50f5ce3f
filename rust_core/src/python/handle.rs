//! The base class of `springtide.State`, with the calls that a loop makes at every move.
//!
//! A Python method that forwards to the core costs more than most moves do, so these have none.

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit, intern};

use super::classes::State;
use super::faults::guarded;
use crate::engine::Actor;

#[pyclass(frozen, subclass, module = "springtide._core")]
pub struct Handle {
    #[pyo3(get)]
    game: Py<PyAny>,
    #[pyo3(get)]
    native: Py<State>,
    /// The game's `Move` objects, by id.
    moves: Py<PyTuple>,
}

impl Handle {
    /// The id of a plain int, or of one of this game's own `Move`s.
    fn id_of(&self, given: &Bound<PyAny>) -> Option<usize> {
        let id = given.cast::<PyInt>().ok()?.extract().ok()?;
        let own = self.moves.bind(given.py()).get_borrowed_item(id).ok()?;
        (own.is(given) || given.is_exact_instance_of::<PyInt>()).then_some(id)
    }
}

#[pymethods]
impl Handle {
    #[new]
    fn new(game: Bound<PyAny>, native: Py<State>) -> PyResult<Self> {
        let moves = game.getattr(intern!(game.py(), "moves"))?.cast_into::<PyTuple>()?.unbind();
        Ok(Self { game: game.unbind(), native, moves })
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.game)
    }

    /// A seat from 0, `CHANCE`, or None once the game is over.
    #[getter]
    fn actor(&self, py: Python) -> Option<i8> {
        self.native.borrow(py).0.actor().into()
    }

    #[getter]
    fn is_over(&self, py: Python) -> bool {
        self.native.borrow(py).0.actor() == Actor::Nobody
    }

    /// In ascending order, at chance too. Empty once the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let ids = guarded(|| self.native.borrow(py).0.legal_moves())?;
        let moves = self.moves.bind(py);
        PyList::new(py, ids.into_iter().map(|id| move_with(moves, id)))
    }

    /// Each outcome of the pending draw or roll, with its probability.
    fn chance_outcomes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.native.borrow(py).require_chance()?;
        let outcomes = guarded(|| self.native.borrow(py).0.outcomes())?;
        let total: f64 = outcomes.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let moves = self.moves.bind(py);
        // Neighbours are mostly as likely as each other, and then they share one float.
        let (mut last_weight, mut odds) = (0, PyFloat::new(py, 0.0));
        let pair = |(id, weight)| {
            if weight != last_weight {
                (last_weight, odds) = (weight, PyFloat::new(py, f64::from(weight) / total));
            }
            (move_with(moves, id), odds.clone())
        };
        PyList::new(py, outcomes.into_iter().map(pair))
    }

    /// As `apply`, and as checked, without building events.
    fn step(slf: &Bound<Self>, r#move: &Bound<PyAny>) -> PyResult<()> {
        let (handle, py) = (slf.get(), slf.py());
        if let Some(id) = handle.id_of(r#move) {
            let state = &mut handle.native.borrow_mut(py).0;
            if guarded(|| state.refusal(id).is_none())? {
                return guarded(|| state.step(id));
            }
        }
        // Python reads notation, and words a refusal.
        slf.call_method1(intern!(py, "_step_any"), (r#move,)).map(drop)
    }
}

fn move_with<'a, 'py>(moves: &'a Bound<'py, PyTuple>, id: usize) -> Borrowed<'a, 'py, PyAny> {
    moves.get_borrowed_item(id).expect("the table has a move for each id")
}
