//! Solves one component again, on its exact slacks.
//!
//! Adding a number to a whole row, or to a column that must be full, changes no optimum. Taking the
//! float prices off in this way leaves integers that are some 30 to 50 bits shorter than the costs.
//! They usually fit integer lanes; if not, the engine comes back here and shortens them again.

use num_bigint::BigInt;

use super::components::Component;
use super::tight::Tight;
use crate::assign::bits::{BitSet, Graph};
use crate::assign::context::{Context, Stop};
use crate::assign::costs::{Attempt, Cost, Format, Rows, Source};
use crate::assign::engine::{self, Task};
use crate::assign::lane::Lane;
use crate::assign::matching::Matching;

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
    let mut members = BitSet::empty(found.matching.columns());
    component.columns.iter().for_each(|&column| members.insert(column));
    let mut ranks = Vec::with_capacity(members.0.len());
    members.0.iter().fold(0, |rank, word| {
        ranks.push(rank);
        rank + word.count_ones() as usize
    });
    let rank = |column: usize| {
        ranks[column / 64]
            + (members.0[column / 64] & !(u64::MAX << (column % 64))).count_ones() as usize
    };

    let (mut edges, mut unit) = (Graph::new(component.columns.len()), i32::MAX);
    for &row in &component.rows {
        for word in found.tight.edges.words(row) {
            context.spend(256)?;
            for column in word.within(&members).columns() {
                edges.push(rank(column));
                unit = unit.min(task.source.unit(row, column));
            }
        }
        edges.end_row();
    }

    // In units, the reward is above four times the tolerance and the rounding of every price.
    let tolerance_bits = found.tight.tolerance.log2().ceil() as i32 + found.scale - unit;
    let reward_bits = tolerance_bits.max(component.rows.len().ilog2() as i32 + 2) + 3;
    let capacity: Option<Vec<u32>> = task
        .capacity
        .map(|capacity| component.columns.iter().map(|&column| capacity[column]).collect());
    let bits = reward_bits + 1;
    assert!(task.bits.is_none_or(|before| bits < before), "the costs changed during the solve");
    let residual = Shape { parent: task.source, component, edges, unit, bits };
    let solve = |source: &dyn Source| {
        engine::solve(
            Task { source, capacity: capacity.as_deref(), bits: Some(bits), ..task },
            context,
        )
    };
    let chosen = if residual.bits < 126 {
        solve(&Residual::<i128>::new(residual, found))?
    } else {
        solve(&Residual::<BigInt>::new(residual, found))?
    };
    for (&row, column) in component.rows.iter().zip(chosen) {
        columns[row] = component.columns[column as usize] as u32;
    }
    Ok(())
}

/// Integers for slacks. `i128` works modulo 2^128, which is exact for a result known to be small.
trait Integer: Cost {
    fn cost(source: &dyn Source, row: usize, column: usize, unit: i32) -> Self;
    fn price(price: f64, unit: i32) -> Self;
    fn plus(self, other: &Self) -> Self;
    fn minus(self, other: &Self) -> Self;
}

impl Integer for i128 {
    #[inline(always)]
    fn cost(source: &dyn Source, row: usize, column: usize, unit: i32) -> Self {
        source.wrapped(row, column, unit)
    }

    fn price(price: f64, unit: i32) -> Self {
        crate::assign::costs::Number::wrapped(&price, unit)
    }

    fn plus(self, other: &Self) -> Self {
        self.wrapping_add(*other)
    }

    fn minus(self, other: &Self) -> Self {
        self.wrapping_sub(*other)
    }
}

impl Integer for BigInt {
    fn cost(source: &dyn Source, row: usize, column: usize, unit: i32) -> Self {
        source.exact(row, column, unit)
    }

    fn price(price: f64, unit: i32) -> Self {
        crate::assign::costs::Number::exact(&price, unit)
    }

    fn plus(self, other: &Self) -> Self {
        self + other
    }

