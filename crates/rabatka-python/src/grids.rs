//! Magic squares and flips. `_grids.py` has checked and converted the arrays.

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2};
use pyo3::prelude::*;
use rabatka::flip::{BitGrid, Flipper, Rectangle};
use rabatka::{Matrix, magic};

use crate::costs::Borrowed;
use crate::errors::{raise, value_error};
use crate::interrupt;

fn borrow<T: Element>(array: &Bound<'_, PyAny>) -> PyResult<Borrowed<T>> {
    Borrowed::new(array).ok_or_else(|| value_error("expected a contiguous matrix"))
}

#[pyfunction]
pub(crate) fn complete_magic<'py>(
    square: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray2<u64>>> {
    let (py, square) = (square.py(), borrow::<u64>(square)?);
    let given = square.view();
    let completed = interrupt::detached(py, |_| {
        magic::complete(Matrix::from_fn(given.rows(), given.columns(), |row, column| {
            given[(row, column)]
        }))
    })?;
    match completed {
        Ok(square) => {
            PyArray1::from_vec(py, square.into_cells()).reshape([given.rows(), given.columns()])
        }
        Err(error @ magic::Error::Impossible(_)) => {
            Err(raise(py, "ImpossibleError", (error.to_string(),)))
        }
        Err(error) => Err(value_error(error)),
    }
}

#[pyfunction]
pub(crate) fn flip<'py>(
    grid: &Bound<'py, PyAny>,
    rectangles: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray2<bool>>> {
    let (py, grid, rectangles) = (grid.py(), borrow::<u8>(grid)?, borrow::<u64>(rectangles)?);
    let (grid, rectangles) = (grid.view(), rectangles.view());
    let flipped = interrupt::detached(py, |_| {
        let mut flipper =
            Flipper::new(BitGrid::from_fn(grid.rows(), grid.columns(), |row, column| {
                grid[(row, column)] != 0
            }));
        for index in 0..rectangles.rows() {
            let edges @ [top, left, bottom, right] = [0, 1, 2, 3]
                .map(|edge| usize::try_from(rectangles[(index, edge)]).unwrap_or(usize::MAX));
            flipper
                .flip(Rectangle { top, left, bottom, right })
                .map_err(|error| format!("rectangle {index}, {edges:?}: {error}"))?;
        }
        let flipped = flipper.finish();
        let mut cells = Vec::with_capacity(grid.rows() * grid.columns());
        (0..grid.rows()).for_each(|row| cells.extend(flipped.row(row)));
        Ok::<_, String>(cells)
    })?;
    PyArray1::from_vec(py, flipped.map_err(value_error)?).reshape([grid.rows(), grid.columns()])
}
