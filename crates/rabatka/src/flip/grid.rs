//! A grid of bits, packed 64 to a word.

/// A grid of bits. It takes an eighth of a byte a cell, each row rounded up to 64 cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    rows: usize,
    columns: usize,
    /// Column `c` is bit `c % 64` of its row's word `c / 64`. Bits past the last column are zero.
    pub(super) words: Vec<u64>,
}

impl BitGrid {
    /// Calls `cell(row, column)` for each cell, in row order.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut cell: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let Ok(grid) = Self::try_from_fn(rows, columns, |row, column| {
            Ok::<_, std::convert::Infallible>(cell(row, column))
        });
        grid
    }

    /// Like [`from_fn`](Self::from_fn), for cells that may fail to arrive. Memory grows only with
    /// the cells that do, so the shape may come from an untrusted header.
    ///
    /// # Errors
    /// The first error of `cell`.
    pub fn try_from_fn<E>(
        rows: usize,
        columns: usize,
        mut cell: impl FnMut(usize, usize) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let mut words = Vec::new();
        for row in 0..rows {
            for first in (0..columns).step_by(64) {
                let mut word = 0;
                for bit in 0..(columns - first).min(64) {
                    word |= u64::from(cell(row, first + bit)?) << bit;
                }
                words.push(word);
            }
        }
        Ok(Self { rows, columns, words })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cells of one row, from left to right.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = bool> + '_ {
        assert!(row < self.rows, "row {row} is outside the grid");
        let words = &self.words[row * self.words_per_row()..];
        (0..self.columns).map(move |column| words[column / 64] >> (column % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn words_per_row(&self) -> usize {
        self.columns.div_ceil(64)
    }

    /// Restores the zeros past the last column.
    pub(super) fn clear_padding(&mut self) {
        let (width, used_bits) = (self.words_per_row(), self.columns % 64);
        if used_bits != 0 {
            for row in self.words.chunks_exact_mut(width) {
                row[width - 1] &= (1 << used_bits) - 1;
            }
        }
    }
}
