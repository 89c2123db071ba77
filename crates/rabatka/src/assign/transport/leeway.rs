//! Grants the parts of a problem the leeway that its totals have, for the stand-ins for POT's functions.
//!
//! Floats are exact, so 0.1 + 0.2 does not fit into 0.3. Where forbidden pairs cut those rows and that
//! column off from the rest, there would be no plan, and where a huge cost stands in for "forbidden", the
//! difference would pay that and swamp the total. So such a difference does not move.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::balance::Balance;
use super::cut::Cut;
use super::error::TransportError;
use super::level::Nodes;
use super::ties::Flows;
use crate::assign::base::context::Context;
use crate::assign::base::number::times_power_of_two;
use crate::assign::network::simplex::amounts;
use crate::assign::source::{Source, SourceLane};
use crate::memory::{self, Grow};

/// A cost stands in for "forbidden" if it is this many times any that the bulk of the weight pays.
const STAND_IN: f64 = 1e6;

/// The weight that only rounding strands, if any. The `flows` are optimal, and the `overfull` nodes keep
/// what no allowed pair can take. It is an error if they keep more than such a weight.
pub(super) fn stranded_by_rounding(
    (costs, scale): (&dyn Source, i32),
    balance: &Balance,
    (flows, mut overfull): (&Flows, Vec<u32>),
    context: &Context<'_>,
) -> Result<Option<BigInt>, TransportError> {
    let (nodes, has_plan) = (Nodes::of(costs.shape()), overfull.is_empty());
    let cost = |arc: usize| {
        let pair = nodes.pair(flows.arcs[arc]);
        pair.map_or(0.0, |(row, column)| f64::rows(costs).cost(row, column, scale))
    };
    let (arcs, mut most) = (0..flows.arcs.len(), flows.amounts.zeros(0)?);
    most.push_big(&balance.rounding_of(&balance.moved()))?;
    let is_bulk = |&arc: &usize| amounts::compare(flows.amounts.get(arc), most.get(0)).is_gt();
    let (mut ceiling, mut stranded) = (f64::INFINITY, BigInt::ZERO);
    if has_plan {
        if arcs.clone().all(|arc| is_bulk(&arc)) {
            return Ok(None);
        }
        let usual = arcs.clone().filter(is_bulk).map(|arc| cost(arc).abs()).fold(0.0, f64::max);
        ceiling = STAND_IN * if usual == 0.0 { times_power_of_two(1.0, -scale) } else { usual };
        for arc in arcs.clone().filter(|&arc| cost(arc) >= ceiling) {
            overfull.try_push(flows.arcs[arc][0])?;
            stranded += amounts::to_big(flows.amounts.get(arc));
        }
        if stranded.is_zero() {
            return Ok(None);
        }
    }
    let support = arcs.filter(|&arc| cost(arc) < ceiling).map(|arc| flows.arcs[arc]);
    let support = memory::collected(support)?;
    let cut = Cut::new((costs, scale), ceiling, balance, (support, overfull), context)?;
    let stranded = stranded.max(cut.shortfall.clone());
    // A small weight that is cut off by itself, on either side, is no error of rounding.
    let parts =
        [cut.held.clone(), &balance.total - &balance.spares[1] - &cut.room, balance.moved()];
    if cut.shortfall.is_positive() && parts.iter().all(|own| stranded <= balance.rounding_of(own)) {
        Ok(Some(stranded))
    } else if has_plan {
        Ok(None)
    } else {
        Err(TransportError::Infeasible(Box::new(cut.blame(balance))))
    }
}
