//! The graph of edges that may be in an optimum.

use crate::assign::bits::BitSet;
use crate::assign::context::{Context, Stop};
use crate::assign::graph::Graph;
use crate::assign::lane::Lane;
use crate::assign::optimum::Optimum;
use crate::assign::reader::Reader;
use crate::assign::rounding::Rounding;
use crate::assign::row::Row;
use crate::assign::simd::{Job, LISTED, Vectors, block_bits};
use crate::assign::source::SourceLane;

pub(super) struct Tight<L> {
    /// Each row's near-tight columns. The last row, the vacancy, has those near enough to the floor
    /// to be left with room.
    pub(super) edges: Graph,
    /// The rows, the vacancy among them, with an edge that the lane may have misjudged.
    pub(super) inexact: BitSet,
    pub(super) tolerance: L,
}

/// The edges within `tolerance`, or without one, within what the lane's own rounding may hide.
pub(super) fn find_tight<L: SourceLane>(
    optimum: &Optimum<L>,
    reader: Reader<'_, L>,
    tolerance: Option<L>,
    context: &Context<'_>,
) -> Result<Tight<L>, Stop> {
    let backend = context.backend.for_rows_of(optimum.prices.len());
    L::dispatch(backend, FindTight { optimum, reader, tolerance, context })
}

struct FindTight<'a, L: Clone> {
    optimum: &'a Optimum<L>,
    reader: Reader<'a, L>,
    tolerance: Option<L>,
    context: &'a Context<'a>,
}

impl<L: SourceLane> Job<L> for FindTight<'_, L> {
    type Output = Result<Tight<L>, Stop>;

    fn run<V: Vectors<L>>(mut self, v: V) -> Self::Output {
        v.compile(
            #[inline(always)]
            || self.find(v),
        )
    }
}

/// Whether `cost + price` is `value` without rounding. Subtracting the larger term from a rounded
/// sum is itself exact (Dekker), so one of the last two tests would show any error.
#[inline(always)]
fn is_exact_sum<L: Lane>(cost: L, price: L, value: L) -> bool {
    (cost.plus(price) == value) & (value.minus(price) == cost) & (value.minus(cost) == price)
}

/// [`is_exact_sum`] for the columns of the row that `edges` is building.
#[inline(always)]
fn are_exact_sums<L: Lane, V: Vectors<L>>(
    v: V,
    costs: Row<'_, L>,
    prices: &[L],
    value: L,
    edges: &Graph,
) -> bool {
    let Row::Dense(costs) = costs else {
        let mut near = edges.last_words().iter().flat_map(|word| word.columns()).peekable();
        let mut exact = true;
        costs.for_each(|column, cost| {
            exact &=
                near.next_if_eq(&column).is_none() || is_exact_sum(cost, prices[column], value);
        });
        return exact;
    };
    let value = v.splat(value);
    for word in edges.last_words() {
        let exact = block_bits(
            v,
            costs,
            prices,
            64 * word.index as usize,
            #[inline(always)]
            |cost, price| {
                let terms_return =
                    v.both(v.equal(v.sub(value, price), cost), v.equal(v.sub(value, cost), price));
                v.both(v.equal(v.add(cost, price), value), terms_return)
            },
        );
        if word.bits & !exact != 0 {
            return false;
        }
    }
    true
}

impl<L: SourceLane> FindTight<'_, L> {
    /// Measured from the result, so that nothing rests on how the search rounded.
    #[inline(always)]
    fn measure_tolerance<V: Vectors<L>>(&mut self, v: V) -> Result<L, Stop> {
        let Optimum { prices, shortlists, matching, .. } = self.optimum;
        let mut rounding = Rounding::default();
        for row in 0..matching.rows() {
            let value = self.optimum.held_value(row);
            // A row that was searched in full may have risen far past its bound.
            let least = match shortlists.get(row).filter(|list| list.bound >= value) {
                Some(list) => list.values(prices).into_iter().fold(list.bound, L::lesser),
                None => {
                    self.context.spend(prices.len() + 16)?;
                    self.reader.row(row)?.least_value(v, prices)
                }
            };
            rounding.add_row(
                value,
                prices[matching.held_by(row)],
                value.minus(least).greater(L::ZERO),
            );
        }
        Ok(rounding.tolerance())
    }

    #[inline(always)]
    fn find<V: Vectors<L>>(&mut self, v: V) -> Result<Tight<L>, Stop> {
        let Optimum { prices, shortlists, matching, .. } = self.optimum;
        let (rows, columns) = (matching.rows(), matching.columns());
        let tolerance =
            if L::ROUNDS { self.measure_tolerance(v)? } else { self.tolerance.unwrap_or(L::ZERO) };

        let (mut edges, mut inexact) = (Graph::new(rows + 1, columns)?, BitSet::empty(rows + 1)?);
        for row in 0..rows {
            let value = self.optimum.held_value(row);
            let (limit, mut exact) = (value.plus(tolerance), self.reader.is_exact);
            if let Some(list) = shortlists.get(row).filter(|list| list.bound > limit) {
                let (mut near, mut count) = ([0; LISTED], 0);
                for (slot, listed_value) in list.values(prices).into_iter().enumerate() {
                    near[count % LISTED] = slot;
                    count += usize::from(listed_value <= limit);
                }
                near[..count].sort_unstable_by_key(|&slot| list.columns[slot]);
                for &slot in &near[..count] {
                    let column = list.columns[slot] as usize;
                    edges.push(column);
                    exact &= !L::ROUNDS || is_exact_sum(list.costs[slot], prices[column], value);
                }
            } else {
                self.context.spend(columns + 16)?;
                let costs = self.reader.row(row)?;
                costs.push_at_most(v, prices, limit, &mut edges);
                exact = exact && (!L::ROUNDS || are_exact_sums(v, costs, prices, value, &edges));
            }
            edges.end_row()?;
            if !exact {
                inexact.insert(row);
            }
        }

        let spare = self.optimum.spare_columns(tolerance)?;
        if L::ROUNDS && spare.0 != self.optimum.spare_columns(L::ZERO)?.0 {
            inexact.insert(rows);
        }
        edges.push_row(&spare)?;
        Ok(Tight { edges, inexact, tolerance })
    }
}
