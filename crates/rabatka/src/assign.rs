//! Linear assignment: pair rows with columns at the least total cost.
//!
//! The answer is a function of the input alone. Totals are compared as exact numbers, and of all
//! optimal answers the one returned has the lexicographically smallest list of each row's column,
//! where "unmatched" comes after every column. Where a row has several pairs, the plan that
//! holds the first pair in which two differ is the smaller. Start from [`Problem`].

// The words used here, and the layers of these modules, are in docs/architecture.md.

mod aims;
mod api;
mod base;
mod branch;
mod dense;
mod exact;
mod model;
mod network;
mod query;
mod rules;
mod source;
mod spatial;
mod transport;

pub use api::answer::{Assignment, Pair};
pub use api::certificate::{Flaw, verify};
pub use api::export::{IntegerProgram, Variable};
pub use api::points::{Points, PointsError};
pub use api::prices::Prices;
pub use api::problem::Problem;
pub use api::ranked::Ranked;
pub use api::shipments::{Shipment, TransportPlan, TransportPrices};
pub use api::sparse::{SparseError, SparseMatrix};
pub use api::transport::{Transport, transport_batch};
pub use api::why_not::{Reason, WhyNot};
pub use base::error::{Error, RuleError};
pub use base::infeasible::{Infeasible, Side};
pub use base::limit::Limit;
pub use base::metric::{Metric, UnknownMetric};
pub use base::number::Cost;
pub use base::simd::Backend;
pub use base::unfinished::{Standing, Unfinished};
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
pub use rules::options::{Group, Mix, Objective, Options};
pub use rules::order::Ties;
pub use transport::error::{Stranded, TransportError};
pub use transport::weights::{Weights, WeightsError};
// For the project's own front ends, tests and profiles. They are no interface.
#[doc(hidden)]
pub use {
    api::small::{small_assignment, with_small_plan},
    base::stats::{Count, Stats},
    base::tuning::Tuning,
    base::wording::Terms,
};
