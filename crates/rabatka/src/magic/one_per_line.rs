//! The contest's case: at most one blank in each row and each column.
//!
//! Each blank is the sum less the rest of its row, so the sum is the only unknown.

use super::error::{Error, Impossible};
use super::line::{Cell, Line, MAX_VALUE};
use super::values::{Values, WINDOW_LEN, Window};
use crate::Matrix;

struct Blank {
    cell: Cell,
    rest_of_row: i128,
}

/// Refuses what is no puzzle at all.
pub(crate) fn check(square: &Matrix<u64>) -> Result<(), Error> {
    if square.columns() != square.rows() || square.rows() == 0 {
        return Err(Error::NotSquare);
    }
    match square.cells().iter().position(|&value| value > MAX_VALUE) {
        Some(index) => Err(Error::ValueTooLarge(Cell::at(index, square.rows()))),
        None => Ok(()),
    }
}

/// Fills the blanks, with the least sum. If two share a row or a column, it changes nothing and
/// returns false.
pub(crate) fn fill(square: &mut Matrix<u64>) -> Result<bool, Error> {
    check(square)?;
    let order = square.rows();
    let sums = Line::sums(square.cells(), order);
    let Some(blanks) = find_blanks(square, &sums) else { return Ok(false) };
    let given = Values::distinct(square)?;
    let sum = match fixed_sum(order, &sums, &blanks)? {
        Some(sum) => sum,
        None => least_free_sum(&blanks, &given),
    };

    let mut filled = Vec::with_capacity(blanks.len());
    for Blank { cell, rest_of_row } in blanks {
        let value = sum - rest_of_row;
        if !(1..=i128::from(MAX_VALUE)).contains(&value) {
            return Err(Impossible::OutOfRange { cell, value }.into());
        }
        let value = value as u64;
        square[(cell.row, cell.column)] = value;
        if given.contains(value) || filled.contains(&value) {
            return Err(Impossible::repeated(square, value).into());
        }
        filled.push(value);
    }
    Ok(true)
}

fn find_blanks(square: &Matrix<u64>, sums: &[i128]) -> Option<Vec<Blank>> {
    let order = square.rows();
    let mut blanks: Vec<Blank> = Vec::new();
    for (index, &value) in square.cells().iter().enumerate() {
        if value == 0 {
            let cell = Cell::at(index, order);
            if blanks
                .iter()
                .any(|other| other.cell.row == cell.row || other.cell.column == cell.column)
            {
                return None;
            }
            blanks.push(Blank { cell, rest_of_row: sums[cell.row] });
        }
    }
    Some(blanks)
}

/// The sum, unless every line allows any.
///
/// A line with k blanks says: (k − 1) × sum = the rests of those blanks' rows − its given values.
fn fixed_sum(order: usize, sums: &[i128], blanks: &[Blank]) -> Result<Option<i128>, Impossible> {
    let mut equations: Vec<(i128, i128)> = sums.iter().map(|given| (-1, -given)).collect();
    for blank in blanks {
        for line in Line::through(blank.cell, order) {
            let (factor, product) = &mut equations[line.index(order)];
            *factor += 1;
            *product += blank.rest_of_row;
        }
    }
    let mut fixed: Option<(Line, i128)> = None;
    for (line, (factor, product)) in Line::all(order).zip(equations) {
        if factor == 0 && product == 0 {
            continue;
        }
        if factor == 0 || product % factor != 0 {
            return Err(Impossible::NoSumFits(line));
        }
        let sum = product / factor;
        let (first_line, first_sum) = *fixed.get_or_insert((line, sum));
        if first_sum != sum {
            return Err(Impossible::SumsDiffer {
                lines: [first_line, line],
                sums: [first_sum, sum],
            });
        }
    }
    Ok(fixed.map(|(_, sum)| sum))
}

/// The least sum that makes every blank positive and none a given value.
///
/// Dense givens can rule out a million sums in a row, so a window of them is tried at once.
fn least_free_sum(blanks: &[Blank], given: &Values) -> i128 {
    let mut first_sum = blanks.iter().map(|blank| blank.rest_of_row + 1).max().unwrap_or(0);
    loop {
        let mut ruled_out: Window = [0; 64];
        for blank in blanks {
            // A blank past the largest value meets no given one; the caller reports it.
            let value = (first_sum - blank.rest_of_row).min(i128::from(MAX_VALUE) + 1);
            given.mark(value as u64, &mut ruled_out);
            if ruled_out.iter().all(|&word| word == u64::MAX) {
                break;
            }
        }
        if let Some((index, word)) = (0..).zip(ruled_out).find(|&(_, word)| word != u64::MAX) {
            return first_sum + 64 * index + i128::from(word.trailing_ones());
        }
        first_sum += i128::from(WINDOW_LEN);
    }
}
