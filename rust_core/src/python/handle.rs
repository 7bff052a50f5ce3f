//! The base class of `springtide.State`, with the calls that a loop makes at every move.
//!
//! A Python method that forwards to the core costs more than most moves do, so these have none.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};
use pyo3::{PyTraverseError, PyVisit, intern};

use super::classes::{Game, State};
use super::erased::Listing;
use super::faults::guarded;
use super::move_objects::MoveObjects;
use crate::engine::Actor;

#[pyclass(frozen, subclass, module = "springtide._core")]
pub struct Handle {
    #[pyo3(get)]
    game: Py<PyAny>,
    #[pyo3(get)]
    native: Py<State>,
    moves: Arc<MoveObjects>,
}

impl Handle {
    /// The id of a plain int, or of one of this game's own `Move`s.
    fn id_of(&self, given: &Bound<PyAny>) -> Option<usize> {
        let id = given.cast::<PyInt>().ok()?.extract().ok()?;
        let own = self.moves.get(id)?;
        (own.is(given) || given.is_exact_instance_of::<PyInt>()).then_some(id)
    }
}

#[pymethods]
impl Handle {
    #[new]
    fn new(game: Bound<PyAny>, native: Py<State>) -> PyResult<Self> {
        let rules = game.getattr(intern!(game.py(), "native"))?.cast_into::<Game>()?;
        let kept = &rules.get().move_objects;
        let moves = Arc::clone(match kept.get() {
            Some(moves) => moves,
            None => {
                let moves = game.getattr("moves")?.extract()?;
                kept.get_or_init(|| Arc::new(MoveObjects::new(moves)))
            }
        });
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
        let mut ids = Listing::EMPTY;
        guarded(|| self.native.borrow(py).0.legal_moves(&mut ids))?;
        self.moves.list(py, &ids)
    }

    /// Each outcome of the pending draw or roll, with its probability.
    fn chance_outcomes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.native.borrow(py).require_chance()?;
        let outcomes = guarded(|| self.native.borrow(py).0.outcomes())?;
        self.moves.pairs(py, &outcomes)
    }

    /// As `apply`, and as checked, without building events.
    fn step(slf: &Bound<Self>, r#move: &Bound<PyAny>) -> PyResult<()> {
        let (handle, py) = (slf.get(), slf.py());
        if let Some(id) = handle.id_of(r#move)
            && guarded(|| handle.native.borrow_mut(py).0.step(id))?
        {
            return Ok(());
        }
        // Python reads notation, and words a refusal.
        slf.call_method1(intern!(py, "_step_any"), (r#move,)).map(drop)
    }
}
