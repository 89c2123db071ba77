//! Local search for lines with many blanks: it puts one line after another exactly right.
//!
//! Two lines trade values in pairs, and a subset-sum search picks the pairs to swap. The diagonals
//! come first, and are then left alone; next the rows; last the columns, which trade only within a
//! row. So no stage spoils an earlier one, and a pass takes O(n² log n).

use std::ops::Range;

use super::pool::Pool;
use crate::magic::board::Board;
use crate::magic::effort::{Effort, Stop};
use crate::magic::random::Random;
use crate::memory;

/// So many of the smallest trades are searched exactly; the larger ones are taken greedily.
const EXACT_TRADES: usize = 16;
/// A stage gives up after this many attempts a line that bring it no nearer.
const PATIENCE: usize = 300;

/// Two blanks whose swap adds `gain` to the line of the first.
struct Trade {
    gain: i64,
    blanks: [usize; 2],
}

/// A value in every blank.
struct Arrangement<'a> {
    board: &'a Board,
    values: Vec<i64>,
    /// For each line, its sum less the magic sum.
    excess: Vec<i64>,
}

impl<'a> Arrangement<'a> {
    /// Deals out a pool that has one value for each blank.
    fn shuffled(
        board: &'a Board,
        pool: &Pool,
        random: &mut Random,
        effort: &mut Effort<'_>,
    ) -> Result<Self, Stop> {
        let mut values = effort.collect(pool.values.iter().copied())?;
        // Piece by piece, this is one shuffle of them all.
        for start in (0..values.len()).step_by(board.order) {
            effort.watch(16 * board.order)?;
            random.sample(&mut values[start..], board.order);
        }
        let mut excess = memory::reserved(board.line_count())?;
        for (blanks, rest) in board.blanks_on.iter().zip(&pool.rests) {
            effort.watch(4 * blanks.len())?;
            excess.push(blanks.iter().map(|&blank| values[blank]).sum::<i64>() - rest);
        }
        Ok(Self { board, values, excess })
    }

    fn swap(&mut self, first: usize, second: usize) {
        let gain = self.values[second] - self.values[first];
        self.board.blanks[first].lines().for_each(|line| self.excess[line] += gain);
        self.board.blanks[second].lines().for_each(|line| self.excess[line] -= gain);
        self.values.swap(first, second);
    }
}

/// Values for the blanks, from a pool that has one for each. It tries until its turn is over.
pub(super) fn balance(
    board: &Board,
    pool: &Pool,
    random: &mut Random,
    effort: &mut Effort<'_>,
) -> Result<Vec<u64>, Stop> {
    loop {
        effort.spend(16 * board.blanks.len())?;
        let mut arrangement = Arrangement::shuffled(board, pool, random, effort)?;
        if balance_all(&mut arrangement, random, effort)? {
            return Ok(pool.restore(&arrangement.values)?);
        }
    }
}

/// Tells whether it made the arrangement magic.
fn balance_all(
    arrangement: &mut Arrangement<'_>,
    random: &mut Random,
    effort: &mut Effort<'_>,
) -> Result<bool, Stop> {
    let (board, order) = (arrangement.board, arrangement.board.order);
    let is_loose = |blank: &usize| !board.blanks[*blank].is_on_a_diagonal();
    let loose_on = |line: usize| board.blanks_on[line].iter().copied().filter(is_loose);
    let mut loose = effort.collect((0..board.blanks.len()).filter(is_loose))?;

    for (diagonal, other) in [(2 * order, 2 * order + 1), (2 * order + 1, 2 * order)] {
        for _ in 0..4 * order {
            if arrangement.excess[diagonal] == 0 {
                break;
            }
            let own = board.blanks_on[diagonal].iter().copied();
            let own = own.filter(|&blank| !board.blanks[blank].is_on(other));
            let pairs = own.zip(random.sample(&mut loose, order).iter().copied());
            let (swaps, _) = best_swaps(arrangement, diagonal, pairs, effort)?;
            swaps.into_iter().for_each(|[own, other]| arrangement.swap(own, other));
        }
    }
    let between_rows = |row, partner, random: &mut Random| {
        let [mut own, mut others] = [row, partner].map(|line| loose_on(line).collect::<Vec<_>>());
        random.shuffle(&mut own);
        random.shuffle(&mut others);
        own.into_iter().zip(others).collect()
    };
    let within_rows = |column, partner, _: &mut Random| {
        let row_of = |blank: usize| board.blanks[blank].ends()[0];
        let mut others = loose_on(partner).peekable();
        let beside = |own: usize| {
            while others.next_if(|&other| row_of(other) < row_of(own)).is_some() {}
            Some((own, others.next_if(|&other| row_of(other) == row_of(own))?))
        };
        loose_on(column).filter_map(beside).collect()
    };
    Ok(arrangement.excess[2 * order..] == [0, 0]
        && balance_among(arrangement, 0..order, random, effort, between_rows)?
        && balance_among(arrangement, order..2 * order, random, effort, within_rows)?)
}

