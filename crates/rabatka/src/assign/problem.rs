//! The problem as the caller states it.

use std::fmt;

use super::answer::Assignment;
use super::certificate::Prices;
use super::context::{Context, Stop};
use super::costs::{Cost, Dense, Limit};
use super::engine::{self, Task};
use super::error::Error;
use super::matching::NONE;
use super::model::{Model, Pairs};
use super::order::Ties;
use super::vector::Backend;
use crate::{MatrixView, OutOfMemory, memory};

const MAX_SIDE: usize = i32::MAX as usize - 1;

/// Pair every row or every column, whichever are fewer, at the best total.
///
/// ```
/// use rabatka::{Matrix, assign::Problem};
///
/// let scores = Matrix::from([[7.0, 2.5], [9.0, 8.0], [1.0, f64::NEG_INFINITY]]);
/// let assignment = Problem::new(&scores).maximize(true).solve()?;
/// let pairs: Vec<_> = assignment.pairs().map(|pair| (pair.row, pair.column)).collect();
/// assert_eq!(pairs, [(0, 0), (1, 1)]);
/// assert_eq!(assignment.total(), 15.0);
/// assert!(assignment.unmatched_rows().eq([2]));
/// # Ok::<(), rabatka::assign::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Problem<'a, T> {
    pub(super) matrix: Dense<'a, T>,
    partial: bool,
    limit: Option<Limit>,
    capacity: Option<&'a [usize]>,
    ties: Ties<'a>,
    backend: Backend,
    threads: usize,
    cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl<T> fmt::Debug for Problem<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem")
            .field("rows", &self.matrix.costs.rows())
            .field("columns", &self.matrix.costs.columns())
            .field("maximize", &self.matrix.maximize)
            .finish_non_exhaustive()
    }
}

impl<'a, T: Cost> Problem<'a, T> {
    /// A float cost of +∞ forbids its pair; when maximising, −∞ does.
    pub fn new(costs: impl Into<MatrixView<'a, T>>) -> Self {
        Self {
            matrix: Dense { costs: costs.into(), forbidden: None, maximize: false },
            partial: false,
            limit: None,
            capacity: None,
            ties: Ties::Order,
            backend: Backend::default(),
            threads: 0,
            cancelled: None,
        }
    }

    /// Seeks the greatest total instead of the least.
    pub fn maximize(mut self, maximize: bool) -> Self {
        self.matrix.maximize = maximize;
        self
    }

    /// Forbids the pairs that are `true`. Their costs are ignored, whatever they are.
    pub fn forbidden(mut self, forbidden: impl Into<MatrixView<'a, bool>>) -> Self {
        self.matrix.forbidden = Some(forbidden.into());
        self
    }

    /// Makes as many pairs as the forbidden ones allow, at the best total among those.
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Makes any number of pairs, minimising the sum of (cost − `limit`), or maximising it.
    ///
    /// The limit is compared exactly, whatever its type and that of the costs. The infinity that
    /// forbids a pair is no limit at all, and acts as [`partial`](Self::partial).
    ///
    /// ```
    /// use rabatka::{Matrix, assign::Problem};
    ///
    /// // Two pairs of cost 6 gain 1 each against the limit; the one of cost 1 gains 6.
    /// let assignment = Problem::new(&Matrix::from([[1, 6], [6, 10]])).limit(7).solve()?;
    /// assert_eq!((assignment.column_of(0), assignment.column_of(1)), (Some(0), None));
    /// # Ok::<(), rabatka::assign::Error>(())
    /// ```
    pub fn limit(self, limit: impl Cost) -> Self {
        Self { limit: Some(Limit::new(&limit)), ..self }
    }

