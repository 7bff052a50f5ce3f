//! Turning refusals, and any panic that remains, into Python exceptions.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use pyo3::{PyResult, import_exception};

import_exception!(springtide.errors, SpringtideError);
import_exception!(springtide.errors, IllegalMoveError);
import_exception!(springtide.errors, EngineFaultError);

thread_local! {
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Keeps a panic's message for [`guarded`] instead of printing it. The hook belongs to this
/// library's own copy of the standard library, so other extension modules keep theirs.
pub fn silence_panics() {
    panic::set_hook(Box::new(|info| LAST_PANIC.set(info.to_string().replace('\n', " "))));
}

/// Runs `work`, which must leave what it was given unchanged if it panics.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        EngineFaultError::new_err(format!(
            "the engine cannot go on from this position ({}). If the position came from legal \
             play, this is a fault in Springtide: please report it with the game's log",
            LAST_PANIC.take()
        ))
    })
}

/// As [`guarded`], for work that may also refuse.
pub fn checked<T>(work: impl FnOnce() -> Result<T, String>) -> PyResult<T> {
    guarded(work)?.map_err(SpringtideError::new_err)
}