/// Trades between `lines` until that has long stopped helping, and tells whether all are right.
fn balance_among(
    arrangement: &mut Arrangement<'_>,
    lines: Range<usize>,
    random: &mut Random,
    effort: &mut Effort<'_>,
    pairs: impl Fn(usize, usize, &mut Random) -> Vec<(usize, usize)>,
) -> Result<bool, Stop> {
    let (mut idle, mut least_error) = (0, i64::MAX);
    loop {
        let error = arrangement.excess[lines.clone()].iter().map(|excess| excess.abs()).sum();
        (idle, least_error) =
            if error < least_error { (0, error) } else { (idle + 1, least_error) };
        if error == 0 || idle > PATIENCE * lines.len() {
            return Ok(error == 0);
        }
        let wrong: Vec<usize> =
            lines.clone().filter(|&line| arrangement.excess[line] != 0).collect();
        // An error that is passed to a line that was right meets other pairs there.
        let line = random.pick(&wrong);
        let partner = if random.below(2) == 0 {
            random.pick(&wrong)
        } else {
            lines.start + random.below(lines.len())
        };
        effort.spend(8 * lines.len())?;
        if line == partner {
            continue;
        }
        let (swaps, gain) = best_swaps(arrangement, line, pairs(line, partner, random), effort)?;
        let [own, other] = [line, partner].map(|line| arrangement.excess[line]);
        let (before, after) = (own.abs() + other.abs(), (own + gain).abs() + (other - gain).abs());
        // Now and then a worse trade is taken, as in annealing: the last errors are local minima.
        if after <= before + 4 * i64::from(random.bits().leading_zeros()) {
            swaps.into_iter().for_each(|[own, other]| arrangement.swap(own, other));
        }
    }
}

/// Those of `pairs` whose swaps bring `line` nearest to the sum, and what they add to it.
fn best_swaps(
    arrangement: &Arrangement<'_>,
    line: usize,
    pairs: impl IntoIterator<Item = (usize, usize)>,
    effort: &mut Effort<'_>,
) -> Result<(Vec<[usize; 2]>, i64), Stop> {
    let trade = |(own, other): (usize, usize)| Trade {
        gain: arrangement.values[other] - arrangement.values[own],
        blanks: [own, other],
    };
    let mut trades: Vec<Trade> = pairs.into_iter().map(trade).collect();
    trades.sort_by_key(|trade| trade.gain.abs());
    let (small, large) = trades.split_at(trades.len().min(EXACT_TRADES));
    effort.spend(200 + 32 * trades.len() + (32 << small.len().div_ceil(2)))?;

    let (mut swaps, mut excess) = (Vec::new(), arrangement.excess[line]);
    // The small trades have the most subsets near half of their total.
    let aim = -small.iter().map(|trade| trade.gain).sum::<i64>() / 2;
    for trade in large.iter().rev() {
        if (excess + trade.gain - aim).abs() < (excess - aim).abs() {
            excess += trade.gain;
            swaps.push(trade.blanks);
        }
    }
    let (gain, subset) = nearest_subset(small, -excess);
    let chosen = small.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
    swaps.extend(chosen.map(|(_, trade)| trade.blanks));
    Ok((swaps, excess + gain - arrangement.excess[line]))
}

/// The gain and the bit mask of the subset that comes nearest to `target`, meeting in the middle.
fn nearest_subset(trades: &[Trade], target: i64) -> (i64, u32) {
    let subsets = |places: Range<usize>| {
        let mut subsets = vec![(0, 0_u32)];
        for place in places {
            for index in 0..subsets.len() {
                let (gain, mask) = subsets[index];
                subsets.push((gain + trades[place].gain, mask | 1 << place));
            }
        }
        subsets.sort_unstable();
        subsets
    };
    let (low, high) = (subsets(0..trades.len() / 2), subsets(trades.len() / 2..trades.len()));
    let (mut rising, mut falling) = (low.iter().peekable(), high.iter().rev().peekable());
    let mut best = (0, 0);
    while let (Some(first), Some(second)) = (rising.peek(), falling.peek()) {
        let gain = first.0 + second.0;
        if (gain - target).abs() <= (best.0 - target).abs() {
            best = (gain, first.1 | second.1);
        }
        if gain < target {
            rising.next()
        } else {
            falling.next()
        };
    }
    best
}
