//! The cheapest chain of moves for a plain problem, from the optima of that problem with the pair fixed.
//!
//! The distances of a search for the chain are prices that prove those optima, so every move that one of
//! them makes has a reduced cost of zero. A chain is therefore cheapest exactly if it has only such moves,
//! and no cost need be read again, however noisy or wide the costs are.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::frontier::{Frontier, Moves};
use crate::assign::base::bits::BitSet;
use crate::assign::base::context::Stop;
use crate::assign::base::limit::Binary;
use crate::assign::model::{Flow, Relaxation};
use crate::assign::network::weight::power_of_two;
use crate::assign::rules::{Due, Position, in_row};
use crate::memory;

/// The rules must be plain, and the pair allowed and not in the `plan`, which is optimal. `None` if no plan
/// has the pair.
pub(super) fn shortest(
    Flow { costs, rules, context, .. }: Flow<'_>,
    plan: &[Position],
    pair: Position,
) -> Result<Option<Moves>, Stop> {
    let fixed = memory::collected(rules.fixed.iter().copied().chain([pair]))?;
    let Some(rest) = Relaxation::new(costs, rules, &fixed, context)? else { return Ok(None) };
    let (pairs, edges) = match rest.optimal_edges() {
        Err(Stop::Infeasible) => return Ok(None),
        optimal => optimal?,
    };
    let has_limit = matches!(rules.due, Due::Within(_));
    if !has_limit && pairs + fixed.len() < plan.len() {
        return Ok(None);
    }
    let movable = plan.iter().filter(|held| rules.fixed.binary_search(held).is_err());
    let mut holders = memory::collected(movable.map(|&(row, column)| (column, row)))?;
    holders.sort_unstable();
    let (loads, sink, source) = (rules.loads(plan)?, rules.sink(), rules.source());
    let node_of = |place: usize| Some(rules.rows + *rest.columns.get(place)? as usize);
    let (mut frontier, mut unseen) =
        (Frontier::<i64>::new(rules, pair)?, BitSet::from_fn(edges.columns(), |_| true)?);
    while let Some(((_, pairs, links), node)) = frontier.next() {
        context.spend(256)?;
        let mut offer = |head: usize, is_pair: bool| {
            let length = (0, pairs + u32::from(is_pair), links + u32::from(!is_pair));
            frontier.offer(head, length, node).map(drop)
        };
        if node == pair.0 as usize {
            return Ok(Some(frontier.moves(rules, pair)?));
        } else if let Some(column) = rules.column_at(node) {
            in_row(&holders, column).iter().try_for_each(|&(_, row)| offer(row as usize, true))?;
            if loads[node] < rules.bounds[node][1] {
                offer(sink, false)?;
            }
        } else if node == sink {
            let spare = edges.columns_of(rest.rows.len()).filter_map(node_of);
            spare.chain(has_limit.then_some(source)).try_for_each(|head| offer(head, false))?;
        } else if node == source {
            let left_out = (0..rules.rows).filter(|&row| loads[row] < rules.bounds[row][1]);
            left_out.chain(has_limit.then_some(sink)).try_for_each(|head| offer(head, false))?;
        } else if let Ok(row) = rest.rows.binary_search(&(node as u32)) {
            // The first row to come to a column has the best offer of all rows.
            for word in edges.words(row) {
                for place in word.within(&unseen).columns() {
                    unseen.remove(place);
                    offer(node_of(place).unwrap_or(source), place < rest.columns.len())?;
                }
            }
        }
    }
    Ok(None)
}

/// By how much some moves make a plan worse.
pub(super) fn extra(Flow { costs, rules, .. }: Flow<'_>, moves: &Moves) -> BigRational {
    let [removed, added] =
        moves.each_ref().map(|pairs| pairs.iter().map(|&(row, column)| costs.exact(row, column)));
    let unit = removed.clone().chain(added.clone()).map(|cost| cost.unit()).fold(0, i32::min);
    let whole = |cost: Binary| cost.in_units(unit);
    let change = added.map(whole).sum::<BigInt>() - removed.map(whole).sum::<BigInt>();
    let change = power_of_two(unit) * change;
    match &rules.due {
        Due::Within(limit) => change - limit * (BigInt::from(moves[1].len()) - moves[0].len()),
        _ => change,
    }
}
