//! Runs the stages, in the narrowest lane that holds the problem.

use num_bigint::BigInt;

use super::context::{Context, Stop};
use super::costs::{Attempt, Reader, Source};
use super::feasibility;
use super::finish::{Slacks, finish};
use super::lane::Lane;
use super::search::small::{MAX_COLUMNS, Outcome, SmallSearch, TINY};
use super::search::{Search, Solved};
use crate::memory;

/// Place every row at the least total cost. There is at least one row, and a place for each.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) source: &'a dyn Source,
    /// Without it, each column takes one row.
    pub(crate) capacity: Option<&'a [u32]>,
    /// The caller's rows are the columns here, and the tie rule follows them. Rules out `capacity`.
    pub(crate) transposed: bool,
    /// For a part solved again on its slacks, a bound on their length in bits.
    pub(crate) bits: Option<i32>,
    /// Those slacks, if they are too long for 128 bits.
    pub(crate) long_slacks: Option<&'a Slacks<'a, BigInt>>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(
        source: &'a dyn Source,
        capacity: Option<&'a [u32]>,
        transposed: bool,
    ) -> Self {
        Self { source, capacity, transposed, bits: None, long_slacks: None }
    }
}

/// Each row's column. [`Stop::Stuck`] now means infeasible, and [`Stop::Unfit`] an invalid cost.
pub(crate) fn solve(task: Task<'_>, context: &Context<'_>) -> Result<Vec<u32>, Stop> {
    let mut known_feasible = false;
    for attempt in (0..).map_while(|index| task.source.attempt(index)) {
        let result = match attempt {
            Attempt::I32 => solve_in::<i32>(task, 0, context),
            Attempt::I64 => solve_in::<i64>(task, 0, context),
            Attempt::F64 { scale } => solve_in::<f64>(task, scale, context),
        };
        match result {
            Err(Stop::Unfit) => {}
            Err(Stop::Stuck) if known_feasible || feasibility::every_row_fits(task, context)? => {
                known_feasible = true
            }
            result => return result,
        }
    }
    Err(Stop::Unfit)
}

fn solve_in<L: Lane>(task: Task<'_>, scale: i32, context: &Context<'_>) -> Result<Vec<u32>, Stop> {
    let (source, backend) = (task.source, context.backend);
    let outcome = match (task.capacity, source.columns()) {
        // A vector of narrower lanes may be longer than a tiny row.
        (None, ..=TINY) if size_of::<L>() == 8 => {
            L::dispatch(backend, SmallSearch::<TINY> { source, backend, scale })?
        }
        (None, ..=16) => L::dispatch(backend, SmallSearch::<16> { source, backend, scale })?,
        (None, ..=64) => L::dispatch(backend, SmallSearch::<64> { source, backend, scale })?,
        (None, ..=MAX_COLUMNS) => {
            L::dispatch(backend, SmallSearch::<MAX_COLUMNS> { source, backend, scale })?
        }
        _ => {
            let (solved, reader) = search::<L>(task, scale, context)?;
            return finish(task, reader, scale, solved, context);
        }
    };
    match outcome {
        Outcome::Unique(columns) => Ok(columns),
        Outcome::MaybeTied(solved) => {
            finish::<L>(task, Reader::new(source, backend, scale), scale, solved, context)
        }
    }
}

fn search<'a, L: Lane>(
    task: Task<'a>,
    scale: i32,
    context: &'a Context<'a>,
) -> Result<(Solved<L>, Reader<'a, L>), Stop> {
    let reader = Reader::new(task.source, context.backend, scale);
    L::dispatch(
        context.backend.for_rows_of(task.source.columns()),
        Search { reader, capacity: task.capacity, ceiling: ceiling(task, scale), context },
    )
}

/// The highest price that an estimate or a bid may set. Rounding grows with the prices, so this is
/// what makes the slacks of each exact pass shorter than its costs.
fn ceiling<L: Lane>(task: Task<'_>, scale: i32) -> L {
    if !L::ROUNDS {
        return L::MAX_COST;
    }
    // No optimum needs more than one span of the costs for each step of a path.
    let steps = task.source.rows().min(task.source.columns()) as f64;
    let enough = task.bits.map_or(f64::MAX, |bits| steps * f64::from(bits + 1 - scale).exp2());
    // A row's least cost is checked with its price added.
    L::from_f64(enough.min(L::MAX_COST.to_f64() / 2.0))
}

/// Exact prices for a feasible task with costs of at most 64 bits, with the least price at zero.
pub(crate) fn exact_prices(task: Task<'_>, context: &Context<'_>) -> Result<Vec<i128>, Stop> {
    let mut prices = match search::<i64>(task, 0, context) {
        Ok((solved, _)) => memory::collected(solved.prices.into_iter().map(i128::from))?,
        Err(Stop::Unfit | Stop::Stuck) => search(task, 0, context)?.0.prices,
        Err(stop) => return Err(stop),
    };
    let floor = prices.iter().copied().min().unwrap_or(0);
    prices.iter_mut().for_each(|price| *price -= floor);
    Ok(prices)
}
