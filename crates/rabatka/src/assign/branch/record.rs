//! The best solution so far, which all the trees of one aim share.

use num_bigint::BigInt;

use super::certificate::FixedPoint;
use super::program::Program;
use crate::assign::network::weight::Weight;
use crate::memory::{self, OutOfMemory};

/// An earlier aim whose weights are too long for a constraint to hold exactly.
pub(super) struct Settled {
    /// Variables of the first program, with their weights.
    pub(super) weights: Vec<(u32, BigInt)>,
    pub(super) most: BigInt,
}

impl Settled {
    fn allows(&self, is_one: &[bool]) -> bool {
        let ones = self.weights.iter().filter(|(id, _)| is_one[*id as usize]);
        ones.map(|(_, weight)| weight).sum::<BigInt>() <= self.most
    }
}

/// Is told of the best solution with its weight, and of the bound.
pub(super) type Reporter<'a, W> = dyn Fn(Option<&(Vec<bool>, W)>, &W) + 'a;

/// Its variables are those of the first program, and its weights are whole.
pub(super) struct Record<'a, W> {
    pub(super) weights: Vec<W>,
    pub(super) point: FixedPoint,
    pub(super) settled: &'a [Settled],
    /// Which variables are 1 in the best solution, and what that weighs.
    pub(super) best: Option<(Vec<bool>, W)>,
    /// No solution weighs less, unless it is the best.
    pub(super) bound: W,
    /// About the entries that the trees have read. Unlike the time, it is the same on every machine.
    pub(super) work: u64,
    pub(super) watcher: &'a Reporter<'a, W>,
}

impl<W: Weight> Record<'_, W> {
    pub(super) fn weigh(&self, ids: impl Iterator<Item = usize>) -> W {
        ids.fold(W::zero(), |sum, id| sum.plus(&self.weights[id]))
    }

    /// The most that a better solution weighs, in fixed point.
    pub(super) fn cutoff(&self) -> Option<W> {
        self.best.as_ref().map(|(_, weight)| weight.minus(&W::from(1)).times(&self.point.one()))
    }

    /// A bound in fixed point, as the least whole weight that it allows.
    pub(super) fn rounded_up(&self, bound: &W) -> W {
        bound.negated().shifted_down(self.point.fraction).negated()
    }

    pub(super) fn is_beaten(&self, bound: &W) -> bool {
        self.best.as_ref().is_some_and(|(_, weight)| bound >= weight)
    }

    pub(super) fn raise_bound(&mut self, bound: &W) {
        if *bound > self.bound {
            self.bound = bound.clone();
            self.report();
        }
    }

    pub(super) fn report(&self) {
        let best = self.best.as_ref();
        (self.watcher)(best, best.map_or(&self.bound, |(_, weight)| weight.min(&self.bound)));
    }

    /// Takes values for the variables of `program`, if they are a solution and better than the best.
    pub(super) fn offer(
        &mut self,
        program: &Program,
        values: &[bool],
    ) -> Result<bool, OutOfMemory> {
        let own = program.variables.iter().zip(values).filter(|(_, is_one)| **is_one);
        let ones = own.map(|(variable, _)| variable.id).chain(program.ones.iter().copied());
        let weight = self.weigh(ones.clone().map(|id| id as usize));
        if self.is_beaten(&weight) || !program.allows(values) {
            return Ok(false);
        }
        let mut is_one = memory::filled(false, self.weights.len())?;
        ones.for_each(|id| is_one[id as usize] = true);
        let is_allowed = self.settled.iter().all(|aim| aim.allows(&is_one));
        if is_allowed {
            self.best = Some((is_one, weight));
            self.report();
        }
        Ok(is_allowed)
    }
}
