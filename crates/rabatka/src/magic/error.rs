//! Why a square was not completed.

use std::fmt;

use super::line::{Cell, Line};

/// Why a square was not completed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The matrix is not square.
    NotSquare,
    /// A given value is above [`MAX_VALUE`](super::MAX_VALUE).
    ValueTooLarge(Cell),
    /// This blank shares its row or column with an earlier one.
    BlanksShareLine(Cell),
    /// No completion exists.
    Impossible(Impossible),
}

/// The proof that no completion exists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Impossible {
    /// Two cells hold, or are forced to hold, the same value.
    #[non_exhaustive]
    Repeated {
        /// The value.
        value: u64,
        /// The two cells, in row order.
        cells: [Cell; 2],
    },
    /// Two lines each fix the sum, and differently.
    #[non_exhaustive]
    SumsDiffer {
        /// The lines.
        lines: [Line; 2],
        /// The sum that each needs.
        sums: [i128; 2],
    },
    /// No whole sum suits both this line and the rows that fix its blanks.
    NoSumFits(Line),
    /// A blank is forced below 1 or above [`MAX_VALUE`](super::MAX_VALUE).
    #[non_exhaustive]
    OutOfRange {
        /// The blank.
        cell: Cell,
        /// The value that it would need.
        value: i128,
    },
}

impl From<Impossible> for Error {
    fn from(reason: Impossible) -> Self {
        Self::Impossible(reason)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSquare => f.write_str("a magic square needs as many rows as columns"),
            Self::ValueTooLarge(cell) => write!(f, "the value at {cell} is above 10^18"),
            Self::BlanksShareLine(cell) => {
                write!(f, "the blank at {cell} shares its row or column with another blank")
            }
            Self::Impossible(reason) => write!(f, "no magic square fits: {reason}"),
        }
    }
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repeated { value, cells: [first, second] } => {
                write!(f, "{value} would stand twice, at {first} and at {second}")
            }
            Self::SumsDiffer { lines, sums } => {
                write!(
                    f,
                    "{} needs the sum {}, but {} needs {}",
                    lines[0], sums[0], lines[1], sums[1]
                )
            }
            Self::NoSumFits(line) => {
                write!(f, "no whole sum suits both {line} and the rows of its blanks")
            }
            Self::OutOfRange { cell, value } => {
                write!(f, "the blank at {cell} would be {value}, and values run from 1 to 10^18")
            }
        }
    }
}

impl std::error::Error for Error {}
