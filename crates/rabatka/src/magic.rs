//! Magic squares: distinct positive integers whose rows, columns and both diagonals share one sum.
//!
//! [`complete`] fills the blanks of a square. A [`Puzzle`] also takes rules and a time limit, and
//! counts or lists the completions.

// Words used throughout:
//
// clue       A value that the puzzle gives. Deduced values become clues.
// line       A row, a column or a diagonal, numbered in that order.
// rest       What the open blanks of a line must add up to.
// lattice    All whole-number solutions of the line equations, positive and distinct or not.
// pool       The unused values that a search draws from. A value's *rank* is its place there.

mod board;
mod construct;
mod deduce;
mod effort;
mod error;
mod lattice;
mod line;
mod one_per_line;
mod puzzle;
mod random;
mod search;
mod simplex;
mod solver;
mod values;
mod verify;

pub use error::{Error, Impossible};
pub use line::{Cell, Line, MAX_VALUE};
pub use puzzle::Puzzle;

use crate::Matrix;

/// Fills the blanks of `square`, which are its zeros: short for `Puzzle::new(square).solve()`.
///
/// ```
/// use rabatka::{Matrix, magic};
///
/// let square = magic::complete(Matrix::from([[0, 7, 6], [9, 0, 1], [4, 3, 0]]))?;
/// assert_eq!(square, Matrix::from([[2, 7, 6], [9, 5, 1], [4, 3, 8]]));
/// # Ok::<(), magic::Error>(())
/// ```
///
/// # Errors
/// Those of [`Puzzle::solve`].
pub fn complete(square: Matrix<u64>) -> Result<Matrix<u64>, Error> {
    Puzzle::new(square).solve()
}
