//! The result of `assign`. Its arrays are made when asked for, which keeps large batches quick.

use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use rabatka::assign::BigInt;
use rabatka::memory;

use crate::errors::{memory_error, value_error};
use crate::job::Job;

#[derive(IntoPyObject)]
pub(crate) enum Total {
    Float(f64),
    Integer(i128),
    Big(BigInt),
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

pub(crate) struct Solution {
    /// Row and column, in row order.
    pub(crate) pairs: Vec<[u32; 2]>,
    pub(crate) total: Option<Total>,
}

type Indices<'py> = PyResult<Bound<'py, PyArray1<i64>>>;
type Partners<'py> = Bound<'py, PyArray1<i32>>;
type PickedLabels<'py> = PyResult<Option<Bound<'py, PyList>>>;

const ROWS: usize = 0;
const COLUMNS: usize = 1;

fn array<'py>(py: Python<'py>, indices: impl ExactSizeIterator<Item = usize>) -> Indices<'py> {
    // Filling NumPy's own memory spares an object to own a `Vec`, but a failure to get it panics.
    const SHORT: usize = 256;
    if indices.len() > SHORT {
        let indices = memory::collected(indices.map(|index| index as i64)).map_err(memory_error)?;
        return Ok(PyArray1::from_vec(py, indices));
    }
    // SAFETY: the array is new, contiguous and not yet shared, and every element is written.
    unsafe {
        let array = PyArray1::<i64>::new(py, indices.len(), false);
        for (offset, index) in (0..array.len()).zip(indices) {
            array.data().add(offset).write(index as i64);
        }
        Ok(array)
    }
}

fn side(pairs: &[[u32; 2]], side: usize) -> impl ExactSizeIterator<Item = usize> {
    pairs.iter().map(move |pair| pair[side] as usize)
}

pub(crate) fn picked<'py>(
    labels: &Bound<'py, PyTuple>,
    indices: impl Iterator<Item = usize>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(labels.py());
    for index in indices {
        list.append(labels.get_item(index)?)?;
    }
    Ok(list)
}

impl Solution {
    pub(crate) fn rows<'py>(&self, py: Python<'py>) -> Indices<'py> {
        array(py, side(&self.pairs, ROWS))
    }

    pub(crate) fn columns<'py>(&self, py: Python<'py>) -> Indices<'py> {
        array(py, side(&self.pairs, COLUMNS))
    }
}

/// The canonical optimal answer. `rows[k]` is paired with `columns[k]`; both are positions from 0.
///
/// For a DataFrame, the attributes that end in `_labels` list the same by label. For any other
/// input they are None.
#[pyclass(frozen, module = "rabatka")]
pub(crate) struct Assignment {
    pairs: Vec<[u32; 2]>,
    shape: [usize; 2],
    /// The sum of the chosen costs: exact for integers, and rounded once for floats.
    #[pyo3(get)]
    total: Py<PyAny>,
    labels: Option<[Py<PyTuple>; 2]>,
}

impl Assignment {
    pub(crate) fn new(py: Python<'_>, solution: Solution, job: Job<'_>) -> PyResult<Self> {
        let total = solution.total.into_py_any(py)?;
        Ok(Self {
            pairs: solution.pairs,
            shape: job.costs.shape().into(),
            total: match job.unscale {
                Some(unscale) => unscale.call1(py, (total,))?,
                None => total,
            },
            labels: job.labels.map(|labels| labels.objects),
        })
    }

    fn unmatched(&self, of: usize) -> PyResult<std::vec::IntoIter<usize>> {
        let mut matched = memory::filled(false, self.shape[of]).map_err(memory_error)?;
        side(&self.pairs, of).for_each(|index| matched[index] = true);
        let unmatched = (0..matched.len()).filter(|&index| !matched[index]);
        Ok(memory::collected(unmatched).map_err(memory_error)?.into_iter())
    }

    fn labelled<'py>(
        &self,
        py: Python<'py>,
        of: usize,
        indices: impl Iterator<Item = usize>,
    ) -> PickedLabels<'py> {
        self.labels.as_ref().map(|labels| picked(labels[of].bind(py), indices)).transpose()
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.pairs, self.shape, &self.total, &self.labels).into_pyobject(py)
    }
}

#[pymethods]
impl Assignment {
    /// Pickles name this method and its arguments, so both must stay as they are.
    #[staticmethod]
    fn _restore(
        pairs: Vec<[u32; 2]>,
        shape: [usize; 2],
        total: Py<PyAny>,
        labels: Option<[Py<PyTuple>; 2]>,
    ) -> PyResult<Self> {
        if [ROWS, COLUMNS].iter().any(|&of| side(&pairs, of).any(|index| index >= shape[of])) {
            return Err(value_error("a pickled pair lies outside its matrix"));
        }
        Ok(Self { pairs, shape, total, labels })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>().getattr("_restore")?, self.state(py)?))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.state(py)?.eq(other.state(py)?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (rows, columns, total) =
            (self.rows(py)?.repr()?, self.columns(py)?.repr()?, self.total.bind(py).repr()?);
        Ok(format!("Assignment(rows={rows}, columns={columns}, total={total})"))
    }

    /// Each row's column and each column's row, with −1 for unmatched.
    fn _partners<'py>(&self, py: Python<'py>) -> PyResult<(Partners<'py>, Partners<'py>)> {
        let partners = |of: usize, other: usize| {
            let mut partners = memory::filled(-1, self.shape[of]).map_err(memory_error)?;
            self.pairs.iter().for_each(|pair| partners[pair[of] as usize] = pair[other] as i32);
            PyResult::Ok(PyArray1::from_vec(py, partners))
        };
        Ok((partners(ROWS, COLUMNS)?, partners(COLUMNS, ROWS)?))
    }

    /// The matched rows, rising, as an int64 array.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> Indices<'py> {
        array(py, side(&self.pairs, ROWS))
    }

    /// The column of each matched row, as an int64 array.
    #[getter]
    fn columns<'py>(&self, py: Python<'py>) -> Indices<'py> {
        array(py, side(&self.pairs, COLUMNS))
    }

    /// The rows without a column, rising, as an int64 array.
    #[getter]
    fn unmatched_rows<'py>(&self, py: Python<'py>) -> Indices<'py> {
        array(py, self.unmatched(ROWS)?)
    }

    /// The columns without any row, rising, as an int64 array.
    #[getter]
    fn unmatched_columns<'py>(&self, py: Python<'py>) -> Indices<'py> {
        array(py, self.unmatched(COLUMNS)?)
    }

    /// The labels of `rows`.
    #[getter]
    fn row_labels<'py>(&self, py: Python<'py>) -> PickedLabels<'py> {
        self.labelled(py, ROWS, side(&self.pairs, ROWS))
    }

    /// The labels of `columns`.
    #[getter]
    fn column_labels<'py>(&self, py: Python<'py>) -> PickedLabels<'py> {
        self.labelled(py, COLUMNS, side(&self.pairs, COLUMNS))
    }

    /// The labels of `unmatched_rows`.
    #[getter]
    fn unmatched_row_labels<'py>(&self, py: Python<'py>) -> PickedLabels<'py> {
        self.labelled(py, ROWS, self.unmatched(ROWS)?)
    }

    /// The labels of `unmatched_columns`.
    #[getter]
    fn unmatched_column_labels<'py>(&self, py: Python<'py>) -> PickedLabels<'py> {
        self.labelled(py, COLUMNS, self.unmatched(COLUMNS)?)
    }
}
