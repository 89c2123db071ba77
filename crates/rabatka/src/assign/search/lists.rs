//! The search for short lists: plain shortest paths with a heap, which cost only what they touch.
//!
//! Most sparse problems fall into small neighbourhoods, and need no more. One whose paths grow long
//! is handed to the general search, with what has been found so far.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::assign::context::{Context, Stop};
use crate::assign::graph::Matching;
use crate::assign::lane::Lane;
use crate::assign::optimum::{Optimum, WarmStart};
use crate::assign::source::Compressed;
use crate::assign::stats::Count;
use crate::memory::{self, Grow, OutOfMemory};

pub(super) enum Outcome<L> {
    Solved(Optimum<L>),
    TooSlow(WarmStart<L>),
}

pub(super) fn search<L: Lane>(
    lists: &Compressed<L>,
    capacity: Option<&[u32]>,
    context: &Context<'_>,
) -> Result<Outcome<L>, Stop> {
    let (rows, columns) = (lists.rows(), lists.width);
    let mut search = Search {
        lists,
        matching: Matching::new(rows, columns, capacity)?,
        held_costs: memory::filled(L::ZERO, rows)?,
        prices: memory::filled(L::ZERO, columns)?,
        offers: Vec::new(),
        reached: Vec::new(),
        ready: Vec::new(),
        queue: BinaryHeap::new(),
        end: None,
        end_distance: L::ZERO,
    };
    for row in 0..rows {
        context.spend(32)?;
        search.place_greedily(row)?;
    }
    let mut patience = context.tuning.reads_of_lists.saturating_mul(lists.costs().len());
    for row in 0..rows {
        if search.matching.column_of(row).is_none() {
            let work = search.place(row)?;
            context.count(Count::Paths, 1);
            context.spend(8 * work)?;
            let Some(left) = patience.checked_sub(work) else {
                return Ok(Outcome::TooSlow(WarmStart {
                    plan: search.matching.to_plan()?,
                    prices: search.prices,
                }));
            };
            patience = left;
        }
    }
    let Search { matching, held_costs, prices, .. } = search;
    Ok(Outcome::Solved(Optimum {
        matching,
        held_costs,
        prices,
        shortlists: Vec::new(),
        tight: None,
    }))
}

/// The best way to a column so far.
#[derive(Clone, Copy)]
struct Offer<L> {
    distance: L,
    row: u32,
    cost: L,
}

/// A distance and a column. The nearest is the greatest, and so leaves the heap first.
#[derive(PartialEq)]
struct Queued<L>(L, u32);

impl<L: Lane> Eq for Queued<L> {}

impl<L: Lane> Ord for Queued<L> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.partial_cmp(&self.0).unwrap_or(Ordering::Equal)
    }
}

impl<L: Lane> PartialOrd for Queued<L> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Columns with room keep a price of zero.
struct Search<'a, L> {
    lists: &'a Compressed<L>,
    matching: Matching,
    held_costs: Vec<L>,
    prices: Vec<L>,
    offers: Vec<Offer<L>>,
    /// The columns that have an offer.
    reached: Vec<u32>,
    /// The columns whose distance is final, in order. Ties go here without the heap.
    ready: Vec<u32>,
    queue: BinaryHeap<Queued<L>>,
    /// The nearest column with room so far.
    end: Option<usize>,
    end_distance: L,
}

