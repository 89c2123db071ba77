//! The table of limits: a line for each job, with its capacity and perhaps its minimum.

use std::collections::HashMap;

use rabatka::OutOfMemory;
use rabatka::memory::{self, Grow};

use super::words::{self, Topic};
use super::{Cell, Kind, Row, Sheet, number};
use crate::error::{ReadError, quoted};
use crate::options::DecimalMark;
use crate::reading::Reading;
use crate::spelling::{folded, nearest};
use crate::table::Table;

const EXPECTED: &str =
    "expected a line for each job, under headings such as `Job`, `Minimum` and `Capacity`";
/// The header is sought among this many rows.
const TOP_ROWS: usize = 30;

#[derive(Default)]
pub(crate) struct Jobs {
    pub(super) names: Vec<String>,
    places: HashMap<String, usize>,
    capacity: Vec<usize>,
    /// Empty if the table has none.
    minimum: Vec<usize>,
    /// How it was read, for people.
    account: String,
}

/// Where the table is in its sheet.
struct Shape {
    first_row: usize,
    name: u32,
    capacity: u32,
    minimum: Option<u32>,
}

impl Shape {
    /// By a header that has a word for a capacity.
    fn of_headings(sheet: &Sheet) -> Option<Self> {
        let topic = |cell: &Cell<'_>| {
            if words::is_capacity(cell.text) { Topic::Capacity } else { Topic::of(cell.text) }
        };
        sheet.rows.iter().take(TOP_ROWS).enumerate().find_map(|(place, header)| {
            let below = sheet.rows.get(place + 1).filter(|_| !sheet.has_cost(header))?;
            let headed = |wanted: Topic| {
                sheet
                    .cells(header)
                    .filter(move |cell| topic(cell) == wanted)
                    .map(|cell| cell.column)
            };
            let is_count =
                |column: &u32| sheet.cell(below, *column).is_none_or(|cell| cell.is_cost());
            let [capacity] = headed(Topic::Capacity).filter(is_count).collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let minimum = headed(Topic::Minimum).next();
            let others = sheet
                .cells(below)
                .map(|cell| cell.column)
                .filter(|&column| column != capacity && Some(column) != minimum);
            let named = headed(Topic::Job).chain(headed(Topic::Person)).chain(others.clone());
            let name = named.clone().find(|column| !is_count(column)).or(named.clone().next())?;
            Some(Self { first_row: place + 1, name, capacity, minimum })
        })
    }

    /// Two columns can only be names and capacities, whatever their headings.
    fn of_two_columns(sheet: &Sheet) -> Option<Self> {
        let first_row =
            sheet.rows.iter().position(|row| row.entries.len() > 1 && sheet.has_cost(row))?;
        let [name, capacity] = sheet.cells(&sheet.rows[first_row]).collect::<Vec<_>>()[..] else {
            return None;
        };
        let mut headings = sheet.rows[..first_row].iter().flat_map(|row| sheet.cells(row));
        let is_vague = headings.any(|cell| {
            matches!(Topic::of(cell.text), Topic::Minimum | Topic::Cost | Topic::Score)
        });
        let [name, capacity] = if capacity.is_cost() { [name, capacity] } else { [capacity, name] };
        (!is_vague).then_some(Self {
            first_row,
            name: name.column,
            capacity: capacity.column,
            minimum: None,
        })
    }
}

/// Whether a sheet has a column of capacities, and no numbers but those and minimums.
pub(super) fn are_in(sheet: &Sheet) -> bool {
    Shape::of_headings(sheet).is_some_and(|shape| {
        let header = &sheet.rows[shape.first_row - 1];
        let is_quota =
            |cell: Cell<'_>| cell.column == shape.capacity || Some(cell.column) == shape.minimum;
        let is_known = |cell: Cell<'_>| {
            sheet
                .cell(header, cell.column)
                .is_some_and(|heading| Topic::of(heading.text) != Topic::Other)
        };
        let numbers = sheet.cells(&sheet.rows[shape.first_row]).filter(|cell| cell.is_cost());
        numbers.filter(|&cell| !is_quota(cell) && !is_known(cell)).count() < 2
    })
}

