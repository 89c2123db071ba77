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

/// One optimal plan, and if there may be others, the graph of them all with the vacancy as its
/// last row. The optimum's costs are those of `task` times 2^−scale.
pub(crate) fn finish<L: SourceLane>(
    task: Task<'_>,
    (mut optimum, mut reader): (Optimum<L>, Reader<'_, L>),
    scale: i32,
    context: &Context<'_>,
) -> Result<(Vec<u32>, Option<Graph>), Stop> {
    let (mut plan, rows) = (optimum.matching.to_plan()?, optimum.matching.rows());
    if let Some(mut edges) =
        optimum.tight.take().filter(|_| (0..rows).all(|row| reader.is_exact(row)))
    {
        edges.push_row(&optimum.spare_columns(L::ZERO)?)?;
        return Ok((plan, Some(edges)));
    }
    let (mut edges, tolerance) = tight::near_tight_edges(&optimum, &mut reader, context)?;
    let has_choices = |edges: &Graph| (0..rows).any(|row| edges.has_choice(row));
    if has_choices(&edges) {
        keep_cycles(&mut edges, &optimum.matching, context)?;
        if L::ROUNDS && !tight::are_exactly_tight(&edges, &optimum, &mut reader, context)? {
            let approximation = Approximation::of_floats(&optimum, tolerance.to_f64(), scale)?;
            drop((optimum, reader));
            edges = residual::refine(task, approximation, edges, &mut plan, context)?;
        }
    }
    Ok((plan, has_choices(&edges).then_some(edges)))
}
