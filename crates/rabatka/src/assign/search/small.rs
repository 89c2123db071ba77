//! The search for small matrices: plain shortest paths over whole rows, on the stack.

use super::Solved;
use crate::assign::context::Stop;
use crate::assign::costs::{Format, Source};
use crate::assign::finish::Rounding;
use crate::assign::lane::Lane;
use crate::assign::matching::Matching;
use crate::assign::vector::{Backend, Job, Vectors};
use crate::memory::{self, OutOfMemory};

/// A set of columns, a bit each.
type Columns = u128;
pub(crate) const MAX_COLUMNS: usize = Columns::BITS as usize;
/// Up to this many columns, all rows have this length, and the loops over them vanish.
pub(crate) const TINY: usize = 8;
const FREE: u8 = u8::MAX;

#[inline(always)]
fn stride<const N: usize>(stride: usize) -> usize {
    if N <= TINY { N } else { stride.min(N) }
}

/// Lets the compiler see when one word is enough.
#[inline(always)]
fn narrowed<const N: usize>(columns: Columns) -> Columns {
    if N <= 64 { (columns as u64).into() } else { columns }
}

/// The columns from `first` on, as the mask of a vector.
#[inline(always)]
fn from<const N: usize>(columns: Columns, first: usize) -> u64 {
    if N <= 64 { columns as u64 >> first } else { (columns >> first) as u64 }
}

#[inline(always)]
fn only<const N: usize>(column: usize) -> Columns {
    if N <= 64 { (1_u64 << column).into() } else { 1 << column }
}

pub(crate) enum Outcome<L> {
    /// Each row's column in the only optimal answer.
    Unique(Vec<u32>),
    MaybeTied(Solved<L>),
}

/// Takes no more rows than columns, and one row a column. `N` bounds the columns.
pub(crate) struct SmallSearch<'a, const N: usize> {
    pub(crate) source: &'a dyn Source,
    pub(crate) backend: Backend,
    pub(crate) scale: i32,
}

impl<L: Lane, const N: usize> Job<L> for SmallSearch<'_, N> {
    type Output = Result<Outcome<L>, Stop>;

    fn run<V: Vectors<L>>(self, v: V) -> Self::Output {
        let Self { source, backend, scale } = self;
        let (rows, columns) = (source.rows(), source.columns());
        let stride = stride::<N>(columns.next_multiple_of(V::LEN));
        let (mut on_stack, mut on_heap);
        let costs = if N <= TINY {
            on_stack = [L::FORBIDDEN; TINY * TINY];
            &mut on_stack[..rows * stride]
        } else {
            on_heap = memory::filled(L::FORBIDDEN, rows * stride)?;
            &mut on_heap[..]
        };
        L::rows(source).fill(0, Format { backend, scale, stride }, costs)?;
        v.compile(
            #[inline(always)]
            || {
                let mut state = State::<L, N> {
                    costs,
                    rows,
                    columns,
                    stride,
                    prices: [L::ZERO; N],
                    holder: [FREE; N],
                    column_of: [FREE; N],
                    free: narrowed::<N>(Columns::MAX >> (MAX_COLUMNS - columns)),
                };
                // Where no two rows want one column, nothing is ever added, so nothing is rounded.
                if state.place_greedily(v)?
                    && (!L::ROUNDS || (scale == 0 && source.is_exact_in_floats()))
                {
                    return Ok(state.as_unique());
                }
                state.bid(v);
                for row in 0..rows {
                    if state.column_of[row] == FREE {
                        state.augment(v, row)?;
                    }
                }
                Ok(state.outcome(v)?)
            },
        )
    }
}

struct State<'a, L, const N: usize> {
    /// Rows are padded with forbidden pairs to whole vectors.
    costs: &'a [L],
    rows: usize,
    columns: usize,
    stride: usize,
    prices: [L; N],
    holder: [u8; N],
    column_of: [u8; N],
    free: Columns,
}

