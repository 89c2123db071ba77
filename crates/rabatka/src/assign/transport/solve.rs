//! Takes a transport through its stages, on just the rows and columns that have weight.

use num_bigint::BigInt;

use super::approach::{approach, is_small};
use super::balance::Balance;
use super::duals::Duals;
use super::error::TransportError;
use super::finish::{Wanted, finish};
use super::leeway::stranded_by_rounding;
use super::level::{Gauge, Level, Nodes};
use super::supplier::Supplier;
use super::ties::{Flows, settle};
use crate::assign::base::context::{Context, Stop};
use crate::assign::network::simplex::amounts::Amounts;
use crate::assign::network::simplex::basis::Ends;
use crate::assign::source::{Source, Storage};
use crate::memory::{self, Grow};

pub(crate) struct Solved {
    /// Those that carry something, by row and then column.
    pub(crate) pairs: Vec<(usize, usize)>,
    /// In the balance's units.
    pub(crate) amounts: Amounts,
    pub(crate) duals: Option<Duals>,
}

pub(crate) fn solve(
    costs: &dyn Source,
    balance: &Balance,
    wanted: Wanted,
    context: &Context<'_>,
) -> Result<Solved, TransportError> {
    let gauge = Gauge::of(costs, context)?;
    let mut optimum = find((costs, gauge), balance, wanted, context)?;
    let unmoved = (&optimum.flows, std::mem::take(&mut optimum.overfull));
    let stranded = stranded_by_rounding((costs, gauge.scale), balance, unmoved, context)?;
    // With as much again to spare, no stand-in is tight, so none sets a price.
    let eased = stranded.map(|stranded| balance.leaving(&(stranded * 2))).transpose()?;
    if let Some(eased) = &eased {
        optimum = find((costs, gauge), eased, wanted, context)?;
    }
    let (Optimum { flows, potentials, .. }, nodes) = (optimum, Nodes::of(costs.shape()));
    let duals = potentials.map(|potentials| {
        Duals::new((costs, gauge.scale), eased.as_ref().unwrap_or(balance), potentials, context)
    });
    let arcs = flows.arcs.iter().enumerate();
    let mut order =
        memory::collected(arcs.filter_map(|(arc, &ends)| Some((nodes.pair(ends)?, arc))))?;
    order.sort_unstable();
    let mut amounts = flows.amounts.zeros(order.len())?;
    for (place, &(_, arc)) in order.iter().enumerate() {
        amounts.get_mut(place).copy_from_slice(flows.amounts.get(arc));
    }
    let pairs = memory::collected(order.into_iter().map(|(pair, _)| pair))?;
    Ok(Solved { pairs, amounts, duals: duals.transpose()? })
}

/// A flow that moves as much as can move, on the caller's nodes.
struct Optimum {
    flows: Flows,
    /// The nodes that keep what no allowed pair can take.
    overfull: Vec<u32>,
    /// If prices are wanted: multiples of 2 to the power that follows them.
    potentials: Option<(Vec<BigInt>, i32)>,
}

fn find(
    (costs, gauge): (&dyn Source, Gauge),
    balance: &Balance,
    wanted: Wanted,
    context: &Context<'_>,
) -> Result<Optimum, Stop> {
    let (nodes, layout) = (Nodes::of(costs.shape()), Layout::new(costs, balance, context)?);
    let [rows, columns] = &layout.lines;
    let is_all = costs.distances().is_none() && (rows.len(), columns.len()) == costs.shape();
    let picked = (!is_all).then(|| costs.picked(rows, columns)).transpose()?;
    let picked = picked.as_deref().unwrap_or(costs);
    let flipped = layout.is_flipped.then(|| picked.transposed()).transpose()?;
    let (laid_out, weights) = (flipped.as_deref().unwrap_or(picked), &layout.weights);
    let level =
        Level { costs: laid_out, nodes: Nodes::of(laid_out.shape()), weights, gauge, context };

    let mut supplier = Supplier::new(level, !is_all)?;
    let mut basis = approach(level, &mut supplier)?;
    let mut proof = finish(level, &mut supplier, &mut basis, wanted)?;
    drop(supplier);

    let mut flows = Flows { arcs: memory::reserved(nodes.len())?, amounts: weights.zeros(0)? };
    for (ends, flow) in basis.support() {
        flows.arcs.try_push(layout.given_arc(ends))?;
        flows.amounts.push(flow)?;
    }
    let overfull = basis.unbalanced().filter(|&node| basis.is_tail[node] != layout.is_flipped);
    let overfull = memory::collected(overfull.map(|node| layout.given_nodes[node]))?;
    // The tree's own arcs close no cycle.
    let tree_arcs = (0..basis.root()).filter_map(|node| basis.arc(node)).count();
    if overfull.is_empty() && proof.tight.len() > tree_arcs {
        proof.tight.iter_mut().for_each(|ends| *ends = layout.given_arc(*ends));
        flows = settle(&flows, proof.tight, nodes, context)?;
    }
    let mut potentials = memory::filled(BigInt::ZERO, if wanted.prices { nodes.len() } else { 0 })?;
    for (potential, &node) in proof.potentials.into_iter().zip(&layout.given_nodes) {
        potentials[node as usize] = if layout.is_flipped { -potential } else { potential };
    }
    Ok(Optimum { flows, overfull, potentials: wanted.prices.then_some((potentials, proof.unit)) })
}

/// How the caller's rows and columns become the nodes that are searched.
struct Layout {
    /// The rows and the columns that have weight. Many points are in the order of a tree, and all else rises.
    lines: [Vec<u32>; 2],
    /// Whether the columns are the tails. Each tail lists its own pairs, so the longer side does better.
    is_flipped: bool,
    /// Each node's number in the caller's problem.
    given_nodes: Vec<u32>,
    weights: Amounts,
}

impl Layout {
    fn new(costs: &dyn Source, balance: &Balance, context: &Context<'_>) -> Result<Self, Stop> {
        let mut lines = [memory::reserved(costs.shape().0)?, memory::reserved(costs.shape().1)?];
        (0..2).for_each(|side| lines[side].extend(balance.lines(side, true)));
        let [rows, columns] = lines.each_ref().map(Vec::len);
        let is_flipped = match costs.storage() {
            Storage::ByRow => columns > 2 * rows,
            Storage::ByColumn => 2 * columns >= rows,
            Storage::Lists | Storage::Computed => columns > rows,
        };
        let searched = Nodes::of(if is_flipped { (columns, rows) } else { (rows, columns) });
        if let Some(points) = costs.distances().filter(|_| !is_small(searched, context)) {
            for (lines, points) in lines.iter_mut().zip([&points.rows, &points.columns]) {
                let order = points.picked(lines)?.tree_order(context)?;
                *lines = memory::collected(order.iter().map(|&place| lines[place as usize]))?;
            }
        }
        let (nodes, mut given_nodes) =
            (Nodes::of(costs.shape()), memory::reserved(rows + columns + 2)?);
        let mut weights = balance.weights[0].zeros(0)?;
        for side in [is_flipped, !is_flipped].map(usize::from) {
            for &line in &lines[side] {
                given_nodes.push(if side == 0 { line } else { nodes.head(line) });
                weights.push(balance.weights[side].get(line as usize))?;
            }
            given_nodes.push(nodes.spares()[side] as u32);
            weights.push_big(&balance.spares[side])?;
        }
        Ok(Self { lines, is_flipped, given_nodes, weights })
    }

    fn given_arc(&self, ends: Ends) -> Ends {
        let [a, b] = ends.map(|node| self.given_nodes[node as usize]);
        [a.min(b), a.max(b)]
    }
}
