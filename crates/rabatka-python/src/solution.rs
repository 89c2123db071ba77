//! A solved problem, whatever the type of its costs.

use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rabatka::assign::{self, BigInt, Cost, Side};
use rabatka::{OutOfMemory, memory};

use crate::arrays::{self, Indices};
use crate::pair_costs::PairCosts;

/// It becomes a Python object only when it is asked for.
pub(crate) enum Total {
    Float(f64),
    Integer(i128),
    Big(BigInt),
    Object(Py<PyAny>),
}

macro_rules! total_from {
    ($($variant:ident($number:ty)),*) => {$(
        impl From<$number> for Total {
            fn from(total: $number) -> Self {
                Self::$variant(total)
            }
        }
    )*};
}

total_from!(Float(f64), Integer(i128), Big(BigInt));

impl Total {
    pub(crate) fn to_object<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Float(total) => total.into_bound_py_any(py),
            // PyO3 builds a 128-bit integer from two halves, which is slow.
            Self::Integer(total) => match i64::try_from(*total) {
                Ok(total) => total.into_bound_py_any(py),
                Err(_) => total.into_bound_py_any(py),
            },
            Self::Big(total) => total.into_bound_py_any(py),
            Self::Object(total) => Ok(total.bind(py).clone()),
        }
    }

    pub(crate) fn to_float(&self, py: Python<'_>) -> PyResult<f64> {
        match self {
            Self::Float(total) => Ok(*total),
            Self::Integer(total) => Ok(*total as f64),
            _ => self.to_object(py)?.extract(),
        }
    }
}

pub(crate) type Partners<'py> = Bound<'py, PyArray1<i32>>;

pub(crate) struct Pairs {
    /// Row and column, in row order.
    pub(crate) list: Vec<[u32; 2]>,
    pub(crate) shape: [usize; 2],
}

fn axis(side: Side) -> usize {
    usize::from(side == Side::Columns)
}

impl Pairs {
    pub(crate) fn new<T: Cost>(
        assignment: &assign::Assignment<T>,
        shape: [usize; 2],
    ) -> Result<Self, OutOfMemory> {
        let mut list = memory::reserved(assignment.len())?;
        list.extend(assignment.pairs().map(|pair| [pair.row as u32, pair.column as u32]));
        Ok(Self { list, shape })
    }

    pub(crate) fn matched(&self, side: Side) -> impl ExactSizeIterator<Item = usize> {
        self.list.iter().map(move |pair| pair[axis(side)] as usize)
    }

    pub(crate) fn unmatched(&self, side: Side) -> Result<Vec<usize>, OutOfMemory> {
        let mut is_matched = memory::filled(false, self.shape[axis(side)])?;
        self.matched(side).for_each(|index| is_matched[index] = true);
        memory::collected((0..is_matched.len()).filter(|&index| !is_matched[index]))
    }

    pub(crate) fn indices<'py>(&self, py: Python<'py>, side: Side) -> PyResult<Indices<'py>> {
        arrays::indices(py, self.matched(side))
    }

    /// The partner of each row or of each column, with −1 for unmatched.
    pub(crate) fn partners<'py>(&self, py: Python<'py>, side: Side) -> PyResult<Partners<'py>> {
        let own = axis(side);
        arrays::written(py, -1, self.shape[own], |partners| {
            self.list.iter().for_each(|pair| partners[pair[own] as usize] = pair[1 - own] as i32);
        })
    }
}

pub(crate) struct Solution {
    pub(crate) pairs: Pairs,
    pub(crate) total: Total,
    pub(crate) costs: PairCosts,
}

impl Solution {
    /// In the caller's own numbers, if an `_objects.Scale` has made those whole.
    #[inline]
    pub(crate) fn unscaled(mut self, py: Python<'_>, scale: Option<&Py<PyAny>>) -> PyResult<Self> {
        if let Some(scale) = scale {
            let scaled = self.total.to_object(py)?;
            self.total = Total::Object(scale.call_method1(py, "total", (scaled,))?);
            let costs = scale.bind(py).call_method1("costs", (self.costs.to_array(py)?,))?;
            let (costs, dtype) = costs.extract()?;
            self.costs = PairCosts::Listed(costs, dtype);
        }
        Ok(self)
    }
}
