//! Brings prices close by ε-scaling auction rounds (Bertsekas, Annals of Operations Research 14, 1988).
//!
//! Only the prices are kept, and any prices lead to the same answer: everything here is for speed.
//! The constants were tuned on the families of `bench/families.py`.

use super::holders::Holders;
use super::shortlists::Shortlists;
use crate::assign::bits::BitSet;
use crate::assign::context::Stop;
use crate::assign::graph::{NONE, places};
use crate::assign::lane::least;
use crate::assign::simd::{LISTED, Vectors};
use crate::assign::source::SourceLane;
use crate::assign::stats::Count;
use crate::memory::{self, Grow, OutOfMemory};

const MAX_ROUNDS: usize = 24;
/// Steps are powers of two, so that prices stay exact wherever costs are whole numbers.
const STEP_RATIO: f64 = 4.0;
/// The first step for a structured matrix, for any other, and the last, as shares of the gap.
const FIRST_STRUCTURED_STEP: f64 = 0.25;
const FIRST_STEP: f64 = 0.06;
const LAST_STEP: f64 = 0.001;
/// A round that needs more bids a row than this has too small a step.
const BIDS_PER_ROW: usize = 10;
/// A step that has grown this often is held against the costs, which takes a read of the matrix.
const UNCHECKED_ROUNDS: usize = 5;

fn power_of_two_below(number: f64) -> f64 {
    number.log2().floor().exp2()
}

/// Returns the rows left without a column. `gap` is the typical span of a shortlist.
pub(crate) fn raise_prices<L: SourceLane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, L, V>,
    capacity: Option<&[u32]>,
    gap: f64,
    structured: bool,
) -> Result<BitSet, Stop> {
    let (rows, columns) = lists.shape();
    let places = places(columns, capacity);
    let mut auction = Auction {
        holders: Holders::new(columns, capacity)?,
        waiting: memory::reserved(rows)?,
        outbid: memory::filled(NONE, rows + 1)?,
        spare: places - rows,
        stragglers: rows.min(columns).isqrt() / 3,
    };
    let least_step = if L::ROUNDS { lists.noise().to_f64().max(f64::MIN_POSITIVE) } else { 1.0 };
    let last_step = (gap * LAST_STEP * (columns as f64 / rows as f64).min(1.0)).max(least_step);
    let mut step =
        power_of_two_below(gap * if structured { FIRST_STRUCTURED_STEP } else { FIRST_STEP })
            .max(least_step);
    let (mut descending, mut largest_step) = (false, L::MAX_COST.to_f64() / 4.0);
    for round in 0..MAX_ROUNDS {
        if round == UNCHECKED_ROUNDS && !descending {
            largest_step = largest_step.min(lists.widest_span()?);
        }
        if round > 0 && step > largest_step {
            // Forbidden pairs can keep every round from ending. The prices of such rounds tell
            // nothing, and would drown the costs in rounding.
            lists.prices.fill(L::ZERO);
            lists.read_all(structured)?;
        }
        if step < last_step || step > largest_step {
            break;
        }
        if round == 0 || descending {
            auction.holders.clear();
            auction.waiting.clear();
            auction.waiting.extend(0..rows as u32);
        }
        let budget = BIDS_PER_ROW * rows * if descending { 4 } else { 1 };
        // How far prices have to go is not known, so the step grows until a round ends in time.
        descending |= lists.vectors.compile(
            #[inline(always)]
            || auction.round(lists, step, gap, budget),
        )?;
        step = if descending { step / STEP_RATIO } else { step * STEP_RATIO };
    }
    let mut outbid = BitSet::empty(rows)?;
    auction.waiting.iter().for_each(|&row| outbid.insert(row as usize));
    Ok(outbid)
}

struct Auction<'a> {
    holders: Holders<'a>,
    /// Has room for every row.
    waiting: Vec<u32>,
    outbid: Vec<u32>,
    spare: usize,
    /// A round ends with this many rows still waiting. The last few would wander for long, and a
    /// shortest path places each in one sweep.
    stragglers: usize,
}

impl Auction<'_> {
    /// Tells whether the round ended within `budget` bids.
    #[inline(always)]
    fn round<L: SourceLane, V: Vectors<L>>(
        &mut self,
        lists: &mut Shortlists<'_, L, V>,
        step: f64,
        gap: f64,
        budget: usize,
    ) -> Result<bool, Stop> {
        // A row with a single allowed column would bid without end.
        let largest_margin =
            L::from_f64(power_of_two_below((64.0 * gap.max(step)).min(L::MAX_COST.to_f64() / 2.0)));

        let (step, mut bids) = (L::from_f64(step), 0);
        while bids < budget {
            if self.waiting.len() <= self.stragglers {
                if self.spare == 0 || !self.serve_vacancy(&mut lists.prices, step)? {
                    return Ok(true);
                }
                bids += (lists.lists.len() + lists.prices.len()) / 8;
            }
            let mut count = 0;
            for &row in &self.waiting {
                let cheapest = lists.cheapest(row as usize, step)?;
                let list = &lists.lists[row as usize];
                let column =
                    list.columns[cheapest.slots.trailing_zeros() as usize % LISTED] as usize;
                let margin = cheapest
                    .second
                    .lesser(list.bound)
                    .minus(cheapest.least)
                    .greater(L::ZERO)
                    .lesser(largest_margin);
                let price = &mut lists.prices[column];
                self.outbid[count] = self.holders.admit(
                    row,
                    column,
                    price.plus(margin).plus(step).lesser(L::MAX_COST),
                    price,
                )?;
                count += usize::from(self.outbid[count] != NONE);
            }
            bids += self.waiting.len();
            lists.context.count(Count::Bids, self.waiting.len());
            lists.context.spend(64 * self.waiting.len())?;
            self.waiting.clear();
            self.waiting.extend_from_slice(&self.outbid[..count]);
        }
        Ok(false)
    }

    /// Lets the vacancy of [`ends`](super::ends) bid, all at once, for the cheapest places that it
    /// lacks, which raises the floor. Returns `false` if it lacks too few to matter.
    fn serve_vacancy<L: SourceLane>(
        &mut self,
        prices: &mut [L],
        step: L,
    ) -> Result<bool, OutOfMemory> {
        let floor = least(prices);
        let (mut lacking, mut others) = (self.spare, Vec::new());
        for (column, &price) in prices.iter().enumerate() {
            let room = self.holders.room(column);
            if price <= floor.plus(step) {
                lacking = lacking.saturating_sub(room);
            } else {
                others.try_extend(std::iter::repeat_n(price.to_f64(), room))?;
            }
            self.holders.list_bids(column, price, &mut others)?;
        }
        if lacking <= self.stragglers {
            return Ok(false);
        }
        let dearest = *others.select_nth_unstable_by(lacking - 1, f64::total_cmp).1;
        let floor = L::from_f64(dearest).plus(step).lesser(L::MAX_COST);
        for (column, price) in prices.iter_mut().enumerate().filter(|(_, price)| **price < floor) {
            self.holders.evict_below(column, floor, &mut self.waiting);
            *price = floor;
        }
        Ok(true)
    }
}
