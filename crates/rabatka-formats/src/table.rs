//! A matrix of exact decimal costs.

use num_bigint::BigInt;
use rabatka::MatrixView;
use rabatka::assign::{Cost, Error, Problem};

use crate::cells::Cells;
use crate::decimal::Decimal;
use crate::plan::Plan;

/// Costs as a file gave them: exact decimals, some of them forbidden.
#[derive(Clone, Debug)]
pub struct Table {
    rows: usize,
    columns: usize,
    cells: Cells,
}

/// What to ask of a [`Table`]. The default is the least total.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Goal {
    /// Seek the greatest total.
    pub maximize: bool,
}

impl Table {
    pub(crate) fn new(columns: usize, cells: Cells) -> Self {
        Self { rows: cells.len().checked_div(columns).unwrap_or(0), columns, cells }
    }

    /// Solves in the narrowest integers that hold every cost exactly.
    ///
    /// # Errors
    /// Those of [`Problem::solve`].
    pub fn solve(&self, goal: &Goal) -> Result<Plan, Error> {
        let unit = self.cells.unit();
        if let Some(units) = self.cells.narrow(unit) {
            self.solve_in(&units, unit, goal)
        } else if let Some(units) = self.cells.in_units::<i128>(unit) {
            self.solve_in(&units, unit, goal)
        } else {
            self.solve_in(
                &self.cells.in_units::<BigInt>(unit).expect("big integers hold any decimal"),
                unit,
                goal,
            )
        }
    }

    fn view<'a, T>(&self, cells: &'a [T]) -> MatrixView<'a, T> {
        MatrixView::new(self.rows, self.columns, cells).expect("a table has whole rows")
    }

    fn solve_in<T: Cost<Total: Into<BigInt>> + Into<BigInt>>(
        &self,
        units: &[T],
        unit: i16,
        goal: &Goal,
    ) -> Result<Plan, Error> {
        let mut problem = Problem::new(self.view(units)).maximize(goal.maximize);
        if let Some(forbidden) = self.cells.forbidden() {
            problem = problem.forbidden(self.view(forbidden));
        }
        let assignment = problem.solve()?;
        Ok(Plan {
            pairs: assignment
                .pairs()
                .map(|pair| (pair.row, pair.column, Decimal::from_units(pair.cost.clone(), unit)))
                .collect(),
            total: Decimal::from_units(assignment.total(), unit),
            unmatched_rows: assignment.unmatched_rows(),
            unmatched_columns: assignment.unmatched_columns(),
        })
    }
}
