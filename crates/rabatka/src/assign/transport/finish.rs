//! Makes a tree exactly optimal, in integers. `docs/exactness.md` has the argument.

use num_bigint::BigInt;

use super::approach::approach_again;
use super::level::Level;
use super::origin::Origin;
use super::supplier::{Supplier, margin, size_of_largest};
use super::weights::big_numbers;
use crate::assign::base::context::Stop;
use crate::assign::base::limit::Binary;
use crate::assign::base::number::Number;
use crate::assign::base::stats::Count;
use crate::assign::network::simplex::basis::{Basis, Ends};
use crate::assign::network::simplex::tree::Tree;
use crate::assign::network::simplex::{Arcs, Simplex};
use crate::assign::network::weight::Weight;
use crate::memory::{self, Grow};

/// No sum of potentials and costs has more bits than this beyond the prohibitive cost.
const BITS_ABOVE_PROHIBITIVE: i32 = 3;
/// Floats get a new origin once one pair in this many has been weighed in vain.
const PAIRS_PER_WEIGHED: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// Without it, any optimal plan will do.
    pub(crate) first_plan: bool,
    pub(crate) prices: bool,
}

/// Why a tree is optimal.
pub(super) struct Proof {
    /// For prices: multiples of 2^unit, under which no arc has a reduced cost below zero.
    pub(super) potentials: Vec<BigInt>,
    pub(super) unit: i32,
    /// For the first plan: all arcs of reduced cost zero.
    pub(super) tight: Vec<Ends>,
}

pub(super) fn finish(
    level: Level<'_>,
    supplier: &mut Supplier<'_>,
    basis: &mut Basis,
    wanted: Wanted,
) -> Result<Proof, Stop> {
    let top = level.prohibitive().unit() + level.gauge.scale + BITS_ABOVE_PROHIBITIVE;
    let unit = top - (i128::BITS - 1) as i32;
    match (Finish { level, unit, wanted }).run::<i128>(supplier, basis) {
        Err(Stop::Unfit) => {
            level.context.count(Count::LanesOutgrown, 1);
            Finish { level, unit: level.costs.unit(), wanted }.run::<BigInt>(supplier, basis)
        }
        proof => proof,
    }
}

struct Finish<'a> {
    level: Level<'a>,
    unit: i32,
    wanted: Wanted,
}

enum Verdict {
    /// With the tight arcs.
    Optimal(Vec<Ends>),
    /// Some of the arcs gain.
    Improvable,
    /// Floats leave too many pairs in doubt.
    Blurred,
}

