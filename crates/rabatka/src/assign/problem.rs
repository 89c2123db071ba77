//! The problem as the caller states it, and its translation for the engine.

use std::fmt;

use super::answer::Assignment;
use super::certificate::Prices;
use super::context::{Context, Stop};
use super::costs::{Cost, Dense};
use super::engine::{self, Task};
use super::error::Error;
use super::feasibility::Largest;
use super::matching::NONE;
use super::vector::Backend;
use crate::MatrixView;

const MAX_SIDE: usize = i32::MAX as usize - 1;

/// Pair every row or every column, whichever are fewer, at the best total.
///
/// ```
/// use rabatka::{Matrix, assign::Problem};
///
/// let scores = Matrix::from([[7.0, 2.5], [9.0, 8.0], [1.0, f64::NEG_INFINITY]]);
/// let assignment = Problem::new(&scores).maximize(true).solve()?;
/// let pairs: Vec<_> = assignment.pairs().map(|pair| (pair.row, pair.column)).collect();
/// assert_eq!(pairs, [(0, 0), (1, 1)]);
/// assert_eq!(assignment.total(), 15.0);
/// assert_eq!(assignment.unmatched_rows(), [2]);
/// # Ok::<(), rabatka::assign::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Problem<'a, T> {
    pub(super) costs: MatrixView<'a, T>,
    pub(super) forbidden: Option<MatrixView<'a, bool>>,
    pub(super) maximize: bool,
    backend: Backend,
    threads: usize,
    cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl<T> fmt::Debug for Problem<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem")
            .field("rows", &self.costs.rows())
            .field("columns", &self.costs.columns())
            .field("maximize", &self.maximize)
            .finish_non_exhaustive()
    }
}

impl<'a, T: Cost> Problem<'a, T> {
    /// A float cost of +∞ forbids its pair; when maximising, −∞ does.
    pub fn new(costs: impl Into<MatrixView<'a, T>>) -> Self {
        Self {
            costs: costs.into(),
            forbidden: None,
            maximize: false,
            backend: Backend::default(),
            threads: 0,
            cancelled: None,
        }
    }

    /// Seeks the greatest total instead of the least.
    pub fn maximize(self, maximize: bool) -> Self {
        Self { maximize, ..self }
    }

    /// Forbids the pairs that are `true`. Their costs are ignored, whatever they are.
    pub fn forbidden(self, forbidden: impl Into<MatrixView<'a, bool>>) -> Self {
        Self { forbidden: Some(forbidden.into()), ..self }
    }

    /// Uses this instruction set instead of the fastest. The answer is the same.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Calls `cancelled` about every millisecond, on the solving thread, and stops with
    /// [`Error::Cancelled`] once it returns `true`.
    pub fn cancel_when(self, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    /// The canonical optimal answer.
    ///
    /// For n rows and m ≥ n columns, the worst case takes O(n²m) time; random costs are read once.
    /// Memory beyond the input is O(n + m), plus at most one copy of the matrix.
    ///
    /// # Errors
    /// [`Error::Infeasible`] if forbidden pairs leave no full assignment, and
    /// [`Error::InvalidCost`] for NaN or an infinity that does not forbid.
    pub fn solve(&self) -> Result<Assignment<T>, Error> {
        let (rows, columns) = (self.costs.rows(), self.costs.columns());
        if self.forbidden.is_some_and(|mask| (mask.rows(), mask.columns()) != (rows, columns)) {
            return Err(Error::ForbiddenShape);
        }
        if rows.max(columns) > MAX_SIDE {
            return Err(Error::TooLarge);
        }
        if rows == 0 || columns == 0 {
            return Ok(Assignment::new(vec![NONE; rows], self.costs));
        }
        let (source, transposed) = self.oriented();
        let found =
            engine::solve(Task { source: &source, capacity: None, transposed }, &self.context())
                .map_err(|stop| self.explain(stop))?;
        Ok(Assignment::new(if transposed { inverted(&found, rows) } else { found }, self.costs))
    }

    fn context(&self) -> Context<'a> {
        Context::new(self.backend, self.threads, self.cancelled.map(|cancelled| cancelled as _))
    }

