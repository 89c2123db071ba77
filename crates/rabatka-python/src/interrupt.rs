//! Runs work without the GIL, so that Ctrl-C still stops it and a panic is an exception.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

pub(crate) type Cancelled<'a> = dyn Fn() -> bool + Sync + 'a;

/// Taking the GIL may wait for another thread's whole time slice, so it is not done often.
pub(crate) const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// Gives `work` a test that turns true once a signal handler has raised, and then raises that.
/// Any thread may call the test; only the calling thread looks for signals.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Cancelled<'_>) -> T + Send,
) -> PyResult<T> {
    // The clock starts with the first test, which short work never makes.
    let (raised, last_check) = (OnceLock::new(), Mutex::new(None));
    let caller = std::thread::current().id();
    let cancelled = || {
        if raised.get().is_none()
            && std::thread::current().id() == caller
            && let Ok(mut last_check) = last_check.lock()
            && last_check.get_or_insert_with(Instant::now).elapsed() >= BETWEEN_CHECKS
        {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                raised.get_or_init(|| error);
            }
            *last_check = Some(Instant::now());
        }
        raised.get().is_some()
    };
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(&cancelled))));
    if let Some(error) = raised.into_inner() {
        return Err(error);
    }
    result.map_err(|_| {
        PyRuntimeError::new_err("the solve failed: was the array written to while it ran?")
    })
}
