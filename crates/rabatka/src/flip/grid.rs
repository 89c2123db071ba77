//! A grid of bits, packed 64 to a word.

use crate::memory::{self, Grow, OutOfMemory};

/// A grid of bits. It takes an eighth of a byte a cell, each row rounded up to 64 cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    rows: usize,
    columns: usize,
    /// Column `c` is bit `c % 64` of its row's word `c / 64`. Bits past the last column are zero.
    pub(super) words: Vec<u64>,
}

impl BitGrid {
    /// A grid in which every cell is 0.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn zeros(rows: usize, columns: usize) -> Result<Self, OutOfMemory> {
        let words = memory::filled(0, rows.saturating_mul(columns.div_ceil(64)))?;
        Ok(Self { rows, columns, words })
    }

    /// Calls `cell(row, column)` for each cell, in row order.
    ///
    /// # Panics
    /// If the memory cannot be had.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut cell: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        Self::from_results::<OutOfMemory>(rows, columns, |row, column| Ok(cell(row, column)))
            .expect("the grid does not fit in memory")
    }

    /// Like [`from_fn`](Self::from_fn), for cells that may fail to arrive. Memory grows only with
    /// the cells that do, so the shape may come from an untrusted header.
    ///
    /// # Errors
    /// The first error of `cell`, or a lack of memory.
    pub fn from_results<E: From<OutOfMemory>>(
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
                words.try_push(word)?;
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
        let words = self.row_words(row);
        (0..self.columns).map(move |column| words[column / 64] >> (column % 64) & 1 == 1)
    }

    /// One row as it is packed: column `c` is bit `c % 64` of word `c / 64`, and the bits past the
    /// last column are zero.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row_words(&self, row: usize) -> &[u64] {
        assert!(row < self.rows, "row {row} is outside the grid");
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    /// Gives up the [`row_words`](Self::row_words) of all the rows, in order.
    pub fn into_words(self) -> Vec<u64> {
        self.words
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
