//! The graph of edges that may be in an optimum.

use crate::assign::context::{Context, Stop};
use crate::assign::graph::Graph;
use crate::assign::optimum::Optimum;
use crate::assign::reader::Reader;
use crate::assign::rounding::Rounding;
use crate::assign::row::Row;
use crate::assign::simd::{Job, LISTED, Vectors, block_bits};
use crate::assign::source::SourceLane;

/// The edges within what the lane's rounding may hide, and that tolerance. It is measured from the
/// result, so that nothing rests on how the search rounded.
pub(super) fn near_tight_edges<L: SourceLane>(
    optimum: &Optimum<L>,
    reader: &mut Reader<'_, L>,
    context: &Context<'_>,
) -> Result<(Graph, L), Stop> {
    let mut rounding = Rounding::default();
    for row in (0..optimum.matching.rows()).filter(|_| L::ROUNDS) {
        rounding.add_row(optimum.held_value(row), optimum.prices[optimum.matching.held_by(row)]);
    }
    // The deficit shows only in the same pass over the costs, so it is guessed first.
    let mut allowed: L = rounding.likely_deficit();
    loop {
        let tolerance = rounding.tolerance(allowed);
        let (edges, deficit) = edges_within(tolerance, optimum, reader, context)?;
        if !L::ROUNDS || deficit <= allowed {
            return Ok((edges, tolerance));
        }
        allowed = deficit;
    }
}

/// Each row's columns with a slack of at most `tolerance`, and then as the vacancy's those that
/// are as near to the floor. With them comes the most by which any slack is below zero.
pub(super) fn edges_within<L: SourceLane>(
    tolerance: L,
    optimum: &Optimum<L>,
    reader: &mut Reader<'_, L>,
    context: &Context<'_>,
) -> Result<(Graph, L), Stop> {
    let backend = context.backend.for_rows_of(optimum.prices.len());
    L::dispatch(backend, EdgesWithin { optimum, reader, tolerance, context })
}

struct EdgesWithin<'a, 'b, L: Clone> {
    optimum: &'a Optimum<L>,
    reader: &'a mut Reader<'b, L>,
    tolerance: L,
    context: &'a Context<'a>,
}

impl<L: SourceLane> Job<L> for EdgesWithin<'_, '_, L> {
    type Output = Result<(Graph, L), Stop>;

    fn run<V: Vectors<L>>(self, v: V) -> Self::Output {
        v.compile(
            #[inline(always)]
            || self.find(v),
        )
    }
}

impl<L: SourceLane> EdgesWithin<'_, '_, L> {
    #[inline(always)]
    fn find<V: Vectors<L>>(self, v: V) -> Result<(Graph, L), Stop> {
        let Self {
            optimum: optimum @ Optimum { prices, shortlists, matching, .. },
            reader,
            tolerance,
            context,
        } = self;
        let mut edges = Graph::new(matching.rows() + 1, matching.columns())?;
        let (mut least, mut least_of_lanes) = (L::ZERO, v.splat(L::ZERO));
        for row in 0..matching.rows() {
            let value = optimum.held_value(row);
            let slack = |column: u32, cost: L| cost.plus(prices[column as usize]).minus(value);
            // A row that was searched in full may have risen far past its bound.
            if let Some(list) =
                shortlists.get(row).filter(|list| list.bound.minus(value) > tolerance)
            {
                let (mut near, mut count) = ([0; LISTED], 0);
                for (&column, &cost) in list.columns.iter().zip(&list.costs) {
                    (near[count % LISTED], least) = (column, least.lesser(slack(column, cost)));
                    count += usize::from(slack(column, cost) <= tolerance);
                }
                near[..count].sort_unstable();
                near[..count].iter().for_each(|&column| edges.push(column as usize));
                edges.end_row()?;
                continue;
            }
            let costs = reader.row(row)?;
            context.spend(costs.costs().len() + 16)?;
            match costs {
                Row::List(columns, costs) => {
                    for (&column, &cost) in columns.iter().zip(costs) {
                        least = least.lesser(slack(column, cost));
                        if slack(column, cost) <= tolerance {
                            edges.push(column as usize);
                        }
                    }
                }
                Row::Dense(costs) => edges.push_words(
                    #[inline(always)]
                    |first| {
                        block_bits(
                            v,
                            costs,
                            prices,
                            first,
                            #[inline(always)]
                            |cost, price| {
                                let slack = v.sub(v.add(cost, price), v.splat(value));
                                least_of_lanes = v.min(least_of_lanes, slack);
                                v.at_most(slack, v.splat(tolerance))
                            },
                        )
                    },
                ),
            }
            edges.end_row()?;
        }
        edges.push_row(&optimum.spare_columns(tolerance)?)?;
        Ok((edges, L::ZERO.minus(least.lesser(v.least(least_of_lanes)))))
    }
}

/// Whether every plan in `edges` has exactly the optimum's total: each edge of a row with a choice
/// is tight with no rounding at all, and each spare column is at the floor.
pub(super) fn are_exactly_tight<L: SourceLane>(
    edges: &Graph,
    optimum: &Optimum<L>,
    reader: &mut Reader<'_, L>,
    context: &Context<'_>,
) -> Result<bool, Stop> {
    let (rows, prices, floor) =
        (optimum.matching.rows(), &optimum.prices, optimum.floor_with_room());
    for row in (0..rows).filter(|&row| edges.has_choice(row)) {
        let (value, words) = (optimum.held_value(row), edges.words(row));
        // Subtracting the larger term from a rounded sum is itself exact (Dekker), so one of the
        // last two tests would show any error.
        let is_exact = |cost: L, price: L| {
            (cost.plus(price) == value)
                & (value.minus(price) == cost)
                & (value.minus(cost) == price)
        };
        let count: usize = words.iter().map(|word| word.bits.count_ones() as usize).sum();
        context.spend(16 * count)?;
        let are_exact = reader.is_exact(row)
            && if 16 * count < prices.len() || reader.lists().is_some() {
                edges
                    .columns_of(row)
                    .all(|column| is_exact(reader.cost(row, column), prices[column]))
            } else {
                let costs = reader.row(row)?.costs();
                context.backend.compile(
                    #[inline(always)]
                    || {
                        let mut inexact = 0;
                        for word in words {
                            let first = 64 * word.index as usize;
                            for (at, (&cost, &price)) in
                                (0..64).zip(costs[first..].iter().zip(&prices[first..]))
                            {
                                inexact |= word.bits >> at & u64::from(!is_exact(cost, price));
                            }
                        }
                        inexact == 0
                    },
                )
            };
        if !are_exact {
            return Ok(false);
        }
    }
    Ok(edges.columns_of(rows).all(|column| Some(prices[column]) == floor))
}
