//! Finds an optimal matching with its prices, to the precision of one lane.

mod auction;
mod paths;
mod shortlists;
pub(crate) mod small;

use super::context::{Context, Stop};
use super::costs::Reader;
use super::lane::Lane;
use super::matching::Matching;
use super::vector::{Job, Shortlist, Vectors};
use paths::Paths;
use shortlists::Shortlists;

pub(crate) fn tune(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().map_or(default, |v| v.parse().unwrap())
}

/// Every row is placed in a column of least value, and every column with room is at the floor.
/// In float lanes the first holds only up to rounding.
pub(crate) struct Solved<L> {
    pub(crate) matching: Matching,
    /// The cost of each row's column.
    pub(crate) held_costs: Vec<L>,
    pub(crate) prices: Vec<L>,
    /// One for each row, or none at all.
    pub(crate) shortlists: Vec<Shortlist<L>>,
}

/// The search for matrices of any size. There must be a place for every row.
pub(crate) struct Search<'a, 'b, L> {
    pub(crate) reader: &'a mut Reader<'b, L>,
    pub(crate) capacity: Option<&'a [u32]>,
    pub(crate) context: &'a Context<'a>,
}

impl<L: Lane> Job<L> for Search<'_, '_, L> {
    type Output = Result<Solved<L>, Stop>;

    fn run<V: Vectors<L>>(self, vectors: V) -> Self::Output {
        let (rows, columns) = (self.reader.source.rows(), self.reader.source.columns());
        let t = std::time::Instant::now();
        let trace = tune("TRACE", 0.0) > 0.0;
        let mut lists = Shortlists::new(vectors, self.reader, self.context);
        lists.read_all()?;
        if trace {
            eprint!("first {:.2?} ", t.elapsed());
        }
        let mut paths = Paths::new(Matching::new(rows, columns, self.capacity), &mut lists.prices);
        // Many rereads mean that rows want the same columns, and prices have far to go.
        let patience = if self.capacity.is_none() {
            (rows as f64 * tune("PAT", 0.5)) as usize
        } else {
            usize::MAX
        };
        if !paths.place_all(&mut lists, patience)? {
            if trace {
                eprint!("gaveup {:.2?} rr {} ", t.elapsed(), lists.rereads);
            }
            auction::estimate_prices(&mut lists)?;
            if trace {
                eprint!("auction {:.2?} rr {} ", t.elapsed(), lists.rereads);
            }
            paths = Paths::new(Matching::new(rows, columns, self.capacity), &mut lists.prices);
            paths.place_all(&mut lists, usize::MAX)?;
        }
        if trace {
            eprintln!(
                "paths {:.2?} rr {} searches {} pops {} full {}",
                t.elapsed(),
                lists.rereads,
                paths.stats[0],
                paths.stats[1],
                paths.stats[2]
            );
        }
        let (matching, held_costs) = paths.into_matching();
        Ok(Solved { matching, held_costs, prices: lists.prices, shortlists: lists.lists })
    }
}
