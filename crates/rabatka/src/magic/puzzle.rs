//! A square with blanks, and the rules for filling it.

use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::construct::{self, normal_sum};
use super::effort::{Effort, Stop};
use super::error::{Error, Impossible};
use super::line::{Cell, MAX_VALUE};
use super::random::Random;
use super::solver::Solver;
use super::{deduce, one_per_line, verify};
use crate::Matrix;

/// A square whose zeros are blanks, to be filled with distinct integers from 1 to 10¹⁸.
///
/// The answer depends on the square, the rules and the seed, and not on the machine.
///
/// ```
/// use rabatka::{Matrix, magic::Puzzle};
///
/// let puzzle = Puzzle::new(Matrix::from([[2, 7, 0], [0, 0, 0], [0, 0, 0]])).normal(true);
/// assert_eq!(puzzle.count()?, 1);
/// assert_eq!(puzzle.solve()?, Matrix::from([[2, 7, 6], [9, 5, 1], [4, 3, 8]]));
/// # Ok::<(), rabatka::magic::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Puzzle<'a> {
    square: Matrix<u64>,
    normal: bool,
    sum: Option<u128>,
    seed: u64,
    time_limit: Option<Duration>,
    cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl fmt::Debug for Puzzle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("order", &self.square.rows())
            .field("normal", &self.normal)
            .field("sum", &self.sum)
            .field("seed", &self.seed)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}

impl<'a> Puzzle<'a> {
    /// Any values and any sum will do, the seed is 0, and there is no time limit.
    pub fn new(square: Matrix<u64>) -> Self {
        Self { square, normal: false, sum: None, seed: 0, time_limit: None, cancelled: None }
    }

    /// Demands the values 1 to n².
    pub fn normal(self, normal: bool) -> Self {
        Self { normal, ..self }
    }

    /// Demands this magic sum.
    pub fn sum(self, sum: impl Into<Option<u128>>) -> Self {
        Self { sum: sum.into(), ..self }
    }

    /// Where there are many completions, another seed usually gives another.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops a search that has run this long, with [`Error::TimeLimit`].
    pub fn time_limit(self, time_limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: time_limit.into(), ..self }
    }

    /// Calls `cancelled` about every millisecond of a search, on the solving thread, and stops with
    /// [`Error::Cancelled`] once it returns `true`.
    pub fn cancel_when(self, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    /// One completion, checked against all the rules.
    ///
    /// If the equations leave nothing free but the sum, it is the one of least sum. With at most one
    /// blank in each row and column, and no other rule, time is O(n² log n) and memory one more copy
    /// of the square. In general the search may take exponential time.
    ///
    /// # Errors
    /// [`Error::Impossible`] with the reason if no completion exists; [`Error::TimeLimit`] or
    /// [`Error::Cancelled`] if that is still unknown; [`Error::OutOfMemory`]; the others for a
    /// malformed square.
    pub fn solve(mut self) -> Result<Matrix<u64>, Error> {
        self.fill()?;
        Ok(self.square)
    }

    /// The same in place. Where the lines' sums cannot agree, its [`square`](Self::square) is unchanged.
    #[doc(hidden)]
    pub fn fill(&mut self) -> Result<(), Error> {
        let effort = &mut self.effort();
        if !self.normal && self.sum.is_none() && one_per_line::fill(&mut self.square)? {
            // It has already checked each value against all the others.
            assert!(verify::lines_agree(&self.square, None), "the filled square is not magic");
            return Ok(());
        }
        let (ceiling, sum) = self.rules()?;
        let square = match self.least_of_consecutive(sum) {
            Some(least) => construct::consecutive(self.square.rows(), least, self.seed)?,
            None => {
                let random = &mut Random::new(self.seed);
                Solver::new(self.square.view().to_matrix()?, ceiling, sum, random, effort)?
                    .find()?
            }
        };
        assert!(verify::completes(&square, &self.square, ceiling, sum)?, "the square is not magic");
        self.square = square;
        Ok(())
    }

    /// The clues, and once it is filled, all the values.
    #[doc(hidden)]
    pub fn square(&self) -> &Matrix<u64> {
        &self.square
    }

    /// The number of completions, which may be 0. Rotations and reflections count apart.
    ///
    /// # Errors
    /// Those of [`for_each`](Self::for_each), but for [`Error::Impossible`].
    pub fn count(&self) -> Result<u64, Error> {
        let mut count = 0;
        let counted = self.for_each(|_| {
            count += 1;
            ControlFlow::Continue(())
        });
        match counted {
            Ok(()) | Err(Error::Impossible(_)) => Ok(count),
            Err(error) => Err(error),
        }
    }

    /// Shows `visit` each completion once, checked, until it breaks off.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve), and [`Error::Endless`] if there are completions with ever
    /// larger sums.
    pub fn for_each(
        &self,
        mut visit: impl FnMut(&Matrix<u64>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (random, effort) = (&mut Random::new(self.seed), &mut self.effort());
        let (ceiling, sum) = self.rules()?;
        if sum.is_none() && self.least_of_consecutive(sum).is_some() {
            return Err(Error::Endless);
        }
        Solver::new(self.square.view().to_matrix()?, ceiling, sum, random, effort)?.visit_all(
            |square| {
                assert!(
                    verify::completes(square, &self.square, ceiling, sum)?,
                    "the square is not magic"
                );
                visit(square).continue_value().ok_or(Stop::Satisfied)
            },
        )
    }

    /// Checks the clues, and returns the greatest value allowed and the sum demanded.
    fn rules(&self) -> Result<(u64, Option<i128>), Error> {
        let (order, cells) = (self.square.rows(), self.square.cells());
        one_per_line::check(&self.square)?;
        let sum = self.sum.map(|sum| i128::try_from(sum).unwrap_or(i128::MAX));
        if !self.normal {
            return Ok((MAX_VALUE, sum));
        }
        let (ceiling, normal_sum) = (cells.len() as u64, normal_sum(order));
        if sum.is_some_and(|sum| sum != normal_sum) {
            return Err(Impossible::NotNormalSum(normal_sum).into());
        }
        for (index, &value) in cells.iter().enumerate().filter(|&(_, &value)| value != 0) {
            deduce::allowed(Cell::at(index, order), value.into(), ceiling)?;
        }
        Ok((ceiling, Some(normal_sum)))
    }

    /// If there are no clues and a run of consecutive values has the sum, where that run starts.
    fn least_of_consecutive(&self, sum: Option<i128>) -> Option<u64> {
        let (order, cells) = (self.square.rows(), self.square.cells());
        if order == 2 || cells.iter().any(|&value| value != 0) {
            return None;
        }
        let extra = sum.map_or(0, |sum| sum - normal_sum(order));
        let shift = u64::try_from(extra / order as i128).ok()?;
        (extra % order as i128 == 0 && shift <= MAX_VALUE - cells.len() as u64).then(|| shift + 1)
    }

    fn effort(&self) -> Effort<'a> {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Effort::new(deadline, self.cancelled.map(|cancelled| cancelled as _))
    }
}
