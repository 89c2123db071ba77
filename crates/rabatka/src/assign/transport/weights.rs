//! One side's weights, as exact numbers.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::assign::base::number::{Cost, times_power_of_two};
use crate::assign::network::weight::power_of_two;
use crate::memory::{self, Grow, OutOfMemory};

/// What each row of a [`Transport`](crate::assign::Transport) holds, or what each column takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Each weight in units. They have no common divisor.
    pub(super) counts: Vec<BigInt>,
    pub(super) sum: BigInt,
    pub(super) unit: BigRational,
    /// The binary digits of the floats that the weights were rounded to, if any.
    pub(super) digits: Option<u32>,
}

/// Why some numbers make no [`Weights`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The first weight that is below zero, NaN or infinite.
    #[error("weight {index} is below zero, NaN or infinite")]
    #[non_exhaustive]
    Invalid {
        /// Its place, from 0.
        index: usize,
    },
    /// There is no memory for a copy of the weights.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Weights {
    /// An integer is itself, and a float is the rational number that its bits denote.
    ///
    /// # Errors
    /// If a weight is below zero, NaN or infinite.
    pub fn new<N: Cost>(weights: &[N]) -> Result<Self, WeightsError> {
        let is_valid = |float: f64| float >= 0.0 && (float.is_finite() || !N::IS_FLOAT);
        if let Some(index) = weights.iter().position(|weight| !is_valid(weight.approximate(0))) {
            return Err(WeightsError::Invalid { index });
        }
        let exponent = weights.iter().map(N::unit).min().unwrap_or(0);
        let counts = big_numbers(weights.iter().map(|weight| in_units(weight, exponent)));
        let digits = if size_of::<N>() == 4 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
        Ok(Self::of_counts(counts?, power_of_two(exponent), N::IS_FLOAT.then_some(digits)))
    }

    /// Multiplies every weight by a factor, such as 1/100 for decimals of two places. `None` unless that
    /// is above zero.
    pub fn times(self, factor: &BigRational) -> Option<Self> {
        factor.is_positive().then(|| Self { unit: self.unit * factor, ..self })
    }

    /// Says whether the weights were rounded, as floats are taken to be. Totals may then differ by one
    /// part in a million.
    #[must_use]
    pub fn rounded(self, has_floats: bool) -> Self {
        Self { digits: has_floats.then_some(self.digits.unwrap_or(f64::MANTISSA_DIGITS)), ..self }
    }

    /// The exact sum.
    pub fn total(&self) -> BigRational {
        self.unreduced_total().reduced()
    }

    /// Lowest terms take long to find.
    pub(super) fn unreduced_total(&self) -> BigRational {
        BigRational::new_raw(self.unit.numer() * &self.sum, self.unit.denom().clone())
    }

    fn of_counts(mut counts: Vec<BigInt>, mut unit: BigRational, digits: Option<u32>) -> Self {
        let mut divisor = BigInt::ZERO;
        for count in &counts {
            if !divisor.is_one() && *count != divisor {
                divisor = greatest_common_divisor(count.clone(), divisor);
            }
        }
        if divisor > BigInt::one() {
            counts.iter_mut().for_each(|count| *count /= &divisor);
            unit *= divisor;
        }
        Self { sum: counts.iter().sum(), counts, unit, digits }
    }

    /// Equal shares of a total. There must be some.
    pub(super) fn even(len: usize, total: BigRational) -> Result<Self, OutOfMemory> {
        let counts = big_numbers((0..len).map(|_| BigInt::one()))?;
        Ok(Self { counts, sum: len.into(), unit: total / BigInt::from(len), digits: None })
    }
}

/// A multiple of 2^unit, as that.
pub(crate) fn in_units<N: Cost>(number: &N, unit: i32) -> BigInt {
    let is_short = times_power_of_two(number.approximate(0).abs(), -unit) < 1e38;
    if is_short { number.wrapped(unit).into() } else { number.exact(unit) }
}

/// A big integer aborts the process if it cannot allocate, so room is sought for many ahead.
pub(super) fn big_numbers(
    numbers: impl Iterator<Item = BigInt>,
) -> Result<Vec<BigInt>, OutOfMemory> {
    const BETWEEN_PROBES: usize = 256;
    let mut all = memory::reserved(numbers.size_hint().0)?;
    for number in numbers {
        if all.len() % BETWEEN_PROBES == BETWEEN_PROBES - 1 {
            memory::probe(BETWEEN_PROBES * (256 + number.bits() as usize / 4))?;
        }
        all.try_push(number)?;
    }
    Ok(all)
}

pub(super) fn greatest_common_divisor(mut a: BigInt, mut b: BigInt) -> BigInt {
    while !b.is_zero() {
        if let (Some(mut a), Some(mut b)) = (a.to_u128(), b.to_u128()) {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            return a.into();
        }
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    a
}
