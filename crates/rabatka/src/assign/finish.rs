//! From one matching that is optimal in its lane to exactly the optimal plans.
//!
//! The edges that are tight, or where the lane rounds near enough, hold every optimum. They matter
//! only where they form a cycle. If all of those are exactly tight, they are the answer. If not,
//! the search resumes on the next digits of their slacks, until no digits are left.

mod residual;
mod tight;

use super::context::{Context, Stop};
use super::graph::{Graph, keep_cycles};
use super::optimum::Optimum;
use super::reader::Reader;
use super::source::SourceLane;
use super::task::Task;
use residual::Approximation;
use tight::{Tight, find_tight};

/// One optimal plan, and if there may be others, the graph of them all with the vacancy as its
/// last row. The optimum's costs are those of `task` times 2^−scale.
pub(crate) fn finish<L: SourceLane>(
    task: Task<'_>,
    (mut optimum, reader): (Optimum<L>, Reader<'_, L>),
    scale: i32,
    context: &Context<'_>,
) -> Result<(Vec<u32>, Option<Graph>), Stop> {
    let mut plan = optimum.matching.to_plan()?;
    if let Some(mut edges) = optimum.tight.take().filter(|_| reader.is_exact) {
        edges.push_row(&optimum.spare_columns(L::ZERO)?)?;
        return Ok((plan, Some(edges)));
    }
    let Tight { mut edges, inexact, tolerance } = find_tight(&optimum, reader, None, context)?;
    let has_choices = |edges: &Graph| (0..plan.len()).any(|row| edges.has_choice(row));
    if !inexact.is_empty() && has_choices(&edges) {
        keep_cycles(&mut edges, &optimum.matching, context)?;
        let floor = optimum.floor_with_room();
        let is_off_floor = |column: usize| Some(optimum.prices[column]) != floor;
        if inexact.iter().any(|row| row < plan.len() && edges.has_choice(row))
            || edges.columns_of(plan.len()).any(is_off_floor)
        {
            let approximation = Approximation::of_floats(&optimum, tolerance.to_f64(), scale)?;
            drop(optimum);
            edges = residual::refine(task, approximation, edges, &mut plan, context)?;
        }
    }
    let has_choices = (0..plan.len()).any(|row| edges.has_choice(row));
    Ok((plan, has_choices.then_some(edges)))
}