impl<L: Lane> Search<'_, L> {
    /// Checks the row's costs, and gives it the first of its cheapest columns that has room.
    #[inline(always)]
    fn place_greedily(&mut self, row: usize) -> Result<(), Stop> {
        let (columns, costs) = self.lists.row(row);
        let (mut least, mut are_numbers) = (L::FORBIDDEN, true);
        for &cost in costs {
            (least, are_numbers) =
                (least.lesser(cost), are_numbers & cost.partial_cmp(&L::ZERO).is_some());
        }
        if !are_numbers || !least.may_be_least_cost() {
            return Err(Stop::Unfit);
        }
        let is_free = |&(&column, &cost): &(&u32, &L)| {
            (cost == least) & (self.matching.room(column as usize) > 0)
        };
        if let Some((&column, _)) =
            columns.iter().zip(costs).find(is_free).filter(|_| least.is_allowed())
        {
            self.matching.place(row, column as usize);
            self.held_costs[row] = least;
        }
        Ok(())
    }

    /// Dijkstra's search from an unplaced row. Returns the number of entries that it read.
    fn place(&mut self, start: usize) -> Result<usize, Stop> {
        let unreached = Offer { distance: L::FORBIDDEN, row: 0, cost: L::ZERO };
        self.offers.try_resize(self.prices.len(), unreached)?;
        let (columns, costs) = self.lists.row(start);
        let values = columns
            .iter()
            .zip(costs)
            .map(|(&column, cost)| cost.plus(self.prices[column as usize]));
        let least = values.fold(L::FORBIDDEN, L::lesser);
        if !least.is_allowed() {
            return Err(Stop::Stuck);
        }
        (self.end, self.end_distance) = (None, L::MAX_PRICE);
        let (mut work, mut visited) = (self.offer(start, least, L::ZERO)?, 0);
        while let Some(column) = self.next(visited)? {
            let (distance, mut holder) =
                (self.offers[column].distance, self.matching.first_holder(column));
            while let Some(row) = holder.filter(|_| distance < self.end_distance) {
                work +=
                    self.offer(row, self.held_costs[row].plus(self.prices[column]), distance)?;
                holder = self.matching.next_holder(row);
            }
            visited += 1;
        }

        let mut next = Some(self.end.ok_or(Stop::Stuck)?);
        for &column in &self.ready[..visited] {
            let price = &mut self.prices[column as usize];
            *price = price.plus(self.end_distance.minus(self.offers[column as usize].distance));
            if *price > L::MAX_PRICE {
                return Err(Stop::Stuck);
            }
        }
        while let Some(column) = next {
            let Offer { row, cost, .. } = self.offers[column];
            self.held_costs[row as usize] = cost;
            next = self.matching.place(row as usize, column);
        }
        self.reached.drain(..).for_each(|column| self.offers[column as usize] = unreached);
        self.ready.clear();
        self.queue.clear();
        Ok(work)
    }

    /// The column to visit after the first `visited`, if it is nearer than the end.
    #[inline(always)]
    fn next(&mut self, visited: usize) -> Result<Option<usize>, OutOfMemory> {
        while visited == self.ready.len() {
            match self.queue.pop() {
                Some(Queued(distance, column)) if distance < self.end_distance => {
                    if distance == self.offers[column as usize].distance {
                        self.ready.try_push(column)?;
                    }
                }
                _ => return Ok(None),
            }
        }
        let column = self.ready[visited] as usize;
        Ok((self.offers[column].distance < self.end_distance).then_some(column))
    }

    /// Offers the columns of a row that is at the distance `reached` with its `value`. Rounding must
    /// not take a distance below that, or a visited column would be queued again.
    #[inline(always)]
    fn offer(&mut self, row: usize, value: L, reached: L) -> Result<usize, OutOfMemory> {
        let (columns, costs) = self.lists.row(row);
        for (&column, &cost) in columns.iter().zip(costs) {
            let distance =
                cost.plus(self.prices[column as usize]).minus(value).plus(reached).greater(reached);
            let offer = &mut self.offers[column as usize];
            if distance < offer.distance.lesser(self.end_distance) {
                *offer = Offer { distance, row: row as u32, cost };
                self.reached.try_push(column)?;
                if self.matching.room(column as usize) > 0 {
                    (self.end, self.end_distance) = (Some(column as usize), distance);
                } else if distance == reached {
                    self.ready.try_push(column)?;
                } else {
                    self.queue.try_reserve(1)?;
                    self.queue.push(Queued(distance, column));
                }
            }
        }
        Ok(columns.len())
    }
}
