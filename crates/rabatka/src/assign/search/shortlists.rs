//! Every row's shortlist, with the prices that they depend on.

use crate::assign::context::{Context, Stop};
use crate::assign::costs::Reader;
use crate::assign::lane::Lane;
use crate::assign::vector::{LISTED, Selector, Shortlist, Vectors};

pub(crate) struct Shortlists<'a, 'b, L, V> {
    pub(crate) vectors: V,
    pub(crate) reader: &'a mut Reader<'b, L>,
    pub(crate) context: &'a Context<'a>,
    /// Lowering a price voids the bounds, so [`read_all`](Self::read_all) must follow that.
    pub(crate) prices: Vec<L>,
    pub(crate) lists: Vec<Shortlist<L>>,
    /// Whole rows read outside `read_all`.
    pub(crate) rereads: usize,
    selector: Selector,
}

/// The two cheapest values on a list.
pub(crate) struct Cheapest<L> {
    pub(crate) values: [L; LISTED],
    pub(crate) least: L,
    /// The slots whose value is `least`, a bit each.
    pub(crate) slots: u64,
}

impl<'a, 'b, L: Lane, V: Vectors<L>> Shortlists<'a, 'b, L, V> {
    pub(crate) fn new(vectors: V, reader: &'a mut Reader<'b, L>, context: &'a Context<'a>) -> Self {
        let (rows, columns) = (reader.source.rows(), reader.source.columns());
        let (prices, lists) = (vec![L::ZERO; columns], vec![Shortlist::EMPTY; rows]);
        Self {
            vectors,
            reader,
            context,
            prices,
            lists,
            rereads: 0,
            selector: Selector::new(columns),
        }
    }

    /// Builds every list, and checks that every cost fits the lane.
    pub(crate) fn read_all(&mut self) -> Result<(), Stop> {
        for row in 0..self.lists.len() {
            if !self.read(row)?.may_be_least_cost() {
                return Err(Stop::Unfit);
            }
        }
        Ok(())
    }

    /// Builds one list again under the present prices.
    pub(crate) fn reread(&mut self, row: usize) -> Result<(), Stop> {
        self.rereads += 1;
        self.read(row).map(drop)
    }

    #[inline(never)]
    fn read(&mut self, row: usize) -> Result<L, Stop> {
        let (v, columns) = (self.vectors, self.prices.len());
        self.context.spend(columns)?;
        // Multiples of the golden ratio spread evenly, however many rows there are.
        let start =
            (u64::from((row as u32).wrapping_mul(0x9E37_79B9)) * columns as u64 >> 32) as usize;
        let costs = self.reader.row(row)?;
        let list = &mut self.lists[row];
        v.compile(
            #[inline(always)]
            || self.selector.select(v, costs, &self.prices, start, list),
        )
        .ok_or(Stop::Unfit)
    }

    /// The cheapest entries of the list as it stands.
    #[inline(always)]
    pub(crate) fn cheapest_listed(&self, row: usize) -> Cheapest<L> {
        let values = self.lists[row].values(&self.prices);
        let mut tree = values;
        let mut half = LISTED / 2;
        while half > 0 {
            for slot in 0..half {
                tree[slot] = tree[slot].lesser(tree[slot + half]);
            }
            half /= 2;
        }
        let least = tree[0];
        let mut slots = 0;
        for (slot, &value) in values.iter().enumerate() {
            slots |= u64::from(value == least) << slot;
        }
        Cheapest { values, least, slots }
    }

    /// The cheapest entries, after a reread if an unlisted column might be cheaper by more than
    /// `allowance`.
    #[inline(always)]
    pub(crate) fn cheapest(&mut self, row: usize, allowance: L) -> Result<Cheapest<L>, Stop> {
        let mut cheapest = self.cheapest_listed(row);
        if cheapest.least.minus(allowance) > self.lists[row].bound {
            self.reread(row)?;
            cheapest = self.cheapest_listed(row);
        }
        if cheapest.least.is_allowed() { Ok(cheapest) } else { Err(Stop::Stuck) }
    }

    /// The cost of an allowed pair. The list is tried first, as it is likely to be in the cache.
    #[inline(always)]
    pub(crate) fn cost(&self, row: usize, column: usize) -> L {
        let list = &self.lists[row];
        match list.columns.iter().position(|&listed| listed as usize == column) {
            Some(slot) if list.costs[slot].is_allowed() => list.costs[slot],
            _ => self.reader.cost(row, column),
        }
    }
}
