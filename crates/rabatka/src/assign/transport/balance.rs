//! Restates two sides' weights as whole numbers of one unit, with equal totals.

use std::borrow::Cow;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::error::TransportError;
use super::weights::{Weights, greatest_common_divisor};
use crate::assign::base::infeasible::Side;
use crate::assign::base::limit::Limit;
use crate::assign::network::simplex::amounts::{self, Amounts};
use crate::memory::OutOfMemory;

/// Totals of floats may differ by one part in this many.
const PARTS: u32 = 1_000_000;
/// Making weights and adding them up may spoil this many of their last binary digits.
const SPOILT_DIGITS: u32 = 7;

/// The weights as the caller states them.
#[derive(Clone, Default)]
pub(crate) struct Load<'a> {
    pub(crate) weights: [Option<&'a Weights>; 2],
    pub(crate) mass: Option<Limit>,
    pub(crate) normalize: bool,
    /// Whether weight that only rounding strands may stay behind.
    pub(crate) may_strand: bool,
}

pub(crate) struct Balance {
    /// Those of the rows and of the columns, in units.
    pub(crate) weights: [Amounts; 2],
    /// Those of the spare row and of the spare column.
    pub(super) spares: [BigInt; 2],
    /// That of each side, with its spare one.
    pub(super) total: BigInt,
    pub(crate) unit: BigRational,
    /// Whether no weight is a float or a fraction.
    pub(crate) is_whole: bool,
    /// The binary digits of the shortest floats among the weights, if those may strand some.
    digits: Option<u32>,
}

impl Balance {
    pub(crate) fn new(load: &Load<'_>, shape: (usize, usize)) -> Result<Self, TransportError> {
        let sides = sides(load, shape)?;
        let digits = sides.iter().filter_map(|side| side.digits).min();
        // A whole mass may have been an integer.
        let mass_is_float = load
            .mass
            .as_ref()
            .and_then(Limit::finite_float)
            .is_some_and(|mass| mass.fract() != 0.0);
        let has_floats = digits.is_some() || mass_is_float;
        let totals @ [of_rows, of_columns] = &sides
            .each_ref()
            .map(|side| if load.normalize { BigRational::one() } else { side.unreduced_total() });
        let is_close = |a: &BigRational, b: &BigRational| {
            let (a, b) = (a.numer() * b.denom(), b.numer() * a.denom());
            a == b || (has_floats && (&a - &b).abs() * PARTS <= a.max(b))
        };
        let sums = sides.each_ref().map(|side| &side.sum);
        let (factors, moved, unit) = if let Some(mass) = &load.mass {
            let mass = mass.to_ratio().filter(|mass| !mass.is_negative());
            let (mass, most) = (mass.ok_or(TransportError::InvalidMass)?, of_rows.min(of_columns));
            if mass > *most && !is_close(&mass, most) {
                return Err(TransportError::Mass {
                    mass: mass.into(),
                    totals: totals.each_ref().map(BigRational::reduced).into(),
                });
            }
            let units = [of_rows / sums[0], of_columns / sums[1], mass.min(most.clone())];
            let common = units.iter().fold(BigInt::one(), |common, unit| {
                unit.denom() / greatest_common_divisor(common.clone(), unit.denom().clone())
                    * common
            });
            let [rows, columns, moved] = units.map(|unit| (unit * &common).to_integer());
            ([rows, columns], moved, BigRational::new_raw(BigInt::one(), common))
        } else if is_close(of_rows, of_columns) {
            let divisor = greatest_common_divisor(sums[0].clone(), sums[1].clone());
            let factors = [sums[1] / &divisor, sums[0] / &divisor];
            let moved = sums[0] * &factors[0];
            let unit = BigRational::new_raw(of_rows.numer().clone(), of_rows.denom() * &moved);
            (factors, moved, unit)
        } else {
            return Err(TransportError::Totals {
                totals: totals.each_ref().map(BigRational::reduced).into(),
            });
        };
        let [kept, lacking] = [0, 1].map(|side| sums[side] * &factors[side] - &moved);
        let total = moved + &kept + &lacking;
        let [rows, columns] = [0, 1].map(|side| {
            // There is room for what `leaving` adds.
            let mut factor = Amounts::up_to(&(&total << 1));
            factor.push_big(&factors[side])?;
            let mut weights = factor.zeros(sides[side].counts.len())?;
            for (line, count) in sides[side].counts.iter().enumerate() {
                amounts::add_product(weights.get_mut(line), count, factor.get(0));
            }
            Ok::<_, OutOfMemory>(weights)
        });
        Ok(Self {
            weights: [rows?, columns?],
            total,
            spares: [lacking, kept],
            is_whole: digits.is_none() && (unit.numer() % unit.denom()).is_zero(),
            unit,
            digits: digits.filter(|_| load.may_strand),
        })
    }

    /// The rows, for side 0, or the columns that have some weight, or else those that have none.
    pub(super) fn lines(&self, side: usize, with_weight: bool) -> impl Iterator<Item = u32> {
        let lines = (0..).zip(self.weights[side].iter());
        lines
            .filter(move |(_, weight)| amounts::is_zero(weight) != with_weight)
            .map(|(line, _)| line)
    }

    pub(super) fn moved(&self) -> BigInt {
        &self.total - &self.spares[0] - &self.spares[1]
    }

    /// The most that the rounding of the weights is taken to have added to a sum of them.
    pub(super) fn rounding_of(&self, sum: &BigInt) -> BigInt {
        let parts = |digits: u32| (1_u64 << (digits - SPOILT_DIGITS)).max(PARTS.into());
        self.digits.map_or(BigInt::ZERO, |digits| sum / parts(digits))
    }

    /// The same weights, of which so much less moves.
    pub(super) fn leaving(&self, left: &BigInt) -> Result<Self, OutOfMemory> {
        Ok(Self {
            weights: [self.weights[0].copy()?, self.weights[1].copy()?],
            spares: self.spares.each_ref().map(|spare| spare + left),
            total: &self.total + left,
            unit: self.unit.clone(),
            ..*self
        })
    }

    /// Whether every row goes whole to one column, which it fills.
    pub(crate) fn is_assignment(&self) -> bool {
        let first = self.weights[0].get(0);
        self.spares.iter().all(Zero::is_zero)
            && self.weights.iter().flat_map(Amounts::iter).all(|own| own == first)
    }
}

/// Checks the weights that are given, and makes the others.
fn sides<'a>(
    load: &Load<'a>,
    (rows, columns): (usize, usize),
) -> Result<[Cow<'a, Weights>; 2], TransportError> {
    let lens = [rows, columns];
    for ((weights, due), side) in load.weights.iter().zip(lens).zip([Side::Rows, Side::Columns]) {
        if let Some(weights) = weights.map(|weights| weights.counts.len()).filter(|&len| len != due)
        {
            return Err(TransportError::Length { side, due, weights });
        }
        if due == 0 || weights.is_some_and(|weights| weights.sum.is_zero()) {
            return Err(TransportError::NoWeight(side));
        }
    }
    let [rows, columns] = [0, 1].map(|side| match load.weights[side] {
        Some(weights) => Ok(Cow::Borrowed(weights)),
        None => {
            let total = load.weights[1 - side].map_or_else(BigRational::one, Weights::total);
            Weights::even(lens[side], total).map(Cow::Owned)
        }
    });
    Ok([rows?, columns?])
}
