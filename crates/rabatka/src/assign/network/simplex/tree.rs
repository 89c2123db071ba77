//! A basis with the costs of its arcs. The cost of an arc's own cycle decides whether it enters, so in
//! floats too, every pivot truly gains.

use super::basis::{Basis, Ends};
use super::value::Value;
use crate::assign::base::context::Stop;
use crate::memory;

pub(crate) struct Tree<'a, V> {
    pub(crate) basis: &'a mut Basis,
    /// Each node's potential less its parent's.
    pub(super) steps: Vec<V>,
}

/// What a pivot has done to the tree.
pub(super) struct Exchange<V> {
    /// The path of the cycle that had the arc which left.
    pub(super) side: usize,
    /// How many nodes of that path have a new parent.
    pub(super) turned: usize,
    /// That arc's child and parent.
    pub(super) left: Ends,
    /// How far the potentials of all that hung below it have moved.
    pub(super) shift: V,
}

impl<'a, V: Value> Tree<'a, V> {
    /// An arc from the root costs `prohibitive`, which must outweigh any path. One to the root is free.
    pub(crate) fn new(
        basis: &'a mut Basis,
        prohibitive: &V,
        mut cost: impl FnMut(Ends) -> Result<V, Stop>,
    ) -> Result<Self, Stop> {
        let nodes = basis.root();
        let mut steps = memory::reserved(nodes)?;
        for node in 0..nodes {
            steps.push(match (basis.arc(node), basis.is_tail[node]) {
                (Some(ends), true) => cost(ends)?,
                (Some(ends), false) => V::nought().difference(&cost(ends)?),
                (None, true) => V::nought(),
                (None, false) => V::nought().difference(prohibitive),
            });
        }
        Ok(Self { basis, steps })
    }

    /// Brings an arc into the tree if its cycle surely gains.
    #[inline]
    pub(super) fn try_arc(&mut self, ends: Ends, cost: &V) -> Option<Exchange<V>> {
        self.basis.trace(ends);
        let mut size = cost.rounded_size();
        let [of_tail, of_head] = [0, 1].map(|side| {
            self.basis.path(side).iter().fold(V::nought(), |sum, &node| {
                let sum = sum.sum(&self.steps[node as usize]);
                size += sum.rounded_size();
                sum
            })
        });
        let reduced_cost = cost.sum(&of_head).difference(&of_tail);
        // Each sum errs by at most half an ε of its own size.
        if !reduced_cost.is_surely_negative(2.0 * f64::EPSILON * size) {
            return None;
        }
        let (side, turned, left) = self.basis.pivot(ends);
        let signed = |value: V| if side == 0 { value } else { V::nought().difference(&value) };
        let mut step = signed(cost.clone());
        for &node in &self.basis.path(side)[..turned] {
            step = V::nought().difference(&std::mem::replace(&mut self.steps[node as usize], step));
        }
        Some(Exchange { side, turned, left, shift: signed(reduced_cost) })
    }
}
