//! How costs reach the search: always to be minimised, a row at a time, in the lane it asks for.

mod dense;
mod limit;
mod number;
mod reader;

use num_bigint::BigInt;

use super::context::Stop;
use super::vector::Backend;
pub(crate) use dense::Dense;
pub(crate) use limit::{Limit, WithUnmatched};
pub use number::Cost;
pub(crate) use number::Number;
pub(crate) use reader::Reader;

/// A lane in which to try a search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Attempt {
    I32,
    I64,
    /// On costs times 2^−scale.
    F64 {
        scale: i32,
    },
}

/// How rows are to be written out.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) backend: Backend,
    /// Costs are multiplied by 2^−scale.
    pub(crate) scale: i32,
    /// The distance from the start of one row to the start of the next.
    pub(crate) stride: usize,
}

/// The one narrow interface through which the search reads.
pub(crate) trait Rows<L>: Sync {
    /// All rows, one after another, if they are already stored as unscaled lanes.
    fn stored(&self) -> Option<&[L]> {
        None
    }

    /// Writes as many rows as `out` holds, from `first` on. Fails if a cost is out of range.
    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop>;

    /// The cost of one pair. That of a forbidden pair may be any number in range.
    fn cost(&self, row: usize, column: usize, scale: i32) -> L;
}

/// A matrix of costs, with the exact numbers behind its lanes.
pub(crate) trait Source: Rows<i32> + Rows<i64> + Rows<i128> + Rows<f64> {
    fn rows(&self) -> usize;
    fn columns(&self) -> usize;

    /// The lanes to try, from the fastest. `index` counts from 0, and the last lane never overflows.
    fn attempt(&self, index: usize) -> Option<Attempt>;

    /// Whether unscaled `f64` lanes hold every cost without rounding.
    fn is_exact_in_floats(&self) -> bool;

    /// Whether a lone row is so slow to get that a copy of the matrix soon pays.
    fn is_slow(&self) -> bool;

    /// The size of a cost in the caller's matrix.
    fn bytes_per_cell(&self) -> usize;

    /// The transpose, if the costs are stored column by column.
    fn stored_transpose(&self) -> Option<Box<dyn Source + '_>> {
        None
    }

    /// An exponent such that this cost is a whole multiple of 2^unit.
    fn unit(&self, row: usize, column: usize) -> i32;

    /// The cost in multiples of 2^unit, modulo 2^128.
    fn wrapped(&self, row: usize, column: usize, unit: i32) -> i128;

    /// The cost in multiples of 2^unit.
    fn exact(&self, row: usize, column: usize, unit: i32) -> BigInt;
}
