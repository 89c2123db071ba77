//! The plans that are left of a searched problem, as one aim after another is reached.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::certificate::FixedPoint;
use super::formulation::Formulation;
use super::presolve::Restriction;
use super::program::Program;
use super::record::{Record, Reporter, Settled};
use super::tree::{Scope, Tree};
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::graph::NONE;
use crate::assign::network::listing::{Listing, Weights};
use crate::assign::network::weight::Weight;
use crate::assign::rules::statement::Statement;
use crate::memory::{self, Grow};

/// A constraint's coefficients have at most so many bits. Floats alone can bound weights of as many.
const COEFFICIENT_BITS: u64 = 20;

/// A plan, as a test of whether it holds a pair.
pub(crate) type Holds<'a> = dyn Fn(u32) -> bool + 'a;
/// Is told of the best plan with its weight, if there is one, and what none weighs less than.
pub(crate) type Watcher<'a> = dyn Fn(Option<(&Holds<'_>, BigInt)>, BigInt) + 'a;

pub(crate) struct Search<'a> {
    context: &'a Context<'a>,
    variable_of: Vec<u32>,
    /// What the aims so far have left of the first program.
    program: Program,
    /// For each variable of the first program, whether that can be 1.
    is_possible: Vec<bool>,
    settled: Vec<Settled>,
    /// The variables that are 1 in the best solution so far.
    best: Option<Vec<bool>>,
    /// It gives up, with [`Stop::Stuck`], once its work is past the most.
    pub(crate) work: u64,
    pub(super) most_work: u64,
}