impl Finish<'_> {
    /// It is [`Stop::Unfit`] if a cost that matters is no multiple of 2^unit.
    fn run<W: Weight>(
        &self,
        supplier: &mut Supplier<'_>,
        basis: &mut Basis,
    ) -> Result<Proof, Stop> {
        let Level { costs, nodes, gauge, context, .. } = self.level;
        let (unit, mut arcs) = (self.unit - gauge.scale, Arcs::new());
        let prohibitive = W::of(&Binary::Float(self.level.prohibitive()), unit);
        // No origin brings back the digits that reading a long integer has dropped.
        let mut allowance = if gauge.is_exact || costs.is_exact_in_floats() {
            supplier.costs.pairs() / PAIRS_PER_WEIGHED
                + context.tuning.pairs_listed_at_a_time * nodes.len() / 2
        } else {
            usize::MAX
        };
        loop {
            let tree = Tree::new(basis, &prohibitive, |ends| self.weight(ends, None))?;
            let (mut simplex, mut patience) = (Simplex::new(tree)?, allowance);
            loop {
                context.count(Count::ExactPasses, 1);
                match self.check(simplex.potentials(), supplier, &mut arcs, &mut patience)? {
                    Verdict::Optimal(tight) => {
                        let wanted = simplex.potentials().iter().filter(|_| self.wanted.prices);
                        let potentials = big_numbers(wanted.map(|own| own.exact(0)))?;
                        return Ok(Proof { potentials, unit: self.unit, tight });
                    }
                    Verdict::Improvable => simplex.optimize(&arcs, context)?,
                    Verdict::Blurred => break,
                };
            }
            let origin = Origin::new(simplex.potentials(), unit, nodes)?;
            approach_again(self.level, supplier, (basis, origin))?;
            // So the integers have the last word.
            allowance = allowance.saturating_add(allowance.div_ceil(4));
        }
    }

    /// That of an arc, whose exact cost may be known already.
    #[inline]
    fn weight<W: Weight>(&self, ends: Ends, known: Option<f64>) -> Result<W, Stop> {
        let exact = match (self.level.nodes.pair(ends), known) {
            (Some((row, column)), None) => self.level.costs.exact(row, column),
            _ => Binary::Float(known.unwrap_or(0.0)),
        };
        if exact.unit() < self.unit {
            Err(Stop::Unfit)
        } else {
            Ok(W::of(&exact, self.unit).kept()?)
        }
    }

    /// Weighs every arc whose reduced cost floats cannot show to be above zero, and leaves each tail's best
    /// in `arcs`. Each that is not tight uses up some `patience`.
    fn check<W: Weight>(
        &self,
        potentials: &[W],
        supplier: &mut Supplier<'_>,
        arcs: &mut Arcs<W>,
        patience: &mut usize,
    ) -> Result<Verdict, Stop> {
        let Level { nodes, gauge, context, .. } = self.level;
        let (origin, unit) = (supplier.costs.origin.as_ref(), self.unit - gauge.scale);
        let is_as_read = gauge.is_exact && origin.is_none();
        let rounded = potentials.iter().enumerate().map(|(node, own)| match origin {
            Some(origin) => origin.above(node, own, unit).approximate(-unit),
            None => own.approximate(-unit),
        });
        let (rounded, [spare_row, spare_column]) =
            (memory::collected(rounded)?, self.level.spares());
        let (prices, margin) = (&rounded[nodes.of_columns()], margin(size_of_largest(&rounded)));
        supplier.reprice(prices)?;
        let (mut scanner, mut near) = (supplier.costs.scanner()?, Vec::new());
        let (mut tight, mut doubtful) = (Some(Vec::new()), Vec::new());
        let most = 2 * context.tuning.pairs_listed_at_a_time * nodes.len().div_ceil(nodes.rows);
        arcs.clear();
        for tail in (0..nodes.rows).chain(spare_row) {
            let limit = rounded[tail] + margin;
            doubtful.clear();
            match supplier.lists.get(tail) {
                None => {
                    doubtful.try_extend((0..nodes.columns as u32).map(|column| (column, 0.0)))?
                }
                Some(list) if list.bound > limit => {
                    let is_near =
                        |&(column, cost): &(u32, f64)| cost + prices[column as usize] <= limit;
                    doubtful.try_extend(list.pairs.iter().copied().filter(is_near))?;
                }
                Some(_) => {
                    context.spend(supplier.costs.cells_per_row())?;
                    scanner.up_to(tail, prices, limit)?;
                    doubtful
                        .try_extend(scanner.found.iter().map(|found| (found.point, found.cost)))?;
                }
            }
            if tail < nodes.rows && spare_column.is_some() {
                doubtful.try_push((nodes.columns as u32, 0.0))?;
            }
            context.spend(32 * doubtful.len())?;
            for &(column, cost) in &doubtful {
                let ends @ [_, head] = [tail as u32, nodes.head(column)];
                let weight: W = self.weight(ends, is_as_read.then_some(cost))?;
                let value = weight.plus(&potentials[head as usize]);
                *patience = patience.saturating_sub(usize::from(value != potentials[tail]));
                if value < potentials[tail] {
                    tight = None;
                } else if let Some(tight) = &mut tight
                    && self.wanted.first_plan
                    && value == potentials[tail]
                {
                    tight.try_push(ends)?;
                }
                near.try_push((value, head, weight))?;
            }
            if *patience == 0 {
                return Ok(Verdict::Blurred);
            }
            if tail < nodes.rows && near.len() > most {
                near.select_nth_unstable_by(most, |a, b| a.0.cmp(&b.0));
                near.truncate(most);
            }
            arcs.extend(tail, near.drain(..).map(|(_, head, weight)| (head, weight)))?;
        }
        Ok(tight.map_or(Verdict::Improvable, Verdict::Optimal))
    }
}
