//! The `springtide._core` extension module: thin bindings, generic over games.
//!
//! Events, views and components cross as JSON. `springtide.engine` wraps these classes, checks
//! the types of arguments and decodes the JSON.

mod batches;
mod classes;
mod erased;
mod faults;
mod handle;
mod learning;
mod move_objects;
mod puct;
mod registry;
mod solver;
mod tree;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    faults::silence_panics();
    module.add("CAUTION", crate::search::CAUTION)?;
    module.add_class::<batches::Batch>()?;
    module.add_class::<batches::Block>()?;
    module.add_class::<classes::Game>()?;
    module.add_class::<classes::State>()?;
    module.add_class::<tree::Tree>()?;
    module.add_class::<puct::Puct>()?;
    module.add_class::<solver::Solver>()?;
    module.add_class::<handle::Handle>()?;
    module.add_class::<learning::Network>()?;
    module.add_class::<learning::Trainer>()
}
