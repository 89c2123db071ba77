//! The sums that disagree in a square that cannot be completed.

use rabatka::Matrix;
use rabatka::magic::{Error, Impossible, Line};

use crate::lines::{along, sum_along};

/// The sums of so many lines are given.
const SHOWN_LINES: usize = 8;

/// The message of `error`, with the sums of `clues` behind a reason that only names lines.
pub fn impossible(error: &Error, clues: &Matrix<u64>) -> String {
    let sums = match error {
        Error::Impossible(Impossible::NoSumFits(line)) => against_rows(*line, clues),
        Error::Impossible(Impossible::NoWholeValues(line)) => given(&[*line], clues),
        Error::Impossible(Impossible::LinesClash { lines, .. }) => given(lines, clues),
        _ => return error.to_string(),
    };
    format!("{error}; {sums}")
}

fn given(lines: &[Line], clues: &Matrix<u64>) -> String {
    let sum = |&line: &Line| format!("{} in {line}", sum_along(line, clues));
    let mut sums: Vec<String> = lines.iter().take(SHOWN_LINES).map(sum).collect();
    let last = sums.pop().unwrap_or_default();
    let link = if sums.is_empty() { "" } else { " and " };
    format!("the given values add up to {}{link}{last}", sums.join(", "))
}

/// Each blank of `line` is the magic sum less the rest of its row.
fn against_rows(line: Line, clues: &Matrix<u64>) -> String {
    let blanks = along(line, clues.rows()).filter(|cell| clues[(cell.row, cell.column)] == 0);
    let rows: Vec<Line> = blanks.map(|cell| Line::Row(cell.row)).collect();
    if let [row] = rows[..] {
        return format!(
            "{line} and {row} lack only the same cell, but {}",
            given(&[line, row], clues)
        );
    }
    let rests: i128 = rows.iter().map(|&row| sum_along(row, clues)).sum();
    let (own, product) = (given(&[line], clues), rests - sum_along(line, clues));
    let (count, factor) = (rows.len(), rows.len() - 1);
    format!("{own} and {rests} in those {count} rows, so {factor} times the sum would be {product}")
}
