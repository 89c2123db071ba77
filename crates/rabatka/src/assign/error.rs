//! Why a problem was not solved.

use std::fmt;

/// Why a problem was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The forbidden pairs leave no full assignment.
    #[error("no full assignment exists: {0}")]
    Infeasible(Infeasible),
    /// The first cost, in row order, that is NaN or the infinity that would be best of all.
    #[error("the cost at row {row}, column {column} is NaN or an infinity of the wrong sign")]
    #[non_exhaustive]
    InvalidCost {
        /// The row, from 0.
        row: usize,
        /// The column, from 0.
        column: usize,
    },
    /// The matrix of forbidden pairs has another shape than the costs.
    #[error("the forbidden pairs have another shape than the costs")]
    ForbiddenShape,
    /// A side of the matrix is longer than 2³¹ − 2.
    #[error("a side of the matrix is longer than 2147483646")]
    TooLarge,
    /// The test given to [`cancel_when`](super::Problem::cancel_when) said so.
    #[error("the solve was cancelled")]
    Cancelled,
}

/// One side of a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The rows.
    Rows,
    /// The columns.
    Columns,
}

/// A set of rows, or of columns, and the too few partners that they are allowed.
///
/// Like an answer, it depends on the input alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Infeasible {
    /// The side that cannot all be paired. The other list holds every partner that it is allowed.
    pub side: Side,
    /// The rows, from 0 and rising.
    pub rows: Vec<usize>,
    /// The columns, from 0 and rising.
    pub columns: Vec<usize>,
    /// How many rows those columns take between them.
    pub places: usize,
}

/// Writes "rows 1, 2 and 5", cut short where the list is long.
fn write_list(f: &mut fmt::Formatter<'_>, noun: &str, indices: &[usize]) -> fmt::Result {
    const SHOWN: usize = 10;
    write!(f, "{noun}{}", if indices.len() == 1 { "" } else { "s" })?;
    for (place, index) in indices.iter().enumerate().take(SHOWN) {
        let separator = if place == 0 {
            ""
        } else if place + 1 == indices.len() {
            " and"
        } else {
            ","
        };
        write!(f, "{separator} {index}")?;
    }
    if indices.len() > SHOWN {
        write!(f, " and {} more", indices.len() - SHOWN)?;
    }
    Ok(())
}

impl fmt::Display for Infeasible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (("row", &self.rows), ("column", &self.columns));
        let ((noun, short), (partner_noun, partners)) =
            if self.side == Side::Rows { (rows, columns) } else { (columns, rows) };
        write_list(f, noun, short)?;
        if partners.is_empty() {
            return write!(f, " has no allowed {partner_noun}");
        }
        f.write_str(" can only take ")?;
        write_list(f, partner_noun, partners)
    }
}
