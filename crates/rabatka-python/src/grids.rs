//! Magic squares and flips. `_grids.py` has checked and converted the arrays.

use std::ops::ControlFlow;
use std::time::Duration;

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyArray3};
use pyo3::prelude::*;
use rabatka::MatrixView;
use rabatka::flip::{BitGrid, Flipper, Rectangle};
use rabatka::magic::{self, Puzzle};
use rabatka::memory::Grow;

use crate::arrays::Borrowed;
use crate::errors::{memory_error, raise, value_error};
use crate::interrupt;

fn borrow<T: Element>(array: &Bound<'_, PyAny>) -> PyResult<Borrowed<T>> {
    Borrowed::new(array.cast()?)
}

/// `_grids.Puzzle`.
#[derive(FromPyObject)]
pub(crate) struct MagicJob<'py> {
    square: Bound<'py, PyArray2<u64>>,
    normal: bool,
    sum: Option<u128>,
    seed: u64,
    time_limit: Option<f64>,
}

impl MagicJob<'_> {
    /// Runs `search` without the GIL.
    fn run<T: Send>(
        &self,
        search: impl FnOnce(Puzzle<'_>) -> Result<T, magic::Error> + Send,
    ) -> PyResult<T> {
        let (py, square) = (self.square.py(), borrow::<u64>(&self.square)?);
        let clues = square.view().to_matrix().map_err(memory_error)?;
        let puzzle =
            Puzzle::new(clues).normal(self.normal).sum(self.sum).seed(self.seed).time_limit(
                self.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            );
        let outcome = interrupt::detached(py, |cancelled| search(puzzle.cancel_when(cancelled)))?;
        outcome.map_err(|error| match error {
            magic::Error::Impossible(_) => raise(py, "ImpossibleError", (error.to_string(),)),
            magic::Error::TimeLimit => raise(py, "TimeLimitError", (error.to_string(),)),
            magic::Error::Endless => value_error(format_args!("{error}; pass sum or normal")),
            magic::Error::OutOfMemory(error) => memory_error(error),
            _ => value_error(error),
        })
    }
}

#[pyfunction]
pub(crate) fn complete_magic<'py>(job: MagicJob<'py>) -> PyResult<Bound<'py, PyArray2<u64>>> {
    let square = job.run(|puzzle| puzzle.solve())?;
    let shape = [square.rows(), square.columns()];
    PyArray1::from_vec(job.square.py(), square.into_cells()).reshape(shape)
}

#[pyfunction]
pub(crate) fn count_magic(job: MagicJob<'_>) -> PyResult<u64> {
    job.run(|puzzle| puzzle.count())
}

#[pyfunction]
pub(crate) fn all_magic<'py>(job: MagicJob<'py>) -> PyResult<Bound<'py, PyArray3<u64>>> {
    let (mut cells, mut reserved) = (Vec::new(), Ok(()));
    job.run(|puzzle| {
        let listed = puzzle.for_each(|square| {
            reserved = cells.try_extend(square.cells().iter().copied());
            if reserved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if let Err(magic::Error::Impossible(_)) = listed { Ok(()) } else { listed }
    })?;
    reserved.map_err(memory_error)?;
    let order = job.square.shape()[0];
    let shape = [cells.len() / (order * order), order, order];
    PyArray1::from_vec(job.square.py(), cells).reshape(shape)
}

/// Flips each of `batches` in an empty grid, and returns its packed words.
#[pyfunction]
pub(crate) fn flip_packed<'py>(
    rows: usize,
    columns: usize,
    batches: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray2<u64>>> {
    let py = batches.py();
    let flipper = py.detach(|| BitGrid::zeros(rows, columns).map(Flipper::new));
    let mut flipper = flipper.map_err(memory_error)?;
    let mut done = 0;
    for batch in batches.try_iter()? {
        let batch = borrow::<u64>(&batch?)?;
        let batch = batch.view();
        interrupt::detached(py, |cancelled| flip_batch(&mut flipper, batch, done, cancelled))?
            .map_err(value_error)?;
        done += batch.rows();
    }
    let words = py.detach(|| flipper.finish().into_words());
    PyArray1::from_vec(py, words).reshape([rows, columns.div_ceil(64)])
}

/// `done` rectangles came before these.
fn flip_batch(
    flipper: &mut Flipper,
    batch: MatrixView<'_, u64>,
    done: usize,
    cancelled: &interrupt::Cancelled<'_>,
) -> Result<(), String> {
    const BETWEEN_POLLS: usize = 1 << 16;
    for index in 0..batch.rows() {
        if index % BETWEEN_POLLS == 0 && cancelled() {
            break;
        }
        let edges @ [top, left, bottom, right] =
            [0, 1, 2, 3].map(|edge| usize::try_from(batch[(index, edge)]).unwrap_or(usize::MAX));
        flipper
            .flip(Rectangle { top, left, bottom, right })
            .map_err(|error| format!("rectangle {}, {edges:?}: {error}", done + index))?;
    }
    Ok(())
}
