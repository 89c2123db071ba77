//! The simplex in floats on a small matrix, whose whole rows are priced as vectors.
//!
//! Only the heads' potentials are kept. Each node has the heads below it as a set of bits, which a pivot
//! changes only along its cycle.

use super::NOISE;
use super::tree::{Exchange, Tree};
use crate::assign::base::bits::ones;
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::simd::{Dispatch, Job, Vectors, first_where, starts};
use crate::memory;

/// The tails whose best arc enters.
const BLOCK: usize = 3;
const WORDS: usize = 4;
pub(crate) const MOST_HEADS: usize = 64 * WORDS;

type Heads = [u64; WORDS];

/// The length of a row for so many heads: whole vectors, with a place for the root.
pub(crate) fn stride_for(heads: usize) -> usize {
    (heads + 1).next_multiple_of(8)
}

/// Pivots from a tree of artificial arcs until no arc seems to gain. `costs` has a row of that stride for
/// each of the `tails`, and is infinite where there is no arc.
pub(crate) fn optimize(
    tree: Tree<'_, f64>,
    (costs, tails): (&[f64], usize),
    context: &Context<'_>,
) -> Result<(), Stop> {
    let mut prices = memory::filled(0.0, costs.len() / tails)?;
    let mut below = memory::filled([0; WORDS], tree.steps.len())?;
    for (head, &step) in tree.steps[tails..].iter().enumerate() {
        (prices[head], below[tails + head][head / 64]) = (step, 1 << (head % 64));
    }
    f64::dispatch(context.backend, Dense { tree, costs, tails, prices, below, context })
}

struct Dense<'a, 't> {
    tree: Tree<'t, f64>,
    costs: &'a [f64],
    tails: usize,
    /// The potentials of the heads, and then that of the root.
    prices: Vec<f64>,
    below: Vec<Heads>,
    context: &'a Context<'a>,
}

impl Job<f64> for Dense<'_, '_> {
    type Output = Result<(), Stop>;

    fn run<V: Vectors<f64>>(mut self, v: V) -> Self::Output {
        let (mut first, mut idle) = (0, 0);
        v.compile(
            #[inline(always)]
            || {
                while idle < self.tails {
                    let end = self.tails.min(first + BLOCK);
                    self.context.spend(BLOCK * self.prices.len() + 256)?;
                    idle = if self.pivot_in(v, first..end) { 0 } else { idle + end - first };
                    first = if end == self.tails { 0 } else { end };
                }
                Ok(())
            },
        )
    }
}

impl Dense<'_, '_> {
    /// Brings in the best arc of these tails, if that gains.
    #[inline(always)]
    fn pivot_in<V: Vectors<f64>>(&mut self, v: V, tails: std::ops::Range<usize>) -> bool {
        let (prices, mut best) = (&self.prices[..], (0.0, 0, 0.0));
        let row = |tail: usize| &self.costs[tail * prices.len()..][..prices.len()];
        for tail in tails {
            let (costs, mut least) = (row(tail), v.splat(f64::INFINITY));
            for at in starts(v, costs) {
                least = v.min(least, v.add(v.load(costs, at), v.load(prices, at)));
            }
            let parent = self.tree.basis.parents[tail] as usize - self.tails;
            let (own, least) = (self.tree.steps[tail] + prices[parent], v.least(least));
            let reduced_cost = least - own + NOISE * (own.abs() + prices[parent].abs());
            best = if reduced_cost < best.0 { (reduced_cost, tail, least) } else { best };
        }
        let (reduced_cost, tail, least) = best;
        if reduced_cost == 0.0 {
            return false;
        }
        let (head, _) = first_where(
            v,
            (row(tail), prices),
            &[0; WORDS + 1],
            #[inline(always)]
            |cost, price| v.equal(v.add(cost, price), v.splat(least)),
        );
        let (ends, cost) = ([tail as u32, (self.tails + head) as u32], row(tail)[head]);
        let Some(exchange) = self.tree.try_arc(ends, &cost) else { return false };
        self.follow(&exchange);
        true
    }

    /// Moves the heads that hung below the arc that has left, and shifts their potentials.
    #[inline(always)]
    fn follow(&mut self, &Exchange { side, turned, left, shift }: &Exchange<f64>) {
        let (basis, below) = (&*self.tree.basis, &mut self.below[..]);
        let moved = below[left[0] as usize];
        let toggled = |heads: Heads| std::array::from_fn(|word| heads[word] ^ moved[word]);
        let ((stem, above), mut lower) = (basis.path(side).split_at(turned), [0; WORDS]);
        for &node in stem {
            lower = std::mem::replace(&mut below[node as usize], toggled(lower));
        }
        for path in [above, basis.path(1 - side)] {
            for &node in path {
                below[node as usize] = toggled(below[node as usize]);
            }
        }
        for (word, &bits) in moved.iter().enumerate() {
            for head in ones(0, bits) {
                self.prices[64 * word + head] += shift;
            }
        }
    }
}
