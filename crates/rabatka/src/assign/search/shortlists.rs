//! Every row's shortlist, with the prices that they depend on.

use super::scanner::{Depth, Reserve, Scanner};
use crate::assign::bits::Graph;
use crate::assign::context::{Context, Stop};
use crate::assign::costs::Reader;
use crate::assign::lane::{Lane, greatest, least};
use crate::assign::vector::{Cheapest, Shortlist, TwoCheapestOfEach, Vectors, block_bits};
use crate::memory::{self, Grow, OutOfMemory};

/// Shorter rows are read again as quickly as a reserve would be.
const FEWEST_COLUMNS_FOR_RESERVES: usize = 1500;

pub(crate) struct Shortlists<'a, L, V> {
    pub(crate) vectors: V,
    pub(crate) scanner: Scanner<'a, L, V>,
    pub(crate) context: &'a Context<'a>,
    /// Lowering a price voids the bounds, so every row must be read after that.
    pub(crate) prices: Vec<L>,
    /// No estimate or bid sets a price above this.
    pub(crate) ceiling: L,
    pub(crate) lists: Vec<Shortlist<L>>,
    /// One for each row, or none at all.
    reserves: Vec<Reserve<L>>,
    /// Whole rows read one at a time.
    pub(crate) rereads: usize,
}

/// The first read of a row is where its costs are checked.
fn checked<L: Lane>(least: L) -> Result<L, Stop> {
    if least.may_be_least_cost() { Ok(least) } else { Err(Stop::Unfit) }
}

