//! Linear assignment: pair rows with columns at the least total cost.
//!
//! The answer is a function of the input alone. Totals are compared as exact numbers, and of all
//! optimal answers the one returned has the lexicographically smallest list of each row's column,
//! where "unmatched" comes after every column. Start from [`Problem`].

// Words used throughout the engine:
//
// price      What a column charges on top of its costs. Prices only rise.
// value      A cost plus its column's price. A placed row holds a column of least value.
// slack      A value less the value of the column that the row holds. Zero slack is *tight*.
// holder     A row placed in a column. A column's *room* is how many more it can take.
// floor      The least price. In an optimal answer, every column with room is at the floor.
// lane       The machine number in which a search runs.

mod answer;
mod bits;
mod certificate;
mod context;
mod costs;
mod engine;
mod error;
mod feasibility;
mod finish;
mod lane;
mod matching;
mod model;
mod order;
mod problem;
mod search;
mod vector;

pub use answer::{Assignment, Pair};
pub use certificate::{Flaw, Prices, verify};
pub use costs::Cost;
pub use error::{Error, Infeasible, Side};
pub use num_bigint::BigInt;
pub use order::Ties;
pub use problem::Problem;
pub use vector::Backend;
