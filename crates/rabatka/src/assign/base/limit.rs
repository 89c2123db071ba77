//! The limit on a pair's cost, as an exact number of any kind.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::lane::Lane;
use super::number::{Cost, Digits, Number, round, times_power_of_two};

/// A number that is compared exactly with costs of any type. See [`Problem::limit`](crate::assign::Problem::limit).
#[derive(Clone, Debug)]
pub struct Limit(Value);

#[derive(Clone, Debug)]
enum Value {
    Float(f64),
    /// A numerator, and a denominator above zero.
    Ratio(Box<[BigInt; 2]>),
}

/// Floats hold every integer that is smaller in size.
const WHOLE_FLOATS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

impl Limit {
    /// An integer is itself, and a float is the rational number that its bits denote.
    pub fn new<N: Cost>(limit: N) -> Self {
        let float = limit.approximate(0);
        Self(if N::IS_FLOAT || float.abs() < WHOLE_FLOATS {
            Value::Float(float)
        } else {
            Value::Ratio(Box::new([limit.exact(0), BigInt::one()]))
        })
    }

    /// A fraction, such as 7 / 10 for the decimal 0.7. `None` if the denominator is zero.
    pub fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Option<Self> {
        let (numerator, denominator): (BigInt, BigInt) = (numerator.into(), denominator.into());
        let ratio = [numerator * denominator.signum(), denominator.abs()];
        (!denominator.is_zero()).then(|| Self(Value::Ratio(Box::new(ratio))))
    }

    /// The limit if it is NaN or infinite.
    pub(crate) fn non_finite(&self) -> Option<f64> {
        match self.0 {
            Value::Float(float) if !float.is_finite() => Some(float),
            _ => None,
        }
    }

    /// The limit if it is a finite float.
    #[inline]
    pub(crate) fn finite_float(&self) -> Option<f64> {
        match self.0 {
            Value::Float(float) if float.is_finite() => Some(float),
            _ => None,
        }
    }

    /// `None` if it is NaN or infinite.
    pub(crate) fn to_ratio(&self) -> Option<BigRational> {
        match &self.0 {
            Value::Float(float) => BigRational::from_float(*float),
            Value::Ratio(ratio) => Some(BigRational::new(ratio[0].clone(), ratio[1].clone())),
        }
    }

    /// A binary number that gives the same optima as this finite limit, as a cost to minimise.
    /// Every cost must be a multiple of 2^`unit()`.
    ///
    /// A plan is optimal if no one chain of moves improves it, and a chain adds or removes at most
    /// one pair. So the limit is only ever compared with a sum of costs, and all numbers between
    /// the same two multiples of their unit act alike.
    pub(crate) fn as_cost(
        &self,
        maximize: bool,
        are_floats: bool,
        unit: impl FnOnce() -> i32,
    ) -> Binary {
        let [numerator, denominator] = match &self.0 {
            Value::Float(float) => return Binary::Float(if maximize { -float } else { *float }),
            Value::Ratio(ratio) => &**ratio,
        };
        let unit = if (numerator % denominator).is_zero() { 0 } else { unit().min(0) };
        let scaled = if maximize { -numerator } else { numerator.clone() } << -unit;
        let (whole, rest) = (&scaled / denominator, &scaled % denominator);
        // Past every sum of floats all limits act alike too, and floats can be scaled only so far.
        const PAST_ALL_FLOATS: i32 = 1100;
        if are_floats && whole.bits() > (PAST_ALL_FLOATS - unit) as u64 {
            return Binary::new(whole.signum(), PAST_ALL_FLOATS);
        }
        Binary::new(2 * whole + rest.signum(), unit - 1)
    }
}

/// A cost that outweighs every chain of moves among so many `pairs`, whose costs are at most this `size`.
pub(crate) fn prohibitive(size: f64, pairs: usize) -> f64 {
    let size = if size == 0.0 { 1.0 } else { size.max(f64::MIN_POSITIVE) };
    // The power of two above it, so that whole costs keep a whole limit.
    let bound = 4.0 * pairs as f64 * size;
    2.0 * f64::from_bits(bound.to_bits() & f64::INFINITY.to_bits())
}

