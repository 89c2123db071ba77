//! From one answer that is optimal in its lane to the exact, canonical one.
//!
//! The edges that are tight, or in floats near enough, hold every optimum. They matter only where
//! they form a cycle, so the graph is split into strongly connected components. A component whose
//! edges are exactly tight needs only the tie-break; any other is solved again on its exact slacks.

mod components;
mod exact;
mod rounding;
mod slacks;
mod ties;
mod tight;

use super::bits::BitSet;
use super::context::{Context, Stop};
use super::costs::Reader;
use super::engine::Task;
use super::lane::Lane;
use super::search::Solved;
use crate::memory;
use components::Components;
use exact::Approximation;
pub(crate) use rounding::Rounding;
pub(crate) use slacks::Slacks;
use ties::Choices;
use tight::FindTight;

/// Each row's column in the canonical answer.
pub(crate) fn finish<L: Lane>(
    task: Task<'_>,
    reader: Reader<'_, L>,
    scale: i32,
    mut solved: Solved<L>,
    context: &Context<'_>,
) -> Result<Vec<u32>, Stop> {
    let costs_are_exact = !L::ROUNDS || (scale == 0 && task.source.is_exact_in_floats());
    let mut columns = solved.matching.to_columns()?;
    if let Some(mut edges) = solved.tight.take().filter(|_| costs_are_exact) {
        // With so many ties, the tie-break finds what few components there are as it goes.
        edges.push_row(&solved.near_floor(L::ZERO)?.1)?;
        let rows = BitSet::from_fn(columns.len(), |_| true)?;
        let blocks = memory::filled(0, solved.prices.len() + 1)?;
        Choices { edges, matching: solved.matching, blocks, rows }.settle(
            task.transposed,
            &mut columns,
            context,
        )?;
        return Ok(columns);
    }

    let backend = context.backend.for_rows_of(task.source.columns());
    let tight =
        L::dispatch(backend, FindTight { reader, costs_are_exact, solved: &solved, context })?;
    if !tight.has_alternatives() {
        return Ok(columns);
    }
    let Solved { matching, prices, .. } = solved;
    let components = Components::find(&tight.edges, &matching, context)?;
    let mut tied = BitSet::empty(matching.rows())?;
    for component in components.with_choices(&matching)? {
        if tight.is_exact(&component) {
            component.rows.iter().for_each(|&row| tied.insert(row));
        } else {
            let found =
                Approximation { tight: &tight, matching: &matching, prices: &prices, scale };
            exact::resolve(task, &found, &component, &mut columns, context)?;
        }
    }
    if tied.iter().next().is_some() {
        Choices { edges: tight.edges, matching, blocks: components.labels, rows: tied }.settle(
            task.transposed,
            &mut columns,
            context,
        )?;
    }
    Ok(columns)
}
