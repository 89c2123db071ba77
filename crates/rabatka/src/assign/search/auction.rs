//! Estimates prices by ε-scaling auction rounds (Bertsekas, Annals of Operations Research 14, 1988).
//!
//! Only the prices are kept, and any prices lead to the same answer: everything here is for speed.

use super::shortlists::Shortlists;
use super::tune;
use crate::assign::context::Stop;
use crate::assign::lane::Lane;
use crate::assign::matching::NONE;
use crate::assign::vector::{LISTED, Vectors};

pub(crate) fn estimate_prices<L: Lane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, '_, L, V>,
) -> Result<(), Stop> {
    let (rows, columns) = (lists.lists.len(), lists.prices.len());
    let spread = typical_spread(lists)?;
    let mut step = (spread * tune("E0", 0.25)).log2().floor().exp2();
    let last = spread * tune("E1", 0.01) / rows as f64;
    let div = tune("DIV", 4.0);
    let left = (rows as f64 * tune("LEFT", 0.0)) as usize;
    let allow = tune("ALLOW", 0.0);
    let trace = tune("TRACE", 0.0) > 1.0;
    let mut holder = vec![NONE; columns];
    while step >= last && L::from_f64(step) > L::ZERO {
        let t = std::time::Instant::now();
        let (eps, allowance) = (L::from_f64(step), L::from_f64(step * allow));
        let rr = lists.rereads;
        holder.fill(NONE);
        let mut waiting: std::collections::VecDeque<u32> = (0..rows as u32).collect();
        let mut bids = 0;
        lists.vectors.compile(
            #[inline(always)]
            || {
                while waiting.len() > left && bids < 200 * rows {
                    let row = waiting.pop_front().unwrap() as usize;
                    bids += 1;
                    let mut cheapest = lists.cheapest(row, allowance)?;
                    let slot = cheapest.slots.trailing_zeros() as usize % LISTED;
                    cheapest.values[slot] = lists.lists[row].bound;
                    let second = cheapest.values.iter().fold(L::FORBIDDEN, |a, &b| a.lesser(b));
                    let column = lists.lists[row].columns[slot] as usize;
                    let rise = second
                        .minus(cheapest.least)
                        .greater(L::ZERO)
                        .lesser(L::from_f64(spread))
                        .plus(eps);
                    lists.prices[column] = lists.prices[column].plus(rise).lesser(L::MAX_COST);
                    let old = std::mem::replace(&mut holder[column], row as u32);
                    if old != NONE {
                        waiting.push_back(old);
                    }
                }
                Ok(())
            },
        )?;
        if trace {
            eprintln!(
                "  eps {:.2e} bids/n {:.1} rr/n {:.2} {:.2?}",
                step / spread,
                bids as f64 / rows as f64,
                (lists.rereads - rr) as f64 / rows as f64,
                t.elapsed()
            );
        }
        step /= div;
    }
    Ok(())
}

fn typical_spread<L: Lane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, '_, L, V>,
) -> Result<f64, Stop> {
    let (rows, columns) = (lists.lists.len(), lists.prices.len());
    let mut spreads = Vec::new();
    for row in (0..rows).step_by(rows.div_ceil(16)) {
        let costs = lists.reader.row(row)?;
        let mut sample: Vec<f64> = costs
            .iter()
            .step_by(columns.div_ceil(64))
            .filter(|c| c.is_allowed())
            .map(|c| c.to_f64())
            .collect();
        sample.sort_by(f64::total_cmp);
        if !sample.is_empty() {
            spreads.push(sample[sample.len() * 3 / 4] - sample[0]);
        }
    }
    spreads.sort_by(f64::total_cmp);
    Ok(spreads.get(spreads.len() / 2).copied().unwrap_or(0.0))
}