impl<L: Lane, const N: usize> State<'_, L, N> {
    #[inline(always)]
    fn row(&self, row: usize) -> &[L] {
        &self.costs[row * stride::<N>(self.stride)..][..stride::<N>(self.stride)]
    }

    #[inline(always)]
    fn value(&self, row: usize, column: usize) -> L {
        self.costs[row * stride::<N>(self.stride) + column].plus(self.prices[column])
    }

    /// The columns for which `test(offset of a vector)` holds.
    #[inline(always)]
    fn columns_where<V: Vectors<L>>(&self, v: V, test: impl Fn(usize) -> V::Mask) -> Columns {
        let (mut low, mut high) = (0, 0);
        for index in 0..(stride::<N>(self.stride) / V::LEN).min(64 / V::LEN) {
            low |= v.bits(test(index * V::LEN)) << (index * V::LEN);
        }
        for index in 64 / V::LEN..stride::<N>(self.stride) / V::LEN {
            high |= v.bits(test(index * V::LEN)) << (index * V::LEN - 64);
        }
        Columns::from(high) << 64 | Columns::from(low)
    }

    #[inline(always)]
    fn place(&mut self, row: usize, column: usize) {
        (self.holder[column], self.column_of[row]) = (row as u8, column as u8);
    }

    /// Checks that the costs fit the lane, and places each row whose cheapest column is free. Tells
    /// whether every row got a column that is cheaper than all its others.
    #[inline(always)]
    fn place_greedily<V: Vectors<L>>(&mut self, v: V) -> Result<bool, Stop> {
        let mut all_content = true;
        let (mut numbers, mut fits, mut stuck) = (v.mask(u64::MAX), true, false);
        for row in 0..self.rows {
            let (costs, mut least) = (self.row(row), v.splat(L::FORBIDDEN));
            for chunk in costs.chunks_exact(V::LEN) {
                let costs = v.load(chunk, 0);
                (least, numbers) = (v.min(least, costs), v.both(numbers, v.equal(costs, costs)));
            }
            let least = v.least(least);
            stuck |= !least.is_allowed();
            fits &= least.may_be_least_cost();
            let least_columns = self.columns_where(
                v,
                #[inline(always)]
                |at| v.equal(v.load(costs, at), v.splat(least)),
            );
            let cheapest = least_columns & self.free;
            all_content &= cheapest != 0 && least_columns.is_power_of_two();
            if cheapest != 0 {
                self.place(row, cheapest.trailing_zeros() as usize);
                self.free ^= cheapest & cheapest.wrapping_neg();
            }
        }
        if !fits || !v.all(numbers) {
            return Err(Stop::Unfit);
        }
        if stuck { Err(Stop::Stuck) } else { Ok(all_content) }
    }

    /// Lets unplaced rows outbid others by their margin, as Jonker and Volgenant's "augmenting row
    /// reduction" does. All the bids of a round are made at the same prices, so they overlap in the
    /// processor, which the steps of a path cannot.
    #[inline(always)]
    fn bid<V: Vectors<L>>(&mut self, v: V) {
        let (mut waiting, mut count) = ([0; N], 0);
        for row in 0..self.rows {
            waiting[count % N] = row as u8;
            count += usize::from(self.column_of[row] == FREE);
        }
        let (mut bids, mut budget) = ([(0_u8, 0_u8, L::ZERO); N], 2 * self.rows);
        // A lone bidder overlaps with nothing, and a path is its quicker way.
        while count > 1 && count <= budget {
            budget -= count;
            let mut made = 0;
            for &row in &waiting[..count] {
                if let Some((column, price)) = self.best_bid(v, row as usize) {
                    (bids[made % N], made) = ((row, column as u8, price), made + 1);
                }
            }
            let mut sold = 0;
            count = 0;
            for &(row, column, price) in &bids[..made] {
                let (column, mut loser) = (column as usize % N, row);
                if sold & only::<N>(column) == 0 {
                    (loser, self.prices[column]) = (self.holder[column], price);
                    self.place(row as usize, column);
                    sold |= only::<N>(column);
                }
                if let Some(left) = self.column_of.get_mut(loser as usize) {
                    *left = FREE;
                    (waiting[count % N], count) = (loser, count + 1);
                }
            }
            self.free &= !sold;
        }
    }

    /// The row's cheapest column, and the price at which it would tie with the next. Ties, and
    /// rows with a single column, are left to the paths.
    #[inline(always)]
    fn best_bid<V: Vectors<L>>(&self, v: V, row: usize) -> Option<(usize, L)> {
        let costs = self.row(row);
        let (mut least, mut second) = (v.splat(L::FORBIDDEN), v.splat(L::FORBIDDEN));
        for index in 0..stride::<N>(self.stride) / V::LEN {
            let value = v.add(v.load(costs, index * V::LEN), v.load(&self.prices, index * V::LEN));
            (least, second) = (v.min(least, value), v.min(second, v.max(least, value)));
        }
        let best = v.least(least);
        let runner_up = v.least(v.select(v.equal(least, v.splat(best)), second, least));
        let cheapest = self.columns_where(
            v,
            #[inline(always)]
            |at| v.equal(v.add(v.load(costs, at), v.load(&self.prices, at)), v.splat(best)),
        );
        let column = cheapest.trailing_zeros() as usize % N;
        let price = self.prices[column].plus(runner_up.minus(best));
        (cheapest.is_power_of_two() && price <= L::MAX_COST).then_some((column, price))
    }

    #[inline(always)]
    fn augment<V: Vectors<L>>(&mut self, v: V, start: usize) -> Result<(), Stop> {
        // Distances here include the start's own value, which saves a pass to find it.
        let (mut distance, mut via) = ([L::FORBIDDEN; N], [L::ZERO; N]);
        let mut visited = [(0_u8, L::ZERO); N];
        let (mut open, mut count) = (narrowed::<N>(Columns::MAX), 0);
        let (mut row, mut offset, mut origin) = (start, L::ZERO, L::ZERO);
        let (end, reached) = loop {
            let (costs, label) = (self.row(row), v.splat(L::from_f64(row as f64)));
            let mut nearest = v.splat(L::FORBIDDEN);
            for index in 0..stride::<N>(self.stride) / V::LEN {
                let at = index * V::LEN;
                let offer =
                    v.add(v.add(v.load(costs, at), v.load(&self.prices, at)), v.splat(offset));
                let is_open = v.mask(from::<N>(open, at));
                let known = v.load(&distance, at);
                let nearer = v.both(is_open, v.less(offer, known));
                let known = v.select(is_open, v.min(offer, known), v.splat(L::FORBIDDEN));
                v.store(known, &mut distance, at);
                v.store(v.select(nearer, label, v.load(&via, at)), &mut via, at);
                nearest = v.min(nearest, known);
            }
            let reached = v.least(nearest);
            if count == 0 {
                origin = reached;
            }
            if !reached.is_allowed() || reached.minus(origin) > L::MAX_PRICE {
                return Err(Stop::Stuck);
            }
            let tied = self.columns_where(
                v,
                #[inline(always)]
                |at| v.equal(v.load(&distance, at), v.splat(reached)),
            );
            if tied & self.free != 0 {
                break ((tied & self.free).trailing_zeros() as usize, reached);
            }
            let column = tied.trailing_zeros() as usize % N;
            (visited[count], count) = ((column as u8, reached), count + 1);
            open ^= tied & tied.wrapping_neg();
            row = self.holder[column] as usize;
            offset = reached.minus(self.value(row, column));
        };

        for &(column, distance) in &visited[..count] {
            let price = &mut self.prices[column as usize];
            *price = price.plus(reached.minus(distance).greater(L::ZERO));
            if *price > L::MAX_PRICE {
                return Err(Stop::Stuck);
            }
        }
        self.free ^= only::<N>(end);
        let mut column = end as u8;
        while column != FREE {
            let row = via[column as usize].to_f64() as usize;
            let left = self.column_of[row];
            self.place(row, column as usize);
            column = left;
        }
        Ok(())
    }

    #[inline(always)]
    fn as_unique(&self) -> Outcome<L> {
        Outcome::Unique(self.column_of[..self.rows].iter().map(|&column| column.into()).collect())
    }

    #[inline(always)]
    fn outcome<V: Vectors<L>>(&self, v: V) -> Result<Outcome<L>, OutOfMemory> {
        let held = |row: usize| self.column_of[row] as usize;
        if self.is_unique(v) {
            return Ok(self.as_unique());
        }
        let mut matching = Matching::new(self.rows, self.columns, None)?;
        for row in 0..self.rows {
            matching.place(row, held(row));
        }
        Ok(Outcome::MaybeTied(Solved {
            matching,
            held_costs: (0..self.rows).map(|row| self.row(row)[held(row)]).collect(),
            prices: self.prices[..self.columns].to_vec(),
            shortlists: Vec::new(),
            tight: None,
        }))
    }

    /// Whether no row can move along near-tight edges to a free column, or round a cycle.
    #[inline(always)]
    fn is_unique<V: Vectors<L>>(&self, v: V) -> bool {
        let mut values = [L::ZERO; N];
        for (row, value) in values[..self.rows].iter_mut().enumerate() {
            *value = self.value(row, self.column_of[row] as usize);
        }
        let mut tolerance = L::ZERO;
        if L::ROUNDS {
            let mut rounding = Rounding::new(&self.prices[..self.columns]);
            // One deficit for all rows is as sound as each row's own, and needs one reduction.
            let mut least_slack = v.splat(L::ZERO);
            for (row, &value) in values[..self.rows].iter().enumerate() {
                for (costs, prices) in
                    self.row(row).chunks_exact(V::LEN).zip(self.prices.chunks_exact(V::LEN))
                {
                    least_slack = v.min(
                        least_slack,
                        v.sub(v.add(v.load(costs, 0), v.load(prices, 0)), v.splat(value)),
                    );
                }
            }
            let deficit = L::ZERO.minus(v.least(least_slack));
            values[..self.rows].iter().for_each(|&value| rounding.add_row(value, deficit));
            tolerance = rounding.tolerance();
        }
        let mut moves = [0; N];
        let mut movable: Columns = 0;
        for (row, &value) in values[..self.rows].iter().enumerate() {
            let (costs, limit, column) =
                (self.row(row), v.splat(value.plus(tolerance)), self.column_of[row] as usize);
            let near = self.columns_where(
                v,
                #[inline(always)]
                |at| v.at_most(v.add(v.load(costs, at), v.load(&self.prices, at)), limit),
            );
            moves[column % N] = near & !only::<N>(column);
            movable |= if moves[column % N] == 0 { 0 } else { only::<N>(column) };
        }
        // A chain of moves to a free column ties only if the column that it empties has no price.
        let reach_free = peel(&moves, movable, self.free);
        let unpriced = self.columns_where(
            v,
            #[inline(always)]
            |at| v.at_most(v.load(&self.prices, at), v.splat(tolerance)),
        );
        reach_free & unpriced == 0 && peel(&moves, reach_free, 0) == 0
    }
}

/// Drops the columns whose holder can move neither to `free` nor to a column that is left.
#[inline(always)]
fn peel<const N: usize>(moves: &[Columns; N], mut left: Columns, free: Columns) -> Columns {
    loop {
        let (before, mut rest) = (left, narrowed::<N>(left));
        while rest != 0 {
            let (column, bit) = (rest.trailing_zeros() as usize, rest & rest.wrapping_neg());
            left ^= if moves[column % N] & (left | free) == 0 { bit } else { 0 };
            rest ^= bit;
        }
        if left == before {
            return left;
        }
    }
}
