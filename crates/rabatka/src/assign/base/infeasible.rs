//! Who is to blame where no plan exists.

use std::fmt;

use super::clause::{Clause, Rule};
use super::wording::{NO_NAMES, Terms, by_count, counted, named};
use crate::memory::{self, OutOfMemory};

/// One side of a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The rows.
    Rows,
    /// The columns.
    Columns,
}

/// A set of rows, or of columns, and the too few partners that they are allowed.
///
/// Where the quotas alone would allow a plan, it is a set of [`rules`](Self::rules) that cannot all hold,
/// and has the rows and columns that those name. A search gives no places, and a shortfall of 1.
///
/// Like an answer, it depends on the input alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Infeasible {
    /// The side that cannot all be paired. The other list holds every partner that it is allowed,
    /// or where fixed pairs are too many, the partners in those.
    pub side: Side,
    /// The rows, from 0 and rising.
    pub rows: Vec<usize>,
    /// The columns, from 0 and rising.
    pub columns: Vec<usize>,
    /// How many places those columns have for those rows, or have to fill.
    pub places: usize,
    /// By how many pairs they fall short.
    pub shortfall: usize,
    /// The groups whose limits are in the way, from 0 and rising.
    pub groups: Vec<usize>,
    /// Boxed, as every `Result` of a solve is as large as this error.
    pub(crate) story: Box<Story>,
}

/// What a message needs beyond the public fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Story {
    pub(crate) cause: Cause,
    /// The columns and the limit of the first few blamed groups.
    pub(crate) groups: Vec<(Vec<usize>, usize)>,
    /// The first few fixed pairs that use up a partner of those who fall short.
    pub(crate) fixed: Vec<(usize, usize)>,
    /// The blamed rows that have a demand of 0.
    pub(crate) idle: Vec<usize>,
    /// The rules of a conflict.
    clauses: Vec<Clause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Forbidden pairs, where each row takes one column.
    Forbidden,
    /// Every place must be used, as the rows want more of them than there are.
    Outnumbered {
        wanted: usize,
        places: usize,
    },
    Demands,
    Minimums,
    /// A row, a column or a group has more fixed pairs than it may have pairs.
    Fixed,
    /// The minimums and fixed pairs of a group's columns add up to more than its limit.
    GroupMinimums,
    /// Some rules cannot all hold. A cut also tells by how much.
    Conflict {
        is_cut: bool,
        allows_partial: bool,
    },
}

impl Infeasible {
    pub(crate) const RULES_SHOWN: usize = 3;

    pub(crate) fn new(
        (side, cause): (Side, Cause),
        [rows, columns]: [Vec<usize>; 2],
        places: usize,
        shortfall: usize,
    ) -> Self {
        let (groups, fixed, idle, clauses) = Default::default();
        let story = Box::new(Story { cause, groups, fixed, idle, clauses });
        Self { side, rows, columns, places, shortfall, groups: Vec::new(), story }
    }

    /// `shortfall` is that of a cut.
    pub(crate) fn of_clauses(
        mut clauses: Vec<Clause>,
        shortfall: Option<usize>,
        allows_partial: bool,
    ) -> Result<Self, OutOfMemory> {
        clauses.sort_unstable();
        let all = |side: fn(&Clause) -> &Vec<usize>| {
            let mut all = memory::collected(clauses.iter().flat_map(side).copied())?;
            all.sort_unstable();
            all.dedup();
            Ok::<_, OutOfMemory>(all)
        };
        let with =
            |rules: &'static [Rule]| clauses.iter().filter(|clause| rules.contains(&clause.rule));
        let of_rows = with(&[Rule::FullRows, Rule::RowMinimum]).next().is_some();
        let side = if of_rows || shortfall.is_none() { Side::Rows } else { Side::Columns };
        let places = with(&[Rule::Capacity]).map(|clause| clause.bounds[1] as usize).sum();
        let cause = Cause::Conflict { is_cut: shortfall.is_some(), allows_partial };
        let sides = [all(|clause| &clause.rows)?, all(|clause| &clause.columns)?];
        let mut blame = Self::new((side, cause), sides, places, shortfall.unwrap_or(1));
        blame.groups = memory::collected(with(&[Rule::Group]).map(|clause| clause.entry))?;
        blame.story.clauses = clauses;
        Ok(blame)
    }

    /// The sets that are in the way, each as the name of its option and its place in that list.
    pub fn rules(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let sets = self.story.clauses.iter().filter(|clause| clause.rule != Rule::Group);
        let groups = self.groups.iter().map(|&group| ("groups", group));
        groups.chain(sets.filter_map(|clause| Some((clause.rule.list()?, clause.entry))))
    }

    /// Whether a column that must run has a minimum or a mix in the way, which `optional` would excuse.
    pub fn blames_minimums(&self) -> bool {
        let is_minimum = |clause: &Clause| {
            clause.rule == Rule::Minimum || (clause.rule == Rule::Mix && clause.bounds[0] > 0)
        };
        matches!(self.story.cause, Cause::Minimums | Cause::GroupMinimums)
            || self.story.clauses.iter().any(is_minimum)
    }

