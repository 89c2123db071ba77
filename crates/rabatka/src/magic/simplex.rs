//! The range of the magic sum over real values of at least 1, by the simplex method in exact
//! integers. It proves impossible what no search over 10¹⁸ values could, and tells whether the
//! completions ever end.

use std::ops::RangeInclusive;

use super::board::Board;
use super::effort::{Effort, Stop};
use super::error::Impossible;
use crate::memory::{self, OutOfMemory};

/// A larger tableau is not built: it would take more than 128 MB.
const MAX_ENTRIES: usize = 1 << 23;
/// With more blanks than this, the bound of each is not sought.
const MAX_BOUNDED_BLANKS: usize = 400;

pub(crate) enum Verdict {
    Impossible(Impossible),
    Sums(RangeInclusive<i128>),
    /// The sum can grow without end from `least`. Some blanks may be bounded all the same: this is
    /// the one with the least bound, and that bound.
    Endless {
        least: i128,
        tightest: Option<(usize, i128)>,
    },
    /// The tableau, or a number in it, would be too large.
    Unknown,
}

pub(crate) fn bound_sum(board: &Board, effort: &mut Effort<'_>) -> Result<Verdict, Stop> {
    let verdict = Tableau::new(board).and_then(|mut tableau| tableau.bound_sum(board, effort));
    match verdict {
        Ok(verdict) => Ok(verdict),
        Err(Halt::TooLarge) => Ok(Verdict::Unknown),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

enum Halt {
    TooLarge,
    Stopped(Stop),
}

/// Not `TooLarge`, or the answer would depend on the memory at hand.
impl From<OutOfMemory> for Halt {
    fn from(error: OutOfMemory) -> Self {
        Self::Stopped(error.into())
    }
}

/// Each row is an equation, scaled to whole numbers.
///
/// The columns are the variables (each blank less 1, then the sum less its least value), a record
/// of the lines that the row was made from, the objective's own coefficient, and the right side.
struct Tableau {
    variables: usize,
    rows: Vec<Vec<i128>>,
    /// Each row's basic variable. One past `variables` is the artificial variable of a line.
    basis: Vec<usize>,
    /// scale × objective + Σ entry × variable = right side
    objective: Vec<i128>,
}

impl Tableau {
    fn new(board: &Board) -> Result<Self, Halt> {
        let (variables, lines) = (board.blanks.len() + 1, board.line_count());
        let width = variables + lines + 2;
        if width.saturating_mul(lines) > MAX_ENTRIES {
            return Err(Halt::TooLarge);
        }
        let mut rows: Vec<_> =
            (0..lines).map(|_| memory::filled(0, width)).collect::<Result<_, _>>()?;
        let mut objective = memory::filled(0, width)?;
        for (line, (row, blanks)) in rows.iter_mut().zip(&board.blanks_on).enumerate() {
            blanks.iter().for_each(|&blank| row[blank] = 1);
            row[variables - 1] = -i128::from(board.sum().is_none());
            row[variables + line] = 1;
            // Not negative, as the least sum is within every line's reach.
            row[width - 1] = board.sums.start() - board.given_sum[line] - blanks.len() as i128;
            objective.iter_mut().zip(row).for_each(|(total, entry)| *total += *entry);
        }
        // The first objective is the total by which the lines fall short.
        objective[width - 2] = 1;
        Ok(Self { variables, rows, basis: (variables..variables + lines).collect(), objective })
    }

    fn bound_sum(&mut self, board: &Board, effort: &mut Effort<'_>) -> Result<Verdict, Halt> {
        let (sum, width, least) = (self.variables - 1, self.objective.len(), *board.sums.start());
        self.minimise(effort)?;
        if self.objective[width - 1] != 0 {
            return Ok(Verdict::Impossible(self.blame(board)));
        }
        if board.sum().is_some() {
            return Ok(Verdict::Sums(least..=least));
        }
        // An artificial variable that stayed in the basis could rise from zero again.
        for row in 0..self.rows.len() {
            let entering = self.rows[row][..self.variables].iter().position(|&entry| entry != 0);
            if let Some(column) = entering.filter(|_| self.basis[row] >= self.variables) {
                self.pivot(row, column, effort)?;
            }
        }
        let low = least + self.least_of(sum, 1, effort)?.unwrap_or(0);
        if let Some(negated) = self.least_of(sum, -1, effort)? {
            return Ok(Verdict::Sums(low..=least - negated));
        }
        let mut bounded = Vec::new();
        for blank in (0..sum).filter(|_| sum <= MAX_BOUNDED_BLANKS) {
            bounded.extend(self.least_of(blank, -1, effort)?.map(|negated| (blank, 1 - negated)));
        }
        Ok(Verdict::Endless {
            least: low,
            tightest: bounded.into_iter().min_by_key(|bound| bound.1),
        })
    }

    /// The least of `sign` × `variable`, rounded up; `None` if it can fall without end.
    fn least_of(
        &mut self,
        variable: usize,
        sign: i128,
        effort: &mut Effort<'_>,
    ) -> Result<Option<i128>, Halt> {
        let width = self.objective.len();
        self.objective.fill(0);
        (self.objective[variable], self.objective[width - 2]) = (-sign, 1);
        if let Some(row) = self.basis.iter().position(|&basic| basic == variable) {
            eliminate(&mut self.objective, &self.rows[row], variable)?;
        }
        let is_bounded = self.minimise(effort)?;
        let (value, scale) = (self.objective[width - 1], self.objective[width - 2]);
        Ok(is_bounded.then(|| -(-value).div_euclid(scale)))
    }

    /// Whether the objective has a least value. Bland's rule keeps the pivots from cycling.
    fn minimise(&mut self, effort: &mut Effort<'_>) -> Result<bool, Halt> {
        let right = self.objective.len() - 1;
        while let Some(column) = self.objective[..self.variables].iter().position(|&gain| gain > 0)
        {
            let mut tightest: Option<usize> = None;
            for row in (0..self.rows.len()).filter(|&row| self.rows[row][column] > 0) {
                let best = *tightest.get_or_insert(row);
                let key = |own: usize, other: usize| {
                    Ok::<_, Halt>((
                        times(self.rows[own][right], self.rows[other][column])?,
                        self.basis[own],
                    ))
                };
                if key(row, best)? < key(best, row)? {
                    tightest = Some(row);
                }
            }
            let Some(row) = tightest else { return Ok(false) };
            self.pivot(row, column, effort)?;
        }
        Ok(true)
    }

    fn pivot(&mut self, row: usize, column: usize, effort: &mut Effort<'_>) -> Result<(), Halt> {
        let sign = self.rows[row][column].signum();
        let pivot = memory::collected(self.rows[row].iter().map(|entry| sign * entry))?;
        for other in self.rows.iter_mut().chain([&mut self.objective]) {
            if other[column] != 0 {
                effort.spend(4 * pivot.len()).map_err(Halt::Stopped)?;
                eliminate(other, &pivot, column)?;
            }
        }
        (self.rows[row], self.basis[row]) = (pivot, column);
        Ok(())
    }

    /// The lines whose equations add up to a contradiction. All rows less all columns is 0 = 0, so
    /// any multiple of that may be taken out: the one that leaves the fewest lines is.
    fn blame(&self, board: &Board) -> Impossible {
        let multiples = &self.objective[self.variables..][..board.line_count()];
        let sign = |line: usize| [1, -1, 0, 0][line / board.order.max(2)];
        let lines_without = |shift: i128| -> Vec<_> {
            let needed = (0..multiples.len()).filter(|&line| multiples[line] != shift * sign(line));
            needed.map(|line| board.line(line)).collect()
        };
        let choices = (0..multiples.len()).map(|line| lines_without(multiples[line] * sign(line)));
        Impossible::LinesClash { lines: choices.min_by_key(Vec::len).unwrap_or_default() }
    }
}

/// Clears `row[column]` with `pivot`, whose own entry there is positive.
fn eliminate(row: &mut [i128], pivot: &[i128], column: usize) -> Result<(), Halt> {
    let (scale, factor) = (pivot[column], row[column]);
    for (entry, &above) in row.iter_mut().zip(pivot).filter(|pair| *pair.0 != 0 || *pair.1 != 0) {
        *entry = times(*entry, scale)?.checked_sub(times(above, factor)?).ok_or(Halt::TooLarge)?;
    }
    if scale != 1 {
        let divisor = row.iter().fold(0, |divisor, entry| common_divisor(entry.abs(), divisor));
        row.iter_mut().filter(|entry| **entry != 0).for_each(|entry| *entry /= divisor);
    }
    Ok(())
}

fn times(first: i128, second: i128) -> Result<i128, Halt> {
    first.checked_mul(second).ok_or(Halt::TooLarge)
}

fn common_divisor(first: i128, second: i128) -> i128 {
    match (first, second) {
        (0, other) | (other, 0) => other,
        (_, 1) => 1,
        _ => common_divisor(second, first % second),
    }
}