/// A finite number with finitely many binary digits.
#[derive(Clone, Debug)]
pub(crate) enum Binary {
    Float(f64),
    /// An odd number times 2^exponent, which no float holds.
    Long(BigInt, i32),
}

impl Binary {
    fn new(number: BigInt, exponent: i32) -> Self {
        let zeros = number.trailing_zeros().unwrap_or(0);
        let (odd, exponent) = (number >> zeros, exponent + zeros as i32);
        if odd.bits() <= f64::MANTISSA_DIGITS.into() && (-1074..=970).contains(&exponent) {
            Self::Float(round(&odd, exponent))
        } else {
            Self::Long(odd, exponent)
        }
    }

    /// A finite cost, as one to minimise.
    pub(crate) fn of_cost<T: Number>(cost: &T, maximize: bool) -> Self {
        let float = cost.approximate(0);
        if T::IS_FLOAT || float.abs() < WHOLE_FLOATS {
            Self::Float(if maximize { -float } else { float })
        } else {
            Self::new(if maximize { -cost.exact(0) } else { cost.exact(0) }, 0)
        }
    }

    /// The number times 2^−scale, within one unit in the last place.
    pub(crate) fn approximate(&self, scale: i32) -> f64 {
        match self {
            Self::Float(float) => times_power_of_two(*float, -scale),
            Self::Long(odd, exponent) => round(odd, exponent - scale),
        }
    }

    /// An exponent such that the number is a whole multiple of 2^unit.
    #[inline]
    pub(crate) fn unit(&self) -> i32 {
        match self {
            Self::Float(float) => float.unit(),
            Self::Long(_, exponent) => *exponent,
        }
    }

    /// The number in multiples of 2^unit, rounded towards zero.
    pub(crate) fn in_units(&self, unit: i32) -> BigInt {
        match self {
            Self::Float(float) => float.exact(unit),
            Self::Long(odd, exponent) => odd.exact(unit - exponent),
        }
    }

    /// A `false` may be wrong where a long number is within rounding of the other.
    pub(crate) fn is_surely_at_least(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Float(own), Self::Float(other)) => own >= other,
            _ => self.approximate(0) > other.approximate(0).next_up(),
        }
    }

    /// This limit, or a lower one with the same optima if it outweighs every chain of moves among
    /// `pairs` costs within `span`. Such a limit only asks for as many pairs as possible, and its
    /// size would round the costs away.
    pub(crate) fn at_most_prohibitive(&self, [least, most]: [f64; 2], pairs: usize) -> Self {
        let size = least.abs().max(most.abs());
        let enough = prohibitive(if least > most { 0.0 } else { size }, pairs);
        if self.approximate(0) > enough { Self::Float(enough) } else { self.clone() }
    }

    /// As [`Number::safe_scale`].
    pub(crate) fn safe_scale(&self) -> i32 {
        match self {
            Self::Float(float) => {
                if float.abs() > 1e270 {
                    f64::safe_scale(&[])
                } else {
                    0
                }
            }
            Self::Long(odd, exponent) => (odd.bits() as i32 + exponent - 900).max(0),
        }
    }

    /// The number times 2^−scale, if it is in the lane's range.
    pub(crate) fn in_lane<L: Lane>(&self, scale: i32) -> Option<L> {
        if L::ROUNDS {
            return Some(L::from_f64(self.approximate(scale)));
        }
        let whole = match self {
            Self::Float(float) => (*float as i64 as f64 == *float).then_some(*float as i64)?,
            Self::Long(odd, exponent) => (odd << usize::try_from(*exponent).ok()?).to_i64()?,
        };
        let (lane, fits) = L::from_cost(&whole, 0);
        fits.then_some(lane)
    }

    pub(crate) fn digits(&self, unit: i32) -> Digits {
        match self {
            Self::Float(float) => float.digits(unit),
            Self::Long(odd, exponent) => {
                let digits = odd.digits(unit - exponent);
                let is_whole = digits.rest == Digits::NO_REST;
                Digits {
                    rest: if is_whole { digits.rest } else { digits.rest + exponent },
                    ..digits
                }
            }
        }
    }
}
