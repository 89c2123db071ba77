//! From one answer that is optimal in its lane to the exact, canonical one.
//!
//! The edges that are tight, or in floats near enough, hold every optimum. They matter only where
//! they form a cycle, so the graph is split into strongly connected components. A component whose
//! edges are exactly tight needs only the tie-break; any other is solved again on its exact slacks.

mod components;
mod exact;
mod rounding;
mod ties;
mod tight;

use super::bits::BitSet;
use super::context::{Context, Stop};
use super::costs::Reader;
use super::engine::Task;
use super::lane::Lane;
use super::search::Solved;
use components::Components;
pub(crate) use rounding::Rounding;
use tight::FindTight;

/// Each row's column in the canonical answer.
pub(crate) fn finish<L: Lane>(
    task: Task<'_>,
    reader: &mut Reader<'_, L>,
    solved: Solved<L>,
    context: &Context<'_>,
) -> Result<Vec<u32>, Stop> {
    let t = std::time::Instant::now();
    let big = task.source.rows() > 150 && super::search::tune("TRACE", 0.0) > 0.0;
    let backend = context.backend.for_rows_of(task.source.columns());
    let tight = L::dispatch(backend, FindTight { reader, solved: &solved, context })?;
    if big {
        eprint!("  tight {:.2?} words {} ", t.elapsed(), tight.edges.word_count());
    }
    let Solved { matching, prices, .. } = solved;
    let components = Components::find(&tight.edges, &matching, context)?;
    if big {
        eprint!("scc {:.2?} ", t.elapsed());
    }
    let mut columns = matching.to_columns();
    let mut tied = BitSet::empty(matching.rows());
    for component in components.with_choices(&matching) {
        if tight.is_exact(&component) {
            component.rows.iter().for_each(|&row| tied.insert(row));
        } else {
            let approximation = exact::Approximation {
                tight: &tight,
                matching: &matching,
                prices: &prices,
                scale: reader.scale(),
            };
            exact::resolve(task, &approximation, &component, &mut columns, context)?;
        }
    }
    if big {
        eprint!("exact {:.2?} ", t.elapsed());
    }
    if tied.iter().next().is_some() {
        let choices =
            ties::Choices { edges: tight.edges, matching, blocks: components.labels, rows: tied };
        choices.settle(task.transposed, &mut columns, context)?;
    }
    if big {
        eprintln!("ties {:.2?} ", t.elapsed());
    }
    Ok(columns)
}
