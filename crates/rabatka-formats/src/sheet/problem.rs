//! Builds a [`Table`] from the cells, as a [`Reading`] says. Nothing is guessed here but the
//! decimal mark.

mod choices;
mod costs;
mod grid;
mod mark;
pub(super) mod names;
mod pairs;
pub(super) mod points;
mod values;

use rabatka::memory;

use super::jobs::Jobs;
use super::{Row, Sheet};
use crate::error::{ReadError, listed, quoted};
use crate::options::ReadOptions;
use crate::reading::{ColumnRole, Layout, Reading, RowRole};
use crate::table::{Carried, Table};

/// The cells with their reading.
struct Source<'a> {
    sheet: &'a Sheet,
    reading: &'a Reading,
    options: &'a ReadOptions,
    jobs: Option<&'a Jobs>,
    /// The people or the pairs.
    entries: Vec<Row>,
    name_columns: Vec<u32>,
}

pub(super) fn build(
    sheet: &Sheet,
    mut reading: Reading,
    jobs: Option<&Jobs>,
    options: &ReadOptions,
) -> Result<Table, ReadError> {
    let source = Source::new(sheet, &reading, jobs, options)?;
    let mut reader = costs::Reader::new(&source)?;
    let mut table = match reading.layout {
        Layout::Grid => grid::build(&source, &mut reader),
        Layout::Pairs => pairs::build(&source, &mut reader),
        Layout::Choices => choices::build(&source, &reader),
        Layout::Points => Err(ReadError::new("one set of points makes no table of costs")),
    }?;
    let mark = reader.found_mark;
    reading.source.extend(mark.map(|mark| format!("decimal {}", mark::name(mark))));
    if let Some(jobs) = jobs {
        jobs.set_quotas(&mut table, &mut reading)?;
    }
    if !options.values.is_empty() {
        let values = options.values.iter().map(|(word, cost)| match cost {
            Some(cost) => format!("{} costs {cost}", quoted(word)),
            None => format!("{} forbids", quoted(word)),
        });
        reading.rules.push(format!("Values: {}", listed(values, usize::MAX)));
    }
    table.reading = reading;
    table.fill_unlisted(options.unlisted.as_ref())
}

impl<'a> Source<'a> {
    fn new(
        sheet: &'a Sheet,
        reading: &'a Reading,
        jobs: Option<&'a Jobs>,
        options: &'a ReadOptions,
    ) -> Result<Self, ReadError> {
        let entries = reading.rows_of(RowRole::Entry).map(|line| sheet.row(line.number));
        let name_columns =
            reading.columns_of(ColumnRole::Name).map(|column| column.index).collect();
        let entries = memory::collected(entries)?;
        Ok(Self { sheet, reading, options, jobs, entries, name_columns })
    }

    fn column(&self, role: ColumnRole) -> Option<u32> {
        self.reading.columns_of(role).next().map(|column| column.index)
    }

    /// The carried columns, for `people` who each have some of the entries.
    fn carried(
        &self,
        people: usize,
        person_of: impl Fn(usize) -> usize,
    ) -> Result<Vec<Carried>, ReadError> {
        let mut carried = Vec::new();
        for column in self.reading.columns_of(ColumnRole::Carried) {
            let cell =
                |(entry, row)| Some((person_of(entry), self.sheet.cell(row, column.index)?.text));
            let mut texts = memory::collected(self.entries.iter().enumerate().filter_map(cell))?;
            texts.sort_unstable();
            texts.dedup();
            let mut cells = memory::filled(String::new(), people)?;
            for own in texts.chunk_by(|a, b| a.0 == b.0) {
                let own_texts: Vec<&str> = own.iter().map(|&(_, text)| text).collect();
                cells[own[0].0] = memory::string(&own_texts.join("; "))?;
            }
            carried.push(Carried { heading: column.heading.clone(), cells });
        }
        Ok(carried)
    }

    /// Names the people of a table that has a row for each, and reads what else is theirs.
    fn add_people(&self, table: &mut Table, reader: &costs::Reader<'_>) -> Result<(), ReadError> {
        table.row_names = names::of_rows(self)?;
        table.carried = self.carried(self.entries.len(), |entry| entry)?;
        if let Some(column) = self.column(ColumnRole::Demand) {
            let mut demands = memory::reserved(self.entries.len())?;
            for row in &self.entries {
                demands.push(reader.count(row, column, costs::Quota::DEMAND)?);
            }
            table.demand = Some(demands);
        }
        Ok(())
    }
}