impl Jobs {
    pub(crate) fn read(sheet: &Sheet) -> Result<Self, ReadError> {
        let shape = Shape::of_headings(sheet).or_else(|| Shape::of_two_columns(sheet));
        let shape = shape.ok_or_else(|| ReadError::new(EXPECTED))?;
        let mut rows = &sheet.rows[shape.first_row..];
        let lone = rows.iter().rev().take_while(|row| row.entries.len() == 1).count();
        rows = &rows[..(rows.len() - lone..rows.len())
            .find(|&at| rows[at].after_gap)
            .unwrap_or(rows.len())];
        let mut jobs = Self::default();
        for row in rows {
            let name = super::problem::names::required(sheet, row, &[shape.name], "job")?;
            let capacity = count(sheet, row, shape.capacity, None)?;
            let total =
                || jobs.capacity.iter().fold(0, |sum: usize, &count| sum.saturating_add(count));
            if words::is_sum(&name) && capacity == total() {
                continue;
            }
            jobs.places.try_reserve(1).map_err(OutOfMemory::from)?;
            if jobs.places.insert(folded(&name), jobs.names.len()).is_some() {
                return Err(sheet.error(
                    row.number,
                    shape.name,
                    format_args!("{} is listed twice", quoted(&name)),
                ));
            }
            jobs.names.try_push(memory::string(&name)?)?;
            jobs.capacity.try_push(capacity)?;
            jobs.minimum.try_extend(
                shape.minimum.map(|column| count(sheet, row, column, Some(0))).transpose()?,
            )?;
        }
        let quotas = if shape.minimum.is_some() { "minimums and capacities" } else { "capacities" };
        jobs.account = format!(
            "Limits: the {quotas} of {} jobs ({})",
            jobs.names.len(),
            sheet.source.join(", ")
        );
        Ok(jobs)
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.places.get(&folded(name)).copied()
    }

    /// What to say of a job that is not here.
    pub(super) fn lack(&self, name: &str) -> String {
        let nearest = nearest(name, self.names.iter().map(String::as_str));
        let hint = nearest.map_or(String::new(), |other| {
            format!("; the nearest name there is {}", quoted(other))
        });
        format!("the limits have no job {}{hint}", quoted(name))
    }

    /// Every column of `table` must be one of these jobs.
    pub(super) fn set_quotas(
        &self,
        table: &mut Table,
        reading: &mut Reading,
    ) -> Result<(), OutOfMemory> {
        let places = || table.column_names.iter().filter_map(|name| self.find(name));
        let mut is_replaced = false;
        for (own, listed) in
            [(&mut table.capacity, &self.capacity), (&mut table.minimum, &self.minimum)]
        {
            if !listed.is_empty() {
                is_replaced |=
                    own.replace(memory::collected(places().map(|place| listed[place]))?).is_some();
            }
        }
        if is_replaced {
            reading.notice("The limits replace the table's own quotas", None);
        }
        reading.rules.push(self.account.clone());
        Ok(())
    }
}

fn count(
    sheet: &Sheet,
    row: &Row,
    column: u32,
    if_empty: Option<usize>,
) -> Result<usize, ReadError> {
    let cell = sheet.cell(row, column);
    // A count has no fraction, so `1,200` and `1.200` can each be meant in only one way.
    let read = |cell: Cell<'_>| {
        let marks = [DecimalMark::Point, DecimalMark::Comma].into_iter();
        let mut counts = marks.filter_map(|mark| number::parse(cell.text, mark).ok()?.0.to_count());
        let count = counts.next().filter(|_| cell.kind.is_typed() || cell.kind == Kind::Number)?;
        counts.all(|other| other == count).then_some(count)
    };
    cell.map_or(if_empty, read).ok_or_else(|| {
        let found = cell.map_or("an empty cell".into(), |cell| quoted(cell.text));
        sheet.error(
            row.number,
            column,
            format_args!("found {found}, expected a whole number, 0 or more"),
        )
    })
}
