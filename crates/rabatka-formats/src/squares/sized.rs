//! A square of numbers after its size, as the contest tasks have it.

use std::io::Read;

use rabatka::Matrix;
use rabatka::memory::Grow;

use crate::error::ReadError;
use crate::file::tokens::Tokens;

/// Reads a size and then that many rows with `cell`, which must be all of the input.
pub fn read_square<R: Read, T>(
    input: R,
    mut cell: impl FnMut(&mut Tokens<R>) -> Result<T, ReadError>,
) -> Result<Matrix<T>, ReadError> {
    let mut tokens = Tokens::new(input)?;
    let size = tokens.size()?;
    tokens.expect_rows(size);
    let mut cells = Vec::new();
    for _ in 0..size * size {
        cells.try_push(cell(&mut tokens)?)?;
    }
    tokens.end(format_args!("{size} × {size} numbers"))?;
    Matrix::new(size, size, cells).map_err(ReadError::new)
}
