//! Merges rows that are alike, and columns, into a coarser problem, and deals its plan out again.

use std::ops::Range;

use super::level::{Level, Nodes};
use crate::assign::base::context::Stop;
use crate::assign::base::simd::scattered;
use crate::assign::network::simplex::amounts::{self, Amounts};
use crate::assign::network::simplex::basis::{Basis, Ends};
use crate::assign::source::{Cloud, Storage};
use crate::memory::{self, Grow};

/// The members of a cluster.
const SIZE: usize = 4;
/// The lines of a matrix are compared by their costs with this many of the other side.
const LANDMARKS: usize = 8;

pub(super) struct Clusters {
    /// The row that stands for each cluster of rows, and the same for the columns. Both rise.
    pub(super) leaders: [Vec<u32>; 2],
    pub(super) weights: Amounts,
    /// The fine nodes, cluster by cluster.
    members: Vec<u32>,
    /// Where each coarse node's members stand.
    ranges: Vec<Range<usize>>,
}

impl Clusters {
    /// `None` for a small problem, and for lists, whose leaders would seldom be a pair.
    pub(super) fn of(level: &Level<'_>) -> Result<Option<Self>, Stop> {
        let (lens, weights) = ([level.nodes.rows, level.nodes.columns], level.weights);
        let longer = lens[0].max(lens[1]);
        if longer < level.context.tuning.fewest_rows_to_sample.max(SIZE)
            || level.costs.storage() == Storage::Lists
        {
            return Ok(None);
        }
        let (members, ranges) = (memory::reserved(weights.len())?, Vec::new());
        let mut clusters =
            Self { leaders: Default::default(), weights: weights.zeros(0)?, members, ranges };
        for (side, first) in [0, level.nodes.tails()].into_iter().enumerate() {
            // A side that is far shorter waits for the other.
            let size = if 2 * lens[side] > longer { SIZE } else { 1 };
            let order = if size > 1 {
                order(level, side)?
            } else {
                memory::collected(0..lens[side] as u32)?
            };
            let weight = |line: u32| weights.get(first + line as usize);
            let mut led = memory::collected(order.chunks(size).map(|lines| {
                let heavier =
                    |a, b| if amounts::compare(weight(b), weight(a)).is_gt() { b } else { a };
                (lines.iter().copied().fold(lines[0], heavier), lines)
            }))?;
            led.sort_unstable_by_key(|&(leader, _)| leader);
            for (leader, lines) in led {
                clusters.leaders[side].try_push(leader)?;
                clusters.add(lines.iter().map(|&line| first + line as usize), weights)?;
            }
            clusters.add([level.nodes.spares()[side]], weights)?;
        }
        Ok(Some(clusters))
    }

    pub(super) fn nodes(&self) -> Nodes {
        Nodes { rows: self.leaders[0].len(), columns: self.leaders[1].len() }
    }

    fn add(
        &mut self,
        nodes: impl IntoIterator<Item = usize>,
        weights: &Amounts,
    ) -> Result<(), Stop> {
        let (start, cluster) = (self.members.len(), self.ranges.len());
        self.members.extend(nodes.into_iter().map(|node| node as u32));
        self.weights.push(weights.get(self.members[start] as usize))?;
        for &node in &self.members[start + 1..] {
            amounts::add(self.weights.get_mut(cluster), weights.get(node as usize));
        }
        Ok(self.ranges.try_push(start..self.members.len())?)
    }

    /// The allowed arcs of a fine plan that moves as much between the clusters as the coarse one does.
    /// Each cluster uses up its members in turn, so the arcs close no cycle.
    pub(super) fn dealt(mut self, coarse: &Basis, level: &Level<'_>) -> Result<Vec<Ends>, Stop> {
        let (mut left, mut arcs) = (level.weights.copy()?, memory::reserved(level.nodes.len())?);
        let (mut rest, mut moved) = (left.zeros(1)?, left.zeros(1)?);
        let (rest, moved) = (rest.get_mut(0), moved.get_mut(0));
        for (clusters, flow) in coarse.support() {
            level.context.spend(256)?;
            rest.copy_from_slice(flow);
            // Where the coarse problem has no plan, an artificial arc may have added to a cluster.
            while !amounts::is_zero(rest)
                && clusters.iter().all(|&cluster| !self.ranges[cluster as usize].is_empty())
            {
                let ends =
                    clusters.map(|cluster| self.members[self.ranges[cluster as usize].start]);
                moved.copy_from_slice(rest);
                for own in ends.map(|node| left.get(node as usize)) {
                    if amounts::compare(own, moved).is_lt() {
                        moved.copy_from_slice(own);
                    }
                }
                amounts::subtract(rest, moved);
                for (node, cluster) in ends.into_iter().zip(clusters) {
                    let own = left.get_mut(node as usize);
                    amounts::subtract(own, moved);
                    self.ranges[cluster as usize].start += usize::from(amounts::is_zero(own));
                }
                arcs.try_extend(level.cost(ends).is_finite().then_some(ends))?;
            }
        }
        Ok(arcs)
    }
}

/// The rows, for side 0, or the columns, with those that are alike next to each other.
fn order(level: &Level<'_>, side: usize) -> Result<Vec<u32>, Stop> {
    let lens = [level.nodes.rows, level.nodes.columns];
    if level.costs.distances().is_some() {
        // Points are in the order of a tree already.
        return Ok(memory::collected(0..lens[side] as u32)?);
    }
    level.context.spend(64 * LANDMARKS * lens[side])?;
    let profiles = memory::collected((0..lens[side]).map(|line| {
        let costs: [f64; LANDMARKS] = std::array::from_fn(|landmark| {
            let other = scattered(landmark + 1, lens[1 - side]);
            let (row, column) = if side == 0 { (line, other) } else { (other, line) };
            level.cost([row as u32, level.nodes.head(column as u32)]).min(level.gauge.size)
        });
        // What is added to a whole line changes nothing.
        let mean = costs.iter().sum::<f64>() / LANDMARKS as f64;
        costs.map(|cost| cost - mean)
    }))?;
    Cloud::from_fn(lens[side], LANDMARKS, |line, landmark| profiles[line][landmark])?
        .tree_order(level.context)
}
