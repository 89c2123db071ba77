//! Brings prices close by ε-scaling auction rounds (Bertsekas, Annals of Operations Research 14, 1988).
//!
//! Only the prices are kept, and any prices lead to the same answer: everything here is for speed.
//! The constants were tuned on the families of `bench/families.py`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shortlists::Shortlists;
use crate::assign::bits::BitSet;
use crate::assign::context::Stop;
use crate::assign::lane::{Lane, least};
use crate::assign::matching::NONE;
use crate::assign::vector::{LISTED, Vectors};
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
pub(crate) fn raise_prices<L: Lane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, L, V>,
    capacity: Option<&[u32]>,
    gap: f64,
    structured: bool,
) -> Result<BitSet, Stop> {
    let (rows, columns) = lists.shape();
    let places =
        capacity.map_or(columns, |capacity| capacity.iter().map(|&places| places as usize).sum());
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
    let (mut descending, mut largest_step) = (false, lists.ceiling.to_f64() / 4.0);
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
    fn round<L: Lane, V: Vectors<L>>(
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
                if self.spare == 0 || !self.serve_pool(&mut lists.prices, step, lists.ceiling)? {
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
                    price.plus(margin).plus(step).lesser(lists.ceiling),
                    price,
                )?;
                count += usize::from(self.outbid[count] != NONE);
            }
            bids += self.waiting.len();
            lists.context.spend(64 * self.waiting.len())?;
            self.waiting.clear();
            self.waiting.extend_from_slice(&self.outbid[..count]);
        }
        Ok(false)
    }

    /// Lets the pool of [`ends`](super::ends) bid, all at once, for the cheapest places that it
    /// lacks, which raises the floor. Returns `false` if it lacks too few to matter.
    fn serve_pool<L: Lane>(
        &mut self,
        prices: &mut [L],
        step: L,
        ceiling: L,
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
        let floor = L::from_f64(dearest).plus(step).lesser(ceiling);
        for (column, price) in prices.iter_mut().enumerate().filter(|(_, price)| **price < floor) {
            self.holders.evict_below(column, floor, &mut self.waiting);
            *price = floor;
        }
        Ok(true)
    }
}

/// Who holds each column.
enum Holders<'a> {
    /// A row or [`NONE`]. Its bid is the column's price.
    Single(Vec<u32>),
    /// Bids with their rows, lowest first. A bid is not negative, so its bits have its order.
    Many(Vec<BinaryHeap<Reverse<(u64, u32)>>>, &'a [u32]),
}

impl<'a> Holders<'a> {
    fn new(columns: usize, capacity: Option<&'a [u32]>) -> Result<Self, OutOfMemory> {
        Ok(match capacity {
            None => Self::Single(memory::filled(NONE, columns)?),
            Some(capacity) => Self::Many(memory::filled(BinaryHeap::new(), columns)?, capacity),
        })
    }

    fn clear(&mut self) {
        match self {
            Self::Single(holders) => holders.fill(NONE),
            Self::Many(heaps, _) => heaps.iter_mut().for_each(BinaryHeap::clear),
        }
    }

    fn room(&self, column: usize) -> usize {
        match self {
            Self::Single(holders) => usize::from(holders[column] == NONE),
            Self::Many(heaps, capacity) => capacity[column] as usize - heaps[column].len(),
        }
    }

    /// Takes a bid, and returns the row that loses its place or [`NONE`]. A full column's price is
    /// its lowest bid.
    #[inline(always)]
    fn admit<L: Lane>(
        &mut self,
        row: u32,
        column: usize,
        bid: L,
        price: &mut L,
    ) -> Result<u32, OutOfMemory> {
        let (heap, capacity) = match self {
            Self::Single(holders) => {
                *price = bid.greater(*price);
                return Ok(std::mem::replace(&mut holders[column], row));
            }
            Self::Many(heaps, capacity) => (&mut heaps[column], capacity[column] as usize),
        };
        heap.try_reserve(1)?;
        heap.push(Reverse((bid.to_f64().to_bits(), row)));
        let outbid =
            if heap.len() > capacity { heap.pop().map_or(NONE, |lowest| lowest.0.1) } else { NONE };
        if heap.len() == capacity {
            *price = heap
                .peek()
                .map_or(bid, |lowest| L::from_f64(f64::from_bits(lowest.0.0)))
                .greater(*price);
        }
        Ok(outbid)
    }

    fn list_bids<L: Lane>(
        &self,
        column: usize,
        price: L,
        bids: &mut Vec<f64>,
    ) -> Result<(), OutOfMemory> {
        match self {
            Self::Single(holders) if holders[column] != NONE => bids.try_push(price.to_f64()),
            Self::Single(_) => Ok(()),
            Self::Many(heaps, _) => {
                bids.try_extend(heaps[column].iter().map(|bid| f64::from_bits(bid.0.0)))
            }
        }
    }

    /// The column's price must be below `floor`.
    fn evict_below<L: Lane>(&mut self, column: usize, floor: L, evicted: &mut Vec<u32>) {
        match self {
            Self::Single(holders) => evicted.extend(
                Some(std::mem::replace(&mut holders[column], NONE)).filter(|&row| row != NONE),
            ),
            Self::Many(heaps, _) => {
                while heaps[column]
                    .peek()
                    .is_some_and(|lowest| f64::from_bits(lowest.0.0) < floor.to_f64())
                {
                    evicted.extend(heaps[column].pop().map(|lowest| lowest.0.1));
                }
            }
        }
    }
}
