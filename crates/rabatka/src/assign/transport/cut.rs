//! Finds the rows whose weight cannot move, from a flow that moves as much as there can be.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::balance::Balance;
use super::error::Stranded;
use super::level::Nodes;
use crate::assign::base::context::{Context, Stop};
use crate::assign::network::simplex::amounts;
use crate::assign::network::simplex::basis::Ends;
use crate::assign::source::reader::Reader;
use crate::assign::source::task::Task;
use crate::assign::source::{Source, SourceLane};
use crate::memory::{self, Grow};

/// Some rows, and all the columns that they may use. Weights are in the balance's units.
pub(super) struct Cut {
    rows: Vec<usize>,
    columns: Vec<usize>,
    pub(super) held: BigInt,
    pub(super) room: BigInt,
    /// The weight that should move and cannot.
    pub(super) shortfall: BigInt,
}

impl Cut {
    /// It has all that the `overfull` nodes can reach, along pairs that cost less than the `ceiling` as
    /// they are read, and back along the arcs of the `support`.
    pub(super) fn new(
        (costs, scale): (&dyn Source, i32),
        ceiling: f64,
        balance: &Balance,
        (mut support, overfull): (Vec<Ends>, Vec<u32>),
        context: &Context<'_>,
    ) -> Result<Self, Stop> {
        let (nodes, lists) = (Nodes::of(costs.shape()), f64::rows(costs).lists(scale, None)?);
        let mut reader =
            Reader::new(Task::new(costs, None), lists.as_deref(), context.backend, scale);
        let (mut is_reached, mut pending) = (memory::filled(false, nodes.len())?, overfull);
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        support.sort_unstable_by_key(|&[_, head]| head);
        // Every row may send to the spare column.
        pending
            .try_extend((balance.spares[1] > BigInt::ZERO).then_some(nodes.spares()[1] as u32))?;
        pending.sort_unstable();
        pending.dedup();
        pending.iter().for_each(|&node| is_reached[node as usize] = true);
        pending.try_reserve(nodes.len()).map_err(|_| Stop::OutOfMemory)?;
        while let Some(node) = pending.pop() {
            let mut reach = |next: u32| {
                if !std::mem::replace(&mut is_reached[next as usize], true) {
                    pending.push(next);
                }
            };
            if (node as usize) < nodes.rows {
                rows.try_push(node as usize)?;
                let row = reader.row(node as usize)?;
                context.spend(4 * row.costs().len() + 16)?;
                row.for_each(|column, cost| {
                    if cost < ceiling && !amounts::is_zero(balance.weights[1].get(column)) {
                        reach(nodes.head(column as u32));
                    }
                });
            } else if let Some(column) = (node as usize).checked_sub(nodes.tails()) {
                columns.try_extend((column < nodes.columns).then_some(column))?;
                let arcs = &support[support.partition_point(|&[_, head]| head < node)..];
                arcs.iter()
                    .take_while(|&&[_, head]| head == node)
                    .for_each(|&[tail, _]| reach(tail));
            }
        }
        rows.sort_unstable();
        columns.sort_unstable();
        let [held, room]: [BigInt; 2] = [(0, &rows), (1, &columns)].map(|(side, lines)| {
            lines.iter().map(|&line| amounts::to_big(balance.weights[side].get(line))).sum()
        });
        Ok(Self { rows, columns, shortfall: &held - &room - &balance.spares[1], held, room })
    }

    pub(super) fn blame(self, balance: &Balance) -> Stranded {
        let [held, room, shortfall] = [self.held, self.room, self.shortfall].map(|units| {
            BigRational::new(units * balance.unit.numer(), balance.unit.denom().clone())
        });
        Stranded { rows: self.rows, columns: self.columns, held, room, shortfall }
    }
}
