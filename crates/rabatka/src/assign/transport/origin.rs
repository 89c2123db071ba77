//! Exact potentials from which costs are measured anew, so that floats can tell apart the reduced costs
//! that the size of those potentials had rounded away. `docs/exactness.md` has the argument.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::level::Nodes;
use super::weights::big_numbers;
use crate::assign::base::limit::Binary;
use crate::assign::base::number::times_power_of_two;
use crate::assign::network::simplex::basis::Ends;
use crate::assign::network::weight::Weight;
use crate::assign::source::row::Row;
use crate::memory::{self, Grow, OutOfMemory};

/// The difference of two numbers of this many binary digits is still a float.
const DIGITS_PER_LIMB: u64 = 51;

pub(super) struct Origin {
    /// Each potential is the sum of its limbs, the largest first. A limb has a multiple of one power of
    /// two for each node, and is measured like a cost as it is read.
    limbs: Vec<Vec<f64>>,
    nodes: Nodes,
}

/// A sum of floats, with what its roundings have dropped.
#[derive(Clone, Copy)]
struct Sum {
    rounded: f64,
    dropped: f64,
    /// The sizes of all that was dropped.
    size: f64,
}

impl Sum {
    #[inline(always)]
    fn of(term: f64) -> Self {
        Self { rounded: term, dropped: 0.0, size: 0.0 }
    }

    /// Knuth's two-sum finds the rounding exactly.
    #[inline(always)]
    fn plus(self, term: f64) -> Self {
        let rounded = self.rounded + term;
        let added = rounded - self.rounded;
        let dropped = (self.rounded - (rounded - added)) + (term - added);
        Self { rounded, dropped: self.dropped + dropped, size: self.size + dropped.abs() }
    }

    /// At most the sum of so many terms, but for two roundings of the result.
    #[inline(always)]
    fn below(self, terms: usize) -> f64 {
        let sum = self.rounded + self.dropped - terms as f64 * f64::EPSILON * self.size;
        if self.rounded == f64::INFINITY { self.rounded } else { sum }
    }
}

impl Origin {
    /// Each potential counts multiples of 2^unit, and is then measured like a cost as it is read.
    pub(super) fn new<W: Weight>(
        potentials: &[W],
        unit: i32,
        nodes: Nodes,
    ) -> Result<Self, OutOfMemory> {
        let (mut rests, mut limbs) =
            (big_numbers(potentials.iter().map(|own| own.exact(0)))?, Vec::new());
        while let Some(bits) = rests.iter().map(BigInt::bits).max().filter(|&bits| bits > 0) {
            let shift = bits.saturating_sub(DIGITS_PER_LIMB);
            let half = BigInt::one() << shift >> 1;
            limbs.try_push(memory::collected(rests.iter_mut().map(|rest| {
                let nearest: BigInt = (&*rest + &half) >> shift;
                *rest -= &nearest << shift;
                times_power_of_two(nearest.to_f64().unwrap_or(0.0), unit + shift as i32)
            }))?)?;
        }
        Ok(Self { limbs, nodes })
    }

    /// How far a node's potential, a multiple of 2^unit, is above the origin's.
    pub(super) fn above<W: Weight>(&self, node: usize, potential: &W, unit: i32) -> W {
        let limbs = self.limbs.iter().map(|limb| W::of(&Binary::Float(limb[node]), unit));
        limbs.fold(potential.clone(), |rest, limb| rest.minus(&limb))
    }

    /// An arc's reduced cost, or a hair less.
    pub(super) fn reduced(&self, ends: Ends, cost: f64) -> f64 {
        let steps = self.limbs.iter().map(|limb| limb[ends[1] as usize] - limb[ends[0] as usize]);
        steps.fold(Sum::of(cost), Sum::plus).below(self.limbs.len())
    }

    /// The same for all pairs of a row. It becomes vector code where it is inlined.
    #[inline(always)]
    pub(super) fn reduced_row<'a>(
        &self,
        row: usize,
        cells: Row<'a, f64>,
        reduced: &'a mut Vec<f64>,
    ) -> Result<Row<'a, f64>, OutOfMemory> {
        const BLOCK: usize = 64;
        reduced.clear();
        if let Row::List(columns, costs) = cells {
            let pairs = columns.iter().map(|&column| [row as u32, self.nodes.head(column)]);
            reduced.try_extend(pairs.zip(costs).map(|(ends, &cost)| self.reduced(ends, cost)))?;
            return Ok(Row::List(columns, reduced));
        }
        reduced.try_extend(cells.costs().iter().copied())?;
        for (block, rounded) in reduced.chunks_mut(BLOCK).enumerate() {
            let (len, mut dropped, mut size) =
                (rounded.len().min(BLOCK), [0.0; BLOCK], [0.0; BLOCK]);
            for limb in &self.limbs {
                let (own, heads) = (limb[row], &limb[self.nodes.tails() + BLOCK * block..][..len]);
                for at in 0..len {
                    let sum = Sum { rounded: rounded[at], dropped: dropped[at], size: size[at] };
                    let sum = sum.plus(heads[at] - own);
                    (rounded[at], dropped[at], size[at]) = (sum.rounded, sum.dropped, sum.size);
                }
            }
            for at in 0..len {
                let sum = Sum { rounded: rounded[at], dropped: dropped[at], size: size[at] };
                rounded[at] = sum.below(self.limbs.len());
            }
        }
        Ok(Row::Dense(reduced))
    }
}
