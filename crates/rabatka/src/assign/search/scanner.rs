//! Makes one row's lists from its costs.

use crate::assign::context::Stop;
use crate::assign::costs::Reader;
use crate::assign::lane::Lane;
use crate::assign::vector::{
    MAX_THINNING, Selector, Shortlist, Vectors, WIDEST, scattered, two_cheapest,
};
use crate::memory::OutOfMemory;

/// A longer list behind a shortlist.
///
/// On a structured matrix prices move far, and each shortlist runs out many times. A long row must
/// then come from main memory, while its hundred or so cheapest columns stay in the cache.
#[derive(Clone)]
pub(crate) struct Reserve<L> {
    /// Whole vectors, padded with forbidden pairs.
    pub(crate) costs: Vec<L>,
    pub(crate) columns: Vec<u32>,
    /// No other column has a value below this.
    pub(crate) bound: L,
}

impl<L: Lane> Reserve<L> {
    /// Says nothing of any column.
    pub(crate) fn empty() -> Self {
        Self { costs: Vec::new(), columns: Vec::new(), bound: L::ZERO.minus(L::FORBIDDEN) }
    }
}

/// How much of a row to note.
pub(crate) enum Depth<'a, L> {
    /// Its cheapest column alone, which is twice as quick. All prices must be zero.
    Best,
    Shortlist,
    Reserve(&'a mut Reserve<L>),
}

/// One thread's scratch space.
pub(crate) struct Scanner<'a, L, V> {
    vectors: V,
    pub(crate) reader: Reader<'a, L>,
    selector: Selector,
    gathered_prices: Vec<L>,
}

impl<'a, L: Lane, V: Vectors<L>> Scanner<'a, L, V> {
    pub(crate) fn new(vectors: V, reader: Reader<'a, L>) -> Result<Self, OutOfMemory> {
        let selector = Selector::new(reader.shape().1)?;
        Ok(Self { vectors, selector, reader, gathered_prices: Vec::new() })
    }

    /// Reads the whole row into `list`, and returns its least value.
    #[inline(never)]
    pub(crate) fn scan(
        &mut self,
        row: usize,
        prices: &[L],
        depth: Depth<'_, L>,
        list: &mut Shortlist<L>,
    ) -> Result<L, Stop> {
        let (v, costs, start) = (self.vectors, self.reader.row(row)?, scattered(row, prices.len()));
        let least = match depth {
            Depth::Best => v.compile(
                #[inline(always)]
                || two_cheapest(v, costs, list),
            ),
            Depth::Shortlist => v.compile(
                #[inline(always)]
                || self.selector.select(v, costs, prices, start, list),
            ),
            Depth::Reserve(reserve) => {
                let thinning = (prices.len().isqrt() / 8).clamp(1, MAX_THINNING);
                let selector = &mut self.selector;
                let (found, bound) = v
                    .compile(
                        #[inline(always)]
                        move || selector.select_many(v, (costs, prices), start, thinning),
                    )
                    .ok_or(Stop::Unfit)?;
                let length = found.len().max(1).next_multiple_of(WIDEST);
                reserve.costs.clear();
                reserve.costs.try_reserve_exact(length).map_err(OutOfMemory::from)?;
                reserve.costs.extend(found.iter().map(|&column| costs[column as usize]));
                reserve.costs.resize(length, L::FORBIDDEN);
                reserve.columns.clear();
                reserve.columns.try_reserve_exact(length).map_err(OutOfMemory::from)?;
                reserve.columns.extend_from_slice(found);
                reserve.columns.resize(length, 0);
                reserve.bound = bound;
                Some(self.draw(row, prices, reserve, list))
            }
        };
        least.ok_or(Stop::Unfit)
    }

    /// Fills `list` from the row's reserve, and returns the least value there.
    #[inline(never)]
    pub(crate) fn draw(
        &mut self,
        row: usize,
        prices: &[L],
        reserve: &Reserve<L>,
        list: &mut Shortlist<L>,
    ) -> L {
        let (v, start) = (self.vectors, scattered(row, reserve.costs.len()));
        self.gathered_prices.clear();
        self.gathered_prices.extend(reserve.columns.iter().map(|&column| prices[column as usize]));
        let least = v.compile(
            #[inline(always)]
            || self.selector.select(v, &reserve.costs, &self.gathered_prices, start, list),
        );
        list.columns.iter_mut().for_each(|place| *place = reserve.columns[*place as usize]);
        list.bound = list.bound.lesser(reserve.bound);
        least.unwrap_or(L::FORBIDDEN)
    }
}
