//! The solvers' errors as Python exceptions. Those that SciPy has too begin with its words.

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use rabatka::OutOfMemory;
use rabatka::assign::Error;

use crate::answer::picked;
use crate::job::Job;

pub(crate) fn value_error(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub(crate) fn memory_error(error: OutOfMemory) -> PyErr {
    PyMemoryError::new_err(error.to_string())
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

/// `item` is the job's place in its batch.
pub(crate) fn of_assignment(
    py: Python<'_>,
    error: &Error,
    job: &Job<'_>,
    item: Option<usize>,
) -> PyErr {
    let prefix = item.map(|item| format!("item {item}: ")).unwrap_or_default();
    let labels = job.labels.as_deref();
    let names = |side: usize| labels.map_or(&[][..], |labels| &labels.names[side]);
    match error {
        Error::Infeasible(blame) => {
            let message = format!(
                "cost matrix is infeasible: {prefix}{}",
                blame.describe(names(0), names(1))
            );
            let [row_labels, column_labels] =
                [(0, &blame.rows), (1, &blame.columns)].map(|(side, indices)| {
                    labels.and_then(|labels| {
                        picked(labels.objects[side].bind(py), indices.iter().copied()).ok()
                    })
                });
            raise(
                py,
                "InfeasibleError",
                (message, &blame.rows, &blame.columns, row_labels, column_labels, item),
            )
        }
        Error::InvalidCost { row, column, .. } => {
            let [row, column] = [(0, *row), (1, *column)]
                .map(|(side, index)| names(side).get(index).cloned().unwrap_or(index.to_string()));
            value_error(format_args!(
                "matrix contains invalid numeric entries: {prefix}row {row}, column {column} is NaN or an \
                 infinity of the wrong sign (inf forbids a pair, and -inf when maximising)"
            ))
        }
        Error::OutOfMemory(_) => PyMemoryError::new_err(format!("{prefix}{error}")),
        _ => value_error(format_args!("{prefix}{error}")),
    }
}
