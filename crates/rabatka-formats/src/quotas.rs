//! The quotas that hold once a goal has been laid over a table.

use std::borrow::Cow;

use rabatka::{OutOfMemory, memory};

use crate::goal::Goal;
use crate::table::Table;

/// Every count, whether the [`Goal`] gave it, or the [`Table`], or neither.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quotas {
    /// One for each column.
    pub capacity: Vec<usize>,
    /// One for each column.
    pub minimum: Vec<usize>,
    /// One for each row.
    pub demand: Vec<usize>,
}

impl Table {
    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// The quotas that [`solve`](Self::solve) keeps to.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn quotas(&self, goal: &Goal) -> Result<Quotas, OutOfMemory> {
        let or_all = |counts: Option<Cow<'_, [usize]>>, usual, len| match counts {
            Some(counts) => memory::collected(counts.iter().copied()),
            None => memory::filled(usual, len),
        };
        Ok(Quotas {
            capacity: or_all(self.capacities(goal)?, 1, self.columns)?,
            minimum: or_all(self.minimums(goal)?, 0, self.columns)?,
            demand: or_all(self.demands(goal)?, 1, self.rows)?,
        })
    }
}
