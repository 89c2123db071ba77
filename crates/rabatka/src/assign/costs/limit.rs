//! The limit on a pair's cost, and the extra column that stands for "unmatched".

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::{Attempt, Cost, Format, Number, Rows, Source};
use crate::assign::context::Stop;
use crate::assign::lane::Lane;

/// An exact number, whatever the type of the costs.
#[derive(Clone, Debug)]
pub(crate) enum Limit {
    Integer(BigInt),
    Float(f64),
}

macro_rules! on_either {
    ($limit:expr, $number:ident => $body:expr) => {
        match $limit {
            Limit::Integer($number) => $body,
            Limit::Float($number) => $body,
        }
    };
}

impl Limit {
    pub(crate) fn new<N: Cost>(limit: &N) -> Self {
        let float = limit.approximate(0);
        if N::IS_FLOAT && float.fract() != 0.0 {
            Self::Float(float)
        } else {
            Self::Integer(limit.exact(0))
        }
    }

    /// The limit as a cost to minimise, beside costs of type `T`.
    pub(crate) fn as_cost<T: Cost>(&self, maximize: bool) -> Self {
        // Past every sum of floats all limits act alike, and floats can be scaled only so far.
        const PAST_ALL_FLOATS: u64 = 1100;
        let limit = match self {
            Self::Integer(limit) if T::IS_FLOAT && limit.bits() > PAST_ALL_FLOATS => {
                Self::Integer(limit.signum() * (BigInt::one() << PAST_ALL_FLOATS))
            }
            _ => self.clone(),
        };
        match limit {
            Self::Integer(limit) if maximize => Self::Integer(-limit),
            Self::Float(limit) if maximize => Self::Float(-limit),
            _ => limit,
        }
    }
}

/// A matrix with one more column, of one finite cost. Being last, it loses every tie.
pub(crate) struct WithUnmatched<'a> {
    pub(crate) matrix: &'a dyn Source,
    pub(crate) cost: Limit,
}

impl WithUnmatched<'_> {
    fn is_real(&self, column: usize) -> bool {
        column < self.matrix.columns()
    }
}

impl<L: Lane> Rows<L> for WithUnmatched<'_> {
    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop> {
        let (cost, true) = on_either!(&self.cost, cost => L::from_cost(cost, format.scale)) else {
            return Err(Stop::Unfit);
        };
        L::rows(self.matrix).fill(first, format, out)?;
        out.chunks_exact_mut(format.stride).for_each(|row| row[self.matrix.columns()] = cost);
        Ok(())
    }

    fn cost(&self, row: usize, column: usize, scale: i32) -> L {
        if self.is_real(column) {
            L::rows(self.matrix).cost(row, column, scale)
        } else {
            on_either!(&self.cost, cost => L::from_cost(cost, scale).0)
        }
    }
}

impl Source for WithUnmatched<'_> {
    fn rows(&self) -> usize {
        self.matrix.rows()
    }

    fn columns(&self) -> usize {
        self.matrix.columns() + 1
    }

    fn attempt(&self, index: usize) -> Option<Attempt> {
        let own_scale = match &self.cost {
            Limit::Integer(cost) => BigInt::safe_scale(std::slice::from_ref(cost)),
            Limit::Float(_) => 0,
        };
        Some(match self.matrix.attempt(index)? {
            Attempt::F64 { scale } => Attempt::F64 { scale: scale.max(own_scale) },
            integers => integers,
        })
    }

    fn is_exact_in_floats(&self) -> bool {
        let is_long =
            matches!(&self.cost, Limit::Integer(cost) if cost.bits() > f64::MANTISSA_DIGITS.into());
        self.matrix.is_exact_in_floats() && !is_long
    }

    fn is_slow(&self) -> bool {
        self.matrix.is_slow()
    }

    fn bytes_per_cell(&self) -> usize {
        self.matrix.bytes_per_cell()
    }

    fn unit(&self, row: usize, column: usize) -> i32 {
        if self.is_real(column) {
            self.matrix.unit(row, column)
        } else {
            on_either!(&self.cost, cost => cost.unit())
        }
    }

    fn wrapped(&self, row: usize, column: usize, unit: i32) -> i128 {
        if self.is_real(column) {
            self.matrix.wrapped(row, column, unit)
        } else {
            on_either!(&self.cost, cost => cost.wrapped(unit))
        }
    }

    fn exact(&self, row: usize, column: usize, unit: i32) -> BigInt {
        if self.is_real(column) {
            self.matrix.exact(row, column, unit)
        } else {
            on_either!(&self.cost, cost => cost.exact(unit))
        }
    }
}
