//! The graph of edges that may be in an optimum.

use super::Rounding;
use super::components::Component;
use crate::assign::bits::{BitSet, Graph};
use crate::assign::context::{Context, Stop};
use crate::assign::costs::Reader;
use crate::assign::lane::Lane;
use crate::assign::search::Solved;
use crate::assign::vector::{Job, LISTED, Vectors, block_bits, least_value};

pub(crate) struct Tight {
    /// Each row's near-tight columns. One more row, *the vacancy*, holds the spare places: its
    /// columns are those near enough to the floor to be left with room.
    pub(crate) edges: Graph,
    /// The rows, the vacancy among them, with an edge that may not be exactly tight.
    inexact: BitSet,
    /// In lane units; zero in integer lanes.
    pub(crate) tolerance: f64,
    pub(crate) floor: f64,
}

impl Tight {
    /// Whether any row has an edge beside the one that it holds.
    pub(crate) fn has_alternatives(&self) -> bool {
        (0..self.edges.rows() - 1)
            .any(|row| !matches!(self.edges.words(row), [word] if { word.bits }.is_power_of_two()))
    }

    /// Whether all the matchings within `component` have exactly one total.
    pub(crate) fn is_exact(&self, component: &Component) -> bool {
        let vacancy = component.has_vacancy.then_some(self.edges.rows() - 1);
        !component.rows.iter().copied().chain(vacancy).any(|row| self.inexact.contains(row))
    }
}

pub(crate) struct FindTight<'a, L> {
    pub(crate) reader: Reader<'a, L>,
    /// Whether float lanes hold the costs without rounding.
    pub(crate) costs_are_exact: bool,
    pub(crate) solved: &'a Solved<L>,
    pub(crate) context: &'a Context<'a>,
}

impl<L: Lane> Job<L> for FindTight<'_, L> {
    type Output = Result<Tight, Stop>;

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
    cost.plus(price) == value && value.minus(price) == cost && value.minus(cost) == price
}

impl<L: Lane> FindTight<'_, L> {
    #[inline(always)]
    fn held_value(&self, row: usize) -> L {
        self.solved.held_costs[row].plus(self.solved.prices[self.solved.matching.held_by(row)])
    }

    /// Measured from the result, so that nothing rests on how the search rounded.
    #[inline(always)]
    fn tolerance<V: Vectors<L>>(&mut self, v: V) -> Result<L, Stop> {
        let Solved { prices, shortlists, matching, .. } = self.solved;
        let mut rounding = Rounding::new(prices);
        for row in 0..matching.rows() {
            let value = self.held_value(row);
            // A row that was searched in full may have risen far past its bound.
            let least = match shortlists.get(row).filter(|list| list.bound >= value) {
                Some(list) => list.values(prices).into_iter().fold(list.bound, L::lesser),
                None => least_value(v, self.reader.row(row)?, prices),
            };
            rounding.add_row(value, value.minus(least).greater(L::ZERO));
        }
        Ok(rounding.tolerance())
    }

    #[inline(always)]
    fn find<V: Vectors<L>>(&mut self, v: V) -> Result<Tight, Stop> {
        let Solved { prices, shortlists, matching, .. } = self.solved;
        let (rows, columns) = (matching.rows(), matching.columns());
        let tolerance = if L::ROUNDS { self.tolerance(v)? } else { L::ZERO };

        let (mut edges, mut inexact) = (Graph::new(columns)?, BitSet::empty(rows + 1)?);
        for row in 0..rows {
            let value = self.held_value(row);
            let (limit, mut exact) = (value.plus(tolerance), self.costs_are_exact);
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
                    exact &= is_exact_sum(list.costs[slot], prices[column], value);
                }
            } else {
                self.context.spend(columns)?;
                let (costs, limit, value) = (self.reader.row(row)?, v.splat(limit), v.splat(value));
                let mut rounded = 0;
                edges.push_words(
                    #[inline(always)]
                    |first| {
                        let near = block_bits(
                            v,
                            costs,
                            prices,
                            first,
                            #[inline(always)]
                            |cost, price| v.at_most(v.add(cost, price), limit),
                        );
                        if L::ROUNDS && near != 0 {
                            rounded |= near
                                & !block_bits(
                                    v,
                                    costs,
                                    prices,
                                    first,
                                    #[inline(always)]
                                    |cost, price| {
                                        let terms_return = v.both(
                                            v.equal(v.sub(value, price), cost),
                                            v.equal(v.sub(value, cost), price),
                                        );
                                        v.both(v.equal(v.add(cost, price), value), terms_return)
                                    },
                                );
                        }
                        near
                    },
                );
                exact &= rounded == 0;
            }
            edges.end_row()?;
            if L::ROUNDS && !exact {
                inexact.insert(row);
            }
        }

        let (floor, vacancy) = self.solved.near_floor(tolerance)?;
        if vacancy.iter().any(|column| prices[column] != floor) {
            inexact.insert(rows);
        }
        edges.push_row(&vacancy)?;
        Ok(Tight { edges, inexact, tolerance: tolerance.to_f64(), floor: floor.to_f64() })
    }
}
