//! The answer to a transport.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::assign::base::number::{Cost, times_power_of_two};
use crate::assign::network::simplex::amounts::{self, Amounts};
use crate::assign::network::weight::power_of_two;
use crate::assign::transport::balance::Balance;
use crate::assign::transport::duals::Duals;
use crate::assign::transport::weights::in_units;
use crate::memory::{self, OutOfMemory};

/// An optimal plan of a [`Transport`](crate::assign::Transport).
#[derive(Clone, Debug, PartialEq)]
pub struct TransportPlan<T> {
    /// Each one's row, column and cost.
    pairs: Vec<(usize, usize, T)>,
    /// In units.
    amounts: Amounts,
    unit: Unit,
    is_whole: bool,
}

/// A pair that carries something.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shipment<'a, T> {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// The cost of a weight of one.
    pub cost: &'a T,
    units: &'a [u64],
    unit: &'a Unit,
}

impl<T> Shipment<'_, T> {
    /// The weight that moves, rounded once.
    pub fn amount(&self) -> f64 {
        self.unit.rounded_times(self.units)
    }

    /// The weight that moves.
    pub fn exact_amount(&self) -> BigRational {
        reduced(self.unit.times(&amounts::to_big(self.units)))
    }
}

impl<T: Cost> TransportPlan<T> {
    pub(super) fn new(pairs: Vec<(usize, usize, T)>, amounts: Amounts, balance: &Balance) -> Self {
        Self { pairs, amounts, unit: Unit::new(&balance.unit), is_whole: balance.is_whole }
    }

    /// The pairs that carry something, by row and then column. They are fewer than the rows and the
    /// columns together.
    pub fn shipments(&self) -> impl ExactSizeIterator<Item = Shipment<'_, T>> {
        self.pairs.iter().enumerate().map(|(index, &(row, column, ref cost))| Shipment {
            row,
            column,
            cost,
            units: self.amounts.get(index),
            unit: &self.unit,
        })
    }

    /// Whether the weights are integers, also once they are shared out or normalized. All amounts then are.
    pub fn has_whole_amounts(&self) -> bool {
        self.is_whole
    }

    /// The sum of amount × cost, rounded once.
    pub fn total(&self) -> f64 {
        rounded(&self.unreduced_total())
    }

    /// The sum of amount × cost.
    pub fn exact_total(&self) -> BigRational {
        reduced(self.unreduced_total())
    }

    fn unreduced_total(&self) -> BigRational {
        let exponent = self.pairs.iter().map(|(.., cost)| cost.unit()).min().unwrap_or(0);
        // The terms above zero, and those below it. No sum of the amounts is longer than one of them.
        let mut sums = [Vec::new(), Vec::new()];
        for ((.., cost), units) in self.pairs.iter().zip(self.amounts.iter()) {
            let cost = in_units(cost, exponent);
            let sum = &mut sums[usize::from(cost.is_negative())];
            sum.resize(sum.len().max(units.len() + cost.iter_u64_digits().len()), 0);
            amounts::add_product(sum, &cost, units);
        }
        let sum = amounts::to_big(&sums[0]) - amounts::to_big(&sums[1]);
        let (sum, power) = (self.unit.times(&sum), power_of_two(exponent));
        BigRational::new_raw(sum.numer() * power.numer(), sum.denom() * power.denom())
    }
}

/// The weight of which all amounts are multiples.
#[derive(Clone, Debug, PartialEq)]
struct Unit {
    /// It need not be in lowest terms.
    exact: BigRational,
    leading: (u128, i64),
}

impl Unit {
    fn new(exact: &BigRational) -> Self {
        let spare = exact.denom().bits() + 64;
        let (digits, exponent) =
            leading(((exact.numer() << spare) / exact.denom()).iter_u64_digits());
        Self { exact: exact.clone(), leading: (digits, exponent - spare as i64) }
    }

    /// Lowest terms take long to find, and a float does not need them.
    fn times(&self, units: &BigInt) -> BigRational {
        BigRational::new_raw(units * self.exact.numer(), self.exact.denom().clone())
    }

    /// The leading digits mostly decide the nearest float, which spares a long division.
    fn rounded_times(&self, units: &[u64]) -> f64 {
        let ((a, of_a), (b, of_b)) = (leading(units.iter().copied()), self.leading);
        let (low, high) = ((a * b) as f64, ((a + 1) * (b + 1)) as f64);
        let nearest = times_power_of_two(low, (of_a + of_b).clamp(-4000, 4000) as i32);
        if low == high && nearest > f64::MIN_POSITIVE {
            nearest
        } else {
            rounded(&self.times(&amounts::to_big(units)))
        }
    }
}

/// The first 63 binary digits of a number above zero, and the exponent of the last of them. Its words come
/// from the lowest.
fn leading(words: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator) -> (u128, i64) {
    let mut words = words.enumerate().rev().skip_while(|&(_, word)| word == 0);
    let (place, high) = words.next().unwrap_or((0, 1));
    let top = u128::from(high) << 64 | u128::from(words.next().map_or(0, |(_, word)| word));
    (top << top.leading_zeros() >> 65, 64 * place as i64 + 1 - i64::from(top.leading_zeros()))
}

fn reduced(number: BigRational) -> BigRational {
    let (numerator, denominator) = number.into_raw();
    if (&numerator % &denominator).is_zero() {
        (numerator / denominator).into()
    } else {
        BigRational::new(numerator, denominator)
    }
}

fn rounded(number: &BigRational) -> f64 {
    number.to_f64().expect("the denominator is not zero")
}

/// Dual prices, which prove a transport optimal and are the slopes of its total. When minimising:
///
/// - no allowed pair costs less than the prices of its row, its column and the mass together;
/// - a pair that carries something costs exactly that;
/// - on a side that keeps some weight, no price is above zero, and that of a line which keeps some is zero.
///
/// So the total is the sum of weight × price. When maximising, "less" and "above" turn round. They are
/// exact for integers, and floats are rounded once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TransportPrices<P> {
    /// A price for each row.
    pub rows: Vec<P>,
    /// A price for each column.
    pub columns: Vec<P>,
    /// The price of the mass. It is zero unless both sides keep some weight.
    pub mass: P,
}

pub(super) fn prices_of<T: Cost>(
    Duals { prices, of_mass, unit }: Duals,
    maximize: bool,
) -> Result<TransportPrices<T::Total>, OutOfMemory> {
    let price = |whole: BigInt| {
        let whole = if maximize { -whole } else { whole };
        match unit {
            _ if T::IS_FLOAT => T::total_of(&whole, unit),
            0.. => T::total_of(&(whole << unit), 0),
            _ => T::total_of(&(whole >> -unit), 0),
        }
    };
    let [rows, columns] = prices.map(|side| memory::collected(side.into_iter().map(price)));
    Ok(TransportPrices { rows: rows?, columns: columns?, mass: price(of_mass) })
}
