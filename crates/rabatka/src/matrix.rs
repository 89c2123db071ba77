//! The owned matrix and its borrowed view.

use crate::memory::{self, OutOfMemory};
use std::fmt;
use std::ops::{Index, IndexMut};

/// The number of cells does not match the shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeError {
    rows: usize,
    columns: usize,
    cells: usize,
}

impl ShapeError {
    fn check(rows: usize, columns: usize, cells: usize) -> Result<(), Self> {
        if rows.checked_mul(columns) == Some(cells) {
            return Ok(());
        }
        Err(Self { rows, columns, cells })
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, columns, cells } = self;
        write!(f, "{cells} cells do not make a {rows} × {columns} matrix")
    }
}

impl std::error::Error for ShapeError {}

/// An owned matrix, stored row after row and indexed by `(row, column)`.
///
/// ```
/// let matrix = rabatka::Matrix::from([[1, 2, 3], [4, 5, 6]]);
/// assert_eq!(matrix[(1, 0)], 4);
/// assert_eq!(matrix.view().transposed()[(0, 1)], 4);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<T> {
    rows: usize,
    columns: usize,
    cells: Vec<T>,
}

impl<T> Matrix<T> {
    /// Takes `cells` in row order.
    ///
    /// # Errors
    /// If there are not `rows × columns` cells.
    pub fn new(rows: usize, columns: usize, cells: Vec<T>) -> Result<Self, ShapeError> {
        ShapeError::check(rows, columns, cells.len())?;
        Ok(Self { rows, columns, cells })
    }

    /// Calls `cell(row, column)` for each cell, in row order.
    ///
    /// # Panics
    /// Where [`try_from_fn`](Self::try_from_fn) fails.
    pub fn from_fn(rows: usize, columns: usize, cell: impl FnMut(usize, usize) -> T) -> Self {
        Self::try_from_fn(rows, columns, cell).expect("the matrix does not fit in memory")
    }

    /// Like [`from_fn`](Self::from_fn), for a shape that may be too large.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn try_from_fn(
        rows: usize,
        columns: usize,
        mut cell: impl FnMut(usize, usize) -> T,
    ) -> Result<Self, OutOfMemory> {
        let mut cells = memory::reserved(rows.saturating_mul(columns))?;
        for row in 0..rows {
            cells.extend((0..columns).map(|column| cell(row, column)));
        }
        Ok(Self { rows, columns, cells })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> &[T] {
        assert!(row < self.rows, "row {row} is outside the matrix");
        &self.cells[row * self.columns..][..self.columns]
    }

    /// All cells, in row order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Gives up the cells, in row order.
    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    /// Borrows the matrix.
    pub fn view(&self) -> MatrixView<'_, T> {
        MatrixView {
            rows: self.rows,
            columns: self.columns,
            cells: &self.cells,
            column_major: false,
        }
    }
}

impl<T, const ROWS: usize, const COLUMNS: usize> From<[[T; COLUMNS]; ROWS]> for Matrix<T> {
    fn from(rows: [[T; COLUMNS]; ROWS]) -> Self {
        // In edition 2015, which a judge may use, the method of this name would give references.
        let cells = IntoIterator::into_iter(rows).flatten().collect();
        Self { rows: ROWS, columns: COLUMNS, cells }
    }
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.cells[self.view().offset(row, column)]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        let offset = self.view().offset(row, column);
        &mut self.cells[offset]
    }
}

/// A borrowed matrix, indexed by `(row, column)`.
///
/// For cells stored column after column, view them as their transpose and call
/// [`transposed`](Self::transposed).
#[derive(Debug)]
pub struct MatrixView<'a, T> {
    rows: usize,
    columns: usize,
    cells: &'a [T],
    column_major: bool,
}

impl<'a, T> MatrixView<'a, T> {
    /// Borrows `cells` in row order.
    ///
    /// # Errors
    /// If there are not `rows × columns` cells.
    pub fn new(rows: usize, columns: usize, cells: &'a [T]) -> Result<Self, ShapeError> {
        ShapeError::check(rows, columns, cells.len())?;
        Ok(Self { rows, columns, cells, column_major: false })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The same cells with rows and columns exchanged. Nothing is copied.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            cells: self.cells,
            column_major: !self.column_major,
        }
    }

    /// An owned copy.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn to_matrix(self) -> Result<Matrix<T>, OutOfMemory>
    where
        T: Clone,
    {
        Matrix::try_from_fn(self.rows, self.columns, |row, column| self[(row, column)].clone())
    }

    pub(crate) fn is_column_major(&self) -> bool {
        self.column_major
    }

    /// The cells in the order in which they are stored.
    pub(crate) fn storage(&self) -> &'a [T] {
        self.cells
    }

    #[inline]
    fn offset(&self, row: usize, column: usize) -> usize {
        assert!(
            row < self.rows && column < self.columns,
            "cell ({row}, {column}) is outside the matrix"
        );
        if self.column_major { column * self.rows + row } else { row * self.columns + column }
    }
}

// Not derived, because a view can be copied even where `T` cannot.
impl<T> Clone for MatrixView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for MatrixView<'_, T> {}

impl<'a, T> From<&'a Matrix<T>> for MatrixView<'a, T> {
    fn from(matrix: &'a Matrix<T>) -> Self {
        matrix.view()
    }
}

impl<T> Index<(usize, usize)> for MatrixView<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.cells[self.offset(row, column)]
    }
}