    /// Lets each column take up to this many rows. It then counts as often among the columns.
    pub fn capacity(self, capacity: &'a [usize]) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    /// Chooses whom a tie favours. Any rule but the default works on a copy of the matrix.
    pub fn ties(self, ties: Ties<'a>) -> Self {
        Self { ties, ..self }
    }

    /// Uses at most this many threads, or with 0, the default, one for each core. Only matrices
    /// of millions of cells use more than one. The answer is the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Uses this instruction set instead of the fastest. The answer is the same.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Calls `cancelled` about every millisecond, on the solving thread, and stops with
    /// [`Error::Cancelled`] once it returns `true`.
    pub fn cancel_when(self, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    /// The canonical optimal answer.
    ///
    /// For n rows and m ≥ n columns, the search takes O(n²m) time at worst, and reads random costs
    /// once. Memory beyond the input is O(n + m), plus at most one copy of the matrix.
    ///
    /// # Errors
    /// [`Error::Infeasible`] if forbidden pairs leave no full assignment,
    /// [`Error::InvalidCost`] for NaN or an infinity that does not forbid, [`Error::OutOfMemory`],
    /// and the other variants for options that do not fit the matrix or each other.
    pub fn solve(&self) -> Result<Assignment<T>, Error> {
        let (rows, columns) = self.shape()?;
        let (capacity, context) = (self.clipped_capacity()?, self.context());
        let model = Model { matrix: self.matrix, capacity: capacity.as_deref(), context: &context };
        let found = match (self.pairs()?, self.ties.ranking(rows, columns)?) {
            (Some(pairs), None) => model.solve(pairs),
            (Some(pairs), Some([row_order, column_order])) => {
                let mut found = memory::filled(NONE, rows)?;
                model.solve_part(&row_order, &column_order, pairs, &mut found).map(|()| found)
            }
            (None, _) if model.first_invalid_cost().is_some() => Err(Stop::Unfit),
            (None, _) => Ok(memory::filled(NONE, rows)?),
        };
        Ok(Assignment::new(found.map_err(|stop| explain(&model, stop))?, self.matrix.costs)?)
    }

    fn shape(&self) -> Result<(usize, usize), Error> {
        let shape @ (rows, columns) = (self.matrix.costs.rows(), self.matrix.costs.columns());
        if self.matrix.forbidden.is_some_and(|mask| (mask.rows(), mask.columns()) != shape) {
            return Err(Error::ForbiddenShape);
        }
        if rows.max(columns) > MAX_SIDE { Err(Error::TooLarge) } else { Ok(shape) }
    }

    /// `None` for a limit that no pair can meet.
    fn pairs(&self) -> Result<Option<Pairs<'_>>, Error> {
        Ok(match &self.limit {
            None => Some(if self.partial { Pairs::AsManyAsPossible } else { Pairs::Full }),
            Some(_) if self.partial => return Err(Error::LimitWithPartial),
            Some(Limit::Float(limit)) if limit.is_nan() => return Err(Error::InvalidLimit),
            Some(Limit::Float(limit)) if limit.is_infinite() => {
                ((*limit > 0.0) != self.matrix.maximize).then_some(Pairs::AsManyAsPossible)
            }
            Some(limit) => Some(Pairs::Within(limit)),
        })
    }

    /// `None` where every column takes one row.
    fn clipped_capacity(&self) -> Result<Option<Vec<u32>>, Error> {
        let Some(capacity) = self.capacity else { return Ok(None) };
        let (rows, columns) = self.shape()?;
        if capacity.len() != columns {
            return Err(Error::CapacityLength { columns, capacities: capacity.len() });
        }
        if capacity.iter().all(|&places| places == 1) {
            return Ok(None);
        }
        Ok(Some(memory::collected(capacity.iter().map(|&places| places.min(rows + 1) as u32))?))
    }

    fn context(&self) -> Context<'a> {
        Context::new(self.backend, self.threads, self.cancelled.map(|cancelled| cancelled as _))
    }

    /// Whether dual prices are defined for this problem.
    pub(super) fn is_plain(&self) -> bool {
        !self.partial && self.limit.is_none() && self.capacity.is_none()
    }
}

fn explain<T: Cost>(model: &Model<'_, T>, stop: Stop) -> Error {
    let error = match stop {
        Stop::Cancelled => Some(Error::Cancelled),
        Stop::OutOfMemory => Some(OutOfMemory.into()),
        Stop::Unfit => {
            model.first_invalid_cost().map(|(row, column)| Error::InvalidCost { row, column })
        }
        Stop::Stuck => model
            .blame()
            .map_or_else(|stop| Some(explain(model, stop)), |blame| blame.map(Error::Infeasible)),
    };
    error.expect("the costs changed during the solve")
}

impl<T: Cost<Total = i128> + Copy + Into<i128>> Problem<'_, T> {
    /// The answer, with dual prices that [`verify`](super::verify) accepts as proof that it is
    /// optimal. It takes about twice as long as [`solve`](Self::solve). The prices are one valid
    /// set of many, and may differ between processors and releases.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and [`Error::NoPrices`] with `partial`, `limit` or `capacity`.
    pub fn solve_with_prices(&self) -> Result<(Assignment<T>, Prices), Error> {
        if !self.is_plain() {
            return Err(Error::NoPrices);
        }
        let (assignment, (rows, columns)) = (self.solve()?, self.shape()?);
        let mut prices =
            Prices { rows: memory::filled(0, rows)?, columns: memory::filled(0, columns)? };
        if assignment.is_empty() {
            return Ok((assignment, prices));
        }
        let context = self.context();
        let model = Model { matrix: self.matrix, capacity: None, context: &context };
        let (source, transposed) = model.oriented();
        let found = engine::exact_prices(Task::new(&source, None, transposed), &context)
            .map_err(|stop| explain(&model, stop))?;
        let (searched, derived) = if transposed {
            (&mut prices.rows, &mut prices.columns)
        } else {
            (&mut prices.columns, &mut prices.rows)
        };
        for (searched, price) in searched.iter_mut().zip(found) {
            *searched = if self.matrix.maximize { price } else { -price };
        }
        for pair in assignment.pairs() {
            let (own, other) =
                if transposed { (pair.column, pair.row) } else { (pair.row, pair.column) };
            derived[own] = (*pair.cost).into() - searched[other];
        }
        Ok((assignment, prices))
    }
}
