//! The clue lists of CSPLib's problem 19: n, k, and k triples `row column value`, from 1.

use std::collections::HashMap;
use std::io::Read;

use rabatka::Matrix;
use rabatka::magic::MAX_VALUE;

use crate::error::ReadError;
use crate::tokens::Tokens;

/// The greatest order of a square that is given by its size, and not cell by cell.
pub const MAX_ORDER: usize = 2000;

/// Reads a list of clues. A triple may be repeated.
///
/// # Errors
/// If the text is malformed, the order is above [`MAX_ORDER`], or a cell is given two values.
pub fn read_csplib(input: impl Read) -> Result<Matrix<u64>, ReadError> {
    let mut tokens = Tokens::new(input)?;
    let order =
        tokens.integer(1..=MAX_ORDER as i64, format_args!("the order, from 1 to {MAX_ORDER}"))?;
    let count = tokens.integer(0..=i64::MAX, "the number of clues")?;
    let mut clues = HashMap::new();
    for _ in 0..count {
        let row = tokens.integer(1..=order, format_args!("a row from 1 to {order}"))?;
        let column = tokens.integer(1..=order, format_args!("a column from 1 to {order}"))?;
        let value = tokens.integer(1..=MAX_VALUE as i64, "a value from 1 to 10^18")? as u64;
        let earlier = *clues.entry((row as usize - 1, column as usize - 1)).or_insert(value);
        if earlier != value {
            let expected =
                format!("{earlier}, which an earlier clue put at row {row}, column {column}");
            return Err(tokens.unexpected(expected));
        }
    }
    tokens.end(format_args!("{count} clue{}", if count == 1 { "" } else { "s" }))?;
    let mut square = Matrix::from_fn(order as usize, order as usize, |_, _| 0);
    clues.into_iter().for_each(|(cell, value)| square[cell] = value);
    Ok(square)
}
