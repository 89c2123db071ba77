//! Borrows NumPy's matrices.

use numpy::prelude::*;
use numpy::{Element, PyArray2, PyUntypedArray};
use pyo3::prelude::*;
use rabatka::assign::BigInt;
use rabatka::{Matrix, MatrixView};

use crate::errors::value_error;
use crate::lists::listed;

/// A view of an array, with a reference that keeps the array's memory alive.
pub(crate) struct Borrowed<T: 'static> {
    view: MatrixView<'static, T>,
    _array: Py<PyAny>,
}

impl<T: Element> Borrowed<T> {
    /// `None` unless `array` is a contiguous, aligned matrix of `T` in native byte order.
    pub(crate) fn new(array: &Bound<'_, PyAny>) -> Option<Self> {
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

pub(crate) enum Costs {
    F64(Borrowed<f64>),
    F32(Borrowed<f32>),
    I64(Borrowed<i64>),
    I32(Borrowed<i32>),
    U64(Borrowed<u64>),
    Big(Matrix<BigInt>),
}

/// Evaluates `$body` with `$view` bound to the matrix, whichever its type.
macro_rules! with_view {
    ($costs:expr, $view:ident => $body:expr) => {
        with_view!($costs, $view => $body; F64 F32 I64 I32 U64 Big)
    };
    ($costs:expr, $view:ident => $body:expr; $($variant:ident)*) => {
        match $costs {
            $($crate::costs::Costs::$variant(matrix) => {
                let $view = matrix.view();
                $body
            })*
        }
    };
}
pub(crate) use with_view;

impl Costs {
    /// Subclasses are left to the Python side, because one may carry a mask.
    pub(crate) fn borrow(costs: &Bound<'_, PyAny>) -> Option<Self> {
        let dtype = costs.cast_exact::<PyUntypedArray>().ok()?.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'f', 8) => Borrowed::new(costs).map(Self::F64),
            (b'f', 4) => Borrowed::new(costs).map(Self::F32),
            (b'i', 8) => Borrowed::new(costs).map(Self::I64),
            (b'i', 4) => Borrowed::new(costs).map(Self::I32),
            (b'u', 8) => Borrowed::new(costs).map(Self::U64),
            _ => None,
        }
    }

    /// A native array, or an array of Python integers.
    pub(crate) fn prepared(costs: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Some(borrowed) = Self::borrow(costs) {
            return Ok(borrowed);
        }
        let (rows, columns) = costs.getattr("shape")?.extract()?;
        let cells = listed(&costs.call_method0("ravel")?, |cell| cell.extract())?;
        Ok(Self::Big(Matrix::new(rows, columns, cells).map_err(value_error)?))
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        with_view!(self, view => (view.rows(), view.columns()))
    }
}
