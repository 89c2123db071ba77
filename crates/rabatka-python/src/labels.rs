//! A frame's labels. Most calls never look at them, so they are read only on demand.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange, PyTuple};
use rabatka::assign::Side;
use rabatka::memory;

use crate::errors::memory_error;
use crate::lists::{list_of, listed};

/// `_frames.Labels`: those of the rows, and those of the columns.
#[derive(FromPyObject)]
pub(crate) struct Labels(Py<PyAny>, Py<PyAny>);

impl From<[Bound<'_, PyTuple>; 2]> for Labels {
    fn from([rows, columns]: [Bound<'_, PyTuple>; 2]) -> Self {
        Self(rows.into_any().unbind(), columns.into_any().unbind())
    }
}

impl Labels {
    fn of<'py>(&self, py: Python<'py>, side: Side) -> &Bound<'py, PyAny> {
        match side {
            Side::Rows => self.0.bind(py),
            Side::Columns => self.1.bind(py),
        }
    }

    /// Whether the labels are only positions, on a side to which the frame gives no names.
    pub(crate) fn are_positions(&self, py: Python<'_>, side: Side) -> bool {
        self.of(py, side).is_instance_of::<PyRange>()
    }

    pub(crate) fn all<'py>(&self, py: Python<'py>, side: Side) -> PyResult<Bound<'py, PyTuple>> {
        Ok(py.get_type::<PyTuple>().call1((self.of(py, side),))?.cast_into()?)
    }

    pub(crate) fn both<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyTuple>)> {
        Ok((self.all(py, Side::Rows)?, self.all(py, Side::Columns)?))
    }

    pub(crate) fn shared(&self, py: Python<'_>) -> Self {
        Self(self.0.clone_ref(py), self.1.clone_ref(py))
    }

    pub(crate) fn picked<'py>(
        &self,
        py: Python<'py>,
        side: Side,
        indices: impl Iterator<Item = usize>,
    ) -> PyResult<Bound<'py, PyList>> {
        let labels = self.all(py, side)?;
        list_of(py, indices.map(|index| labels.get_item(index)))
    }

    pub(crate) fn as_text(&self, py: Python<'_>, side: Side) -> PyResult<Vec<String>> {
        listed(self.of(py, side), |label| {
            memory::string(&label.str()?.to_string_lossy()).map_err(memory_error)
        })
    }
}
