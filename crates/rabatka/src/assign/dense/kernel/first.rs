//! The first guess: one pass that checks the costs, and gives each row its cheapest column if it is free.

use std::hint::select_unpredictable;

use super::state::{State, at_least, has};
use crate::assign::base::context::Stop;
use crate::assign::base::graph::NONE;
use crate::assign::base::lane::Lane;
use crate::assign::base::limit::prohibitive;
use crate::assign::base::simd::{Best, Vectors, first_where, scattered, starts, two_least_of_each};

/// A few cells from all over a matrix.
#[inline(always)]
fn sample((rows, columns): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (1..=16).map(move |index| (scattered(index * index, rows), scattered(index, columns)))
}

/// Whether a matrix's costs span so many powers that some rows would be lost in the rounding of others.
pub(crate) fn has_wide_range(shape: (usize, usize), cost: impl Fn(usize, usize) -> f64) -> bool {
    const WIDE: f64 = (1 << 24) as f64;
    let (mut least, mut most) = (f64::INFINITY, 0.0);
    for size in sample(shape).map(|(row, column)| cost(row, column).abs()) {
        least = least.lesser(if size > 0.0 { size } else { least });
        most = most.greater(if size.is_finite() { size } else { most });
    }
    most > WIDE * least
}

pub(super) struct Guess {
    /// The rows that have no column.
    pub(super) left_out: usize,
    /// Those with more than one cheapest column.
    pub(super) tied: usize,
    pub(super) greatest_cost: f64,
    /// No row's least cost is larger in size, unless it is the greatest cost.
    pub(super) usual_size: f64,
}

