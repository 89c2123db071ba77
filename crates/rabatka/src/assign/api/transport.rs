//! A transport as the caller states it.

use std::fmt;

use super::costs::with_source;
use super::points::Points;
use super::problem::Problem;
use super::shipments::{TransportPlan, TransportPrices, prices_of};
use super::sparse::SparseMatrix;
use crate::assign::base::context::Context;
use crate::assign::base::error::Error;
use crate::assign::base::limit::Limit;
use crate::assign::base::number::Cost;
use crate::assign::base::simd::Backend;
use crate::assign::base::stats::Stats;
use crate::assign::base::tuning::Tuning;
use crate::assign::source::Given;
use crate::assign::transport::balance::{Balance, Load};
use crate::assign::transport::duals::Duals;
use crate::assign::transport::error::TransportError;
use crate::assign::transport::finish::Wanted;
use crate::assign::transport::solve::{Solved, solve};
use crate::assign::transport::weights::Weights;
use crate::{MatrixView, memory};

/// Move each row's weight to the columns, at the least sum of amount × cost.
///
/// Of the optimal plans, the answer is the one that moves most along the first pair, by row and then
/// column, in which they differ.
///
/// ```
/// use rabatka::Matrix;
/// use rabatka::assign::{Transport, Weights};
///
/// let costs = Matrix::from([[0, 1, 4, 9, 16], [16, 9, 4, 1, 0]]);
/// let (stock, orders) = (Weights::new(&[5, 5])?, Weights::new(&[2; 5])?);
/// let plan = Transport::new(&costs).row_weights(&stock).column_weights(&orders).solve()?;
/// assert_eq!(plan.total(), 12.0);
/// let first: Vec<_> = plan.shipments().take(3).map(|to| (to.column, to.amount())).collect();
/// assert_eq!(first, [(0, 2.0), (1, 2.0), (2, 1.0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Transport<'a, T> {
    /// The costs, and all else that a transport shares with an assignment.
    problem: Problem<'a, T>,
    load: Load<'a>,
}

impl<T> fmt::Debug for Transport<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transport").field("problem", &self.problem).finish_non_exhaustive()
    }
}

/// A plan with its prices.
type Priced<T> = (TransportPlan<T>, TransportPrices<<T as Cost>::Total>);

impl<'a> Transport<'a, f64> {
    /// The answer is that of the matrix of the points' distances. In a few dimensions, memory grows only
    /// with the number of points.
    pub fn points(points: &'a Points) -> Self {
        Self::of(Problem::points(points))
    }
}

impl<'a, T: Cost> Transport<'a, T> {
    /// A float cost of +∞ forbids its pair; when maximising, −∞ does.
    pub fn new(costs: impl Into<MatrixView<'a, T>>) -> Self {
        Self::of(Problem::new(costs))
    }

    /// Only the listed pairs are allowed.
    pub fn sparse(costs: &'a SparseMatrix<T>) -> Self {
        Self::of(Problem::sparse(costs))
    }

    /// Of the problem's options, only `maximize` and `threads` may be set. This is for the project's own
    /// crates, and is no interface.
    #[doc(hidden)]
    pub fn of(problem: Problem<'a, T>) -> Self {
        Self { problem, load: Load::default() }
    }

    /// What each row holds. Without weights, a side shares the other's total evenly, or 1 if neither has any.
    pub fn row_weights(mut self, weights: &'a Weights) -> Self {
        self.load.weights[0] = Some(weights);
        self
    }

    /// What each column takes. The totals must be equal. Where either side has floats and they differ by
    /// at most one part in a million, these weights are scaled, exactly, to the rows' total.
    pub fn column_weights(mut self, weights: &'a Weights) -> Self {
        self.load.weights[1] = Some(weights);
        self
    }

