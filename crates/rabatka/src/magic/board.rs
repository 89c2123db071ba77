//! A puzzle as the methods see it: numbered blanks on numbered lines.

use std::ops::RangeInclusive;

use super::effort::Effort;
use super::error::Error;
use super::line::{Cell, Line};
use super::values::Values;
use crate::Matrix;
use crate::memory::{self, Grow, OutOfMemory};

/// A blank, and the places in [`Line::all`] of the lines that hold it.
#[derive(Clone, Copy)]
pub(crate) struct Blank {
    lines: [u32; 4],
    line_count: u32,
}

impl Blank {
    /// Its row, its column, and then any diagonals.
    #[inline]
    pub(crate) fn lines(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.lines[..self.line_count as usize].iter().map(|&line| line as usize)
    }

    /// Its row and its column.
    #[inline]
    pub(crate) fn ends(&self) -> [usize; 2] {
        [self.lines[0] as usize, self.lines[1] as usize]
    }

    #[inline]
    pub(crate) fn is_on(&self, line: usize) -> bool {
        self.lines.contains(&(line as u32))
    }

    pub(crate) fn is_on_a_diagonal(&self) -> bool {
        self.line_count > 2
    }
}

pub(crate) struct Board {
    pub(crate) order: usize,
    /// The clues, and whatever has been deduced. Zero is a blank.
    pub(crate) square: Matrix<u64>,
    pub(crate) given: Values,
    /// In row order.
    pub(crate) blanks: Vec<Blank>,
    /// For each line, its blanks and the sum of its other cells.
    pub(crate) blanks_on: Vec<Vec<usize>>,
    pub(crate) given_sum: Vec<i128>,
    /// No completion has a blank outside this.
    pub(crate) values: RangeInclusive<u64>,
    /// No completion has a magic sum outside this.
    pub(crate) sums: RangeInclusive<i128>,
}

impl Board {
    pub(crate) fn new(
        square: Matrix<u64>,
        greatest: u64,
        sum: Option<i128>,
        effort: &mut Effort<'_>,
    ) -> Result<Self, Error> {
        let order = square.rows();
        let given = Values::distinct(&square)?;
        effort.watch(square.cells().len())?;
        let mut blanks =
            memory::reserved(square.cells().iter().filter(|&&value| value == 0).count())?;
        let mut blanks_on = memory::filled(Vec::new(), 2 * order + 2)?;
        for (index, _) in square.cells().iter().enumerate().filter(|&(_, &value)| value == 0) {
            effort.watch(16)?;
            let mut blank = Blank { lines: [u32::MAX; 4], line_count: 0 };
            for line in Line::through(Cell::at(index, order), order) {
                blank.lines[blank.line_count as usize] = line.index(order) as u32;
                blank.line_count += 1;
                blanks_on[line.index(order)].try_push(blanks.len())?;
            }
            blanks.push(blank);
        }
        let given_sum = Line::sums(square.cells(), order);
        let sums = sum.map_or(0..=order as i128 * i128::from(greatest), |sum| sum..=sum);
        Ok(Self { order, square, given, blanks, blanks_on, given_sum, values: 1..=greatest, sums })
    }

    /// The magic sum, if only one is left.
    pub(crate) fn sum(&self) -> Option<i128> {
        (self.sums.start() == self.sums.end()).then_some(*self.sums.start())
    }

    /// The least and the greatest of `values`, for arithmetic with sums.
    pub(crate) fn extremes(&self) -> [i128; 2] {
        [*self.values.start(), *self.values.end()].map(i128::from)
    }

    pub(crate) fn line_count(&self) -> usize {
        self.blanks_on.len()
    }

    pub(crate) fn line(&self, line: usize) -> Line {
        Line::at(line, self.order)
    }

    pub(crate) fn cell(&self, blank: usize) -> Cell {
        let [row, column] = self.blanks[blank].ends();
        Cell { row, column: column - self.order }
    }

    /// What the blanks add up to in a completion with this magic sum.
    pub(crate) fn total_of_blanks(&self, sum: i128) -> i128 {
        self.given_sum[..self.order].iter().map(|given| sum - given).sum()
    }

    /// The values in `range` that no cell holds, rising.
    pub(crate) fn unused(
        &self,
        range: RangeInclusive<u64>,
    ) -> impl DoubleEndedIterator<Item = u64> {
        range.filter(|&value| !self.given.contains(value))
    }

    /// The square with a value for each blank.
    pub(crate) fn filled(&self, values: &[u64]) -> Result<Matrix<u64>, OutOfMemory> {
        let mut square = self.square.view().to_matrix()?;
        for (blank, &value) in values.iter().enumerate() {
            let Cell { row, column } = self.cell(blank);
            square[(row, column)] = value;
        }
        Ok(square)
    }
}
