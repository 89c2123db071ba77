//! What the engine asks of costs. They always reach it as costs to minimise.

use std::borrow::Cow;

use super::compressed::Compressed;
use super::distances::Distances;
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::limit::Binary;
use crate::assign::base::number::{Digits, Number};
use crate::assign::base::simd::{Backend, Dispatch};
use crate::memory::OutOfMemory;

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

impl Attempt {
    /// The lanes for `costs`, from the fastest. `index` counts from 0, and the last lane never
    /// overflows.
    pub(super) fn for_costs<T: Number>(costs: &[T], index: usize) -> Option<Self> {
        match (T::IS_FLOAT, index) {
            (false, 0) => Some(Self::I32),
            (false, 1) => Some(Self::I64),
            (true, 0) => Some(Self::F64 { scale: 0 }),
            (false, 2) | (true, 1) => Some(Self::F64 { scale: T::safe_scale(costs) }),
            _ => None,
        }
    }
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

/// The costs in one lane. Reading a cost that is out of its range gives [`Stop::Unfit`].
pub(crate) trait Rows<L: Clone>: Sync {
    /// All rows, one after another, if they are already stored as unscaled lanes.
    fn stored(&self) -> Option<&[L]> {
        None
    }

    /// Writes as many rows as `out` holds, from `first` on, at their full width.
    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop>;

    /// If the costs are lists, those lists, each with a `last` cost in one more column.
    fn lists(&self, _scale: i32, _last: Option<L>) -> Result<Option<Cow<'_, Compressed<L>>>, Stop> {
        Ok(None)
    }

    /// The cost of one pair. It may be any number if [`fill`](Self::fill) would fail.
    fn cost(&self, row: usize, column: usize, scale: i32) -> L;
}

/// How a source keeps its costs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Storage {
    ByRow,
    ByColumn,
    Lists,
    /// Not at all: a cost is computed whenever it is read.
    Computed,
}

/// The few cells of a matrix that can matter.
pub(crate) struct Sparse {
    pub(crate) cells: Box<dyn Source>,
    /// The cost of all the other cells, if they have the same one. It is above any in `cells`.
    pub(crate) background: Option<Binary>,
    /// The least and the greatest cost in `cells`, roughly.
    pub(crate) span: [f64; 2],
}

/// Columns with the same cost in every row.
pub(crate) struct Twins {
    /// The first column of each class, rising.
    pub(crate) firsts: Vec<u32>,
    /// Each column's place in `firsts`.
    pub(crate) class_of: Vec<u32>,
}

/// A matrix of costs, with the exact numbers behind its lanes.
pub(crate) trait Source: Rows<i32> + Rows<i64> + Rows<f64> {
    /// The numbers of rows and of columns.
    fn shape(&self) -> (usize, usize);

    fn storage(&self) -> Storage;

    /// The size of a cost in the caller's matrix.
    fn bytes_per_cell(&self) -> usize;

    /// See [`Attempt::for_costs`].
    fn attempt(&self, index: usize) -> Option<Attempt>;

    /// Whether unscaled `f64` lanes hold every cost without rounding.
    fn is_exact_in_floats(&self) -> bool;

    /// An exponent such that every finite cost is a whole multiple of 2^unit.
    fn unit(&self) -> i32;

    /// An allowed pair's cost.
    fn exact(&self, row: usize, column: usize) -> Binary;

    /// Some exact digits of an allowed pair's cost.
    fn digits(&self, row: usize, column: usize, unit: i32) -> Digits;

    /// The same costs with rows and columns exchanged.
    fn transposed(&self) -> Result<Box<dyn Source + '_>, OutOfMemory>;

    /// Just these rows and columns. Both lists must rise, unless the costs are distances.
    fn picked<'a>(
        &'a self,
        rows: &'a [u32],
        columns: &'a [u32],
    ) -> Result<Box<dyn Source + 'a>, OutOfMemory>;

    /// The costs as lists, if most cells are forbidden, above `limit`, or one background.
    fn sparse(&self, _limit: Option<f64>, _context: &Context<'_>) -> Result<Option<Sparse>, Stop> {
        Ok(None)
    }

    /// The points, if the costs are their distances.
    fn distances(&self) -> Option<&Distances<'_>> {
        None
    }

    /// The classes of equal columns, if they are few.
    fn twins(&self, _context: &Context<'_>) -> Result<Option<Twins>, Stop> {
        Ok(None)
    }

    /// The same for the rows.
    fn twin_rows(&self, context: &Context<'_>) -> Result<Option<Twins>, Stop> {
        self.transposed()?.twins(context)
    }
}

/// A source as the caller gave it.
pub(crate) trait Given<T>: Source {
    /// The caller's own number for an allowed pair.
    fn given(&self, row: usize, column: usize) -> T;

    /// The first cost, in row order, that is NaN or the infinity that would be best of all.
    fn first_invalid_cost(&self) -> Option<(usize, usize)>;
}

/// A lane in which a [`Source`] can be read and searched.
pub(crate) trait SourceLane: Dispatch {
    fn rows(source: &dyn Source) -> &dyn Rows<Self>;
}

macro_rules! source_lanes {
    ($($lane:ty),*) => {$(
        impl SourceLane for $lane {
            #[inline(always)]
            fn rows(source: &dyn Source) -> &dyn Rows<Self> {
                source
            }
        }
    )*};
}

source_lanes!(i32, i64, f64);
