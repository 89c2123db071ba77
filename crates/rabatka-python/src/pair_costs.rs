//! The cost of each pair of an answer, which becomes an array only when it is asked for.

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::PyList;
use rabatka::assign::{Assignment, BigInt, Cost};

use crate::arrays;
use crate::lists::list_of;

macro_rules! pair_costs {
    ($($variant:ident($cost:ty)),*) => {
        pub(crate) enum PairCosts {
            $($variant(Assignment<$cost>),)*
            /// Python's numbers, and the dtype of their array.
            Listed(Py<PyList>, String),
            /// A pickle of version 1 does not hold them.
            Unknown,
        }

        $(impl From<Assignment<$cost>> for PairCosts {
            fn from(assignment: Assignment<$cost>) -> Self {
                Self::$variant(assignment)
            }
        })*
    };
}

pair_costs!(F64(f64), F32(f32), I64(i64), I32(i32), U64(u64), Big(BigInt));

impl PairCosts {
    pub(crate) fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let of_list = |list: &Bound<'py, PyList>, dtype: &str| {
            py.import("numpy")?.call_method1("array", (list, dtype))
        };
        Ok(Some(match self {
            Self::F64(assignment) => widened::<_, f64>(py, assignment)?,
            Self::F32(assignment) => widened::<_, f64>(py, assignment)?,
            Self::I64(assignment) => widened::<_, i64>(py, assignment)?,
            Self::I32(assignment) => widened::<_, i64>(py, assignment)?,
            Self::U64(assignment) => widened::<_, u64>(py, assignment)?,
            Self::Big(assignment) => {
                of_list(&list_of(py, assignment.pairs().map(|pair| Ok(pair.cost)))?, "object")?
            }
            Self::Listed(list, dtype) => of_list(list.bind(py), dtype)?,
            Self::Unknown => return Ok(None),
        }))
    }
}

fn widened<'py, T: Cost + Copy, Wide: Element + Copy + Default + From<T>>(
    py: Python<'py>,
    assignment: &Assignment<T>,
) -> PyResult<Bound<'py, PyAny>> {
    let array = arrays::written(py, Wide::default(), assignment.len(), |costs| {
        costs
            .iter_mut()
            .zip(assignment.pairs())
            .for_each(|(cost, pair)| *cost = (*pair.cost).into());
    });
    Ok(array?.into_any())
}
