//! Why a square was not completed.

use std::fmt;

use super::line::{Cell, Line};
use crate::Matrix;
use crate::memory::OutOfMemory;

/// Why a square was not completed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The matrix is not square, or has no cells.
    NotSquare,
    /// A given value is above [`MAX_VALUE`](super::MAX_VALUE).
    ValueTooLarge(Cell),
    /// No completion exists.
    Impossible(Impossible),
    /// The completions cannot be counted or listed: there are some with ever larger sums.
    Endless,
    /// The time limit came before the search had finished.
    TimeLimit,
    /// The caller stopped the search.
    Cancelled,
    /// The search could not get the memory that it needs.
    OutOfMemory(OutOfMemory),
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
    /// A cell of a normal square holds, or is forced to hold, a value outside 1 to n².
    #[non_exhaustive]
    NotNormal {
        /// The cell.
        cell: Cell,
        /// Its value.
        value: i128,
        /// n².
        greatest: u64,
    },
    /// The sum demanded is not this one, which every normal square of the order has.
    NotNormalSum(i128),
    /// No unused values bring a line to the sum.
    #[non_exhaustive]
    LineMisses {
        /// The line.
        line: Line,
        /// The magic sum.
        sum: i128,
        /// The least that the line can add up to.
        least: i128,
        /// The most.
        most: i128,
    },
    /// The square as a whole needs a greater sum, even with the least unused values.
    #[non_exhaustive]
    SumTooSmall {
        /// The greatest magic sum that the rules and the lines allow.
        sum: i128,
        /// The least that distinct values allow.
        least: i128,
    },
    /// No positive values give all of these lines the magic sum.
    #[non_exhaustive]
    LinesClash {
        /// The lines.
        lines: Vec<Line>,
    },
    /// No whole values suit this diagonal as well as the lines before it.
    NoWholeValues(Line),
    /// The lines force these two blanks to be equal, whatever the others hold.
    AlwaysEqual([Cell; 2]),
    /// There is no short reason: a complete search found nothing.
    Exhausted,
}

impl Impossible {
    /// Names the first two cells that hold `value`.
    pub(crate) fn repeated(square: &Matrix<u64>, value: u64) -> Self {
        let mut places = (0..).zip(square.cells()).filter(|&(_, &held)| held == value);
        let cells =
            [(); 2].map(|()| Cell::at(places.next().map_or(0, |(index, _)| index), square.rows()));
        Self::Repeated { value, cells }
    }
}

impl From<Impossible> for Error {
    fn from(reason: Impossible) -> Self {
        Self::Impossible(reason)
    }
}

impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        Self::OutOfMemory(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSquare => {
                f.write_str("a magic square needs as many rows as columns, and at least one")
            }
            Self::ValueTooLarge(cell) => write!(f, "the value at {cell} is above 10^18"),
            Self::Impossible(reason) => write!(f, "no magic square fits: {reason}"),
            Self::Endless => f.write_str("the squares never end, as the sum can keep growing"),
            Self::TimeLimit => f.write_str("the time limit came before the search had finished"),
            Self::Cancelled => f.write_str("the search was cancelled"),
            Self::OutOfMemory(error) => error.fmt(f),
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
            Self::NotNormal { cell, value, greatest } => {
                write!(f, "{value} would stand at {cell}, and values run from 1 to {greatest}")
            }
            Self::NotNormalSum(sum) => write!(f, "a normal square of this order has the sum {sum}"),
            Self::LineMisses { line, sum, least, most } => {
                let (bound, reach) =
                    if least > sum { ("at least ", least) } else { ("at most ", most) };
                let bound = if least == most { "" } else { bound };
                write!(f, "{line} adds up to {bound}{reach}, but the sum must be {sum}")
            }
            Self::SumTooSmall { sum, least } => {
                write!(
                    f,
                    "distinct values need a sum of at least {least}, but it cannot pass {sum}"
                )
            }
            Self::LinesClash { lines } => {
                write_list(f, lines)?;
                f.write_str(" cannot all have the magic sum")
            }
            Self::NoWholeValues(line) => {
                write!(f, "no whole values suit both {line} and the other lines")
            }
            Self::AlwaysEqual([first, second]) => {
                write!(f, "the lines force the same value at {first} and at {second}")
            }
            Self::Exhausted => f.write_str("every way to fill the blanks has been ruled out"),
        }
    }
}

/// "row 1, row 2 and column 3", cut short if it is long.
fn write_list(f: &mut fmt::Formatter<'_>, lines: &[Line]) -> fmt::Result {
    const SHOWN: usize = 8;
    let shown = if lines.len() > SHOWN + 1 { SHOWN } else { lines.len() };
    for (index, line) in lines[..shown].iter().enumerate() {
        let joint = if index + 1 == lines.len() { " and " } else { ", " };
        write!(f, "{}{line}", if index == 0 { "" } else { joint })?;
    }
    match lines.len() - shown {
        0 => Ok(()),
        more => write!(f, " and {more} more lines"),
    }
}

impl std::error::Error for Error {}
