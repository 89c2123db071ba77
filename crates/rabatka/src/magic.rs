//! Magic squares: distinct positive integers whose rows, columns and both diagonals share one sum.

mod error;
mod line;
mod one_per_line;
mod values;

pub use error::{Error, Impossible};
pub use line::{Cell, Line, MAX_VALUE};

use crate::Matrix;

/// Fills the blanks of `square`, which are its zeros. No two may share a row or a column.
///
/// Where several sums would do, the smallest is taken. Time is O(n² log n), plus O(n) for each
/// 64 sums that collide with given values; memory is at most one more copy of the square.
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
/// [`Error::Impossible`] with the reason if no completion exists, and the other variants for a
/// square that breaks the rules above.
pub fn complete(mut square: Matrix<u64>) -> Result<Matrix<u64>, Error> {
    one_per_line::fill(&mut square)?;
    Ok(square)
}
