//! Hands a table to the engine, in the narrowest numbers that hold its costs exactly.

use num_bigint::BigInt;
use num_traits::{Float, ToPrimitive};
use rabatka::assign::{self, Cost, Error, Problem};
use rabatka::{MatrixView, memory};

use crate::cells::{Cells, big_integer_bytes};
use crate::decimal::Decimal;
use crate::plan::Plan;
use crate::table::{Costs, Table};

/// What to ask of a [`Table`]; see [`Problem`] for the meanings. The default is the least total.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Goal {
    /// Seek the greatest total.
    pub maximize: bool,
    /// Make as many pairs as possible.
    pub partial: bool,
    /// Make only the pairs that pay against this limit.
    pub limit: Option<Decimal>,
    /// Capacities in place of the table's own: one for each column, or one for all.
    pub capacity: Option<Vec<usize>>,
    /// Whom a tie favours.
    pub ties: Ties,
    /// The most threads to use; 0 is one for each core.
    pub threads: usize,
}

/// Whom a tie favours: [`assign::Ties`], with the names taken from the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// Early rows, with early columns.
    #[default]
    Order,
    /// The same in the order of their names, which both sides must have.
    Name,
    /// A draw.
    Lottery {
        /// Any number.
        seed: u64,
    },
}

impl Table {
    /// The canonical optimal plan.
    ///
    /// # Errors
    /// Those of [`Problem::solve`].
    pub fn solve(&self, goal: &Goal) -> Result<Plan<'_>, Error> {
        let solver = Solver { table: self, goal };
        match &self.costs {
            Costs::Decimals(cells) => {
                let plan = solver.decimals(cells)?;
                Ok(Plan { total: exact_sum(&plan), ..plan })
            }
            Costs::Floats(floats) => {
                let plan = solver.floats(floats)?;
                let chosen =
                    plan.pairs.iter().map(|(row, column)| floats[row * self.columns + column]);
                let total = Decimal::shortest(f64::total(&memory::collected(chosen)?));
                // JSON has no infinity, so a total past the largest float is that of the printed costs.
                Ok(Plan { total: total.unwrap_or_else(|| exact_sum(&plan)), ..plan })
            }
        }
    }
}

/// Its plans lack their totals.
struct Solver<'a, 'b> {
    table: &'a Table,
    goal: &'b Goal,
}

