//! The last check of an answer, which trusts nothing that a search kept track of.

use super::error::Error;
use super::line::Line;
use super::values::Values;
use crate::Matrix;
use crate::memory::OutOfMemory;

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
) -> Result<bool, OutOfMemory> {
    let are_distinct = match Values::distinct(square) {
        Err(Error::OutOfMemory(error)) => return Err(error),
        values => values.is_ok(),
    };
    let fits = |(&value, &clue)| (1..=greatest).contains(&value) && (clue == 0 || clue == value);
    Ok(square.cells().iter().zip(puzzle.cells()).all(fits)
        && lines_agree(square, sum)
        && are_distinct)
}
