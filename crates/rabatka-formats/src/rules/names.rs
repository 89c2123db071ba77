//! Finds the rows and columns that a rule names.

use std::cell::OnceCell;
use std::fmt::Display;

use rabatka::assign::Side;

use crate::error::ReadError;
use crate::table::Table;
use crate::table::lookup::Lookup;

/// No name is taken to have more commas than this.
const MOST_COMMAS: usize = 20;

/// One side of a table. Most runs name nothing, so its lookup is made on demand.
pub(super) struct Names<'a> {
    pub(super) table: &'a Table,
    pub(super) side: Side,
    /// Whether a name that has been respelled still counts.
    follows: bool,
    lookup: OnceCell<Lookup<'a>>,
}

impl<'a> Names<'a> {
    /// The limits of a job that was merged into another must not become that one's.
    pub(super) fn of(table: &'a Table) -> [Self; 2] {
        [Side::Rows, Side::Columns].map(|side| Self {
            table,
            side,
            follows: side == Side::Rows,
            lookup: OnceCell::new(),
        })
    }

    /// A pair with such a job does.
    pub(super) fn for_pairs(table: &'a Table) -> [Self; 2] {
        Self::of(table).map(|names| Self { follows: true, ..names })
    }

    fn indices(&self, name: &str) -> Vec<usize> {
        if self.follows { self.lookup().follow(name) } else { self.lookup().find_all(name) }
    }

    fn lookup(&self) -> &Lookup<'a> {
        self.lookup.get_or_init(|| self.table.lookup(self.side))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        !self.indices(name).is_empty()
    }

    /// A job has a column in each of its periods.
    pub(super) fn find_all(&self, flag: &str, name: &str) -> Result<Vec<usize>, ReadError> {
        Some(self.indices(name)).filter(|found| !found.is_empty()).ok_or_else(|| {
            let noun = if self.side == Side::Rows { "row" } else { "column" };
            let hint = if self.lookup().has_names() {
                ""
            } else {
                "; that side has no names, and counts from 0"
            };
            ReadError::at(flag, format_args!("the table has no {noun} {:?}{hint}", name.trim()))
        })
    }

    /// The names of a list. A name may hold commas, so the longest that fits is taken.
    pub(super) fn split<'t>(&self, list: &'t str) -> Vec<&'t str> {
        let (mut names, mut rest) = (Vec::new(), list);
        while !rest.is_empty() {
            let ends = || rest.match_indices(',').map(|(end, _)| end).chain([rest.len()]);
            let fitting = ends().take(MOST_COMMAS).filter(|&end| self.has(&rest[..end])).last();
            let end = fitting.or(ends().next()).unwrap_or(rest.len());
            names.push(&rest[..end]);
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        names
    }

    /// What each name of a list stands for.
    pub(super) fn members(&self, flag: &str, list: &str) -> Result<Vec<Vec<usize>>, ReadError> {
        self.split(list).into_iter().map(|name| self.find_all(flag, name)).collect()
    }
}

pub(super) fn malformed(flag: &str, found: &str, expected: impl Display) -> ReadError {
    ReadError::at(flag, format_args!("found {found:?}, expected {expected}"))
}

pub(super) fn count(flag: &str, text: &str) -> Result<usize, ReadError> {
    text.trim().parse().map_err(|_| malformed(flag, text, "a whole number, 0 or more"))
}
