//! A matrix of exact costs, with its names and capacities.

use num_bigint::BigInt;
use num_traits::Float;
use rabatka::MatrixView;
use rabatka::assign::{Assignment, Cost, Error, Problem, Ties};

use crate::cells::Cells;
use crate::decimal::Decimal;
use crate::plan::Plan;

/// Costs as a file gave them, exactly, with whatever names and capacities it had.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) costs: Costs,
    /// One for each row, or none at all; and likewise for the columns.
    pub(crate) row_names: Vec<String>,
    pub(crate) column_names: Vec<String>,
    pub(crate) capacity: Option<Vec<usize>>,
    pub(crate) how_read: Vec<String>,
}

/// In row order.
#[derive(Clone, Debug)]
pub(crate) enum Costs {
    Decimals(Cells),
    Floats(Vec<f64>),
}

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
    pub ties: TieRule,
    /// The most threads to use; 0 is one for each core.
    pub threads: usize,
}

/// Whom a tie favours: [`Ties`], with the names taken from the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieRule {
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
    pub(crate) fn new(rows: usize, columns: usize, costs: Costs, how_read: Vec<String>) -> Self {
        Self {
            rows,
            columns,
            costs,
            row_names: Vec::new(),
            column_names: Vec::new(),
            capacity: None,
            how_read,
        }
    }

    /// A name for each row, or none at all.
    pub fn row_names(&self) -> &[String] {
        &self.row_names
    }

    /// A name for each column, or none at all.
    pub fn column_names(&self) -> &[String] {
        &self.column_names
    }

    /// One line, for people, on what was found and how it was read.
    pub fn summary(&self) -> String {
        let side = |count: usize, names: &[String], noun: &str| {
            format!(
                "{count} {}{noun}{}",
                if names.is_empty() { "" } else { "named " },
                if count == 1 { "" } else { "s" }
            )
        };
        let (rows, columns) = (
            side(self.rows, &self.row_names, "row"),
            side(self.columns, &self.column_names, "column"),
        );
        format!(
            "{rows} and {columns}{} ({})",
            if self.capacity.is_some() { " with capacities" } else { "" },
            self.how_read.join(", ")
        )
    }

    /// `None` for a forbidden pair.
    pub(crate) fn cost(&self, row: usize, column: usize) -> Option<Decimal> {
        match &self.costs {
            Costs::Decimals(cells) => cells.get(row * self.columns + column),
            Costs::Floats(floats) => Decimal::shortest(floats[row * self.columns + column]),
        }
    }

    /// The canonical optimal plan.
    ///
    /// # Errors
    /// Those of [`Problem::solve`].
    pub fn solve(&self, goal: &Goal) -> Result<Plan<'_>, Error> {
        let solver = Solver { table: self, goal };
        match &self.costs {
            Costs::Decimals(cells) => solver.decimals(cells),
            Costs::Floats(floats) => solver.floats(floats),
        }
    }
}

struct Solver<'a, 'b> {
    table: &'a Table,
    goal: &'b Goal,
}

impl<'a> Solver<'a, '_> {
    /// Solves in the narrowest integers that hold every cost exactly.
    fn decimals(&self, cells: &Cells) -> Result<Plan<'a>, Error> {
        let unit = cells.unit().min(self.goal.limit.as_ref().map_or(0, |limit| limit.exponent));
        let (limit, mask) =
            (self.goal.limit.as_ref().map(|limit| limit.in_units(unit)), cells.forbidden());
        let in_units = |plan: Plan<'a>| Plan { total: exact_sum(&plan), ..plan };
        if let Some(units) = cells.narrow(unit) {
            self.solve(&units, mask, limit).map(|found| in_units(self.plan(&found)))
        } else if let Some(units) = cells.in_units::<i128>(unit) {
            self.solve(&units, mask, limit).map(|found| in_units(self.plan(&found)))
        } else {
            let units = cells.in_units::<BigInt>(unit).expect("big integers hold any decimal");
            self.solve(&units, mask, limit).map(|found| in_units(self.plan(&found)))
        }
    }

    fn floats(&self, floats: &[f64]) -> Result<Plan<'a>, Error> {
        let forbidding = if self.goal.maximize { f64::NEG_INFINITY } else { f64::INFINITY };
        let is_valid = floats.iter().all(|cost| cost.is_finite() || *cost == forbidding);
        let plan = match self.goal.limit.as_ref().filter(|_| is_valid) {
            None => self.plan(&self.solve(floats, None, None)?),
            // No float is 0.7, so costs and limit both become multiples of 2^binary × 10^decimal.
            Some(limit) => {
                let decimal = limit.exponent.min(0);
                let decoded = || {
                    floats
                        .iter()
                        .map(|&cost| if cost.is_finite() { cost } else { 0.0 })
                        .map(Float::integer_decode)
                };
                let binary = decoded()
                    .filter(|&(mantissa, ..)| mantissa != 0)
                    .fold(0, |least, (_, exponent, _)| least.min(exponent));
                let scale = Decimal::from(1).in_units(decimal);
                let units: Vec<BigInt> = decoded()
                    .map(|(mantissa, exponent, sign)| {
                        (&scale * mantissa * sign) << (exponent - binary).max(0)
                    })
                    .collect();
                let mask: Vec<bool> = floats.iter().map(|cost| cost.is_infinite()).collect();
                self.plan(&self.solve(
                    &units,
                    Some(&mask),
                    Some(limit.in_units(decimal) << -binary),
                )?)
            }
        };
        let chosen: Vec<f64> = plan
            .pairs
            .iter()
            .map(|&(row, column)| floats[row * self.table.columns + column])
            .collect();
        // JSON has no infinity, so a total past the largest float is that of the printed costs.
        Ok(Plan {
            total: Decimal::shortest(f64::total(&chosen)).unwrap_or_else(|| exact_sum(&plan)),
            ..plan
        })
    }

    fn solve<T: Cost>(
        &self,
        costs: &[T],
        forbidden: Option<&[bool]>,
        limit: Option<BigInt>,
    ) -> Result<Assignment<T>, Error> {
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
        let capacity = match goal.capacity.as_deref() {
            Some(&[for_all]) => Some(vec![for_all; table.columns]),
            given => given.or(table.capacity.as_deref()).map(<[usize]>::to_vec),
        };
        if let Some(capacity) = &capacity {
            problem = problem.capacity(capacity);
        }
        let [rows, columns] = [&table.row_names, &table.column_names]
            .map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
        let ties = match goal.ties {
            TieRule::Order => Ties::Order,
            TieRule::Name => Ties::Name { rows: &rows, columns: &columns },
            TieRule::Lottery { seed } => Ties::Lottery { seed },
        };
        problem.ties(ties).solve()
    }

    /// The plan, but for its total.
    fn plan<T: Cost>(&self, assignment: &Assignment<T>) -> Plan<'a> {
        Plan {
            table: self.table,
            pairs: assignment.pairs().map(|pair| (pair.row, pair.column)).collect(),
            total: 0.into(),
            unmatched_rows: assignment.unmatched_rows(),
            unmatched_columns: assignment.unmatched_columns(),
        }
    }
}

fn exact_sum(plan: &Plan<'_>) -> Decimal {
    let unit = plan.entries().fold(0, |unit, (.., cost)| unit.min(cost.exponent));
    Decimal::from_units(plan.entries().map(|(.., cost)| cost.in_units(unit)).sum::<BigInt>(), unit)
}
