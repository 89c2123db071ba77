//! Hands a table to the engine, in the narrowest numbers that hold its costs exactly.

use std::borrow::Cow;

use num_bigint::BigInt;
use rabatka::assign::{self, Cost, Error, Limit, Options, Problem, SparseMatrix};
use rabatka::{MatrixView, OutOfMemory, memory};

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
        match &self.costs {
            Costs::Decimals(cells) => {
                let (unit, forbidden) = (cells.unit(), cells.forbidden());
                let plan = if let Some(units) = cells.narrow(unit)? {
                    self.plan(goal, &units, unit, forbidden)
                } else if let Some(units) = cells.in_units::<i128>(unit)? {
                    self.plan(goal, &units, unit, forbidden)
                } else {
                    self.plan(goal, &cells.wide(unit)?, unit, forbidden)
                }?;
                Ok(Plan { total: exact_sum(&plan), ..plan })
            }
            Costs::Floats(floats) => {
                let plan = self.plan(goal, floats, 0, None)?;
                let chosen =
                    plan.pairs.iter().map(|(row, column)| floats[row * self.columns + column]);
                let total = Decimal::shortest(f64::total(&memory::collected(chosen)?));
                // JSON has no infinity, so a total past the largest float is that of the printed costs.
                Ok(Plan { total: total.unwrap_or_else(|| exact_sum(&plan)), ..plan })
            }
        }
    }

    /// A plan without its total, from the table's costs in multiples of 10^unit.
    fn plan<T: Cost>(
        &self,
        goal: &Goal,
        costs: &[T],
        unit: i16,
        forbidden: Option<&[bool]>,
    ) -> Result<Plan<'_>, Error> {
        let rows = memory::collected(self.row_names.iter().map(String::as_str))?;
        let columns = memory::collected(self.column_names.iter().map(String::as_str))?;
        let mut options = Options::default();
        options.maximize = goal.maximize;
        options.partial = goal.partial;
        options.limit = goal.limit.as_ref().map(|limit| limit_in_units(limit, unit));
        options.capacity = self.capacity_for(goal)?;
        options.ties = match goal.ties {
            Ties::Order => assign::Ties::Order,
            Ties::Name => assign::Ties::Name { rows: &rows, columns: &columns },
            Ties::Lottery { seed } => assign::Ties::Lottery { seed },
        };
        options.threads = goal.threads;

        let listed = self.places.as_ref().map(|places| listed(places, costs, forbidden));
        let listed = listed.transpose()?;
        let problem = match (&listed, forbidden) {
            (Some(listed), _) => Problem::sparse(listed),
            (None, Some(mask)) => Problem::new(self.view(costs)).forbidden(self.view(mask)),
            (None, None) => Problem::new(self.view(costs)),
        };
        let assignment = problem.options(options).solve()?;
        Ok(Plan {
            table: self,
            pairs: memory::collected(assignment.pairs().map(|pair| (pair.row, pair.column)))?,
            total: 0.into(),
            unmatched_rows: memory::collected(assignment.unmatched_rows())?,
            unmatched_columns: memory::collected(assignment.unmatched_columns())?,
        })
    }

    fn capacity_for<'a>(&'a self, goal: &'a Goal) -> Result<Option<Cow<'a, [usize]>>, OutOfMemory> {
        Ok(match goal.capacity.as_deref() {
            Some(&[for_all]) => Some(memory::filled(for_all, self.columns)?.into()),
            for_each => for_each.or(self.capacity.as_deref()).map(Cow::Borrowed),
        })
    }

    fn view<'a, T>(&self, cells: &'a [T]) -> MatrixView<'a, T> {
        MatrixView::new(self.rows, self.columns, cells).expect("a table has whole rows")
    }
}

fn listed<T: Clone>(
    places: &SparseMatrix<u32>,
    costs: &[T],
    forbidden: Option<&[bool]>,
) -> Result<SparseMatrix<T>, OutOfMemory> {
    places.filter_map(|&index| {
        let is_allowed = forbidden.is_none_or(|forbidden| !forbidden[index as usize]);
        is_allowed.then(|| costs[index as usize].clone())
    })
}

/// `limit` ÷ 10^unit, which need not be whole.
fn limit_in_units(limit: &Decimal, unit: i16) -> Limit {
    let finest = unit.min(limit.exponent);
    Limit::ratio(limit.in_units(finest), Decimal::from_units(1, unit).in_units(finest))
        .expect("a power of ten is not zero")
}

fn exact_sum(plan: &Plan<'_>) -> Decimal {
    let unit = plan.entries().fold(0, |unit, (.., cost)| unit.min(cost.exponent));
    Decimal::from_units(plan.entries().map(|(.., cost)| cost.in_units(unit)).sum::<BigInt>(), unit)
}
