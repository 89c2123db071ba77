//! Makes Python's exceptions.

use std::fmt::Display;
use std::io::Write;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::ffi;
use pyo3::prelude::*;

pub(crate) fn value_error(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Takes nothing from Rust's allocator, which would abort if it has just run out.
pub(crate) fn memory_error(message: impl Display) -> PyErr {
    const LONGEST: usize = 127;
    let mut text = [0_u8; LONGEST + 1];
    // A longer message is cut short.
    let _ = write!(&mut text[..LONGEST], "{message}");
    Python::attach(|py| {
        // SAFETY: the thread is attached, and the last byte of `text` is still zero.
        unsafe { ffi::PyErr_SetString(ffi::PyExc_MemoryError, text.as_ptr().cast()) };
        PyErr::fetch(py)
    })
}

/// An exception of a class in `rabatka._errors`.
pub(crate) fn raise<'py>(
    py: Python<'py>,
    class: &str,
    arguments: impl pyo3::call::PyCallArgs<'py>,
) -> PyErr {
    let exception =
        py.import("rabatka._errors").and_then(|module| module.call_method1(class, arguments));
    exception.map_or_else(|error| error, PyErr::from_value)
}

/// Adds to the message of an error about a matrix that matrix's place in its batch.
pub(crate) fn in_item(py: Python<'_>, error: PyErr, item: usize) -> PyErr {
    if !error.is_instance_of::<PyValueError>(py) && !error.is_instance_of::<PyTypeError>(py) {
        return error;
    }
    let message = format!("{} (item {item})", error.value(py));
    error.value(py).setattr("args", (message,)).err().unwrap_or(error)
}
