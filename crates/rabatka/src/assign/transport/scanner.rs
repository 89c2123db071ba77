//! Finds a row's pairs of least value: on a tree of the points, or by a pass over its costs.

use std::borrow::Cow;

use super::origin::Origin;
use crate::assign::base::bits::{bits_where, ones};
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::lane::Lane;
use crate::assign::base::simd::{
    Backend, Dispatch, Job, LISTED, MAX_THINNING, Selector, Shortlist, Vectors, scattered,
};
use crate::assign::source::reader::Reader;
use crate::assign::source::row::Row;
use crate::assign::source::task::Task;
use crate::assign::source::{
    Compressed, Distances, Find, Finder, Found, Source, SourceLane, Storage, Tree,
};
use crate::memory::{self, Grow, OutOfMemory};

/// Costs that are slow to read are copied as floats, up to this many.
const MOST_COPIED_CELLS: usize = 1 << 25;
/// [`Selector::select_many`] finds about this many columns for each step of its thinning.
const FOUND_PER_THINNING: usize = 10;
/// It needs this many columns for each.
const COLUMNS_PER_THINNING: usize = 32;

/// Costs in the form in which they are best scanned.
pub(super) struct Scannable<'a> {
    costs: &'a dyn Source,
    scale: i32,
    backend: Backend,
    form: Form<'a>,
    /// If there is one, a scan finds the costs as it reduces them.
    pub(super) origin: Option<Origin>,
}

enum Form<'a> {
    Tree(&'a Distances<'a>, Tree<'a>),
    Lists(Cow<'a, Compressed<f64>>),
    Copied(Vec<f64>),
    InPlace,
}

impl<'a> Form<'a> {
    fn of_rows(
        costs: &'a dyn Source,
        scale: i32,
        wants_copy: bool,
        context: &Context<'_>,
    ) -> Result<Self, Stop> {
        let ((rows, columns), floats) = (costs.shape(), f64::rows(costs));
        if let Some(lists) = floats.lists(scale, None)? {
            return Ok(Self::Lists(lists));
        }
        let is_slow = wants_copy || costs.storage() != Storage::ByRow;
        if !is_slow || rows.saturating_mul(columns) > MOST_COPIED_CELLS {
            return Ok(Self::InPlace);
        }
        let mut cells = memory::reserved(rows * columns)?;
        let mut reader = Reader::new(Task::new(costs, None), None, context.backend, scale);
        for row in 0..rows {
            context.spend(4 * columns)?;
            cells.extend_from_slice(reader.row(row)?.costs());
        }
        Ok(Self::Copied(cells))
    }
}

impl<'a> Scannable<'a> {
    /// There must be a row and a column. Points should be in the order of a tree. `wants_copy` is for
    /// costs that will be read often and are scattered in memory.
    pub(super) fn new(
        costs: &'a dyn Source,
        scale: i32,
        wants_copy: bool,
        context: &Context<'_>,
    ) -> Result<Self, Stop> {
        let (shape @ (rows, columns), backend) = (costs.shape(), context.backend);
        let form = if let Some(points) = costs.distances()
            && context.tuning.suits_a_tree(shape, points.rows.axes)
            // A tree's bounds square the slopes of the prices, which must not overflow.
            && points.farthest()? * (rows + columns) as f64 <= f64::MAX_COST.sqrt()
        {
            Form::Tree(points, Tree::new(&points.columns, points.measure, backend)?)
        } else {
            Form::of_rows(costs, scale, wants_copy, context)?
        };
        Ok(Self { costs, scale, backend, form, origin: None })
    }

    /// A tree bounds only distances, so from now on whole rows are read.
    pub(super) fn measure_from(
        &mut self,
        origin: Origin,
        context: &Context<'_>,
    ) -> Result<(), Stop> {
        if self.has_tree() {
            self.form = Form::of_rows(self.costs, self.scale, true, context)?;
        }
        self.origin = Some(origin);
        Ok(())
    }

    /// The pairs that a pass over all rows reads.
    pub(super) fn pairs(&self) -> usize {
        let (rows, columns) = self.costs.shape();
        if let Form::Lists(lists) = &self.form {
            lists.costs().len()
        } else {
            rows.saturating_mul(columns)
        }
    }

    pub(super) fn has_tree(&self) -> bool {
        matches!(self.form, Form::Tree(..))
    }

    /// Roughly the work of scanning a row.
    pub(super) fn cells_per_row(&self) -> usize {
        match &self.form {
            Form::Lists(lists) => 16 + 4 * lists.costs().len() / lists.rows(),
            Form::Tree(..) => 2048,
            _ => 16 + self.costs.shape().1,
        }
    }

    /// Must come before any scan under these prices.
    pub(super) fn fit(&mut self, prices: &[f64], context: &Context<'_>) -> Result<(), Stop> {
        if let Form::Tree(_, tree) = &mut self.form { tree.fit(prices, context) } else { Ok(()) }
    }

    pub(super) fn reader(&self) -> Reader<'_, f64> {
        let lists = match &self.form {
            Form::Copied(cells) => return Reader::of_lanes(cells, self.costs.shape().1),
            Form::Lists(lists) => Some(&**lists),
            _ => None,
        };
        Reader::new(Task::new(self.costs, None), lists, self.backend, self.scale)
    }

    pub(super) fn scanner(&self) -> Result<Scanner<'_>, OutOfMemory> {
        let means = match &self.form {
            Form::Tree(points, tree) => Means::Tree(points, tree, Finder::new(tree)?),
            _ => {
                let (reader, origin) = (self.reader(), self.origin.as_ref());
                let rows = Rows { reader, origin, reduced: Vec::new() };
                Means::Rows(rows, Selector::new(self.costs.shape().1)?)
            }
        };
        Ok(Scanner { means, backend: self.backend, found: Vec::new() })
    }
}

