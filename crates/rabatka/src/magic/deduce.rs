//! What follows from the clues without search, and the short proofs that nothing can.

use super::board::Board;
use super::effort::{Effort, Stop};
use super::error::{Error, Impossible};
use super::lattice::Lattice;
use super::line::{Cell, MAX_VALUE};
use crate::memory;

/// Narrows the magic sum and the values of the blanks, from each line and from the whole square.
pub(crate) fn narrow(board: &mut Board, effort: &mut Effort<'_>) -> Result<(), Error> {
    let count = board.blanks.len();
    let least = running_sums(board.unused(board.values.clone()), count, effort)?;
    let most = running_sums(board.unused(board.values.clone()).rev(), count, effort)?;
    Ok(narrow_between(board, &least, &most)?)
}

/// `least[k]` is the sum of the k least unused values, and `most[k]` of the k greatest.
fn narrow_between(board: &mut Board, least: &[i128], most: &[i128]) -> Result<(), Impossible> {
    let full_lines = || (0..board.line_count()).filter(|&line| board.blanks_on[line].is_empty());
    if let Some(first) = full_lines().next() {
        let sum = board.given_sum[first];
        if let Some(other) = full_lines().find(|&line| board.given_sum[line] != sum) {
            let lines = [first, other].map(|line| board.line(line));
            return Err(Impossible::SumsDiffer { lines, sums: [sum, board.given_sum[other]] });
        }
        if board.sum().is_none() {
            board.sums = sum..=sum;
        }
    }

    let count = board.blanks.len();
    if least.len() <= count {
        return Err(Impossible::Exhausted);
    }
    let (mut low, mut high) = board.sums.clone().into_inner();
    let reach = |line: usize| {
        [least, most].map(|sums| board.given_sum[line] + sums[board.blanks_on[line].len()])
    };
    for line in 0..board.line_count() {
        let [least, most] = reach(line);
        if let Some(sum) = board.sum().filter(|sum| !(least..=most).contains(sum)) {
            return Err(Impossible::LineMisses { line: board.line(line), sum, least, most });
        }
        (low, high) = (low.max(least), high.min(most));
    }
    if low > high {
        let bounds = |line: &usize| reach(*line)[0] == low || reach(*line)[1] == high;
        let lines = (0..board.line_count()).filter(bounds).map(|line| board.line(line));
        return Err(Impossible::LinesClash { lines: lines.collect() });
    }

    // The rows together hold every value once.
    let order = board.order as i128;
    let least_sum = (least[count] - board.total_of_blanks(0) + order - 1) / order;
    if high < least_sum {
        return Err(Impossible::SumTooSmall { sum: high, least: least_sum });
    }
    high = high.min((most[count] - board.total_of_blanks(0)) / order);
    board.sums = low.max(least_sum)..=high;
    if board.sums.is_empty() {
        return Err(Impossible::Exhausted);
    }
    if let Some(others) = count.checked_sub(1) {
        let [floor, ceiling] = board.extremes();
        let floor = floor.max(board.total_of_blanks(*board.sums.start()) - most[others]);
        let ceiling = ceiling.min(board.total_of_blanks(high) - least[others]);
        board.values = floor as u64..=ceiling as u64;
    }
    Ok(())
}

fn running_sums(
    values: impl Iterator<Item = u64>,
    count: usize,
    effort: &mut Effort<'_>,
) -> Result<Vec<i128>, Stop> {
    let mut sums = memory::reserved(count + 1)?;
    sums.push(0);
    for value in values.take(count) {
        effort.watch(16)?;
        sums.push(sums[sums.len() - 1] + i128::from(value));
    }
    Ok(sums)
}

/// Fills each blank that the equations fix, and returns the lattice of those that remain.
///
/// `ceiling` is the greatest value that the rules allow, which is the one that a reason can cite.
pub(crate) fn settle(
    board: &mut Board,
    ceiling: u64,
    effort: &mut Effort<'_>,
) -> Result<Lattice, Error> {
    loop {
        let lattice = Lattice::new(board, effort)?;
        let mut values = memory::filled(0, board.blanks.len())?;
        let sum = lattice.fixed(board.blanks.len());
        for (blank, filled) in values.iter_mut().enumerate() {
            let (cell, Some(value)) = (board.cell(blank), lattice.fixed(blank)) else { continue };
            *filled = allowed(cell, value, ceiling)?;
        }
        if sum == board.sum() && values.iter().all(|&value| value == 0) {
            return match lattice.twins(effort)? {
                Some(twins) => {
                    Err(Impossible::AlwaysEqual(twins.map(|blank| board.cell(blank))).into())
                }
                None => Ok(lattice),
            };
        }
        drop(lattice);
        *board = Board::new(board.filled(&values)?, ceiling, sum, effort)?;
        narrow(board, effort)?;
    }
}

/// `value`, if `cell` may hold it.
pub(crate) fn allowed(cell: Cell, value: i128, ceiling: u64) -> Result<u64, Impossible> {
    match u64::try_from(value) {
        Ok(value) if (1..=ceiling).contains(&value) => Ok(value),
        _ if ceiling == MAX_VALUE => Err(Impossible::OutOfRange { cell, value }),
        _ => Err(Impossible::NotNormal { cell, value, greatest: ceiling }),
    }
}
