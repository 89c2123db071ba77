//! Solves one component again, on its exact slacks.
//!
//! Adding a number to a whole row, or to a column that must be full, changes no optimum. Taking the
//! float prices off in this way leaves integers that are some 20 to 50 bits shorter than the costs.
//! They usually fit integer lanes; if not, the engine comes back here and shortens them again.

use num_bigint::BigInt;

use super::components::Component;
use super::slacks::{Integer, Slacks};
use super::tight::Tight;
use crate::assign::bits::{BitSet, Graph};
use crate::assign::context::{Context, Stop};
use crate::assign::costs::{Attempt, Format, Rows, Source};
use crate::assign::engine::{self, Task};
use crate::assign::lane::Lane;
use crate::assign::matching::Matching;
use crate::memory;

/// What the float search found.
pub(crate) struct Approximation<'a, L> {
    pub(crate) tight: &'a Tight,
    pub(crate) matching: &'a Matching,
    pub(crate) prices: &'a [L],
    /// Prices are in multiples of 2^scale.
    pub(crate) scale: i32,
}

/// Rewrites the component's entries in `columns`.
pub(crate) fn resolve<L: Lane>(
    task: Task<'_>,
    found: &Approximation<'_, L>,
    component: &Component,
    columns: &mut [u32],
    context: &Context<'_>,
) -> Result<(), Stop> {
    let mut members = BitSet::empty(found.matching.columns())?;
    component.columns.iter().for_each(|&column| members.insert(column));
    let mut ranks = memory::reserved(members.0.len())?;
    members.0.iter().fold(0, |rank, word| {
        ranks.push(rank);
        rank + word.count_ones() as usize
    });
    let rank = |column: usize| {
        ranks[column / 64]
            + (members.0[column / 64] & !(u64::MAX << (column % 64))).count_ones() as usize
    };

    let (mut edges, mut unit) = (Graph::new(component.columns.len())?, i32::MAX);
    for &row in &component.rows {
        for word in found.tight.edges.words(row) {
            context.spend(256)?;
            for column in word.within(&members).columns() {
                edges.push(rank(column));
                unit = unit.min(task.source.unit(row, column));
            }
        }
        edges.end_row()?;
    }

    // In units, the reward is above four times the tolerance and the rounding of every price.
    let tolerance_bits = found.tight.tolerance.log2().ceil() as i32 + found.scale - unit;
    let reward_bits = tolerance_bits.max(component.rows.len().ilog2() as i32 + 2) + 3;
    let capacity = task.capacity.map(|capacity| {
        memory::collected(component.columns.iter().map(|&column| capacity[column]))
    });
    let capacity = capacity.transpose()?;
    let bits = reward_bits + 1;
    assert!(task.bits.is_none_or(|before| bits < before), "the costs changed during the solve");
    let solve = |source: &dyn Source, long_slacks: Option<&Slacks<'_, BigInt>>| {
        engine::solve(
            Task { source, capacity: capacity.as_deref(), bits: Some(bits), long_slacks, ..task },
            context,
        )
    };
    let chosen = if bits < 126 {
        solve(
            &Residual {
                slacks: Slacks::<i128>::new(task, found, component, unit, bits)?,
                edges,
                bits,
            },
            None,
        )?
    } else {
        let residual = Residual {
            slacks: Slacks::<BigInt>::new(task, found, component, unit, bits)?,
            edges,
            bits,
        };
        solve(&residual, Some(&residual.slacks))?
    };
    for (&row, column) in component.rows.iter().zip(chosen) {
        columns[row] = component.columns[column as usize] as u32;
    }
    Ok(())
}

/// The component as a problem of its own.
struct Residual<'a, I> {
    slacks: Slacks<'a, I>,
    /// In the component's own numbering. All other pairs are forbidden.
    edges: Graph,
    /// Every slack is smaller in size than 2^bits.
    bits: i32,
}

impl<I: Integer, L: Lane> Rows<L> for Residual<'_, I> {
    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop> {
        let mut all_fit = true;
        for (row, out) in (first..).zip(out.chunks_exact_mut(format.stride)) {
            out[..self.edges.columns()].fill(L::FORBIDDEN);
            for word in self.edges.words(row) {
                for column in word.columns() {
                    let (lane, fits) = L::from_cost(&self.slacks.at(row, column), format.scale);
                    (out[column], all_fit) = (lane, all_fit & fits);
                }
            }
        }
        if all_fit { Ok(()) } else { Err(Stop::Unfit) }
    }

    fn cost(&self, row: usize, column: usize, scale: i32) -> L {
        if self.edges.contains(row, column) {
            L::from_cost(&self.slacks.at(row, column), scale).0
        } else {
            L::FORBIDDEN
        }
    }
}

impl<I: Integer> Source for Residual<'_, I> {
    fn rows(&self) -> usize {
        self.edges.rows()
    }

    fn columns(&self) -> usize {
        self.edges.columns()
    }

    fn attempt(&self, index: usize) -> Option<Attempt> {
        [Attempt::I32, Attempt::I64, Attempt::F64 { scale: (self.bits - 900).max(0) }]
            .get(index)
            .copied()
    }

    fn is_exact_in_floats(&self) -> bool {
        false
    }

    fn is_slow(&self) -> bool {
        2 * self.edges.word_count() > self.rows() * self.columns().div_ceil(64)
    }

    fn bytes_per_cell(&self) -> usize {
        self.slacks.costs.bytes_per_cell()
    }

    fn unit(&self, _row: usize, _column: usize) -> i32 {
        0
    }

    fn wrapped(&self, row: usize, column: usize, unit: i32) -> i128 {
        self.slacks.at(row, column).wrapped(unit)
    }

    fn exact(&self, row: usize, column: usize, unit: i32) -> BigInt {
        self.slacks.at(row, column).exact(unit)
    }
}
