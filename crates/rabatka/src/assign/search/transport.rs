//! The search for many rows in few columns: shortest paths on the graph of the columns (after
//! Tokuyama and Nakano, SIAM Journal on Computing 24, 1995).
//!
//! A step of a path moves whichever holder of a full column loses least by it, so a path takes no
//! longer where the columns hold thousands of rows. Columns with room keep a price of zero.

use super::exits::Exits;
use crate::assign::bits::BitSet;
use crate::assign::context::{Context, Stop};
use crate::assign::graph::{Matching, NONE};
use crate::assign::optimum::Optimum;
use crate::assign::reader::Reader;
use crate::assign::row::Row;
use crate::assign::simd::{Job, Sweep, Vectors, checked_least};
use crate::assign::source::SourceLane;
use crate::assign::stats::Count;
use crate::memory::{self, Grow};

pub(super) struct TransportSearch<'a, 'b, L: Clone> {
    pub(super) reader: &'a mut Reader<'b, L>,
    pub(super) capacity: &'a [u32],
    pub(super) context: &'a Context<'a>,
}

impl<L: SourceLane> Job<L> for TransportSearch<'_, '_, L> {
    type Output = Result<Optimum<L>, Stop>;

    fn run<V: Vectors<L>>(self, v: V) -> Self::Output {
        let Self { reader, capacity, context } = self;
        let (rows, columns) = reader.shape();
        let stride = columns.next_multiple_of(V::LEN);
        let (mut lanes, mut open) = (memory::filled(L::ZERO, 4 * stride)?, BitSet::empty(stride)?);
        let (prices, scratch) = lanes.split_at_mut(stride);
        let mut transport = Transport {
            reader,
            capacity,
            context,
            prices,
            sweep: Sweep::new(scratch, &mut open.0),
            newcomer: memory::filled(L::FORBIDDEN, stride)?,
            with_room: BitSet::of_items(capacity, |&places| places > 0)?,
            holders: memory::filled(Vec::new(), columns)?,
            exits: memory::collected((0..columns).map(|_| None))?,
            plan: memory::filled(NONE, rows)?,
            held_costs: memory::filled(L::ZERO, rows)?,
            visited: memory::reserved(columns)?,
            moves: memory::reserved(columns)?,
        };
        for row in 0..rows {
            v.compile(
                #[inline(always)]
                || transport.place(v, row),
            )?;
        }
        let Transport { plan, held_costs, .. } = transport;
        lanes.truncate(columns);
        let matching = Matching::of_plan(&plan, columns, Some(capacity))?;
        Ok(Optimum { matching, held_costs, prices: lanes, shortlists: Vec::new(), tight: None })
    }
}

struct Transport<'a, 'b, L: Clone> {
    reader: &'a mut Reader<'b, L>,
    capacity: &'a [u32],
    context: &'a Context<'a>,
    prices: &'a mut [L],
    sweep: Sweep<'a, L>,
    /// The costs of the row being placed, in whole vectors.
    newcomer: Vec<L>,
    with_room: BitSet,
    /// Each column's rows. A row's place in its list is its *slot*.
    holders: Vec<Vec<u32>>,
    /// Made when a path first goes through a full column.
    exits: Vec<Option<Exits<L>>>,
    plan: Vec<u32>,
    held_costs: Vec<L>,
    visited: Vec<usize>,
    /// From the end of a path backwards: a column, and the slot of the holder that leaves it.
    moves: Vec<(usize, usize)>,
}

impl<L: SourceLane> Transport<'_, '_, L> {
    #[inline(always)]
    fn place<V: Vectors<L>>(&mut self, v: V, row: usize) -> Result<(), Stop> {
        match self.reader.row(row)? {
            Row::Dense(costs) => self.newcomer[..costs.len()].copy_from_slice(costs),
            list => {
                self.newcomer.fill(L::FORBIDDEN);
                list.for_each(|column, cost| self.newcomer[column] = cost);
            }
        }
        checked_least(v, &self.newcomer)
            .filter(|least| least.may_be_least_cost())
            .ok_or(Stop::Unfit)?;
        let mut column = loop {
            let end = self.search(v)?;
            self.context.spend(self.prices.len() * (4 + self.visited.len()))?;
            if self.find_movers(end) {
                break end;
            }
        };
        let mut slot = self.holders[column].len();
        self.holders[column].try_push(NONE)?;
        if slot + 1 == self.capacity[column] as usize {
            self.with_room.remove(column);
        }
        for index in 0..self.moves.len() {
            let (from, from_slot) = self.moves[index];
            let mover = self.holders[from][from_slot] as usize;
            self.seat(mover, column, slot, self.reader.cost(mover, column))?;
            (column, slot) = (from, from_slot);
        }
        self.seat(row, column, slot, self.newcomer[column])
    }

    #[inline(always)]
    fn seat(&mut self, row: usize, column: usize, slot: usize, cost: L) -> Result<(), Stop> {
        (self.holders[column][slot], self.plan[row], self.held_costs[row]) =
            (row as u32, column as u32, cost);
        if let Some(exits) = &mut self.exits[column] {
            exits.add(slot, self.reader.row(row)?, cost);
        }
        Ok(())
    }

    /// Dijkstra's search from the newcomer to the nearest column with room. It raises the prices
    /// so that the path is tight, which is sound even if a bound on it turns out too low.
    #[inline(always)]
    fn search<V: Vectors<L>>(&mut self, v: V) -> Result<usize, Stop> {
        self.visited.clear();
        let origin = self.sweep.start(v, &self.newcomer, self.prices, self.prices.len());
        let mut reached = origin;
        let end = loop {
            if !reached.is_allowed() || reached.minus(origin) > L::MAX_PRICE {
                return Err(Stop::Stuck);
            }
            let column = self.sweep.nearest(v, reached, &self.with_room.0);
            if self.with_room.contains(column) {
                break column;
            }
            self.sweep.close(column, reached);
            self.visited.push(column);
            if self.exits[column].is_none() {
                let mut exits = Exits::new(self.holders[column].len(), self.prices.len())?;
                for (slot, &row) in self.holders[column].iter().enumerate() {
                    self.context.spend(4 * self.prices.len())?;
                    exits.add(slot, self.reader.row(row as usize)?, self.held_costs[row as usize]);
                }
                self.exits[column] = Some(exits);
            }
            let bounds = self.exits[column].as_ref().map_or(&[][..], Exits::bounds);
            reached = self.sweep.offer(
                v,
                bounds,
                self.prices,
                reached.minus(self.prices[column]),
                column,
            );
        };
        if !self.visited.is_empty() {
            self.context.count(Count::Paths, 1);
            self.context.count(Count::Visits, self.visited.len());
        }
        for &column in &self.visited {
            self.sweep.raise(column, reached, self.prices).ok_or(Stop::Stuck)?;
        }
        Ok(end)
    }

    /// Tells whether every step of the path to `end` has a holder that can take it.
    fn find_movers(&mut self, end: usize) -> bool {
        let (mut to, mut is_sound) = (end, true);
        self.moves.clear();
        while let Some((from, exits)) = self
            .exits
            .get_mut(self.sweep.via(to))
            .and_then(Option::as_mut)
            .map(|exits| (self.sweep.via(to), exits))
        {
            let holders = &self.holders[from];
            let exit = |slot: usize| {
                let row = holders[slot] as usize;
                self.reader.cost(row, to).lowered(self.held_costs[row])
            };
            match exits.mover(to, holders.len(), exit) {
                Some(slot) => self.moves.push((from, slot)),
                None => is_sound = false,
            }
            to = from;
        }
        is_sound
    }
}
