//! Runs the kernel's stages, and makes the answer exact.
//!
//! The doubtful moves are true ties if no sum behind them was rounded. If one was, their exact slacks
//! are a smaller problem with the same optima, whose costs are far smaller. The kernel solves that too.

use super::state::{Input, Restated, Scratch, State, Tight, at_least, has, put};
use crate::assign::base::context::Stop;
use crate::assign::base::graph::NONE;
use crate::assign::base::simd::{Dispatch, Job, Vectors, short_bits};
use crate::assign::base::stats::Count;
use crate::memory::Grow;

/// [`Stop::Stuck`] and [`Stop::Unfit`] mean that it has given up, and `None` asks for the transpose.
#[inline]
pub(super) fn solve<'s>(
    input: Input<'_>,
    scratch: &'s mut Scratch,
) -> Result<Option<Tight<'s>>, Stop> {
    f64::dispatch(input.context.backend, Solve { input, scratch })
}

struct Solve<'a, 's> {
    input: Input<'a>,
    scratch: &'s mut Scratch,
}

impl<'s> Job<f64> for Solve<'_, 's> {
    type Output = Result<Option<Tight<'s>>, Stop>;

    fn run<V: Vectors<f64>>(self, v: V) -> Self::Output {
        if self.input.shape.1 < 64 { self.stages::<V, 1>(v) } else { self.stages::<V, 0>(v) }
    }
}

impl<'s> Solve<'_, 's> {
    #[inline]
    fn stages<V: Vectors<f64>, const WORDS: usize>(self, v: V) -> Result<Option<Tight<'s>>, Stop> {
        let Self { input, scratch: Scratch { arrays, lowered, restated } } = self;
        v.compile(
            #[inline(always)]
            move || {
                let mut state = State::<V, WORDS>::new(v, input, arrays)?;
                let guess = state.guess()?;
                if guess.left_out == 0
                    && ((input.first_only && !input.has_rests()) || guess.tied == 0)
                {
                    return Ok(Some(state.into_tight(0)));
                }
                if input.may_turn && state.has_columns_of_own_scales(&guess) {
                    return Ok(None);
                }
                state.apart(
                    #[inline(always)]
                    |state| {
                        state.lower_background(&guess, lowered)?;
                        state.bid_if_contested(guess.left_out);
                        Ok::<_, Stop>(())
                    },
                )?;
                state.apart(
                    #[inline(always)]
                    |state| state.place_all(),
                )?;
                let (mut choosers, has_vacancy) = state.apart(
                    #[inline(always)]
                    |state| state.find_choosers(),
                )?;
                if choosers > 0
                    && (input.has_rests() || !state.are_true_ties(choosers, has_vacancy))
                {
                    choosers = state.apart(
                        #[inline(always)]
                        |state| state.refine(choosers, restated),
                    )?;
                }
                Ok(Some(state.into_tight(choosers)))
            },
        )
    }
}

fn deeper(scratch: &mut Vec<Scratch>) -> Result<&mut Scratch, Stop> {
    if scratch.is_empty() {
        scratch.try_push(Scratch::default())?;
    }
    Ok(&mut scratch[0])
}

impl<'a, 's: 'a, V: Vectors<f64>, const WORDS: usize> State<'a, 's, V, WORDS> {
    /// Whether every move has exactly the value of its row's own column, and every column that might be
    /// left free has no price at all. It notes those columns as spare.
    #[inline(always)]
    fn are_true_ties(&mut self, choosers: usize, has_vacancy: bool) -> bool {
        let (v, words, unmatched) = (self.v, self.words(), self.unmatched());
        self.sets[0][..words].copy_from_slice(&self.free[..words]);
        for index in 0..choosers {
            let row = self.choosers[index] as usize;
            let (own, costs) = (self.plan[row] as usize, self.cells.row(row));
            let (moves, value) = (&self.moves[row * words..][..words], self.values[row]);
            let is_spare = has_vacancy && self.price_of(own) <= self.tolerances[row];
            let mut is_exact = !is_spare || self.price_of(own) == 0.0;
            put(self.sets[0], own, is_spare);
            for (word, &moves) in moves.iter().enumerate().filter(|(_, moves)| **moves != 0) {
                let columns = costs.len().min(64 * word)..costs.len().min(64 * word + 64);
                // Subtracting the larger term from a rounded sum is itself exact (Dekker), so one of
                // the two differences would show any error.
                let mut exact = short_bits(
                    v,
                    &costs[columns.clone()],
                    &self.prices[columns],
                    #[inline(always)]
                    |cost, price| {
                        let value = v.splat(value);
                        let undone = v.both(
                            v.equal(v.sub(value, price), cost),
                            v.equal(v.sub(value, cost), price),
                        );
                        v.both(v.equal(v.add(cost, price), value), undone)
                    },
                );
                exact |=
                    u64::from(word == words - 1 && value == self.input.limit) << (unmatched % 64);
                is_exact &= moves & !exact == 0;
            }
            if !is_exact {
                return false;
            }
        }
        true
    }

    /// Solves the choosers again on their exact slacks, and returns how many still have a choice.
    #[inline(always)]
    fn refine(&mut self, choosers: usize, restated: &mut Restated) -> Result<usize, Stop> {
        let (words, unmatched, context) = (self.words(), self.unmatched(), self.input.context);
        context.count(Count::ExactPasses, 1);
        context.count(Count::ExactRows, choosers);
        let may_leave = |&row: &u32| has(&self.moves[row as usize * words..], unmatched);
        let has_limit = self.choosers[..choosers].iter().any(may_leave);
        let len = choosers * unmatched;
        let cells = at_least(&mut restated.cells, len + self.prices.len())?;
        let mut rests = &mut [][..];
        // Mostly a slack fits one float, and nearly always two.
        while !self.write_slacks(choosers, has_limit, cells, rests)? {
            rests.is_empty().then_some(()).ok_or(Stop::Unfit)?;
            rests = at_least(&mut restated.rests, cells.len())?;
        }
        let input = Input {
            cells: &cells[..len],
            rests,
            shape: (choosers, unmatched),
            limit: if has_limit { 0.0 } else { f64::INFINITY },
            are_exact: true,
            integers: None,
            first_only: false,
            may_turn: false,
            ..self.input
        };
        let finer = solve(input, deeper(&mut restated.scratch)?)?.ok_or(Stop::Stuck)?;
        for &row in &self.choosers[..choosers] {
            let column = self.plan[row as usize] as usize;
            if column < unmatched {
                self.holders[column] = NONE;
                put(self.free, column, true);
            }
        }
        // The finer problem also takes the columns of the other rows to be free.
        (0..words).for_each(|word| self.sets[0][word] = self.free[word] & finer.spare[word]);
        put(self.sets[0], unmatched, has(finer.spare, unmatched));
        for (index, &column) in finer.plan.iter().enumerate() {
            self.place(self.choosers[index] as usize, column as usize);
        }
        for (index, &place) in finer.choosers.iter().enumerate() {
            let row = self.choosers[place as usize];
            self.choosers[index] = row;
            self.moves[row as usize * words..][..words]
                .copy_from_slice(finer.moves_of(place as usize));
        }
        Ok(finer.choosers.len())
    }
}