impl<'a, 's: 'a, V: Vectors<f64>, const WORDS: usize> State<'a, 's, V, WORDS> {
    /// Notes the cheapest column, its value and the bound for the first `count` rows of the queue.
    /// "Unmatched" counts as a column. `look` sees each vector of costs.
    #[inline(always)]
    pub(super) fn rank(&mut self, count: usize, look: impl FnMut(V::Vector)) {
        let (rows, cells) = (&self.queue[..count], &self.cells);
        let (limit, unmatched) = (self.input.limit, self.unmatched());
        two_least_of_each(
            self.v,
            (
                count,
                #[inline(always)]
                |index| cells.row(rows[index] as usize),
            ),
            (self.prices, WORDS == 0),
            look,
            #[inline(always)]
            |index, Best { column, least, second }| {
                let row = rows[index] as usize;
                self.cheapest[row] = select_unpredictable(least <= limit, column, unmatched) as u32;
                (self.values[row], self.bounds[row]) =
                    (least.lesser(limit), second.lesser(limit).greater(least));
            },
        );
    }

    /// The first of a row's columns of this least value that is free, if there is any.
    #[inline(always)]
    pub(super) fn free_column_at(&self, row: usize, least: f64) -> Option<usize> {
        let v = self.v;
        let (column, count) = first_where(
            v,
            (self.cells.row(row), self.prices),
            self.free,
            #[inline(always)]
            |cost, price| v.equal(v.add(cost, price), v.splat(least)),
        );
        let is_free = count > 0 && has(self.free, column);
        if is_free { Some(column) } else { (least == self.input.limit).then_some(self.unmatched()) }
    }

    /// Rows with ties choose last. If all rows are placed, no optimal plan comes before theirs under
    /// the tie rule, whichever side it goes by.
    #[inline(always)]
    pub(super) fn guess(&mut self) -> Result<Guess, Stop> {
        let (v, rows, largest) = (self.v, self.plan.len(), self.input.largest());
        let (mut greatest, mut are_numbers) = (v.splat(f64::NEG_INFINITY), v.mask(u64::MAX));
        self.queue.iter_mut().zip(0..).for_each(|(slot, row)| *slot = row);
        self.rank(
            rows,
            #[inline(always)]
            |costs| {
                greatest = v.max(greatest, costs);
                are_numbers = v.both(are_numbers, v.equal(costs, costs));
            },
        );
        self.input.context.spend(self.input.cells.len())?;
        let greatest_cost = -v.least(v.sub(v.splat(0.0), greatest));
        let (mut lowest, mut highest, mut usual) = (0.0, 0.0, 0.0);
        let (mut left_out, mut tied) = (0, 0);
        for row in 0..rows {
            let (column, least, second) =
                (self.cheapest[row] as usize, self.values[row], self.bounds[row]);
            (lowest, highest) = (least.lesser(lowest), least.greater(highest));
            usual = select_unpredictable(least < greatest_cost, least, 0.0).greater(usual);
            self.queue[tied] = row as u32;
            tied += usize::from(least == second);
            // No branch depends on the costs, as the processor could not predict it.
            let is_placed =
                (least < second) & (has(self.free, column) | (column == self.unmatched()));
            left_out += usize::from(!is_placed);
            self.plan[row] = if is_placed { column as u32 } else { NONE };
            self.free[column / 64] &= !(u64::from(is_placed) << (column % 64));
            if let Some(holder) = self.holders.get_mut(column) {
                *holder = (*holder).min(if is_placed { row as u32 } else { NONE });
            }
        }
        let most = if self.input.are_exact { f64::MAX } else { largest };
        if !v.all(are_numbers) || lowest < -largest || highest > most {
            return Err(Stop::Unfit);
        }
        for index in 0..tied {
            let row = self.queue[index] as usize;
            if let Some(column) = self.free_column_at(row, self.values[row]) {
                self.place(row, column);
                left_out -= 1;
            }
        }
        Ok(Guess { left_out, tied, greatest_cost, usual_size: usual.greater(-lowest) })
    }

    /// In such a square all rows want the same few columns. The dearest would then set every price, and
    /// the costs of the others would be lost in their rounding.
    #[inline(always)]
    pub(super) fn has_columns_of_own_scales(&self, guess: &Guess) -> bool {
        let shape @ (rows, columns) = self.input.shape;
        rows == columns
            && 2 * guess.left_out > rows + 1
            && 2 * guess.tied < rows
            && has_wide_range(shape, |row, column| self.cells.row(row)[column])
    }

    /// Where the greatest cost outweighs every sum of the others, a far lower one does too, and rounds
    /// less away. The costs are then read from a copy in `lowered`, and the guess still holds.
    #[inline(always)]
    pub(super) fn lower_background(
        &mut self,
        guess: &Guess,
        lowered: &'a mut Vec<f64>,
    ) -> Result<(), Stop> {
        let (v, input, greatest) = (self.v, self.input, guess.greatest_cost);
        let (rows, stride) = (self.plan.len(), self.prices.len());
        let is_exact = !input.has_rests()
            && greatest <= if input.are_exact { f64::MAX } else { input.largest() };
        let huge = input.context.tuning.huge_cost_ratio * rows as f64;
        if greatest <= huge * guess.usual_size.greater(1.0) || !is_exact || input.limit.is_finite()
        {
            return Ok(());
        }
        // A row that has no other cost may as well cost nothing, and often no other row has that cost.
        for row in 0..rows {
            if self.values[row] == greatest {
                self.cells.clear(row);
                self.bounds[row] = 0.0;
            }
        }
        if !sample(input.shape).any(|(row, column)| self.cells.row(row)[column] == greatest) {
            return Ok(());
        }
        let lowered = at_least(lowered, rows * stride)?;
        // The copy shows how large the other costs are, and is made again if they were underrated.
        let (mut enough, mut needed) = (0.0, prohibitive(8.0 * guess.usual_size, rows));
        while needed > enough {
            if needed >= greatest {
                return Ok(());
            }
            enough = needed;
            let (zero, mut highest) = (v.splat(0.0), v.splat(guess.usual_size));
            for row in 0..rows {
                let (costs, copy) =
                    (&self.cells.row(row)[..stride], &mut lowered[row * stride..][..stride]);
                for at in starts(v, costs) {
                    let cost = v.load(costs, at);
                    highest = v.max(highest, v.select(v.less(cost, v.splat(greatest)), cost, zero));
                    v.store(v.min(cost, v.splat(enough)), copy, at);
                }
            }
            needed = prohibitive(-v.least(v.sub(zero, highest)), rows);
        }
        self.bounds.iter_mut().for_each(|bound| *bound = bound.lesser(enough));
        self.cells.read_from(lowered, stride);
        Ok(())
    }
}
