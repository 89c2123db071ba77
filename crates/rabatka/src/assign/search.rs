//! Finds an optimal matching with its prices, to the precision of one lane.
//!
//! Shortest paths always have the last word. Every other stage only brings the prices close, and
//! a few rows read first decide which of them are worth running.

mod auction;
mod coarse;
mod ends;
mod paths;
mod scanner;
mod shortlists;
pub(crate) mod small;

use super::bits::{BitSet, Graph};
use super::context::{Context, Stop};
use super::costs::Reader;
use super::lane::{Lane, least};
use super::matching::Matching;
use super::vector::{Job, Shortlist, Vectors};
use crate::memory::{self, OutOfMemory};
use coarse::Probes;
use paths::Paths;
use shortlists::Shortlists;

/// Every row is placed in a column of least value, and every column with room is at the floor.
/// In float lanes the first holds only up to rounding.
pub(crate) struct Solved<L> {
    pub(crate) matching: Matching,
    /// The cost of each row's column.
    pub(crate) held_costs: Vec<L>,
    pub(crate) prices: Vec<L>,
    /// One for each row, or none at all.
    pub(crate) shortlists: Vec<Shortlist<L>>,
    /// Each row's columns of least value, if the search happens to know them free of rounding.
    pub(crate) tight: Option<Graph>,
}

impl<L: Lane> Solved<L> {
    /// The floor, and if any place is spare, the columns within `tolerance` of it.
    pub(crate) fn near_floor(&self, tolerance: L) -> Result<(L, BitSet), OutOfMemory> {
        let (floor, columns) = (least(&self.prices), self.prices.len());
        let has_spare = (0..columns).any(|column| self.matching.room(column) > 0);
        let is_near = |column: usize| has_spare && self.prices[column] <= floor.plus(tolerance);
        Ok((floor, BitSet::from_fn(columns, is_near)?))
    }
}

/// The search for matrices of any size. There must be a place for every row.
pub(crate) struct Search<'a, L> {
    pub(crate) reader: Reader<'a, L>,
    pub(crate) capacity: Option<&'a [u32]>,
    /// The highest price that the stages before shortest paths may set.
    pub(crate) ceiling: L,
    pub(crate) context: &'a Context<'a>,
}

impl<'a, L: Lane> Job<L> for Search<'a, L> {
    /// The reader comes back, with any copy that it has made.
    type Output = Result<(Solved<L>, Reader<'a, L>), Stop>;

    fn run<V: Vectors<L>>(self, vectors: V) -> Self::Output {
        let mut lists = Shortlists::new(vectors, self.reader, self.ceiling, self.context)?;
        let paths = place_rows(&mut lists, self.capacity)?;
        Ok((paths.into_solved(lists.prices, lists.lists), lists.scanner.reader))
    }
}

fn place_rows<L: Lane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, L, V>,
    capacity: Option<&[u32]>,
) -> Result<Paths<L>, Stop> {
    let (rows, columns) = lists.shape();
    if !is_contested(lists, capacity)? {
        let mut paths = Paths::new(capacity, lists)?;
        if paths.place(lists, memory::collected(0..rows)?, 4 * rows)? {
            return Ok(paths);
        }
    }
    if capacity.is_none() && rows.min(columns) >= coarse::FEWEST_ROWS {
        let probes = Probes::read(&mut lists.scanner.reader)?;
        if probes.show_structure() {
            return place_structured(lists, probes);
        }
    }
    place_contested(lists, capacity, false)
}

/// Whether many rows want the same columns. If not, every row's cheapest column has been noted.
///
/// Trackers' matrices and wide ones are nearly solved by that alone.
fn is_contested<L: Lane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, L, V>,
    capacity: Option<&[u32]>,
) -> Result<bool, Stop> {
    let (rows, columns) = lists.shape();
    let mut wishes = Matching::new(rows, columns, capacity)?;
    let mut clashes = |lists: &Shortlists<'_, L, V>, rows: std::ops::Range<usize>| {
        let granted = |&row: &usize| {
            let column = lists.lists[row].columns[0] as usize;
            (wishes.room(column) > 0).then(|| wishes.place(row, column)).is_some()
        };
        rows.len() - rows.filter(granted).count()
    };
    // Among this many random rows, about eight clash.
    let early = if columns >= 4 * rows { 0 } else { rows.min((16 * columns).isqrt()) };
    lists.read_best(0..early)?;
    if clashes(lists, 0..early) > 3 {
        return Ok(true);
    }
    lists.read_best(early..rows)?;
    Ok(clashes(lists, early..rows) > rows / 6)
}

fn place_structured<L: Lane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, L, V>,
    probes: Probes,
) -> Result<Paths<L>, Stop> {
    coarse::estimate_prices(lists, probes)?;
    place_contested(lists, None, true)
}

fn place_contested<L: Lane, V: Vectors<L>>(
    lists: &mut Shortlists<'_, L, V>,
    capacity: Option<&[u32]>,
    structured: bool,
) -> Result<Paths<L>, Stop> {
    let rows = lists.shape().0;
    let gap = lists.typical_gap()?;
    if gap <= lists.noise().to_f64() {
        let mut paths = Paths::new(capacity, lists)?;
        paths.place_on_ties(capacity, lists)?;
        paths.place(lists, memory::collected(0..rows)?, usize::MAX)?;
        return Ok(paths);
    }
    lists.read_all(structured)?;
    let outbid = auction::raise_prices(lists, capacity, gap, structured)?;
    // The outbid rows go last: their long paths leave wide plateaus, which would slow the others.
    let mut paths = Paths::new(capacity, lists)?;
    let others = (0..rows).filter(|&row| !outbid.contains(row));
    paths.place(lists, memory::collected(others)?, usize::MAX)?;
    paths.place(lists, memory::collected(outbid.iter())?, usize::MAX)?;
    Ok(paths)
}
