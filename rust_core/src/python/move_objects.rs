//! The Python objects that stand for a game's moves, kept so that a loop need not make any.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyTuple};
use rustc_hash::FxHashMap;

/// Pairs are kept only for draws whose weights come to no more than this. Finer odds seldom come
/// twice, and to fetch their pairs from memory would be slower than to make them.
const MOST_KEPT_TOTAL: u64 = 64;
/// The ids in one row of pairs.
const ROW: usize = 64;

/// A weight, the total of all weights, and the number of a row of ids.
type RowKey = (u8, u8, u16);
type Row = Box<[Option<Py<PyTuple>>; ROW]>;

pub struct MoveObjects {
    /// The game's `Move`s, by id.
    moves: Vec<Py<PyAny>>,
    /// The tuples of a `Move` and its probability that have been asked for.
    pairs: Mutex<FxHashMap<RowKey, Row>>,
}

impl MoveObjects {
    pub fn new(moves: Vec<Py<PyAny>>) -> Self {
        Self { moves, pairs: Mutex::default() }
    }

    #[inline]
    pub fn get(&self, id: usize) -> Option<&Py<PyAny>> {
        self.moves.get(id)
    }

    #[inline]
    pub fn list<'py>(&self, py: Python<'py>, ids: &[u16]) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, ids.iter().map(|&id| &self.moves[usize::from(id)]))
    }

    /// A pair of a move and its probability for each id and weight.
    pub fn pairs<'py>(
        &self,
        py: Python<'py>,
        outcomes: &[(u16, u32)],
    ) -> PyResult<Bound<'py, PyList>> {
        let total: u64 = outcomes.iter().map(|&(_, weight)| u64::from(weight)).sum();
        // Neighbours are mostly as likely as each other, and then they share one float.
        let (mut last_weight, mut odds) = (0, PyFloat::new(py, 0.0));
        let mut new_pair = |id: u16, weight: u32| {
            if weight != last_weight {
                (last_weight, odds) = (weight, PyFloat::new(py, f64::from(weight) / total as f64));
            }
            let pair = (&self.moves[usize::from(id)], &odds).into_pyobject(py);
            pair.expect("any two objects make a tuple").unbind()
        };
        // Making an object may let another thread run, so to wait for the lock could deadlock.
        let Some(mut rows) = self.pairs.try_lock().ok().filter(|_| total <= MOST_KEPT_TOTAL) else {
            return PyList::new(py, outcomes.iter().map(|&(id, weight)| new_pair(id, weight)));
        };
        let kept_pair = |&(id, weight): &(u16, u32)| {
            let key = (weight as u8, total as u8, id / ROW as u16);
            let row = rows.entry(key).or_insert_with(|| Box::new([const { None }; ROW]));
            row[usize::from(id) % ROW].get_or_insert_with(|| new_pair(id, weight)).clone_ref(py)
        };
        PyList::new(py, outcomes.iter().map(kept_pair))
    }
}
