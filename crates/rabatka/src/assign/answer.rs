//! A solved assignment.

use super::number::Cost;
use super::source::Given;
use crate::memory::{self, OutOfMemory};

/// A row with its column.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair<'a, T> {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// The cell of the matrix.
    pub cost: &'a T,
}

/// The canonical optimal answer to a [`Problem`](super::Problem).
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment<T> {
    /// The number of columns stands for "unmatched". Empty where there are no columns.
    column_of_row: Vec<u32>,
    /// One for each matched row.
    costs: Vec<T>,
    rows: usize,
    columns: usize,
}

impl<T: Cost> Assignment<T> {
    pub(crate) fn new(
        column_of_row: Vec<u32>,
        matrix: &impl Given<T>,
    ) -> Result<Self, OutOfMemory> {
        let (rows, columns) = matrix.shape();
        let mut costs = memory::reserved(matched(&column_of_row, columns).count())?;
        for (row, column) in matched(&column_of_row, columns) {
            costs.push(matrix.cell(row, column).clone());
        }
        Ok(Self { column_of_row, costs, rows, columns })
    }

    /// The pairs, in row order.
    pub fn pairs(&self) -> impl Iterator<Item = Pair<'_, T>> {
        matched(&self.column_of_row, self.columns)
            .zip(&self.costs)
            .map(|((row, column), cost)| Pair { row, column, cost })
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.costs.len()
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.costs.is_empty()
    }

    /// The column of `row`, or `None` if it is unmatched or outside the matrix.
    pub fn column_of(&self, row: usize) -> Option<usize> {
        self.column_of_row
            .get(row)
            .map(|&column| column as usize)
            .filter(|&column| column < self.columns)
    }

    /// The sum of the chosen costs. For floats it is rounded once, and may be infinite.
    pub fn total(&self) -> T::Total {
        T::total(&self.costs)
    }

    /// The rows without a column, rising.
    pub fn unmatched_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows).filter(|&row| self.column_of(row).is_none())
    }

    /// The columns without any row, rising.
    pub fn unmatched_columns(&self) -> impl Iterator<Item = usize> {
        // A bit a column, which is far less than the solve has just given back.
        let mut taken = vec![0_u64; if self.is_empty() { 0 } else { self.columns.div_ceil(64) }];
        self.pairs().for_each(|pair| taken[pair.column / 64] |= 1 << (pair.column % 64));
        (0..self.columns).filter(move |column| {
            taken.get(column / 64).is_none_or(|word| word >> (column % 64) & 1 == 0)
        })
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }
}

fn matched(column_of_row: &[u32], columns: usize) -> impl Iterator<Item = (usize, usize)> {
    column_of_row
        .iter()
        .enumerate()
        .filter(move |&(_, &column)| (column as usize) < columns)
        .map(|(row, &column)| (row, column as usize))
}
