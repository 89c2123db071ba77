//! Why a problem was not solved.

use crate::memory::OutOfMemory;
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
    /// The capacities are not one for each column.
    #[error("there are {capacities} capacities for {columns} columns")]
    #[non_exhaustive]
    CapacityLength {
        /// The number of columns.
        columns: usize,
        /// The number of capacities.
        capacities: usize,
    },
    /// Both `limit` and `partial` are set.
    #[error("limit and partial exclude each other: a limit already lets rows go unmatched")]
    LimitWithPartial,
    /// The limit is NaN.
    #[error("the limit is NaN")]
    InvalidLimit,
    /// [`Ties::Name`](super::Ties::Name) has too few, too many or repeated names on this side.
    #[error("ties by name need a different name for each {}", if *.0 == Side::Rows { "row" } else { "column" })]
    Names(Side),
    /// Dual prices were asked of a problem with `partial`, `limit` or `capacity`.
    #[error("dual prices are not available with partial, limit or capacity")]
    NoPrices,
    /// A side of the matrix is longer than 2³¹ − 2.
    #[error("a side of the matrix is longer than 2147483646")]
    TooLarge,
    /// The test given to [`cancel_when`](super::Problem::cancel_when) said so.
    #[error("the solve was cancelled")]
    Cancelled,
    /// The search could not get the memory that it needs.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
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

/// "Ola, Jan and Ewa", cut short where the list is long.
fn listed(indices: &[usize], name: impl Fn(usize) -> String) -> String {
    const SHOWN: usize = 10;
    let mut names: Vec<String> = indices.iter().take(SHOWN).map(|&index| name(index)).collect();
    if indices.len() > SHOWN {
        names.push(format!("{} more", indices.len() - SHOWN));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn by_count<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

impl Infeasible {
    /// The explanation, with the names of all rows and of all columns in place of indices. A side
    /// whose list of names is empty keeps its indices.
    ///
    /// "Ola, Jan and Ewa can only take Bar and Door, which have 2 places"
    pub fn describe(
        &self,
        row_names: &[impl AsRef<str>],
        column_names: &[impl AsRef<str>],
    ) -> String {
        fn side(noun: &str, indices: &[usize], names: &[impl AsRef<str>]) -> String {
            if indices.iter().all(|&index| index < names.len()) {
                return listed(indices, |index| names[index].as_ref().to_string());
            }
            format!(
                "{noun}{} {}",
                by_count(indices.len(), "", "s"),
                listed(indices, |index| index.to_string())
            )
        }
        let (rows, columns) =
            (side("row", &self.rows, row_names), side("column", &self.columns, column_names));
        let has = by_count(self.columns.len(), "has", "have");
        let places = format!("{} {}", self.places, by_count(self.places, "place", "places"));
        match self.side {
            Side::Rows if self.columns.is_empty() => format!("{rows} has no allowed column"),
            Side::Rows => format!("{rows} can only take {columns}, which {has} {places}"),
            Side::Columns if self.rows.is_empty() => format!("{columns} has no allowed row"),
            Side::Columns => format!("{columns} {has} {places} to fill, and can only take {rows}"),
        }
    }
}

impl fmt::Display for Infeasible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&[""; 0], &[""; 0]))
    }
}
