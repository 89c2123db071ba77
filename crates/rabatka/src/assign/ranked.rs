//! All the plans of a problem, from the best on.

use std::fmt;

use super::answer::Assignment;
use super::error::Error;
use super::flow::{Flow, Plans};
use super::number::Cost;
use super::order::Ranking;
use super::problem::{Costs, Problem, with_source};
use super::rules::Rules;
use super::simd::Backend;
use super::sparse::SparseMatrix;
use super::tuning::Tuning;
use crate::{Matrix, MatrixView};

enum Copied<T> {
    Dense(Matrix<T>, Option<Matrix<bool>>),
    Sparse(SparseMatrix<T>),
}

/// The iterator of [`Problem::ranked`]. It has its own copy of the costs.
pub struct Ranked<T> {
    costs: Copied<T>,
    maximize: bool,
    backend: Backend,
    rules: Rules,
    ranking: Option<Ranking>,
    plans: Plans,
}

impl<T: Cost> Problem<'_, T> {
    /// Every plan, from the best on. Equal ones come in the order of `prefer` and the tie rule, so the
    /// first is that of [`solve`](Self::solve). Under `partial`, all have the greatest number of pairs.
    ///
    /// Only the first is found at once. Each other resumes from the optimum of one before it.
    ///
    /// ```
    /// use rabatka::{Matrix, assign::Problem};
    ///
    /// let costs = Matrix::from([[4, 1, 3], [2, 0, 5], [3, 2, 2]]);
    /// let totals = Problem::new(&costs).ranked()?.take(3).map(|plan| plan.map(|plan| plan.total()));
    /// assert_eq!(totals.collect::<Result<Vec<_>, _>>()?, [5_i128, 6, 6]);
    /// # Ok::<(), rabatka::assign::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve). Later plans can only run out of memory.
    pub fn ranked(&self) -> Result<Ranked<T>, Error> {
        let context = &self.context(&Tuning::DEFAULT, None);
        let (rules, ranking, plans) = with_source!(self, costs => {
            let (rules, ranking) = (Rules::new(&self.options, self.costs.shape())?, self.ranking(context)?);
            let plans = Plans::new(Flow { costs, rules: &rules, ranking: ranking.as_ref(), context })?;
            (rules, ranking, plans)
        });
        let costs = match self.costs {
            Costs::Dense(costs) => Copied::Dense(
                costs.to_matrix()?,
                self.forbidden.map(MatrixView::to_matrix).transpose()?,
            ),
            Costs::Sparse(SparseMatrix(costs)) => {
                let is_masked =
                    |row, column, _: &T| self.forbidden.is_some_and(|mask| mask[(row, column)]);
                Copied::Sparse(SparseMatrix(costs.without(is_masked)?))
            }
        };
        Ok(Ranked {
            costs,
            maximize: self.options.maximize,
            backend: self.backend,
            rules,
            ranking,
            plans,
        })
    }
}

impl<T: Cost> Ranked<T> {
    /// The next plan, with a test as in [`Problem::cancel_when`].
    ///
    /// # Errors
    /// [`Error::Cancelled`] or [`Error::OutOfMemory`], after which it may be called again.
    pub fn next_unless(
        &mut self,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Assignment<T>>, Error> {
        let problem = match &self.costs {
            Copied::Dense(costs, None) => Problem::new(costs),
            Copied::Dense(costs, Some(forbidden)) => Problem::new(costs).forbidden(forbidden),
            Copied::Sparse(costs) => Problem::sparse(costs),
        };
        let problem = problem.maximize(self.maximize).backend(self.backend).cancel_when(cancelled);
        let (context, ranking) = (&problem.context(&Tuning::DEFAULT, None), self.ranking.as_ref());
        with_source!(problem, costs => {
            let plan = self.plans.next(Flow { costs, rules: &self.rules, ranking, context })?;
            Ok(plan.map(|plan| Assignment::of_pairs(&plan, costs)).transpose()?)
        })
    }
}

impl<T: Cost> Iterator for Ranked<T> {
    type Item = Result<Assignment<T>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_unless(&|| false).transpose()
    }
}

impl<T> fmt::Debug for Ranked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ranked").finish_non_exhaustive()
    }
}
