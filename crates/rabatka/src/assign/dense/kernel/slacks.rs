//! Restates the doubtful moves with far smaller costs, by sums that lose nothing.

use super::state::State;
use crate::assign::base::context::Stop;
use crate::assign::base::lane::Lane;
use crate::assign::base::number::Number;
use crate::assign::base::simd::{Floats, Vectors, WIDEST, starts};
use crate::assign::source::Source;

/// A rounded sum and its exact error (Knuth).
#[inline(always)]
fn two_sum<V: Vectors<f64>>(a: Floats<V>, b: Floats<V>) -> (Floats<V>, Floats<V>) {
    let sum = a + b;
    let part = sum - a;
    (sum, (a - (sum - part)) + (b - part))
}

/// What rounding took off the integers of some moves, which have a bit each from a row's `first` column on.
#[cold]
fn rests_of(
    integers: &dyn Source,
    (row, first): (usize, usize),
    rounded: &[f64],
    moves: u64,
) -> [f64; WIDEST] {
    std::array::from_fn(|lane| match rounded.get(lane).filter(|_| moves >> lane & 1 == 1) {
        // A rest is small, so the last 64 binary digits decide it.
        Some(rounded) => {
            integers.digits(row, first + lane, 0).whole.wrapping_sub(rounded.digits(0).whole) as f64
        }
        None => 0.0,
    })
}

impl<'a, 's: 'a, V: Vectors<f64>, const WORDS: usize> State<'a, 's, V, WORDS> {
    /// Writes the costs of the choosers' moves, less their values and plus most of the prices. What
    /// rounding takes off goes to `rests`, unless that is empty. Returns whether nothing was lost.
    #[inline(always)]
    pub(super) fn write_slacks(
        &mut self,
        choosers: usize,
        has_limit: bool,
        cells: &mut [f64],
        rests: &mut [f64],
    ) -> Result<bool, Stop> {
        let (v, words, columns, stride) =
            (self.v, self.words(), self.unmatched(), self.prices.len());
        let (shifts, earlier_rests) = (&mut self.lanes[0][..stride], self.input.rests);
        shifts.fill(0.0);
        // A price goes into the costs, but for a part that is still too high to leave its column free.
        for &row in &self.choosers[..choosers] {
            let column = self.plan[row as usize] as usize;
            if column < columns {
                shifts[column] =
                    (self.prices[column] - 4.0 * self.tolerances[row as usize]).greater(0.0);
            }
        }
        let (zero, forbidden) = (Floats::splat(v, 0.0), Floats::splat(v, f64::INFINITY));
        let mut are_exact = v.mask(u64::MAX);
        for (index, &row) in self.choosers[..choosers].iter().enumerate() {
            let (row, slacks) = (row as usize, &mut cells[index * columns..][..stride]);
            let (value, far) = (self.values[row], 8.0 * self.tolerances[row]);
            // Under a limit, "unmatched" must come out as zero, or else be out of the row's reach.
            let level = match has_limit {
                true => self.input.limit.lesser(value + far),
                false if value.abs() <= 2.0 * far => 0.0,
                false => value,
            };
            self.input.context.spend(4 * columns)?;
            let (costs, moves) =
                (&self.cells.row(row)[..stride], &self.moves[row * words..][..words]);
            for at in starts(v, costs) {
                let past_the_end = u64::MAX << (columns - at).min(V::LEN);
                let moves = (moves[at / 64] >> (at % 64)) & !past_the_end;
                if WORDS == 0 && moves == 0 {
                    forbidden.store(slacks, at);
                    continue;
                }
                let (offset, low) = two_sum(Floats::load(v, shifts, at), Floats::splat(v, -level));
                let (rough, first_error) = two_sum(Floats::load(v, costs, at), offset);
                let (mut slack, second_error) = two_sum(rough, low);
                let earlier = if let Some(integers) = self.input.integers {
                    Floats::load(
                        v,
                        &rests_of(integers, (row, at), &costs[at..][..V::LEN], moves),
                        0,
                    )
                } else if earlier_rests.is_empty() {
                    zero
                } else {
                    Floats::load(v, earlier_rests, row * columns + at)
                };
                let lost = if rests.is_empty() {
                    first_error.abs() + second_error.abs() + earlier.abs()
                } else {
                    let (errors, first_loss) = two_sum(first_error, second_error);
                    let (errors, second_loss) = two_sum(errors, earlier);
                    let rest;
                    (slack, rest) = two_sum(slack, errors);
                    rest.store(rests, index * columns + at);
                    first_loss.abs() + second_loss.abs()
                };
                are_exact = v.both(are_exact, v.equal(zero.unless(v.mask(moves), lost).1, zero.1));
                forbidden.unless(v.mask(moves), slack).store(slacks, at);
            }
        }
        Ok(v.all(are_exact))
    }
}
