//! The network simplex, for arcs that have no capacity and amounts of any length.
//!
//! It takes the best arc of each block in turn. The [`potentials`] only propose an arc, and the [`tree`]
//! decides. A small matrix needs no lists of arcs, and goes to [`dense`].

pub(crate) mod amounts;
pub(crate) mod basis;
pub(crate) mod dense;
mod potentials;
pub(crate) mod tree;
mod value;

use std::ops::Range;

use crate::assign::base::context::{Context, Stop};
use crate::memory::{Grow, OutOfMemory};
use basis::Ends;
use potentials::Potentials;
use tree::{Exchange, Tree};
use value::Value;

/// The arcs of one tail are searched in runs of up to this many.
const LONGEST_RUN: usize = 24;
/// A block has one run in this many, within the next bounds. Larger ones would favour arcs with long cycles.
const RUNS_PER_SEARCHED: usize = 32;
const BLOCK: [usize; 2] = [4, 10];
/// A reduced cost in floats counts as zero within this share of its tail's potential.
const NOISE: f64 = 256.0 * f64::EPSILON;

/// A tail, and where some of its arcs stand.
type Run = (u32, Range<usize>);

/// The arcs that may enter the tree.
pub(crate) struct Arcs<V> {
    runs: Vec<Run>,
    /// Each one's head and cost.
    entries: Vec<(u32, V)>,
}

impl<V> Arcs<V> {
    pub(crate) fn new() -> Self {
        Self { runs: Vec::new(), entries: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.runs.clear();
        self.entries.clear();
    }

    /// Adds arcs from one tail, each as its head and its cost.
    pub(crate) fn extend(
        &mut self,
        tail: usize,
        arcs: impl IntoIterator<Item = (u32, V)>,
    ) -> Result<(), OutOfMemory> {
        let start = self.entries.len();
        self.entries.try_extend(arcs)?;
        let end = self.entries.len();
        let run = |first: usize| (tail as u32, first..end.min(first + LONGEST_RUN));
        self.runs.try_extend((start..end).step_by(LONGEST_RUN).map(run))
    }
}

pub(crate) struct Simplex<'a, V> {
    pub(crate) tree: Tree<'a, V>,
    potentials: Potentials<V>,
}

impl<'a, V: Value> Simplex<'a, V> {
    pub(crate) fn new(tree: Tree<'a, V>) -> Result<Self, OutOfMemory> {
        let mut potentials = Potentials::new(tree.steps.len())?;
        potentials.compute(&tree.basis.parents, &tree.steps);
        Ok(Self { tree, potentials })
    }

    /// Pivots until none of the arcs gains, or in floats, until none surely does. Returns how often.
    pub(crate) fn optimize(
        &mut self,
        arcs: &Arcs<V>,
        context: &Context<'_>,
    ) -> Result<usize, Stop> {
        let block = (arcs.runs.len() / RUNS_PER_SEARCHED).clamp(BLOCK[0], BLOCK[1]);
        let (mut pivots, mut idle, blocks) = (0, 0, arcs.runs.len().div_ceil(block));
        for runs in arcs.runs.chunks(block).cycle() {
            context.spend(4 * LONGEST_RUN * block)?;
            idle += 1;
            if let Some((ends, cost)) = self.best_of(runs, &arcs.entries)
                && let Some(Exchange { side, left, shift, .. }) = self.tree.try_arc(ends, cost)
            {
                self.potentials.exchange(left, [ends[side], ends[1 - side]], &shift)?;
                (pivots, idle) = (pivots + 1, 0);
                let basis = &self.tree.basis;
                context.spend(16 * (basis.path(0).len() + basis.path(1).len()))?;
            }
            if self.potentials.is_due() || (idle == blocks && pivots > 0) {
                self.potentials.compute(&self.tree.basis.parents, &self.tree.steps);
            }
            if idle == blocks {
                break;
            }
        }
        Ok(pivots)
    }

    /// They make each arc of the tree tight. The root's is last.
    pub(crate) fn potentials(&self) -> &[V] {
        self.potentials.as_computed()
    }

    /// The arc of these runs that seems to gain most, with its cost.
    #[inline]
    fn best_of<'e>(&self, runs: &[Run], entries: &'e [(u32, V)]) -> Option<(Ends, &'e V)> {
        let (mut best, mut least) = (None, V::nought());
        for (tail, run) in runs {
            let own = self.potentials.of(*tail);
            let mut lowest = own.sum(&least);
            for (head, cost) in &entries[run.clone()] {
                let value = cost.sum(&self.potentials.of(*head));
                if value < lowest {
                    let reduced_cost = value.difference(&own);
                    if reduced_cost.is_surely_negative(NOISE * own.rounded_size()) {
                        (best, least, lowest) = (Some(([*tail, *head], cost)), reduced_cost, value);
                    }
                }
            }
        }
        best
    }
}
