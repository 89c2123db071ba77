//! What is asked of a table.

use std::sync::Arc;
use std::time::Duration;

use rabatka::assign::{Group, Mix, Objective};

use super::earlier::Earlier;
use crate::decimal::Decimal;

/// What to ask of a [`Table`](crate::Table); see [`rabatka::assign::Problem`] for the meanings. The default is
/// the least total. Rows and columns count from 0.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Goal {
    /// Seek the greatest total.
    pub maximize: bool,
    /// Make as many pairs as possible.
    pub partial: bool,
    /// Make only the pairs that pay against this limit.
    pub limit: Option<Decimal>,
    /// Capacities in place of the table's own: one for each column, or one for all.
    pub capacity: Option<Vec<usize>>,
    /// Single columns, each with a capacity in place of the one that it would have.
    pub capacity_of: Vec<(usize, usize)>,
    /// Minimums, likewise.
    pub minimum: Option<Vec<usize>>,
    /// Minimums of single columns.
    pub minimum_of: Vec<(usize, usize)>,
    /// Demands, likewise.
    pub demand: Option<Vec<usize>>,
    /// Demands of single rows.
    pub demand_of: Vec<(usize, usize)>,
    /// Columns that share a limit.
    pub groups: Vec<Group>,
    /// The pairs that the plan must hold.
    pub fixed: Vec<(usize, usize)>,
    /// Pairs to forbid, besides those that the table does.
    pub forbidden: Vec<(usize, usize)>,
    /// The pairs of which the plan holds as many as an optimal one can.
    pub prefer: Vec<(usize, usize)>,
    /// The fewest columns of each row, or of all. A row whose demand is 0 has none.
    pub row_minimum: Option<Vec<usize>>,
    /// Those of single rows.
    pub row_minimum_of: Vec<(usize, usize)>,
    /// Sets of columns, of each of which a row takes at most one.
    pub clashes: Vec<Vec<usize>>,
    /// Sets of rows, of each of which a column takes at most one.
    pub apart: Vec<Vec<usize>>,
    /// Sets of rows, of each of which a column that runs takes so many.
    pub mix: Vec<Mix>,
    /// Sets of rows that take the same columns. A row whose demand is 0 is left out.
    pub together: Vec<Vec<usize>>,
    /// The columns that may take nobody, whatever their minimums and the mix.
    pub optional: Vec<usize>,
    /// A number for each row. Those with a lower one are served first.
    pub priority: Option<Vec<i64>>,
    /// The pairs of which the plan holds as many as the rules allow.
    pub keep: Vec<(usize, usize)>,
    /// In a table with periods, whether a row may have one job in several.
    pub repeat_jobs: bool,
    /// How long a search may take.
    pub time_limit: Option<Duration>,
    /// What makes a plan good.
    pub objective: Objective,
    /// Whom a tie favours.
    pub ties: Ties,
    /// The most threads to use; 0 is one for each core.
    pub threads: usize,
    /// The rules file that it was made from, which a workbook then holds.
    #[doc(hidden)]
    pub rules_file: Option<String>,
    /// The plan that people know, against which the changes are told.
    #[doc(hidden)]
    pub earlier: Option<Arc<Earlier>>,
}

/// Whom a tie favours: [`rabatka::assign::Ties`], with the names taken from the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// Early rows, with early columns.
    #[default]
    Order,
    /// The same in the order of their names, which both sides must have.
    Name,
    /// A draw.
    Lottery {
        /// Any number.
        seed: u64,
    },
}