/// One thread's scratch space.
pub(super) struct Scanner<'a> {
    means: Means<'a>,
    backend: Backend,
    /// What the last scan has found, in no order. A `point` is a column.
    pub(super) found: Vec<Found>,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each thread")]
enum Means<'a> {
    Tree(&'a Distances<'a>, &'a Tree<'a>, Finder),
    Rows(Rows<'a>, Selector),
}

struct Rows<'a> {
    reader: Reader<'a, f64>,
    origin: Option<&'a Origin>,
    reduced: Vec<f64>,
}

impl Rows<'_> {
    fn row(&mut self, row: usize, backend: Backend) -> Result<Row<'_, f64>, Stop> {
        let (cells, reduced) = (self.reader.row(row)?, &mut self.reduced);
        let Some(origin) = self.origin else { return Ok(cells) };
        Ok(backend.compile(
            #[inline(always)]
            move || origin.reduced_row(row, cells, reduced),
        )?)
    }
}

impl Scanner<'_> {
    /// Finds about so many of a row's cheapest pairs, and returns a value that no other is below.
    pub(super) fn cheapest(
        &mut self,
        row: usize,
        prices: &[f64],
        most: usize,
    ) -> Result<f64, Stop> {
        let found = &mut self.found;
        found.clear();
        let mut bound = match &mut self.means {
            Means::Tree(..) => return self.search(row, Find { most, ..Find::all(prices) }),
            Means::Rows(rows, selector) => match rows.row(row, self.backend)? {
                Row::Dense(costs) if thinning(most, costs.len()).is_some() => {
                    let job = Selection { selector, costs, prices, row, most, found };
                    f64::dispatch(self.backend, job)?
                }
                cells => sift(cells, prices, f64::MAX, found).map(|()| f64::INFINITY)?,
            },
        };
        if found.len() > most {
            let by_value = |a: &Found, b: &Found| a.value.total_cmp(&b.value);
            bound = bound.min(found.select_nth_unstable_by(most, by_value).1.value);
            found.truncate(most);
        }
        Ok(bound)
    }

    /// Finds all of a row's pairs whose value is at most `limit`, which is finite.
    pub(super) fn up_to(&mut self, row: usize, prices: &[f64], limit: f64) -> Result<(), Stop> {
        let Means::Rows(rows, _) = &mut self.means else {
            return self
                .search(row, Find { below: limit.next_up(), ..Find::all(prices) })
                .map(drop);
        };
        let (cells, found) = (rows.row(row, self.backend)?, &mut self.found);
        found.clear();
        Ok(self.backend.compile(
            #[inline(always)]
            || sift(cells, prices, limit, found),
        )?)
    }

    fn search(&mut self, row: usize, find: Find<'_>) -> Result<f64, Stop> {
        let Means::Tree(points, tree, finder) = &mut self.means else {
            unreachable!("only a tree is searched");
        };
        let bound = tree.find(points.rows.point(row), find, finder)?;
        std::mem::swap(&mut self.found, &mut finder.found);
        Ok(bound)
    }
}

#[inline(always)]
fn sift(
    row: Row<'_, f64>,
    prices: &[f64],
    limit: f64,
    found: &mut Vec<Found>,
) -> Result<(), OutOfMemory> {
    let pair = |point: u32, cost: f64| Found { value: cost + prices[point as usize], cost, point };
    if let Row::List(columns, costs) = row {
        let pairs = columns.iter().zip(costs).map(|(&column, &cost)| pair(column, cost));
        return found.try_extend(pairs.filter(|pair| pair.value <= limit));
    }
    let mut values = [0.0; 64];
    for (block, (costs, prices)) in row.costs().chunks(64).zip(prices.chunks(64)).enumerate() {
        for ((value, cost), price) in values.iter_mut().zip(costs).zip(prices) {
            *value = cost + price;
        }
        for at in ones(0, bits_where(&values[..costs.len()], |&value| value <= limit)) {
            found.try_push(pair((64 * block + at) as u32, costs[at]))?;
        }
    }
    Ok(())
}

/// That of a [`Selector`] which finds about so many columns, if the row is long enough for it.
fn thinning(most: usize, columns: usize) -> Option<usize> {
    let thinning = if most <= LISTED { 1 } else { most.div_ceil(FOUND_PER_THINNING) };
    (thinning <= MAX_THINNING.min(columns / COLUMNS_PER_THINNING)).then_some(thinning)
}

struct Selection<'a> {
    selector: &'a mut Selector,
    costs: &'a [f64],
    prices: &'a [f64],
    row: usize,
    most: usize,
    found: &'a mut Vec<Found>,
}

impl Job<f64> for Selection<'_> {
    type Output = Result<f64, Stop>;

    fn run<V: Vectors<f64>>(self, v: V) -> Self::Output {
        let Self { selector, costs, prices, row, most, found } = self;
        let (start, mut list) = (scattered(row, costs.len()), Shortlist::EMPTY);
        let selected = v.compile(
            #[inline(always)]
            || match thinning(most, costs.len())? {
                1 => {
                    selector.select(v, costs, prices, start, &mut list)?;
                    let len = list.costs.iter().take_while(|cost| cost.is_allowed()).count();
                    Some((&list.columns[..len], list.bound))
                }
                thinning => selector.select_many(v, (costs, prices), start, thinning),
            },
        );
        let (columns, bound) = selected.expect("the costs changed during the solve");
        found.try_extend(columns.iter().map(|&point| {
            let cost = costs[point as usize];
            Found { value: cost + prices[point as usize], cost, point }
        }))?;
        Ok(bound)
    }
}
