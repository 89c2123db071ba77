//! The order in which a search for a chain of moves takes the nodes of the network.
//!
//! Of equally cheap chains it keeps that with the fewest moves, and otherwise goes by the nodes' numbers,
//! never by the potentials.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::assign::network::weight::Weight;
use crate::assign::rules::{Position, Rules};
use crate::memory::{self, Grow, OutOfMemory};

/// The reduced cost of a path, its pairs and its links.
pub(super) type Length<W> = (W, u32, u32);

/// The pairs that a plan loses, and those that it gains, in the order of the moves.
pub(super) type Moves = [Vec<(usize, usize)>; 2];

pub(super) struct Frontier<W> {
    /// Each node's length so far, with the node before it.
    best: Vec<Option<(Length<W>, usize)>>,
    heap: BinaryHeap<Reverse<(Length<W>, usize)>>,
}

impl<W: Weight> Frontier<W> {
    /// It starts at the column of the pair that is to come in.
    pub(super) fn new(rules: &Rules, (_, column): Position) -> Result<Self, OutOfMemory> {
        let mut frontier =
            Self { best: memory::filled(None, rules.nodes())?, heap: BinaryHeap::new() };
        let start = rules.rows + column as usize;
        frontier.offer(start, (W::zero(), 0, 0), start)?;
        Ok(frontier)
    }

    /// Returns whether that is the best offer so far.
    pub(super) fn offer(
        &mut self,
        node: usize,
        length: Length<W>,
        from: usize,
    ) -> Result<bool, OutOfMemory> {
        let mut offer = (length, from);
        let known = self.best[node].as_ref();
        if known.is_some_and(|known| *known <= offer) {
            return Ok(false);
        }
        offer.0.0 = offer.0.0.kept()?;
        if known.is_none_or(|known| known.0 != offer.0) {
            self.heap.try_reserve(1)?;
            self.heap.push(Reverse((offer.0.clone(), node)));
        }
        self.best[node] = Some(offer);
        Ok(true)
    }

    pub(super) fn next(&mut self) -> Option<(Length<W>, usize)> {
        let mut entries = std::iter::from_fn(|| self.heap.pop());
        let is_current = |Reverse((length, node)): &Reverse<(Length<W>, usize)>| {
            self.best[*node].as_ref().is_some_and(|best| best.0 == *length)
        };
        entries.find(is_current).map(|entry| entry.0)
    }

    /// Once the search has come to the pair's row. The pair itself is the first to be gained.
    pub(super) fn moves(&self, rules: &Rules, pair: Position) -> Result<Moves, OutOfMemory> {
        let (mut removed, mut added, mut node) = (Vec::new(), Vec::new(), pair.0 as usize);
        while let Some(&(_, from)) = self.best[node].as_ref().filter(|best| best.1 != node) {
            match (rules.column_at(from), rules.column_at(node)) {
                (Some(column), _) if node < rules.rows => removed.try_push((node, column))?,
                (_, Some(column)) if from < rules.rows => added.try_push((from, column))?,
                _ => {}
            }
            node = from;
        }
        added.try_push((pair.0 as usize, pair.1 as usize))?;
        removed.reverse();
        added.reverse();
        Ok([removed, added])
    }
}