    /// Moves just so much, and takes the weights as upper bounds. Where a side has floats, or the mass is a
    /// float with a fraction, a mass that is above the lesser total by at most one part in a million counts
    /// as that total.
    ///
    /// ```
    /// use rabatka::Matrix;
    /// use rabatka::assign::{Limit, Transport, Weights};
    ///
    /// let (costs, stock, orders) = (Matrix::from([[1], [3]]), Weights::new(&[4, 9])?, Weights::new(&[6])?);
    /// let transport = Transport::new(&costs).row_weights(&stock).column_weights(&orders);
    /// assert_eq!(transport.mass(Limit::new(6)).solve()?.total(), 10.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mass(mut self, mass: Limit) -> Self {
        self.load.mass = Some(mass);
        self
    }

    /// Scales the weights of each side to a total of 1.
    pub fn normalize(mut self, normalize: bool) -> Self {
        self.load.normalize = normalize;
        self
    }

    /// Leaves behind what only the rounding of float weights strands. That plan is not exact, and is for
    /// the stand-ins for POT's functions.
    #[doc(hidden)]
    pub fn may_strand(mut self, may_strand: bool) -> Self {
        self.load.may_strand = may_strand;
        self
    }

    /// Seeks the greatest total instead of the least.
    pub fn maximize(self, maximize: bool) -> Self {
        Self { problem: self.problem.maximize(maximize), ..self }
    }

    /// Forbids the pairs that are `true`. Their costs are ignored, whatever they are.
    pub fn forbidden(self, forbidden: impl Into<MatrixView<'a, bool>>) -> Self {
        Self { problem: self.problem.forbidden(forbidden), ..self }
    }

    /// As [`Problem::threads`].
    pub fn threads(self, threads: usize) -> Self {
        Self { problem: self.problem.threads(threads), ..self }
    }

    /// As [`Problem::backend`].
    pub fn backend(self, backend: Backend) -> Self {
        Self { problem: self.problem.backend(backend), ..self }
    }

    /// As [`Problem::cancel_when`].
    pub fn cancel_when(self, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { problem: self.problem.cancel_when(cancelled), ..self }
    }

    /// The canonical optimal plan.
    ///
    /// # Errors
    /// If the weights do not fit the costs or each other, a cost is invalid, or the forbidden pairs leave
    /// no plan.
    pub fn solve(&self) -> Result<TransportPlan<T>, TransportError> {
        Ok(self.solve_for(Wanted { first_plan: true, prices: false })?.0)
    }

    /// The plan, with dual prices. They are one valid set of many, and may differ between releases.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_with_prices(&self) -> Result<Priced<T>, TransportError> {
        self.solve_tuned(&Tuning::DEFAULT, &Stats::default())
    }

    /// Some optimal plan, which spares the tie rule where only the total matters. It may differ between
    /// processors and releases.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_any(&self) -> Result<TransportPlan<T>, TransportError> {
        Ok(self.solve_for(Wanted { first_plan: false, prices: false })?.0)
    }

    /// The plan, with prices unless they would keep it from the assignment kernels. This is for the
    /// project's own bindings, and is no interface.
    #[doc(hidden)]
    #[expect(clippy::type_complexity, reason = "it is a plan and its prices")]
    pub fn solve_with_cheap_prices(
        &self,
    ) -> Result<(TransportPlan<T>, Option<TransportPrices<T::Total>>), TransportError> {
        let (plan, duals) = self.solve_for(Wanted { first_plan: true, prices: true })?;
        let maximize = self.problem.options.maximize;
        Ok((plan, duals.map(|duals| prices_of::<T>(duals, maximize)).transpose()?))
    }

    /// [`solve_with_prices`](Self::solve_with_prices) under other thresholds, with a count of what it
    /// did. This is for the project's own tests, and is no interface.
    #[doc(hidden)]
    pub fn solve_tuned(&self, tuning: &Tuning, stats: &Stats) -> Result<Priced<T>, TransportError> {
        let (context, wanted) =
            (&self.problem.context(tuning, Some(stats)), Wanted { first_plan: true, prices: true });
        let (plan, duals) = self.solve_as_flow(&self.balance()?, wanted, context)?;
        let duals = duals.expect("the prices were asked for");
        Ok((plan, prices_of::<T>(duals, self.problem.options.maximize)?))
    }

    fn balance(&self) -> Result<Balance, TransportError> {
        self.problem.check_shape()?;
        Balance::new(&self.load, self.problem.costs.shape())
    }

    /// An assignment comes without prices.
    fn solve_for(
        &self,
        wanted: Wanted,
    ) -> Result<(TransportPlan<T>, Option<Duals>), TransportError> {
        let balance = &self.balance()?;
        match balance.is_assignment().then(|| self.problem.solve()) {
            // The blame is in terms of weights.
            None | Some(Err(Error::Infeasible(_))) => {
                self.solve_as_flow(balance, wanted, &self.problem.context(&Tuning::DEFAULT, None))
            }
            Some(assignment) => {
                // Each pair carries its row's weight, and those are all the same.
                let assignment = assignment?;
                let pairs =
                    assignment.pairs().map(|pair| (pair.row, pair.column, pair.cost.clone()));
                let (pairs, amounts) = (memory::collected(pairs)?, balance.weights[0].copy()?);
                Ok((TransportPlan::new(pairs, amounts, balance), None))
            }
        }
    }

    fn solve_as_flow(
        &self,
        balance: &Balance,
        wanted: Wanted,
        context: &Context<'_>,
    ) -> Result<(TransportPlan<T>, Option<Duals>), TransportError> {
        with_source!(self.problem, context, costs => {
            let Solved { pairs, amounts, duals } = solve(costs, balance, wanted, context)?;
            let pairs = pairs.into_iter().map(|(row, column)| (row, column, costs.given(row, column)));
            Ok((TransportPlan::new(memory::collected(pairs)?, amounts, balance), duals))
        })
    }
}

/// Solves many transports, one at a time on each of at most so many threads, or with 0 on one for each core.
///
/// ```
/// use rabatka::Matrix;
/// use rabatka::assign::{Transport, transport_batch};
///
/// let costs = [Matrix::from([[1, 3]]), Matrix::from([[4], [6]])];
/// let plans = transport_batch(&costs.each_ref().map(Transport::new), 0)?;
/// assert_eq!(plans[1].clone()?.total(), 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there is no memory for the list of answers. Each transport has its own result in that list.
pub fn transport_batch<T: Cost>(
    transports: &[Transport<'_, T>],
    threads: usize,
) -> Result<Vec<Result<TransportPlan<T>, TransportError>>, memory::OutOfMemory> {
    let mut plans = memory::filled(Err(Error::Cancelled.into()), transports.len())?;
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let workers = transports.len().min(if threads == 0 { cores() } else { threads });
    let jobs = std::sync::Mutex::new(transports.iter().zip(&mut plans));
    let work = || {
        while let Some((transport, plan)) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            *plan = transport.clone().threads(if workers > 1 { 1 } else { threads }).solve();
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..workers {
            // If no thread can be had, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    Ok(plans)
}