impl<'a> Solver<'a, '_> {
    fn decimals(&self, cells: &Cells) -> Result<Plan<'a>, Error> {
        let unit = cells.unit().min(self.goal.limit.as_ref().map_or(0, |limit| limit.exponent));
        let (limit, mask) =
            (self.goal.limit.as_ref().map(|limit| limit.in_units(unit)), cells.forbidden());
        if let Some(units) = cells.narrow(unit)? {
            self.solve(&units, mask, limit)
        } else if let Some(units) = cells.in_units::<i128>(unit)? {
            self.solve(&units, mask, limit)
        } else {
            self.solve(&cells.wide(unit)?, mask, limit)
        }
    }

    fn floats(&self, floats: &[f64]) -> Result<Plan<'a>, Error> {
        let forbidding = if self.goal.maximize { f64::NEG_INFINITY } else { f64::INFINITY };
        // The engine names an invalid cost, whatever the limit.
        let is_valid = || floats.iter().all(|cost| cost.is_finite() || *cost == forbidding);
        let limit = self.goal.limit.as_ref().filter(|_| is_valid());
        match limit.map(|limit| (limit, limit.exact_float())) {
            Some((limit, None)) => self.floats_within(floats, limit),
            Some((_, float)) => self.solve(floats, None, float),
            None => self.solve(floats, None, None::<f64>),
        }
    }

    /// No float is 0.7, so costs and limit both become multiples of 2^binary × 10^decimal.
    fn floats_within(&self, floats: &[f64], limit: &Decimal) -> Result<Plan<'a>, Error> {
        let parts = || floats.iter().map(|&cost| odd_part_and_exponent(cost));
        let (binary, top) = parts().fold((0, 0), |(least, most), (odd, exponent)| {
            let bits = (i64::BITS - odd.abs().leading_zeros()) as i32;
            (least.min(exponent), most.max(exponent + bits))
        });
        let decimal = limit.exponent.min(0);
        let (scale, limit) =
            (Decimal::from(1).in_units(decimal), limit.in_units(decimal) << -binary);
        let bits = (top - binary) as usize + scale.bits() as usize;
        let mask = memory::collected(floats.iter().map(|cost| cost.is_infinite()))?;
        if let Some(scale) = scale.to_i128().filter(|_| bits < i128::BITS as usize) {
            let units =
                parts().map(|(odd, exponent)| (scale * i128::from(odd)) << (exponent - binary));
            return self.solve(&memory::collected(units)?, Some(&mask), Some(limit));
        }
        let each = size_of::<BigInt>() + big_integer_bytes(bits / 3);
        memory::probe(floats.len().saturating_mul(each))?;
        let units = parts().map(|(odd, exponent)| (&scale * odd) << (exponent - binary));
        self.solve(&memory::collected(units)?, Some(&mask), Some(limit))
    }

    fn solve<T: Cost>(
        &self,
        costs: &[T],
        forbidden: Option<&[bool]>,
        limit: Option<impl Cost>,
    ) -> Result<Plan<'a>, Error> {
        let (table, goal) = (self.table, self.goal);
        let whole = "a table has whole rows";
        let mut problem =
            Problem::new(MatrixView::new(table.rows, table.columns, costs).expect(whole))
                .maximize(goal.maximize)
                .partial(goal.partial)
                .threads(goal.threads);
        if let Some(forbidden) = forbidden {
            problem = problem
                .forbidden(MatrixView::new(table.rows, table.columns, forbidden).expect(whole));
        }
        if let Some(limit) = limit {
            problem = problem.limit(limit);
        }
        let for_each_column;
        if let Some(&[for_all]) = goal.capacity.as_deref() {
            for_each_column = memory::filled(for_all, table.columns)?;
            problem = problem.capacity(&for_each_column);
        } else if let Some(capacity) = goal.capacity.as_ref().or(table.capacity.as_ref()) {
            problem = problem.capacity(capacity);
        }
        let rows = memory::collected(table.row_names.iter().map(String::as_str))?;
        let columns = memory::collected(table.column_names.iter().map(String::as_str))?;
        let ties = match goal.ties {
            Ties::Order => assign::Ties::Order,
            Ties::Name => assign::Ties::Name { rows: &rows, columns: &columns },
            Ties::Lottery { seed } => assign::Ties::Lottery { seed },
        };
        let assignment = problem.ties(ties).solve()?;
        Ok(Plan {
            table,
            pairs: memory::collected(assignment.pairs().map(|pair| (pair.row, pair.column)))?,
            total: 0.into(),
            unmatched_rows: memory::collected(assignment.unmatched_rows())?,
            unmatched_columns: memory::collected(assignment.unmatched_columns())?,
        })
    }
}

/// `odd × 2^exponent`; both are 0 for zero and for an infinity.
fn odd_part_and_exponent(float: f64) -> (i64, i32) {
    let (mantissa, exponent, sign) = float.integer_decode();
    if mantissa == 0 || float.is_infinite() {
        return (0, 0);
    }
    let zeros = mantissa.trailing_zeros();
    (i64::from(sign) * (mantissa >> zeros) as i64, i32::from(exponent) + zeros as i32)
}

fn exact_sum(plan: &Plan<'_>) -> Decimal {
    let unit = plan.entries().fold(0, |unit, (.., cost)| unit.min(cost.exponent));
    Decimal::from_units(plan.entries().map(|(.., cost)| cost.in_units(unit)).sum::<BigInt>(), unit)
}
