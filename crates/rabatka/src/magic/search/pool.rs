//! A list of values to draw the blanks from, for puzzles in which values are scarce.

use crate::magic::board::Board;
use crate::magic::effort::{Effort, Stop};
use crate::memory::{self, OutOfMemory};

/// Values and sums count from `base`, so that they are small even where the square's are not.
pub(super) struct Pool {
    base: u64,
    /// Rising. A value's place here is its rank.
    pub(super) values: Vec<i64>,
    /// For each line, what its blanks must add up to.
    pub(super) rests: Vec<i64>,
}

impl Pool {
    fn new(board: &Board, sum: i128, values: Vec<u64>) -> Option<Self> {
        let base = *values.first()?;
        let rest = |(blanks, given): (&Vec<usize>, &i128)| {
            let rest = sum - given - blanks.len() as i128 * i128::from(base);
            i64::try_from(rest).ok().filter(|rest| rest.unsigned_abs() < 1 << 48)
        };
        let rests =
            board.blanks_on.iter().zip(&board.given_sum).map(rest).collect::<Option<_>>()?;
        Some(Self {
            base,
            // The same size, so this is done in place.
            values: values.into_iter().map(|value| (value - base) as i64).collect(),
            rests,
        })
    }

    /// Every value that a blank could hold, if the sum is fixed and there are at most `limit`.
    pub(super) fn of_candidates(board: &Board, limit: usize) -> Option<Self> {
        let (sum, [floor, greatest]) = (board.sum()?, board.extremes());
        let (mut low, mut high) = (greatest, floor);
        for blank in &board.blanks {
            let (mut least, mut most) = (floor, greatest);
            for line in blank.lines() {
                let (rest, others) = (sum - board.given_sum[line], board.blanks_on[line].len() - 1);
                least = least.max(rest - others as i128 * greatest);
                most = most.min(rest - (others * (others + 1) / 2) as i128);
            }
            (low, high) = (low.min(least), high.max(most));
        }
        let values: Vec<u64> = board.unused(low as u64..=high as u64).take(limit + 1).collect();
        Self::new(board, sum, values).filter(|pool| pool.values.len() <= limit)
    }

    /// One value for each blank, with the right total and about evenly spaced among the unused.
    /// `None` if the blanks would be so large that values are not scarce.
    pub(super) fn of_total(board: &Board, effort: &mut Effort<'_>) -> Result<Option<Self>, Stop> {
        let (Some(sum), count @ 2..) = (board.sum(), board.blanks.len()) else { return Ok(None) };
        let (floor, cells) = (*board.values.start(), board.square.cells().len() as u64);
        let mean = board.total_of_blanks(sum) / count as i128 - i128::from(floor);
        let Some(mean) = u64::try_from(mean).ok().filter(|&mean| mean <= 2 * cells) else {
            return Ok(None);
        };
        let reach = (floor + 3 * mean + cells).min(*board.values.end());
        Self::spaced(board, sum, &effort.collect(board.unused(floor..=reach))?, effort)
    }

    /// Picks from `unused`.
    fn spaced(
        board: &Board,
        sum: i128,
        unused: &[u64],
        effort: &mut Effort<'_>,
    ) -> Result<Option<Self>, Stop> {
        let (total, count) = (board.total_of_blanks(sum), board.blanks.len());
        let Some(spare) = unused.len().checked_sub(count) else { return Ok(None) };
        let ranks = |gaps: usize| (0..count).map(move |index| index + index * gaps / (count - 1));
        let mut total_of = |gaps| {
            ranks(gaps).try_fold(0, |total, rank| {
                effort.watch(4).map(|()| total + i128::from(unused[rank]))
            })
        };
        let (mut gaps, mut too_many) = (0, spare + 1);
        while gaps + 1 < too_many {
            let middle = gaps.midpoint(too_many);
            *(if total_of(middle)? <= total { &mut gaps } else { &mut too_many }) = middle;
        }

        // From the top down, each value rises as far as it can without passing the total.
        let Ok(mut missing) = u64::try_from(total - total_of(gaps)?) else { return Ok(None) };
        let (mut values, mut above) = (memory::reserved(count)?, unused.len());
        for rank in ranks(gaps).rev() {
            effort.watch(8)?;
            let wanted = unused[rank] + missing;
            above = rank + unused[rank..above].partition_point(|&value| value <= wanted) - 1;
            missing = wanted - unused[above];
            values.push(unused[above]);
        }
        values.reverse();
        Ok(Self::new(board, sum, values).filter(|_| missing == 0))
    }

    /// The square's own values for those of the pool.
    pub(super) fn restore(&self, values: &[i64]) -> Result<Vec<u64>, OutOfMemory> {
        memory::collected(values.iter().map(|&value| self.base + value as u64))
    }
}
