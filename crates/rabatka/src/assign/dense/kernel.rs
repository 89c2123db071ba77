//! The kernel for problems that need few paths: small ones, and those whose first guess is nearly right.
//!
//! It reads whole rows as floats, in place if it can, and keeps its memory from one call to the next.
//! [`first`] gives each row its cheapest column, and [`bids`] and [`paths`] place the rows that clash. [`doubt`]
//! finds the moves that rounding cannot rule out, [`exact`] decides those, and [`ties`] picks the
//! canonical plan. Where it cannot vouch for an answer it gives none, and the other searches take over.

mod bids;
mod doubt;
mod exact;
mod first;
mod paths;
mod slacks;
mod state;
mod ties;

use std::cell::RefCell;

use super::optima::Optima;
use super::optimum::Want;
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::graph::Graph;
use crate::assign::base::stats::Count;
use crate::assign::source::{Format, Source, SourceLane, Storage};
use crate::memory::{self, Grow};
pub(crate) use first::has_wide_range;
use state::{Input, Scratch, Tight};

/// A thread keeps this much scratch space at most, in floats.
const MOST_KEPT: usize = 1 << 18;

#[derive(Default)]
struct Memory {
    /// The costs, unless they can be read in place.
    copy: Vec<f64>,
    scratch: Scratch,
    ties: ties::Scratch,
}

thread_local!(static MEMORY: RefCell<Memory> = RefCell::default());

/// A problem in which each column takes one row. Without a limit, the shorter side is placed in full.
#[derive(Clone, Copy)]
pub(crate) struct Kernel<'a> {
    /// The costs, and their transpose.
    pub(crate) costs: [&'a dyn Source; 2],
    /// Whether it starts on the transpose, as [`wants_transpose`](Self::wants_transpose) advises.
    pub(crate) is_transposed: bool,
    /// The cost of leaving a row unmatched, or infinity.
    pub(crate) limit: f64,
    /// It gives up if the paths take more steps than this for each row.
    pub(crate) steps_per_row: usize,
    pub(crate) context: &'a Context<'a>,
}

impl Kernel<'_> {
    /// Whether a problem must be transposed for the kernel, or is better read that way.
    #[inline]
    pub(crate) fn wants_transpose(costs: &(impl Source + ?Sized), has_limit: bool) -> bool {
        let ((rows, columns), is_by_column) = (costs.shape(), costs.storage() == Storage::ByColumn);
        let allowance = if has_limit { 2 } else { 1 };
        if is_by_column { columns <= allowance * rows } else { rows > allowance * columns }
    }

    /// Calls `read` with each row's column in the canonical plan, where the number of columns is "unmatched".
    #[inline]
    pub(crate) fn with_plan<R>(self, read: impl FnOnce(&[u32]) -> R) -> Result<Option<R>, Stop> {
        self.solve(Want::FirstPlan, |tight, is_transposed, scratch| {
            Ok(read(ties::canonical_plan(tight, is_transposed, scratch)?))
        })
    }

    /// The optima, and whether they are those of the transpose.
    pub(crate) fn optima(self, want: Want) -> Result<Option<(Optima, bool)>, Stop> {
        self.solve(want, |tight, is_transposed, _| {
            let columns = tight.holders.len();
            let prices = if want == Want::Prices { &tight.prices[..columns] } else { &[] };
            let optima = Optima {
                plan: memory::collected(tight.plan.iter().copied())?,
                columns,
                edges: (!tight.choosers.is_empty()).then(|| graph_of(&tight)).transpose()?,
                prices: memory::collected(prices.iter().copied())?,
            };
            Ok((optima, is_transposed))
        })
    }

    #[inline]
    fn solve<R>(
        mut self,
        want: Want,
        read: impl FnOnce(Tight<'_>, bool, &mut ties::Scratch) -> Result<R, Stop>,
    ) -> Result<Option<R>, Stop> {
        let solved = MEMORY.try_with(|memory| {
            // A solve within a solve's own callback finds the memory in use.
            let Ok(mut memory) = memory.try_borrow_mut() else { return Err(Stop::Stuck) };
            let Memory { copy, scratch, ties } = &mut *memory;
            let (mut may_turn, mut has_long_integers) = (true, false);
            let tight = loop {
                match self.tight(want, (may_turn, has_long_integers), copy, scratch) {
                    Ok(None) if may_turn => {
                        (self.is_transposed, may_turn) = (!self.is_transposed, false)
                    }
                    Err(Stop::Unfit)
                        if !has_long_integers && !self.costs[0].is_exact_in_floats() =>
                    {
                        has_long_integers = true;
                    }
                    tight => break tight,
                }
            };
            let solved =
                tight.and_then(|tight| read(tight.ok_or(Stop::Stuck)?, self.is_transposed, ties));
            if copy.len() + scratch.size() > MOST_KEPT {
                *memory = Memory::default();
            }
            solved
        });
        match solved {
            Ok(Err(stop @ (Stop::Cancelled | Stop::OutOfMemory))) => Err(stop),
            Ok(Ok(answer)) => Ok(Some(answer)),
            _ => Ok(None),
        }
    }

    /// `None` if it `may_turn`, and the other way round looks better. Most integers are short, and their
    /// ties need no second look.
    fn tight<'s>(
        self,
        want: Want,
        (may_turn, has_long_integers): (bool, bool),
        copy: &mut Vec<f64>,
        scratch: &'s mut Scratch,
    ) -> Result<Option<Tight<'s>>, Stop> {
        let Self { costs, is_transposed, limit, steps_per_row, context } = self;
        let costs = costs[usize::from(is_transposed)];
        let (shape @ (rows, columns), floats) = (costs.shape(), f64::rows(costs));
        context.count(Count::KernelSearches, 1);
        let cells = match floats.stored() {
            Some(cells) => cells,
            None => {
                copy.try_resize(copy.len().max(rows * columns), 0.0)?;
                let format = Format { backend: context.backend, scale: 0, stride: columns };
                floats.fill(0, format, &mut copy[..rows * columns])?;
                &copy[..rows * columns]
            }
        };
        let are_exact = costs.is_exact_in_floats();
        let first_only = want == Want::FirstPlan;
        exact::solve(
            Input {
                cells,
                rests: &[],
                shape,
                limit,
                are_exact,
                integers: has_long_integers.then_some(costs),
                first_only,
                may_turn,
                steps_per_row,
                context,
            },
            scratch,
        )
    }
}

fn graph_of(tight: &Tight<'_>) -> Result<Graph, Stop> {
    let mut edges = Graph::new(tight.plan.len() + 1, tight.holders.len() + 1)?;
    let mut choosers = tight.choosers.iter().peekable();
    for (row, &column) in tight.plan.iter().enumerate() {
        match choosers.next_if_eq(&&(row as u32)) {
            Some(_) => edges.push_words(|first| tight.moves_of(row)[first / 64]),
            None => edges.push(column as usize),
        }
        edges.end_row()?;
    }
    edges.push_words(|first| tight.spare[first / 64]);
    edges.end_row()?;
    Ok(edges)
}
