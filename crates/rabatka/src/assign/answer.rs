//! A solved assignment.

use super::costs::Cost;
use super::matching::NONE;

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
    column_of_row: Vec<u32>,
    /// One for each matched row.
    costs: Vec<T>,
    columns: usize,
}

impl<T: Cost> Assignment<T> {
    pub(crate) fn new(column_of_row: Vec<u32>, matrix: crate::MatrixView<'_, T>) -> Self {
        let mut costs = Vec::with_capacity(column_of_row.len());
        costs.extend(matched(&column_of_row).map(|cell| matrix[cell].clone()));
        Self { column_of_row, costs, columns: matrix.columns() }
    }

    /// The pairs, in row order.
    pub fn pairs(&self) -> impl Iterator<Item = Pair<'_, T>> {
        matched(&self.column_of_row).zip(&self.costs).map(|((row, column), cost)| Pair {
            row,
            column,
            cost,
        })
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
        self.column_of_row.get(row).filter(|&&column| column != NONE).map(|&column| column as usize)
    }

    /// The sum of the chosen costs. For floats it is rounded once, and may be infinite.
    pub fn total(&self) -> T::Total {
        T::total(&self.costs)
    }

    /// The rows without a column, rising.
    pub fn unmatched_rows(&self) -> Vec<usize> {
        (0..self.column_of_row.len()).filter(|&row| self.column_of_row[row] == NONE).collect()
    }

    /// The columns without any row, rising.
    pub fn unmatched_columns(&self) -> Vec<usize> {
        let mut taken = vec![false; self.columns];
        matched(&self.column_of_row).for_each(|(_, column)| taken[column] = true);
        (0..self.columns).filter(|&column| !taken[column]).collect()
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.column_of_row.len(), self.columns)
    }
}

fn matched(column_of_row: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    column_of_row
        .iter()
        .enumerate()
        .filter(|&(_, &column)| column != NONE)
        .map(|(row, &column)| (row, column as usize))
}
