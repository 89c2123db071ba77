//! Linear assignment: pair rows with columns at the least total cost.
//!
//! The answer is a function of the input alone. Totals are compared as exact numbers, and of all
//! optimal answers the one returned has the lexicographically smallest list of each row's column,
//! where "unmatched" comes after every column. Where a row has several pairs, the plan that
//! holds the first pair in which two differ is the smaller. Start from [`Problem`].

// The words used here, and the layers of these modules, are in docs/architecture.md.

mod answer;
mod bits;
mod certificate;
mod context;
mod costs;
mod engine;
mod error;
mod finish;
mod flow;
mod graph;
mod infeasible;
mod lane;
mod limit;
mod metric;
mod model;
mod number;
mod optima;
mod optimum;
mod options;
mod order;
mod points;
mod prices;
mod problem;
mod ranked;
mod reader;
mod rounding;
mod row;
mod rules;
mod search;
mod shortage;
mod simd;
mod source;
mod sparse;
mod spatial;
mod stats;
mod task;
mod ties;
mod tuning;
mod why_not;
mod wording;

pub use answer::{Assignment, Pair};
pub use certificate::{Flaw, verify};
pub use error::{Error, RuleError};
pub use infeasible::{Infeasible, Side};
pub use limit::Limit;
pub use metric::{Metric, UnknownMetric};
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
pub use number::Cost;
pub use options::{Group, Objective, Options};
pub use order::Ties;
pub use points::{Points, PointsError};
pub use prices::Prices;
pub use problem::Problem;
pub use ranked::Ranked;
pub use simd::Backend;
pub use sparse::{SparseError, SparseMatrix};
pub use why_not::{Reason, WhyNot};
// For the project's own tests and profiles. They are no interface.
#[doc(hidden)]
pub use {
    stats::{Count, Stats},
    tuning::Tuning,
};
