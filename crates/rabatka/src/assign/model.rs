//! Turns each model into tasks for the engine, which only ever places every row.

use super::context::{Context, Stop};
use super::costs::{Cost, Dense, Limit, WithUnmatched};
use super::engine::{self, Task};
use super::error::Infeasible;
use super::feasibility::Largest;
use super::matching::NONE;
use crate::{Matrix, MatrixView, OutOfMemory, memory};

/// How many pairs to make.
#[derive(Clone, Copy)]
pub(crate) enum Pairs<'a> {
    /// Every row or every place, whichever are fewer.
    Full,
    AsManyAsPossible,
    /// Those that pay against this finite limit.
    Within(&'a Limit),
}

pub(crate) struct Model<'a, T> {
    pub(crate) matrix: Dense<'a, T>,
    /// None is above one more than the number of rows.
    pub(crate) capacity: Option<&'a [u32]>,
    pub(crate) context: &'a Context<'a>,
}

impl<'a, T: Cost> Model<'a, T> {
    fn rows(&self) -> usize {
        self.matrix.costs.rows()
    }

    fn columns(&self) -> usize {
        self.matrix.costs.columns()
    }

    fn places(&self) -> usize {
        self.capacity
            .map_or(self.columns(), |capacity| capacity.iter().map(|&places| places as usize).sum())
    }

    /// Each row's column, or [`NONE`]. Without any column, the list is empty.
    pub(crate) fn solve(&self, pairs: Pairs<'_>) -> Result<Vec<u32>, Stop> {
        if self.rows() == 0 || self.columns() == 0 {
            return Ok(Vec::new());
        }
        match pairs {
            Pairs::Full => self.full(),
            Pairs::AsManyAsPossible => self
                .full()
                .or_else(|stop| if stop == Stop::Stuck { self.split() } else { Err(stop) }),
            Pairs::Within(limit) => {
                self.with_unmatched(limit.as_cost::<T>(self.matrix.maximize), self.rows())
            }
        }
    }

    /// The search runs along the shorter side, and for a square along the way that it is stored.
    pub(crate) fn oriented(&self) -> (Dense<'a, T>, bool) {
        let (rows, columns) = (self.rows(), self.columns());
        let transposed = self.capacity.is_none()
            && (rows > columns || (rows == columns && self.matrix.costs.is_column_major()));
        (if transposed { self.matrix.transposed() } else { self.matrix }, transposed)
    }

    fn full(&self) -> Result<Vec<u32>, Stop> {
        if self.capacity.is_some() && self.places() < self.rows() {
            return self.with_unmatched(Limit::new(&0), self.rows() - self.places());
        }
        let (source, transposed) = self.oriented();
        let found = engine::solve(Task::new(&source, self.capacity, transposed), self.context)?;
        if !transposed {
            return Ok(found);
        }
        let mut column_of_row = memory::filled(NONE, self.rows())?;
        (0..).zip(found).for_each(|(column, row)| column_of_row[row as usize] = column);
        Ok(column_of_row)
    }

    /// Lets up to `room` rows go unmatched at `cost` each.
    fn with_unmatched(&self, cost: Limit, room: usize) -> Result<Vec<u32>, Stop> {
        let own =
            (0..self.columns()).map(|column| self.capacity.map_or(1, |capacity| capacity[column]));
        let capacity = memory::collected(own.chain([room as u32]))?;
        let source = WithUnmatched { matrix: &self.matrix, cost };
        let mut found = engine::solve(Task::new(&source, Some(&capacity), false), self.context)?;
        found
            .iter_mut()
            .filter(|column| **column as usize == self.columns())
            .for_each(|column| *column = NONE);
        Ok(found)
    }

    /// Every largest matching fills the crowded columns with crowded rows, and places all other
    /// rows elsewhere. Those are two full problems, and no stand-in cost is needed.
    fn split(&self) -> Result<Vec<u32>, Stop> {
        let (crowded_rows, crowded_columns) =
            Largest::find(&self.matrix, self.capacity, self.context)?.crowded()?;
        let mut found = memory::filled(NONE, self.rows())?;
        for crowded in [true, false] {
            let rows = (0..self.rows()).filter(|&row| crowded_rows.contains(row) == crowded);
            let columns =
                (0..self.columns()).filter(|&column| crowded_columns.contains(column) == crowded);
            let (rows, columns) = (memory::collected(rows)?, memory::collected(columns)?);
            self.solve_part(&rows, &columns, Pairs::Full, &mut found)?;
        }
        Ok(found)
    }

    /// Solves a copy of just these rows and columns, in this order, into their entries of `found`.
    pub(crate) fn solve_part(
        &self,
        rows: &[usize],
        columns: &[usize],
        pairs: Pairs<'_>,
        found: &mut [u32],
    ) -> Result<(), Stop> {
        let Dense { costs, forbidden, maximize } = self.matrix;
        let costs = picked(costs, rows, columns)?;
        let forbidden = forbidden.map(|mask| picked(mask, rows, columns)).transpose()?;
        let capacity = self
            .capacity
            .map(|capacity| memory::collected(columns.iter().map(|&column| capacity[column])))
            .transpose()?;
        let matrix = Dense {
            costs: costs.view(),
            forbidden: forbidden.as_ref().map(Matrix::view),
            maximize,
        };
        let part = Model { matrix, capacity: capacity.as_deref(), context: self.context };
        for (&row, column) in rows.iter().zip(part.solve(pairs)?) {
            found[row] = columns.get(column as usize).map_or(NONE, |&column| column as u32);
        }
        Ok(())
    }

    /// Why there is no full answer. Where both sides fall short, the shorter story is told.
    pub(crate) fn blame(&self) -> Result<Option<Infeasible>, Stop> {
        let largest = Largest::find(&self.matrix, self.capacity, self.context)?;
        let by_rows = if self.rows() <= self.places() { largest.blame_rows()? } else { None };
        let by_columns = if self.rows() >= self.places() { largest.blame_columns()? } else { None };
        Ok(by_rows
            .into_iter()
            .chain(by_columns)
            .min_by_key(|blame| blame.rows.len() + blame.columns.len()))
    }

    /// The first cost, in row order, that is NaN or the infinity that would be best of all.
    pub(crate) fn first_invalid_cost(&self) -> Option<(usize, usize)> {
        let best = if self.matrix.maximize { f64::INFINITY } else { f64::NEG_INFINITY };
        let is_invalid = |cost: f64| T::IS_FLOAT && (cost.is_nan() || cost == best);
        (0..self.rows()).flat_map(|row| (0..self.columns()).map(move |column| (row, column))).find(
            |&(row, column)| {
                is_invalid(self.matrix.costs[(row, column)].approximate(0))
                    && !self.matrix.is_masked(row, column)
            },
        )
    }
}

fn picked<T: Clone>(
    matrix: MatrixView<'_, T>,
    rows: &[usize],
    columns: &[usize],
) -> Result<Matrix<T>, OutOfMemory> {
    Matrix::try_from_fn(rows.len(), columns.len(), |row, column| {
        matrix[(rows[row], columns[column])].clone()
    })
}