/// An aim's weights are `step` times these, and `constant`.
struct Reduced<W> {
    weights: Vec<W>,
    step: BigInt,
    constant: BigInt,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        statement: &Statement,
        listing: &Listing,
        context: &'a Context<'a>,
    ) -> Result<Self, Stop> {
        let Formulation { program, variable_of, .. } =
            Formulation::new(statement, listing, context)?;
        let mut search = Self {
            context,
            variable_of,
            is_possible: memory::filled(true, program.variables.len())?,
            work: 32 * program.size() as u64,
            program,
            settled: Vec::new(),
            best: None,
            most_work: u64::MAX,
        };
        search.restrict(Restriction::none(&search.program)?)?;
        Ok(search)
    }

    fn restrict(&mut self, restriction: Restriction) -> Result<(), Stop> {
        let program = restriction.applied(&self.program, self.context)?;
        self.replace(program.ok_or(Stop::Infeasible)?);
        Ok(())
    }

    fn replace(&mut self, program: Program) {
        self.is_possible.fill(false);
        let ids = program.variables.iter().map(|variable| &variable.id).chain(&program.ones);
        ids.for_each(|&id| self.is_possible[id as usize] = true);
        self.program = program;
    }

    pub(crate) fn may_hold(&self, pair: u32) -> bool {
        self.is_possible.get(self.variable_of[pair as usize] as usize) == Some(&true)
    }

    pub(crate) fn has_plan(&self) -> bool {
        self.best.is_some()
    }

    /// Whether the best plan so far holds a pair.
    pub(crate) fn holds(&self, pair: u32) -> bool {
        self.best.as_ref().is_some_and(|best| holds(best, &self.variable_of, pair))
    }

    /// Keeps only the plans without these pairs, and returns true, unless there are none.
    pub(crate) fn exclude(&mut self, pairs: &[u32]) -> Result<bool, Stop> {
        let mut is_excluded = memory::filled(false, self.is_possible.len())?;
        for id in pairs.iter().map(|&pair| self.variable_of[pair as usize]).filter(|&id| id != NONE)
        {
            is_excluded[id as usize] = true;
        }
        let mut restriction = Restriction::none(&self.program)?;
        for (value, variable) in restriction.values.iter_mut().zip(&self.program.variables) {
            *value = is_excluded[variable.id as usize].then_some(false);
        }
        let is_sure = self.program.ones.iter().any(|&id| is_excluded[id as usize]);
        let smaller = restriction.applied(&self.program, self.context)?.filter(|_| !is_sure);
        let Some(smaller) = smaller else { return Ok(false) };
        if !self.has_plan() || pairs.iter().any(|&pair| self.holds(pair)) {
            let weights = memory::filled(0, self.is_possible.len())?;
            let mut record = record::<i128>(weights, &smaller, &self.settled, &|_, _| {});
            Tree::new(smaller.copy()?, &mut record, self.scope(), self.context)?.run()?;
            self.work += record.work;
            let Some((best, _)) = record.best else { return Ok(false) };
            self.best = Some(best);
        }
        self.replace(smaller);
        Ok(true)
    }

    fn scope(&self) -> Scope {
        Scope { most_work: self.most_work.saturating_sub(self.work), is_whole: true }
    }

    /// Keeps only the plans that weigh least.
    pub(crate) fn minimize(
        &mut self,
        weights: &Weights<'_>,
        watcher: &Watcher<'_>,
    ) -> Result<(), Stop> {
        // A team's weights add up, and each may be shifted by another.
        let largest_team =
            self.program.variables.iter().map(|variable| variable.pairs).fold(1, u32::max);
        let bits = weights.bits() + u64::from(largest_team.ilog2()) + 2;
        if FixedPoint::of(&self.program).fits_a_machine(bits) {
            self.minimize_in::<i128>(weights, watcher)
        } else {
            self.minimize_in::<BigInt>(weights, watcher)
        }
    }

    fn minimize_in<W: Weight>(
        &mut self,
        weights: &Weights<'_>,
        watcher: &Watcher<'_>,
    ) -> Result<(), Stop> {
        let Reduced { weights, step, constant } = self.reduced::<W>(weights)?;
        let stated = |weight: &W| weight.exact(0) * &step + &constant;
        let variable_of = &self.variable_of;
        let watcher = |best: Option<&(Vec<bool>, W)>, bound: &W| match best {
            Some((best, weight)) => {
                let plan = |pair| holds(best, variable_of, pair);
                watcher(Some((&plan, stated(weight))), stated(bound));
            }
            None => watcher(None, stated(bound)),
        };
        let mut record = record(weights, &self.program, &self.settled, &watcher);
        record.best = self.best.take().map(|best| {
            let weight = record.weigh((0..best.len()).filter(|&id| best[id]));
            (best, weight)
        });
        record.report();
        let sizes = record.weights.iter().map(|weight| weight.negated().max(weight.clone()));
        let bits = sizes.max().map_or(0, |largest| largest.exact(0).bits());
        let scope = self.scope();
        let mut prove = || {
            if bits == 0 && record.best.is_some() {
                return Ok(None);
            }
            let mut tree = Tree::new(self.program.copy()?, &mut record, scope, self.context)?;
            tree.run()?.then_some(()).ok_or(Stop::Stuck)?;
            let (program, certificate) = tree.finish(bits > COEFFICIENT_BITS)?;
            self.program = program;
            Ok::<_, Stop>(certificate)
        };
        let certificate = prove();
        let Record { weights, point, best, work, .. } = record;
        if let (Ok(_), Some((_, least))) = (&certificate, &best) {
            watcher(best.as_ref(), least);
        }
        let least;
        ((self.best, least), self.work) = (best.unzip(), self.work + work);
        let (certificate, least) = (certificate?, least.ok_or(Stop::Infeasible)?);
        if bits == 0 {
            return Ok(());
        }
        let (most, mut restriction) =
            (least.times(&point.one()), Restriction::none(&self.program)?);
        if let Some(certificate) = certificate {
            restriction = certificate.restriction(&self.program, &most)?;
            if certificate.ceiling(&restriction) < most.plus(&point.one()) {
                return self.restrict(restriction);
            }
        }
        self.restrict(restriction)?;
        self.hold_to(&weights, &least, bits)
    }

    /// Lets no later solution weigh more than `most`. Long weights are rounded down for the constraint,
    /// and kept whole for the record.
    fn hold_to<W: Weight>(&mut self, weights: &[W], most: &W, bits: u64) -> Result<(), Stop> {
        let shift = bits.saturating_sub(COEFFICIENT_BITS) as u32;
        let program = &mut self.program;
        let left =
            program.ones.iter().fold(most.clone(), |left, &id| left.minus(&weights[id as usize]));
        let free = program.variables.iter().map(|each| (each.id, &weights[each.id as usize]));
        let free = (0..).zip(free).filter(|(_, (_, weight))| **weight != W::zero());
        if shift > 0 {
            let weights = free.clone().map(|(_, (id, weight))| (id, weight.exact(0)));
            self.settled
                .try_push(Settled { weights: memory::collected(weights)?, most: left.exact(0) })?;
        }
        let terms = free.map(|(at, (_, weight))| (at, weight.shifted_down(shift).clamped() as i32));
        let terms = memory::collected(terms.filter(|term| term.1 != 0))?;
        Ok(program.require(terms, [i64::MIN / 2, left.shifted_down(shift).clamped()], true)?)
    }

    /// The weights of the variables, without what all solutions share: the weight of the fixed ones, the
    /// least weight of each row whose number of pairs is known, and a common factor.
    fn reduced<W: Weight>(&self, of_pairs: &Weights<'_>) -> Result<Reduced<W>, Stop> {
        let (program, values) = (&self.program, of_pairs.values::<W>()?);
        let mut weights = memory::filled(W::zero(), self.is_possible.len())?;
        for &(pair, value) in of_pairs.terms.iter().filter(|term| self.may_hold(term.0)) {
            let weight = &mut weights[self.variable_of[pair as usize] as usize];
            *weight = weight.plus(&values[value as usize]).kept()?;
        }
        let mut take = |&id: &u32| std::mem::replace(&mut weights[id as usize], W::zero()).exact(0);
        let mut constant: BigInt = program.ones.iter().map(&mut take).sum();
        let mut is_shifted = memory::filled(false, weights.len())?;
        for constraint in program.constraints.iter().filter(|each| each.bounds[0] == each.bounds[1])
        {
            let terms = program.terms(constraint);
            let ids = || terms.iter().map(|term| program.variables[term.0 as usize].id as usize);
            if terms.iter().all(|term| term.1 == 1) && !ids().any(|id| is_shifted[id]) {
                let least = ids().map(|id| &weights[id]).min().map_or(W::zero(), W::clone);
                ids().for_each(|id| {
                    (weights[id], is_shifted[id]) = (weights[id].minus(&least), true)
                });
                constant += least.exact(0) * constraint.bounds[0];
            }
        }
        let mut step = BigInt::ZERO;
        for weight in weights.iter().filter(|weight| **weight != W::zero()) {
            step = step.gcd(&weight.exact(0));
            if step.to_u8() == Some(1) {
                return Ok(Reduced { weights, step, constant });
            }
        }
        for weight in weights.iter_mut().filter(|_| !step.is_zero()) {
            *weight = W::of_big(weight.exact(0) / &step);
        }
        Ok(Reduced { weights, step: step.abs(), constant })
    }
}

fn holds(solution: &[bool], variable_of: &[u32], pair: u32) -> bool {
    solution.get(variable_of[pair as usize] as usize) == Some(&true)
}

/// The variables that are 1 for good must weigh nothing.
fn record<'a, W: Weight>(
    weights: Vec<W>,
    program: &Program,
    settled: &'a [Settled],
    watcher: &'a Reporter<'a, W>,
) -> Record<'a, W> {
    let gains = weights.iter().filter(|weight| **weight < W::zero());
    let bound = gains.fold(W::zero(), |sum, weight| sum.plus(weight));
    Record { weights, point: FixedPoint::of(program), settled, best: None, bound, work: 0, watcher }
}
