//! Lists the few pairs of each row that can matter, and bounds the values of all the others.

use super::level::Level;
use super::scanner::Scannable;
use crate::assign::base::context::Stop;
use crate::assign::base::lane::Lane;
use crate::assign::base::stats::Count;
use crate::assign::network::simplex::Arcs;
use crate::assign::network::simplex::basis::Ends;
use crate::memory::{self, Grow, OutOfMemory};

#[derive(Clone)]
pub(super) struct List {
    /// Each one's column and cost.
    pub(super) pairs: Vec<(u32, f64)>,
    /// No other pair's value, as computed under the supplier's prices, is below this.
    pub(super) bound: f64,
}

impl List {
    const UNREAD: Self = Self { pairs: Vec::new(), bound: f64::NEG_INFINITY };
}

pub(super) struct Supplier<'a> {
    level: Level<'a>,
    pub(super) costs: Scannable<'a>,
    pub(super) lists: Vec<List>,
    /// The columns' potentials.
    prices: Vec<f64>,
}

/// More than rounding can do to a value, among potentials and values of up to this size.
pub(super) fn margin(size: f64) -> f64 {
    16.0 * f64::EPSILON * size + f64::MIN_POSITIVE
}

pub(super) fn size_of_largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |size, value| value.abs().greater(size))
}

impl<'a> Supplier<'a> {
    pub(super) fn new(level: Level<'a>, wants_copy: bool) -> Result<Self, Stop> {
        Ok(Self {
            level,
            costs: Scannable::new(level.costs, level.gauge.scale, wants_copy, level.context)?,
            lists: memory::filled(List::UNREAD, level.nodes.rows)?,
            prices: memory::filled(0.0, level.nodes.columns)?,
        })
    }

    /// Takes new prices, and lowers the bounds as far as any price has fallen.
    pub(super) fn reprice(&mut self, prices: &[f64]) -> Result<(), Stop> {
        let falls = self.prices.iter().zip(prices).map(|(old, new)| old - new);
        let fall = falls.fold(f64::NEG_INFINITY, f64::greater);
        let size = size_of_largest(&self.prices) + size_of_largest(prices);
        for list in self.lists.iter_mut().filter(|list| list.bound.is_finite()) {
            list.bound -= fall + margin(size + list.bound.abs());
        }
        self.prices.copy_from_slice(prices);
        self.costs.fit(prices, self.level.context)
    }

    /// Forgets all lists, and makes them under these prices.
    pub(super) fn list_all(&mut self, prices: &[f64], tree: &[Ends]) -> Result<(), Stop> {
        self.lists.iter_mut().for_each(|list| *list = List::UNREAD);
        self.reprice(prices)?;
        self.renew(&memory::filled(0.0, self.lists.len())?, tree.iter().copied())
    }

    /// Lists anew each row that may have an unlisted pair below its potential. A row lists the more,
    /// the more arcs it has in the tree.
    pub(super) fn renew(
        &mut self,
        of_rows: &[f64],
        tree: impl Iterator<Item = Ends>,
    ) -> Result<(), Stop> {
        let Self { level: Level { nodes, context, .. }, costs, lists, prices } = self;
        let mut degrees = memory::filled(0_usize, nodes.tails())?;
        tree.for_each(|[tail, _]| degrees[tail as usize] += 1);
        let is_stale = |row: usize, list: &List| list.bound < of_rows[row];
        let stale = lists.iter().enumerate().filter(|&(row, list)| is_stale(row, list)).count();
        context.count(Count::RowsListed, stale);
        let (cells, fewest) = (costs.cells_per_row(), context.tuning.pairs_listed_at_a_time);
        // Where rows far outnumber columns, each takes its best column or the next.
        let fewest = (fewest as f64 * (nodes.columns as f64 / nodes.rows as f64).sqrt().min(1.0))
            .ceil() as usize;
        context.share(
            context.threads_for(stale.saturating_mul(cells)),
            lists.iter_mut().enumerate().filter(|(row, list)| is_stale(*row, list)),
            cells,
            || Ok((costs.scanner()?, memory::filled(usize::MAX, nodes.columns)?)),
            |(scanner, last_row), (row, list)| {
                list.bound = scanner.cheapest(row, prices, fewest + 2 * degrees[row].max(1))?;
                let found = &scanner.found;
                found.iter().for_each(|found| last_row[found.point as usize] = row);
                // An old pair stays while it is nearly tight, as the prices often swing back.
                let least =
                    found.iter().fold(of_rows[row], |least, found| found.value.lesser(least));
                let highest = of_rows[row] + (list.bound - least);
                list.pairs.retain(|&(column, cost)| {
                    last_row[column as usize] != row && cost + prices[column as usize] <= highest
                });
                Ok(list.pairs.try_extend(found.iter().map(|found| (found.point, found.cost)))?)
            },
        )?;
        Ok(())
    }

    /// The listed pairs, and the arcs of the spare nodes.
    pub(super) fn write_arcs(&self, arcs: &mut Arcs<f64>) -> Result<(), OutOfMemory> {
        let (nodes, [spare_row, spare_column]) = (self.level.nodes, self.level.spares());
        let free = |tail: usize, head: usize| {
            let (ends, origin) = ([tail as u32, head as u32], self.costs.origin.as_ref());
            (ends[1], origin.map_or(0.0, |origin| origin.reduced(ends, 0.0)))
        };
        arcs.clear();
        for (row, list) in self.lists.iter().enumerate() {
            let pairs = list.pairs.iter().map(|&(column, cost)| (nodes.head(column), cost));
            arcs.extend(row, pairs.chain(spare_column.map(|head| free(row, head))))?;
        }
        let Some(tail) = spare_row else { return Ok(()) };
        arcs.extend(tail, nodes.of_columns().map(|head| free(tail, head)))
    }
}
