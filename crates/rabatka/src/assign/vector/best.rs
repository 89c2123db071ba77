//! The shortest shortlist: a row's cheapest column, with the second cheapest cost as its bound.

use super::{Shortlist, Vectors};
use crate::assign::lane::Lane;
use crate::memory::{self, OutOfMemory};

fn list_of_one<L: Lane>(cost: L, column: usize, bound: L) -> Shortlist<L> {
    let mut list = Shortlist { bound, ..Shortlist::EMPTY };
    (list.costs[0], list.columns[0]) = (cost, column as u32);
    list
}

/// Fills `list` at prices of zero and returns the least cost, or `None` if the row holds a NaN.
#[inline(always)]
pub(crate) fn two_cheapest<L: Lane, V: Vectors<L>>(
    v: V,
    costs: &[L],
    list: &mut Shortlist<L>,
) -> Option<L> {
    let (forbidden, last) = (v.splat(L::FORBIDDEN), costs.len() - V::LEN);
    // The row's last vector goes first, so that the loop is over whole vectors before it.
    let tail = v.load(costs, last);
    let mut numbers = v.equal(tail, tail);
    let overlap = costs.len().next_multiple_of(V::LEN) - costs.len();
    let (mut least, mut second) =
        (v.select(v.mask(u64::MAX << overlap), tail, forbidden), forbidden);
    let (mut starts, mut start) = (v.splat(L::from_f64(last as f64)), v.splat(L::ZERO));
    for chunk in costs[..costs.len() - 1].chunks_exact(V::LEN) {
        let costs = v.load(chunk, 0);
        starts = v.select(v.less(costs, least), start, starts);
        second = v.min(second, v.max(least, costs));
        least = v.min(least, costs);
        start = v.add(start, v.splat(L::from_f64(V::LEN as f64)));
        if L::ROUNDS {
            numbers = v.both(numbers, v.equal(costs, costs));
        }
    }
    if !v.all(numbers) {
        return None;
    }
    let cost = v.least(least);
    let lane = v.bits(v.equal(least, v.splat(cost))).trailing_zeros() as usize % V::LEN;
    let winner = v.mask(1 << lane);
    let column = v.least(v.select(winner, starts, forbidden)).to_f64() as usize + lane;
    *list = list_of_one(cost, column, v.least(v.select(winner, second, least)));
    Some(cost)
}

/// [`two_cheapest`] for all rows at once, from a matrix that is read column by column.
pub(crate) struct TwoCheapestOfEach<L> {
    least: Vec<L>,
    second: Vec<L>,
    columns: Vec<L>,
}

impl<L: Lane> TwoCheapestOfEach<L> {
    pub(crate) fn new(rows: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            least: memory::filled(L::FORBIDDEN, rows)?,
            second: memory::filled(L::FORBIDDEN, rows)?,
            columns: memory::filled(L::ZERO, rows)?,
        })
    }

    /// `None` if the column holds a NaN.
    #[inline(always)]
    pub(crate) fn take<V: Vectors<L>>(&mut self, v: V, column: usize, costs: &[L]) -> Option<()> {
        let whole = costs.len() - costs.len() % V::LEN;
        for at in (0..whole).step_by(V::LEN) {
            // After the first few columns this is rarely true, and a NaN makes it so.
            if !v.all(v.at_most(v.load(&self.second, at), v.load(costs, at))) {
                self.update(v, at, column, costs)?;
            }
        }
        (whole..costs.len()).try_for_each(|at| self.update(super::Scalar, at, column, costs))
    }

    #[inline(always)]
    fn update<V: Vectors<L>>(&mut self, v: V, at: usize, column: usize, costs: &[L]) -> Option<()> {
        let (costs, least, column) =
            (v.load(costs, at), v.load(&self.least, at), v.splat(L::from_f64(column as f64)));
        v.store(
            v.select(v.less(costs, least), column, v.load(&self.columns, at)),
            &mut self.columns,
            at,
        );
        v.store(v.min(v.load(&self.second, at), v.max(least, costs)), &mut self.second, at);
        v.store(v.min(least, costs), &mut self.least, at);
        v.all(v.equal(costs, costs)).then_some(())
    }

    /// Fills `list` and returns the row's least cost.
    pub(crate) fn list(&self, row: usize, list: &mut Shortlist<L>) -> L {
        *list = list_of_one(self.least[row], self.columns[row].to_f64() as usize, self.second[row]);
        self.least[row]
    }
}
