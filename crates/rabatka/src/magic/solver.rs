//! The order in which deduction and search are tried on a puzzle: the cheapest first.

use std::ops::Range;

use super::board::Board;
use super::construct::normal_sum;
use super::deduce;
use super::effort::{Effort, Stop};
use super::error::{Error, Impossible};
use super::lattice::Lattice;
use super::line::Cell;
use super::random::Random;
use super::search::{self, Outcome, Portfolio};
use super::simplex::{self, Verdict};
use crate::Matrix;

/// With this many blanks a line, balancing is likely to succeed sooner than the lattice is built.
const MANY_BLANKS: usize = 24;
/// Most puzzles fall within this many rounds, and never pay for the simplex method.
const ROUNDS_BEFORE_SIMPLEX: u32 = 3;
/// A blank with more values than this has room enough for the local search.
const MAX_BRANCHES: i128 = 1000;

pub(crate) struct Solver<'a, 'caller> {
    board: Board,
    /// The greatest value that the rules allow.
    ceiling: u64,
    random: &'a mut Random,
    effort: &'a mut Effort<'caller>,
}

impl<'a, 'caller> Solver<'a, 'caller> {
    pub(crate) fn new(
        square: Matrix<u64>,
        ceiling: u64,
        sum: Option<i128>,
        random: &'a mut Random,
        effort: &'a mut Effort<'caller>,
    ) -> Result<Self, Error> {
        let mut board = Board::new(square, ceiling, sum, effort)?;
        deduce::narrow(&mut board, effort)?;
        Ok(Self { board, ceiling, random, effort })
    }

    pub(crate) fn find(mut self) -> Result<Matrix<u64>, Error> {
        if let Some(square) = self.try_as_normal()? {
            return Ok(square);
        }
        if let Some(square) = self.try_balancing()? {
            return Ok(square);
        }
        let mut lattice = deduce::settle(&mut self.board, self.ceiling, self.effort)?;
        if let Some(square) = self.search(&lattice, 0..ROUNDS_BEFORE_SIMPLEX)? {
            return Ok(square);
        }
        if let Growth::Endless { tightest: Some((blank, most @ ..=MAX_BRANCHES)) } =
            self.bound_sum(&mut lattice)?
        {
            return self.try_each_value(blank, most as u64);
        }
        self.search(&lattice, ROUNDS_BEFORE_SIMPLEX..u32::MAX)?.ok_or(Error::TimeLimit)
    }

    pub(crate) fn visit_all(
        mut self,
        mut visit: impl FnMut(&Matrix<u64>) -> Result<(), Stop>,
    ) -> Result<(), Error> {
        let mut lattice = deduce::settle(&mut self.board, self.ceiling, self.effort)?;
        if let Growth::Endless { .. } = self.bound_sum(&mut lattice)? {
            // One completion, pushed along the way in which the sum grows, gives ever more.
            self.find()?;
            return Err(Error::Endless);
        }
        let (board, mut found_any) = (&self.board, false);
        let mut visit = |values: &[u64]| {
            found_any = true;
            visit(&board.filled(values)?)
        };
        match search::visit_all(board, &lattice, self.random, self.effort, &mut visit) {
            Ok(()) if !found_any => Err(Impossible::Exhausted.into()),
            Ok(()) | Err(Stop::Satisfied) => Ok(()),
            Err(stop) => Err(stop.into()),
        }
    }

    /// Where the sum is free and the clues are small, a brief look for the square that a person
    /// would expect: a normal one.
    fn try_as_normal(&mut self) -> Result<Option<Matrix<u64>>, Error> {
        let (order, square) = (self.board.order, &self.board.square);
        let ceiling = square.cells().len() as u64;
        if self.board.sum().is_some() || square.cells().iter().any(|&value| value > ceiling) {
            return Ok(None);
        }
        let mut attempt = || {
            let (square, sum) = (square.view().to_matrix()?, Some(normal_sum(order)));
            let mut normal = Solver::new(square, ceiling, sum, self.random, self.effort)?;
            let balanced = normal.try_balancing()?;
            if balanced.is_some() || order > MANY_BLANKS {
                return Ok(balanced);
            }
            let lattice = deduce::settle(&mut normal.board, ceiling, normal.effort)?;
            normal.search(&lattice, 0..ROUNDS_BEFORE_SIMPLEX)
        };
        match attempt() {
            Err(Error::Impossible(_)) => Ok(None),
            outcome => outcome,
        }
    }

    fn try_balancing(&mut self) -> Result<Option<Matrix<u64>>, Stop> {
        if self.board.blanks.len() < MANY_BLANKS * self.board.order {
            return Ok(None);
        }
        let values = search::try_balancing(&self.board, self.random, self.effort)?;
        Ok(values.map(|values| self.board.filled(&values)).transpose()?)
    }

    /// No search can try every sum of an endless range. But once the bounded blanks are filled, the
    /// others can all grow until they differ, so it is enough to try every value of those.
    fn try_each_value(&mut self, blank: usize, most: u64) -> Result<Matrix<u64>, Error> {
        let Cell { row, column } = self.board.cell(blank);
        for value in self.board.unused(1..=most) {
            let mut square = self.board.square.view().to_matrix()?;
            square[(row, column)] = value;
            self.effort.spend(256 * square.cells().len())?;
            let solver = Solver::new(square, self.ceiling, None, self.random, self.effort);
            match solver.and_then(Solver::find) {
                Err(Error::Impossible(_)) => {}
                outcome => return outcome,
            }
        }
        Err(Impossible::Exhausted.into())
    }

    fn search(
        &mut self,
        lattice: &Lattice,
        rounds: Range<u32>,
    ) -> Result<Option<Matrix<u64>>, Error> {
        let mut portfolio = Portfolio::new(&self.board, lattice, self.effort)?;
        for round in rounds {
            match portfolio.round(round, self.random, self.effort)? {
                Outcome::Found(values) => return Ok(Some(self.board.filled(&values)?)),
                Outcome::Exhausted => return Err(Impossible::Exhausted.into()),
                Outcome::Open => {}
            }
        }
        Ok(None)
    }

    /// Narrows the sum to what real values allow.
    fn bound_sum(&mut self, lattice: &mut Lattice) -> Result<Growth, Error> {
        let (was_free, most) = (self.board.sum().is_none(), *self.board.sums.end());
        let (sums, growth) = match simplex::bound_sum(&self.board, self.effort)? {
            Verdict::Impossible(reason) => return Err(reason.into()),
            Verdict::Sums(sums) => (*sums.start()..=most.min(*sums.end()), Growth::Bounded),
            Verdict::Endless { least, tightest } => (least..=most, Growth::Endless { tightest }),
            Verdict::Unknown if lattice.sum_grows_alone() => {
                return Ok(Growth::Endless { tightest: None });
            }
            Verdict::Unknown => return Ok(Growth::Bounded),
        };
        if sums.is_empty() {
            return Err(Impossible::Exhausted.into());
        }
        self.board.sums = sums;
        deduce::narrow(&mut self.board, self.effort)?;
        if was_free && self.board.sum().is_some() {
            *lattice = deduce::settle(&mut self.board, self.ceiling, self.effort)?;
            return Ok(Growth::Bounded);
        }
        Ok(growth)
    }
}

enum Growth {
    /// The sum has a greatest value, or is not known to have none.
    Bounded,
    /// As in [`Verdict::Endless`].
    Endless { tightest: Option<(usize, i128)> },
}