    fn source(&self) -> Dense<'a, T> {
        Dense { costs: self.costs, forbidden: self.forbidden, maximize: self.maximize }
    }

    /// The search runs along the shorter side, and for a square along the way that it is stored.
    fn oriented(&self) -> (Dense<'a, T>, bool) {
        let (rows, columns) = (self.costs.rows(), self.costs.columns());
        let transposed = rows > columns || (rows == columns && self.costs.is_column_major());
        (if transposed { self.source().transposed() } else { self.source() }, transposed)
    }

    fn explain(&self, stop: Stop) -> Error {
        match stop {
            Stop::Cancelled => Error::Cancelled,
            Stop::Unfit => self.first_invalid_cost(),
            Stop::Stuck => self.blame().unwrap_or_else(|stop| self.explain(stop)),
        }
    }

    fn first_invalid_cost(&self) -> Error {
        let (source, best) =
            (self.source(), if self.maximize { f64::INFINITY } else { f64::NEG_INFINITY });
        let cells = (0..self.costs.rows())
            .flat_map(|row| (0..self.costs.columns()).map(move |column| (row, column)));
        let (row, column) = cells
            .filter(|&(row, column)| !source.is_masked(row, column))
            .find(|&cell| {
                self.costs[cell].approximate(0).is_nan() || self.costs[cell].approximate(0) == best
            })
            .expect("the costs changed during the solve");
        Error::InvalidCost { row, column }
    }

    /// In a square, both sides fall short, and the shorter story is told.
    fn blame(&self) -> Result<Error, Stop> {
        let (rows, columns) = (self.costs.rows(), self.costs.columns());
        let largest = Largest::find(&self.source(), None, &self.context())?;
        let by_rows = if rows <= columns { largest.blame_rows() } else { None };
        let by_columns = if rows >= columns { largest.blame_columns() } else { None };
        let blame = by_rows
            .into_iter()
            .chain(by_columns)
            .min_by_key(|blame| blame.rows.len() + blame.columns.len());
        Ok(Error::Infeasible(blame.expect("the costs changed during the solve")))
    }
}

impl<T: Cost<Total = i128> + Copy + Into<i128>> Problem<'_, T> {
    /// The answer, with dual prices that [`verify`](super::verify) accepts as proof that it is
    /// optimal. It takes about twice as long as [`solve`](Self::solve). The prices are one valid
    /// set of many, and may differ between processors and releases.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_with_prices(&self) -> Result<(Assignment<T>, Prices), Error> {
        let assignment = self.solve()?;
        let mut prices =
            Prices { rows: vec![0; self.costs.rows()], columns: vec![0; self.costs.columns()] };
        if assignment.is_empty() {
            return Ok((assignment, prices));
        }
        let (source, transposed) = self.oriented();
        let found = engine::exact_prices(
            Task { source: &source, capacity: None, transposed },
            &self.context(),
        )
        .map_err(|stop| self.explain(stop))?;
        let (searched, derived) = if transposed {
            (&mut prices.rows, &mut prices.columns)
        } else {
            (&mut prices.columns, &mut prices.rows)
        };
        *searched =
            found.into_iter().map(|price| if self.maximize { price } else { -price }).collect();
        for pair in assignment.pairs() {
            let (own, other) =
                if transposed { (pair.column, pair.row) } else { (pair.row, pair.column) };
            derived[own] = (*pair.cost).into() - searched[other];
        }
        Ok((assignment, prices))
    }
}

/// Each row's column, from each column's row.
fn inverted(row_of_column: &[u32], rows: usize) -> Vec<u32> {
    let mut column_of_row = vec![NONE; rows];
    for (column, &row) in (0..).zip(row_of_column) {
        column_of_row[row as usize] = column;
    }
    column_of_row
}
