//! The cells and lines of a square.

use std::fmt;

/// The largest value that a cell may hold: 10¹⁸.
pub const MAX_VALUE: u64 = 1_000_000_000_000_000_000;

/// A place in the square. The fields count from 0; the text counts from 1, as people do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell that stands at `index` in row order.
    pub(crate) fn at(index: usize, order: usize) -> Self {
        Self { row: index / order, column: index % order }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// A line that must add up to the magic sum. Indices count from 0, and the text from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// From top left to bottom right.
    Diagonal,
    /// From top right to bottom left.
    AntiDiagonal,
}

impl Line {
    /// Rows, then columns, then the diagonals.
    pub(crate) fn all(order: usize) -> impl Iterator<Item = Self> {
        (0..order)
            .map(Self::Row)
            .chain((0..order).map(Self::Column))
            .chain([Self::Diagonal, Self::AntiDiagonal])
    }

    /// The line's place in [`all`](Self::all).
    pub(crate) fn index(self, order: usize) -> usize {
        match self {
            Self::Row(row) => row,
            Self::Column(column) => order + column,
            Self::Diagonal => 2 * order,
            Self::AntiDiagonal => 2 * order + 1,
        }
    }

    /// The line at this place in [`all`](Self::all).
    pub(crate) fn at(index: usize, order: usize) -> Self {
        match index.checked_sub(2 * order) {
            None if index < order => Self::Row(index),
            None => Self::Column(index - order),
            Some(0) => Self::Diagonal,
            Some(_) => Self::AntiDiagonal,
        }
    }

    /// The two to four lines that hold `cell`.
    pub(crate) fn through(Cell { row, column }: Cell, order: usize) -> impl Iterator<Item = Self> {
        IntoIterator::into_iter([Self::Row(row), Self::Column(column)])
            .chain((row == column).then_some(Self::Diagonal))
            .chain((row + column + 1 == order).then_some(Self::AntiDiagonal))
    }

    /// The sum of each line, in the order of [`all`](Self::all), from cells in row order.
    pub(crate) fn sums(cells: &[u64], order: usize) -> Vec<i128> {
        let mut sums = vec![0; 2 * order + 2];
        for (row, values) in cells.chunks_exact(order.max(1)).enumerate() {
            sums[row] = values.iter().map(|&value| i128::from(value)).sum();
            for (sum, &value) in sums[order..].iter_mut().zip(values) {
                *sum += i128::from(value);
            }
            sums[2 * order] += i128::from(values[row]);
            sums[2 * order + 1] += i128::from(values[order - 1 - row]);
        }
        sums
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(column) => write!(f, "column {}", column + 1),
            Self::Diagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
        }
    }
}
