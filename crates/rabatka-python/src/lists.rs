//! Python's sequences as vectors and back. PyO3's own conversions abort or panic where memory runs
//! out.

use pyo3::prelude::*;
use pyo3::types::PyList;
use rabatka::memory;

use crate::errors::memory_error;

/// Big integers and boxes allocate for themselves, so room is sought for this many ahead.
const BETWEEN_PROBES: usize = 1024;
const BYTES_AN_ITEM: usize = 1024;

pub(crate) fn listed<'py, T>(
    sequence: &Bound<'py, PyAny>,
    mut convert: impl FnMut(Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let len = sequence.len()?;
    let mut items = memory::reserved(len).map_err(memory_error)?;
    for item in sequence.try_iter()?.take(len) {
        if len > BETWEEN_PROBES && items.len().is_multiple_of(BETWEEN_PROBES) {
            memory::probe(BETWEEN_PROBES * BYTES_AN_ITEM).map_err(memory_error)?;
        }
        items.push(convert(item?)?);
    }
    Ok(items)
}

pub(crate) fn list_of<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl Iterator<Item = PyResult<T>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = py.get_type::<PyList>().call0()?.cast_into::<PyList>()?;
    for item in items {
        list.append(item?)?;
    }
    Ok(list)
}