impl<'a, L: Lane, V: Vectors<L>> Shortlists<'a, L, V> {
    pub(crate) fn new(
        vectors: V,
        reader: Reader<'a, L>,
        ceiling: L,
        context: &'a Context<'a>,
    ) -> Result<Self, OutOfMemory> {
        let (rows, columns) = reader.shape();
        Ok(Self {
            vectors,
            scanner: Scanner::new(vectors, reader)?,
            context,
            prices: memory::filled(L::ZERO, columns)?,
            ceiling,
            lists: memory::filled(Shortlist::EMPTY, rows)?,
            reserves: Vec::new(),
            rereads: 0,
        })
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.lists.len(), self.prices.len())
    }

    /// Notes just the cheapest column of each of these rows. All prices must be zero.
    pub(crate) fn read_best(&mut self, rows: std::ops::Range<usize>) -> Result<(), Stop> {
        if rows.len() > self.lists.len() / 2
            && let Some(transposed) = self.scanner.reader.transposed_source()
        {
            // A column-major matrix is streamed once, with all rows keeping count side by side.
            let (v, mut reader) = (self.vectors, self.scanner.reader.alike(&*transposed));
            let mut cheapest = TwoCheapestOfEach::new(self.lists.len())?;
            for column in 0..self.prices.len() {
                self.context.spend(self.lists.len())?;
                let costs = reader.row(column)?;
                v.compile(
                    #[inline(always)]
                    || cheapest.take(v, column, costs),
                )
                .ok_or(Stop::Unfit)?;
            }
            return self
                .lists
                .iter_mut()
                .enumerate()
                .try_for_each(|(row, list)| checked(cheapest.list(row, list)).map(drop));
        }
        let lists = self.lists[rows.clone()].iter_mut().map(|list| (list, Depth::Best));
        scan_all(self.vectors, &mut self.scanner, &self.prices, rows.zip(lists), self.context)
    }

    /// Builds every list, and with `reserves` those too, if the rows are long enough.
    pub(crate) fn read_all(&mut self, reserves: bool) -> Result<(), Stop> {
        let (rows, columns) = self.shape();
        if reserves && columns >= FEWEST_COLUMNS_FOR_RESERVES {
            self.reserves.try_resize(rows, Reserve::empty())?;
        }
        let mut reserves = self.reserves.iter_mut();
        let lists = self
            .lists
            .iter_mut()
            .map(move |list| (list, reserves.next().map_or(Depth::Shortlist, Depth::Reserve)));
        scan_all(self.vectors, &mut self.scanner, &self.prices, (0..rows).zip(lists), self.context)
    }

    /// Builds every list, and returns each row's cheapest columns in full.
    pub(crate) fn read_with_ties(&mut self) -> Result<Graph, Stop> {
        let (v, (rows, columns), noise) = (self.vectors, self.shape(), self.noise());
        let (mut cheapest, unpriced) = (Graph::new(columns)?, greatest(&self.prices) == L::ZERO);
        for row in 0..rows {
            self.context.spend(columns)?;
            let depth = if unpriced { Depth::Best } else { Depth::Shortlist };
            let least =
                checked(self.scanner.scan(row, &self.prices, depth, &mut self.lists[row])?)?;
            if least.is_allowed() {
                let costs = self.scanner.reader.row(row)?;
                v.compile(
                    #[inline(always)]
                    || {
                        let limit = v.splat(least.plus(noise));
                        cheapest.push_words(
                            #[inline(always)]
                            |first| {
                                block_bits(
                                    v,
                                    costs,
                                    &self.prices,
                                    first,
                                    #[inline(always)]
                                    |cost, price| v.at_most(v.add(cost, price), limit),
                                )
                            },
                        );
                    },
                );
            }
            cheapest.end_row()?;
        }
        Ok(cheapest)
    }

    /// Values this close may differ only by the rounding of prices.
    pub(crate) fn noise(&self) -> L {
        if L::ROUNDS {
            L::from_f64(16.0 * f64::EPSILON * greatest(&self.prices).to_f64())
        } else {
            L::ZERO
        }
    }

    /// The typical span of values on a fresh list, from a few rows. Zero means that ties abound.
    pub(crate) fn typical_gap(&mut self) -> Result<f64, Stop> {
        const SAMPLE: usize = 9;
        let mut gaps = [0.0; SAMPLE];
        for (index, gap) in gaps.iter_mut().enumerate() {
            let row = (2 * index + 1) * self.lists.len() / (2 * SAMPLE);
            let list = &mut self.lists[row];
            let least = checked(self.scanner.scan(row, &self.prices, Depth::Shortlist, list)?)?;
            let values = list.values(&self.prices).into_iter().chain([list.bound]);
            *gap = values
                .filter(|value| value.is_allowed())
                .map(|value| value.minus(least).to_f64())
                .fold(0.0, f64::max);
        }
        Ok(*gaps.select_nth_unstable_by(SAMPLE / 2, f64::total_cmp).1)
    }

    /// The most by which two allowed costs of one row differ. It reads the whole matrix.
    pub(crate) fn widest_span(&mut self) -> Result<f64, Stop> {
        let mut widest = 0.0;
        for row in 0..self.lists.len() {
            self.context.spend(self.prices.len())?;
            let costs = self.scanner.reader.row(row)?;
            let low = least(costs);
            let allowed = costs.iter().map(|&cost| if cost.is_allowed() { cost } else { low });
            widest = allowed.fold(low, L::greater).minus(low).to_f64().greater(widest);
        }
        Ok(widest)
    }

    /// Builds one list again under the present prices, from the row's reserve if that will do.
    #[inline(never)]
    pub(crate) fn renew(&mut self, row: usize) -> Result<(), Stop> {
        let (list, reserve) = (&mut self.lists[row], self.reserves.get_mut(row));
        if let Some(reserve) = &reserve
            && list.bound < reserve.bound
        {
            self.context.spend(4 * reserve.costs.len())?;
            if self.scanner.draw(row, &self.prices, reserve, list) <= list.bound {
                return Ok(());
            }
        }
        self.rereads += 1;
        self.context.spend(self.prices.len())?;
        self.scanner
            .scan(row, &self.prices, reserve.map_or(Depth::Shortlist, Depth::Reserve), list)
            .map(drop)
    }

    /// The row's reserve, if that reaches further than its list.
    #[inline(always)]
    pub(crate) fn reserve(&self, row: usize) -> Option<&Reserve<L>> {
        self.reserves.get(row).filter(|reserve| reserve.bound > self.lists[row].bound)
    }

    /// The row's cheapest entries. The list is renewed first if an unlisted column might be cheaper
    /// by more than `allowance`.
    #[inline(always)]
    pub(crate) fn cheapest(&mut self, row: usize, allowance: L) -> Result<Cheapest<L>, Stop> {
        let mut cheapest = self.lists[row].cheapest(self.vectors, &self.prices);
        if cheapest.least.minus(allowance) > self.lists[row].bound {
            self.renew(row)?;
            cheapest = self.lists[row].cheapest(self.vectors, &self.prices);
        }
        if cheapest.least.is_allowed() { Ok(cheapest) } else { Err(Stop::Stuck) }
    }

    /// The cost of an allowed pair. The list is tried first, as it is likely to be in the cache.
    #[inline(always)]
    pub(crate) fn cost(&self, row: usize, column: usize) -> L {
        let list = &self.lists[row];
        match list.columns.iter().position(|&listed| listed as usize == column) {
            Some(slot) if list.costs[slot].is_allowed() => list.costs[slot],
            _ => self.scanner.reader.cost(row, column),
        }
    }
}

/// Scans the rows, on several threads if they are worth it.
fn scan_all<'a, L: Lane, V: Vectors<L>>(
    vectors: V,
    scanner: &mut Scanner<'_, L, V>,
    prices: &[L],
    mut rows: impl ExactSizeIterator<Item = (usize, (&'a mut Shortlist<L>, Depth<'a, L>))> + Send,
    context: &Context<'_>,
) -> Result<(), Stop> {
    let scan = |scanner: &mut Scanner<'_, L, V>,
                (row, (list, depth)): (usize, (&mut Shortlist<L>, Depth<'_, L>))| {
        checked(scanner.scan(row, prices, depth, list)?).map(drop)
    };
    let threads = context.threads_for(rows.len() * prices.len());
    if threads == 1 {
        return rows
            .try_for_each(|row| context.spend(prices.len()).and_then(|()| scan(scanner, row)));
    }
    context.share(
        threads,
        rows,
        prices.len(),
        || Ok(Scanner::new(vectors, scanner.reader.fork())?),
        scan,
    )
}