    fn minus(self, other: &Self) -> Self {
        self - other
    }
}

struct Shape<'a> {
    parent: &'a dyn Source,
    component: &'a Component,
    /// In the component's own numbering. All other pairs are forbidden.
    edges: Graph,
    /// Every cost here is a whole multiple of 2^unit.
    unit: i32,
    /// Every residual cost is smaller in size than 2^bits.
    bits: i32,
}

/// The component's costs plus their column's offset, less their row's, computed on demand.
struct Residual<'a, I> {
    shape: Shape<'a>,
    row_offsets: Vec<I>,
    column_offsets: Vec<I>,
}

impl<'a, I: Integer> Residual<'a, I> {
    fn new<L: Lane>(shape: Shape<'a>, found: &Approximation<'_, L>) -> Self {
        let Shape { parent, component, unit, bits, .. } = shape;
        let price = |price: f64| I::price(price, unit - found.scale);
        let row_offset = |&row: &usize| {
            let column = found.matching.held_by(row);
            I::cost(parent, row, column, unit).plus(&price(found.prices[column].to_f64()))
        };
        // Columns that may keep room must all get the same offset. The others must stay full,
        // which a reward larger than any slack sees to.
        let reward = I::price(1.0, 1 - bits);
        let column_offset = |&column: &usize| match component.has_vacancy {
            true if found.tight.edges.contains(found.matching.rows(), column) => {
                price(found.tight.floor)
            }
            true => price(found.prices[column].to_f64()).minus(&reward),
            false => price(found.prices[column].to_f64()),
        };
        Self {
            row_offsets: component.rows.iter().map(row_offset).collect(),
            column_offsets: component.columns.iter().map(column_offset).collect(),
            shape,
        }
    }

    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> I {
        let Shape { parent, component, unit, .. } = self.shape;
        I::cost(parent, component.rows[row], component.columns[column], unit)
            .plus(&self.column_offsets[column])
            .minus(&self.row_offsets[row])
    }
}

impl<I: Integer, L: Lane> Rows<L> for Residual<'_, I> {
    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop> {
        let mut all_fit = true;
        for (row, out) in (first..).zip(out.chunks_exact_mut(format.stride)) {
            out[..self.column_offsets.len()].fill(L::FORBIDDEN);
            for word in self.shape.edges.words(row) {
                for column in word.columns() {
                    let (lane, fits) = L::from_cost(&self.at(row, column), format.scale);
                    (out[column], all_fit) = (lane, all_fit & fits);
                }
            }
        }
        if all_fit { Ok(()) } else { Err(Stop::Unfit) }
    }

    fn cost(&self, row: usize, column: usize, scale: i32) -> L {
        if self.shape.edges.contains(row, column) {
            L::from_cost(&self.at(row, column), scale).0
        } else {
            L::FORBIDDEN
        }
    }
}

impl<I: Integer> Source for Residual<'_, I> {
    fn rows(&self) -> usize {
        self.row_offsets.len()
    }

    fn columns(&self) -> usize {
        self.column_offsets.len()
    }

    fn attempt(&self, index: usize) -> Option<Attempt> {
        [Attempt::I32, Attempt::I64, Attempt::F64 { scale: (self.shape.bits - 900).max(0) }]
            .get(index)
            .copied()
    }

    fn is_exact_in_floats(&self) -> bool {
        false
    }

    fn is_slow(&self) -> bool {
        2 * self.shape.edges.word_count() > self.rows() * self.columns().div_ceil(64)
    }

    fn bytes_per_cell(&self) -> usize {
        self.shape.parent.bytes_per_cell()
    }

    fn unit(&self, _row: usize, _column: usize) -> i32 {
        0
    }

    fn wrapped(&self, row: usize, column: usize, unit: i32) -> i128 {
        self.at(row, column).wrapped(unit)
    }

    fn exact(&self, row: usize, column: usize, unit: i32) -> BigInt {
        self.at(row, column).exact(unit)
    }
}