    /// Whether the fault lies only in asking for a full plan, so that `partial` would give one.
    pub fn allows_partial(&self) -> bool {
        matches!(
            self.story.cause,
            Cause::Forbidden
                | Cause::Outnumbered { .. }
                | Cause::Demands
                | Cause::Conflict { allows_partial: true, .. }
        )
    }

    /// The explanation, with the names of all rows and of all columns in place of indices. A side
    /// whose list of names is empty keeps its indices.
    ///
    /// "Ola, Jan and Ewa can only take Bar and Door, which have 2 places"
    pub fn describe(
        &self,
        row_names: &[impl AsRef<str>],
        column_names: &[impl AsRef<str>],
    ) -> String {
        self.describe_in(&Terms::MATRIX, row_names, column_names)
    }

    /// The same in other terms.
    #[doc(hidden)]
    pub fn describe_in(
        &self,
        terms: &Terms,
        row_names: &[impl AsRef<str>],
        column_names: &[impl AsRef<str>],
    ) -> String {
        let Terms { row, rows: all_rows, no_row, column, fixed, demand_of } = *terms;
        let rows = named("row", &self.rows, row_names);
        let columns = named("column", &self.columns, column_names);
        let (places, short) = (counted(self.places, "place"), self.shortfall);
        let has = by_count(self.columns.len(), "has", "have");
        let takers = if self.rows.is_empty() { no_row } else { &rows };
        let mut story = match (self.story.cause, self.side) {
            (Cause::Forbidden | Cause::Demands, Side::Rows) if self.columns.is_empty() => {
                format!("{rows} {} no allowed {column}", by_count(self.rows.len(), "has", "have"))
            }
            (Cause::Forbidden, Side::Rows) => {
                format!("{rows} can only take {columns}, which {has} {places}")
            }
            (Cause::Forbidden, _) if self.rows.is_empty() => {
                format!("{columns} has no allowed {row}")
            }
            (Cause::Forbidden, _) => {
                format!("{columns} {has} {places} to fill, and can only take {rows}")
            }
            (Cause::Outnumbered { wanted, places: all }, _) => format!(
                "the {all_rows} want {wanted} places, and there {} only {all}: {} too few. Even those \
                 cannot all be used, as {columns} {has} {places} and can {}, which leaves {short} \
                 empty",
                by_count(all, "is", "are"),
                wanted - all,
                if self.rows.is_empty() {
                    format!("take {no_row}")
                } else {
                    format!("only take {rows}")
                },
            ),
            (Cause::Demands, _) => format!(
                "{rows} {} {}, and can get only {} in {columns}: {short} short",
                by_count(self.rows.len(), "needs", "need"),
                counted(self.places + short, "place"),
                self.places,
            ),
            (Cause::Minimums, _) => format!(
                "{columns} must have at least {places} filled, and {takers} can fill {}: {short} short",
                if self.rows.is_empty() {
                    "any".into()
                } else {
                    format!("only {}", self.places - short)
                },
            ),
            (Cause::Fixed, Side::Rows) => format!(
                "{rows} is {fixed} to {columns}, and takes only {}: {short} too many",
                self.places,
            ),
            (Cause::Fixed, _) => format!(
                "{columns} has {places}, and {rows} {} {fixed} to it: {short} too many",
                by_count(self.rows.len(), "is", "are"),
            ),
            (Cause::GroupMinimums, _) => format!(
                "the minimums and {fixed} pairs of {columns} need {places}, which is {short} too many"
            ),
            (Cause::Conflict { is_cut, .. }, _) => {
                const SHOWN: usize = 12;
                let clauses = self
                    .story
                    .clauses
                    .iter()
                    .map(|clause| clause.describe(terms, row_names, column_names));
                let mut told: Vec<String> = clauses.take(SHOWN).collect();
                let left = self.story.clauses.len() - told.len();
                told.extend((left > 0).then(|| format!("and {}", counted(left, "more rule"))));
                let (told, start) = (told.join("; "), "these rules cannot all hold");
                if is_cut {
                    format!("with the pairs that are allowed, {start}: {told}: {short} short")
                } else {
                    format!("with these places and the pairs that are allowed, {start}: {told}")
                }
            }
        };
        for (members, most) in &self.story.groups {
            let members = named("column", members, column_names);
            story += &format!("; the group of {members} takes at most {most}");
        }
        for &(row, column) in &self.story.fixed {
            let (row, column) =
                (named("row", &[row], row_names), named("column", &[column], column_names));
            story += &format!("; {row} is {fixed} to {column}");
        }
        if !self.story.idle.is_empty() {
            story += &format!("; {demand_of} {} is 0", named("row", &self.story.idle, row_names));
        }
        story
    }
}

impl fmt::Display for Infeasible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(NO_NAMES, NO_NAMES))
    }
}
