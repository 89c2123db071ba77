//! Flips in constant time, on the grid's difference bitmap.

use std::fmt;

use super::backlog::Backlog;
use super::grid::BitGrid;

/// The rows `top..bottom` and columns `left..right`: from 0, and without the far edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    /// The first row.
    pub top: usize,
    /// The first column.
    pub left: usize,
    /// One past the last row.
    pub bottom: usize,
    /// One past the last column.
    pub right: usize,
}

/// Why a rectangle was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// `bottom` is less than `top`, or `right` than `left`.
    Reversed,
    /// The rectangle reaches past the grid.
    OutsideGrid,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reversed => "the rectangle ends before it starts",
            Self::OutsideGrid => "the rectangle reaches outside the grid",
        })
    }
}

impl std::error::Error for Error {}

/// Takes any number of flips, each in amortised O(1). A grid of under 4 MB needs no memory beyond
/// its own, and a larger one about a quarter more.
#[derive(Clone, Debug)]
pub struct Flipper {
    /// A cell of the real grid is the XOR of all the bits here that are above and left of it, its
    /// own row and column included.
    difference: BitGrid,
    /// Toggles that `difference` has yet to get.
    backlog: Option<Backlog>,
}

impl Flipper {
    /// Starts from `grid`, in one pass over its words.
    pub fn new(mut grid: BitGrid) -> Self {
        let width = grid.words_per_row();
        for index in (width..grid.words.len()).rev() {
            grid.words[index] ^= grid.words[index - width];
        }
        for row in grid.words.chunks_exact_mut(width.max(1)) {
            let mut carry = 0;
            for word in row {
                (*word, carry) = (*word ^ (*word << 1) ^ carry, *word >> 63);
            }
        }
        Self { backlog: Backlog::new(grid.words.len()), difference: grid }
    }

    /// Inverts every cell of `rectangle`. An empty rectangle changes nothing.
    ///
    /// # Errors
    /// If the rectangle is reversed or reaches outside the grid, which then stays as it was.
    #[inline]
    pub fn flip(&mut self, rectangle: Rectangle) -> Result<(), Error> {
        let Rectangle { top, left, bottom, right } = rectangle;
        if top > bottom || left > right {
            return Err(Error::Reversed);
        }
        if bottom > self.difference.rows() || right > self.difference.columns() {
            return Err(Error::OutsideGrid);
        }
        self.toggle(top, left);
        self.toggle(top, right);
        self.toggle(bottom, left);
        self.toggle(bottom, right);
        Ok(())
    }

    #[inline]
    fn toggle(&mut self, row: usize, column: usize) {
        let grid = &mut self.difference;
        // A corner on the far edge has no cell below or right of it.
        if row < grid.rows() && column < grid.columns() {
            let index = row * grid.words_per_row() + column / 64;
            match &mut self.backlog {
                Some(backlog) => {
                    backlog.toggle(64 * index as u64 + column as u64 % 64, &mut grid.words)
                }
                None => grid.words[index] ^= 1 << (column % 64),
            }
        }
    }

    /// The grid after all the flips, in one pass over its words.
    pub fn finish(self) -> BitGrid {
        let mut grid = self.difference;
        if let Some(backlog) = self.backlog {
            backlog.flush(&mut grid.words);
        }
        let width = grid.words_per_row();
        for row in grid.words.chunks_exact_mut(width.max(1)) {
            let mut carry = 0;
            for word in row {
                *word = prefix_xor(*word) ^ carry;
                carry = (*word >> 63).wrapping_neg();
            }
        }
        for index in width..grid.words.len() {
            grid.words[index] ^= grid.words[index - width];
        }
        grid.clear_padding();
        grid
    }
}

/// Makes each bit the XOR of itself and all lower bits.
fn prefix_xor(word: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].iter().fold(word, |word, shift| word ^ (word << shift))
}
