//! The shortest way from a small matrix to its plan.

use std::cell::Cell;

use super::answer::Assignment;
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::number::Cost;
use crate::assign::base::simd::Backend;
use crate::assign::base::tuning::Tuning;
use crate::assign::dense::kernel::Kernel;
use crate::assign::source::{Dense, Source};
use crate::{MatrixView, memory};

/// What [`Problem::solve`](crate::assign::Problem::solve) gives, unless that takes more than the kernel.
/// This is for the project's own bindings, and is no interface.
#[inline]
pub fn small_assignment<T: Cost>(
    costs: MatrixView<'_, T>,
    maximize: bool,
    limit: Option<f64>,
) -> Option<Assignment<T>> {
    Small::new(costs, maximize, limit)?.assignment(&alone()).ok()?
}

/// Calls `read` with each row's column, where the number of columns is "unmatched". It allocates nothing.
/// `None` leaves the answer, or the error, to [`Problem::solve`](crate::assign::Problem::solve).
/// This is for the project's own bindings, and is no interface.
#[inline]
pub fn with_small_plan<T: Cost, R>(
    costs: MatrixView<'_, T>,
    maximize: bool,
    limit: Option<f64>,
    read: impl FnOnce(&[u32]) -> R,
) -> Option<R> {
    Small::new(costs, maximize, limit)?.with_plan(&alone(), read).ok()?
}

/// That of a solve which is too short for threads or a cancellation.
#[inline]
fn alone() -> Context<'static> {
    Context {
        backend: Backend::default(),
        tuning: &Tuning::DEFAULT,
        threads: 1,
        cancelled: None,
        stats: None,
        work: Cell::new(0),
    }
}

/// A matrix with no rule but a limit. Its answers are `None` unless it is small and the kernel solves it.
pub(super) struct Small<'a, T> {
    costs: Dense<'a, T>,
    /// A cost to minimise, or infinity.
    limit: f64,
}

impl<'a, T: Cost> Small<'a, T> {
    /// `None` for a limit that is not finite.
    #[inline]
    pub(super) fn new(
        costs: MatrixView<'a, T>,
        maximize: bool,
        limit: Option<f64>,
    ) -> Option<Self> {
        let limit = match limit {
            None => f64::INFINITY,
            Some(limit) => limit.is_finite().then_some(if maximize { -limit } else { limit })?,
        };
        Some(Self { costs: Dense { costs, forbidden: None, maximize }, limit })
    }

    #[inline]
    pub(super) fn assignment(&self, context: &Context<'_>) -> Result<Option<Assignment<T>>, Stop> {
        let answer =
            |plan: &[u32]| Assignment::new(memory::collected(plan.iter().copied())?, &self.costs);
        Ok(self.with_plan(context, answer)?.transpose()?)
    }

    #[inline]
    fn with_plan<R>(
        &self,
        context: &Context<'_>,
        read: impl FnOnce(&[u32]) -> R,
    ) -> Result<Option<R>, Stop> {
        let Self { costs, limit } = *self;
        if !context.tuning.is_small(costs.shape()) {
            return Ok(None);
        }
        let is_transposed = Kernel::wants_transpose(&costs, limit.is_finite());
        let costs: [&dyn Source; 2] = [&costs, &costs.flipped()];
        Kernel { costs, is_transposed, limit, steps_per_row: usize::MAX, context }.with_plan(read)
    }
}
