//! Borrows NumPy's matrices, and makes its arrays of indices.

use numpy::npyffi::{PY_ARRAY_API, npy_intp};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyUntypedArray};
use pyo3::prelude::*;
use rabatka::MatrixView;

use crate::errors::value_error;

/// A view of an array, with a reference that keeps the array's memory alive.
pub(crate) struct Borrowed<T: 'static> {
    view: MatrixView<'static, T>,
    _array: Py<PyAny>,
}

impl<T: Element> Borrowed<T> {
    /// Borrows a matrix, or a copy of it unless it holds `T` in one aligned block.
    pub(crate) fn new(matrix: &Bound<'_, PyUntypedArray>) -> PyResult<Self> {
        if let Some(borrowed) = Self::in_place(matrix) {
            return Ok(borrowed);
        }
        let py = matrix.py();
        let by_column = matches!(matrix.strides(), [down, across] if down.abs() < across.abs());
        // SAFETY: `matrix` is an array. NumPy takes over the reference to the dtype, and returns
        // a new reference, or null with an exception set.
        let copy = unsafe {
            let (array, dtype) = (matrix.as_array_ptr(), T::get_dtype(py).into_dtype_ptr());
            let copy = PY_ARRAY_API.PyArray_CastToType(py, array, dtype, by_column.into());
            Bound::from_owned_ptr_or_err(py, copy)?
        };
        Self::in_place(&copy).ok_or_else(|| value_error("expected a matrix (2-D array)"))
    }

    fn in_place(array: &Bound<'_, PyAny>) -> Option<Self> {
        let typed = array.cast::<PyArray2<T>>().ok()?;
        // SAFETY: the cells live as long as `_array`, and `view` lends them out for no longer.
        // The docs tell callers not to write to the array during a solve.
        let cells: &'static [T] = unsafe { &*std::ptr::from_ref(typed.as_slice().ok()?) };
        let [rows, columns] = [0, 1].map(|axis| typed.shape()[axis]);
        let view = if typed.is_c_contiguous() {
            MatrixView::new(rows, columns, cells).ok()?
        } else {
            MatrixView::new(columns, rows, cells).ok()?.transposed()
        };
        Some(Self { view, _array: array.clone().unbind() })
    }

    pub(crate) fn view(&self) -> MatrixView<'_, T> {
        self.view
    }
}

pub(crate) type Indices<'py> = Bound<'py, PyArray1<i64>>;

/// An array of `len` times `blank`, after `write` has had its turn. Where memory runs out this is
/// an error, while the `numpy` crate's own constructors panic.
pub(crate) fn written<'py, T: Element + Copy>(
    py: Python<'py>,
    blank: T,
    len: usize,
    write: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'py, PyArray1<T>>> {
    let (mut shape, dtype) = ([len as npy_intp], T::get_dtype(py).into_dtype_ptr());
    // SAFETY: NumPy takes over the reference to the dtype, and returns a new reference or null.
    // The array has `len` aligned elements of `T` that nothing shares, and all of them are
    // written before the slice is made.
    unsafe {
        let array = PY_ARRAY_API.PyArray_Empty(py, 1, shape.as_mut_ptr(), dtype, 0);
        let array = Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked::<PyArray1<T>>();
        let data = array.data();
        (0..len).for_each(|offset| data.add(offset).write(blank));
        write(std::slice::from_raw_parts_mut(data, len));
        Ok(array)
    }
}

pub(crate) fn indices<'py>(
    py: Python<'py>,
    indices: impl ExactSizeIterator<Item = usize>,
) -> PyResult<Indices<'py>> {
    written(py, 0, indices.len(), |slots| {
        slots.iter_mut().zip(indices).for_each(|(slot, index)| *slot = index as i64);
    })
}
