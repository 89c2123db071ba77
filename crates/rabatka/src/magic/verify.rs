//! The last check of an answer, which trusts nothing that a search kept track of.

use super::line::Line;
use super::values::Values;
use crate::Matrix;

/// Whether all lines add up to the same, and to `sum` if there is one.
pub(crate) fn lines_agree(square: &Matrix<u64>, sum: Option<i128>) -> bool {
    let sums = Line::sums(square.cells(), square.rows());
    sums.iter().all(|&line_sum| line_sum == sum.unwrap_or(sums[0]))
}

/// Whether `square` is magic, keeps the clues of `puzzle`, and has no value past `greatest`.
pub(crate) fn completes(
    square: &Matrix<u64>,
    puzzle: &Matrix<u64>,
    greatest: u64,
    sum: Option<i128>,
) -> bool {
    let fits = |(&value, &clue)| (1..=greatest).contains(&value) && (clue == 0 || clue == value);
    square.cells().iter().zip(puzzle.cells()).all(fits)
        && lines_agree(square, sum)
        && Values::distinct(square.cells()).is_ok()
}
