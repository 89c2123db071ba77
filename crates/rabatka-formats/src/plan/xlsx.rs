//! A plan as a workbook.

pub(super) mod book;

use std::io::{self, Write};

use rabatka::assign::Side;

use super::Plan;
use super::handout::{Field, Handout};
use super::label::Label;
use crate::rules::earlier::SUMMARY_HEADER;
use crate::rules::file::RULES_SHEET;
use crate::table::Table;
use crate::text::quoted;
use book::{Book, MOST_CHARACTERS, MOST_COLUMNS, MOST_LINES, Size};

const SHEETS_A_PLAN: usize = 5;

impl Table {
    /// Tells ahead of the solve whether a workbook can hold this table's names and carried cells.
    ///
    /// # Errors
    /// They name the first text that is too long, or say that the columns are too many.
    #[doc(hidden)]
    pub fn check_for_workbook(&self) -> io::Result<()> {
        let refuse = |problem: String| {
            Err(io::Error::other(format!("{problem}; shorten it, or write CSV or JSON")))
        };
        if self.carried.len() + 5 + self.periods.as_ref().map_or(0, |all| all.names.len())
            > MOST_COLUMNS
        {
            return refuse(format!("the table has more than a workbook's {MOST_COLUMNS} columns"));
        }
        let names = self.row_names.iter().chain(&self.column_names).map(|name| (name, None));
        let headings = self.carried.iter().map(|column| (&column.heading, None));
        let cells = self.carried.iter().flat_map(|column| {
            column.cells.iter().zip(0..).map(|(cell, row)| (cell, Some((row, &column.heading))))
        });
        // Excel counts in UTF-16.
        let length = |text: &str| text.encode_utf16().count();
        let mut texts = names.chain(headings).chain(cells);
        let Some((text, place)) = texts.find(|(text, _)| length(text) > MOST_CHARACTERS) else {
            return Ok(());
        };
        let what = match place {
            Some((row, heading)) => {
                let person = quoted(&Label::of(row, &self.row_names).to_string());
                format!("the cell for {person} and {}", quoted(heading))
            }
            None => format!("the name {}", quoted(text)),
        };
        let length = length(text);
        refuse(format!(
            "{what} has {length} characters, and a workbook's cell holds {MOST_CHARACTERS}"
        ))
    }
}

pub(super) fn write_plans(
    plans: &[Plan<'_>],
    are_numbered: bool,
    output: &mut dyn Write,
) -> io::Result<()> {
    plans.iter().try_for_each(|plan| plan.table.check_for_workbook())?;
    let mut book = Book::new(size(plans))?;
    for (number, plan) in (1..).zip(plans) {
        let suffix = if are_numbered { format!(" {number}") } else { String::new() };
        let pairs = plan.lines_of_pairs().map(|(row, column, cost, period)| {
            let fields = [Field::Label(row), Field::Label(column), Field::Cost(Some(cost))];
            fields.into_iter().chain(period.map(Field::Label)).collect()
        });
        book.add(&format!("Plan{suffix}"), plan.header(), pairs, &[])?;
        book.add(&format!("Summary{suffix}"), &SUMMARY_HEADER, summary(plan), &notes(plan))?;
        if plan.lines() <= MOST_LINES {
            let people = Handout::new(plan, Side::Rows)?;
            book.add(&format!("By person{suffix}"), &people.header, people.lines(), &[])?;
            let jobs = Handout::new(plan, Side::Columns)?;
            let lines = jobs.lines().flat_map(line_for_each_person);
            book.add(&format!("By job{suffix}"), &jobs.header, lines, &[])?;
            if plan.goal.earlier.is_some() {
                let changes = Handout::of_changes(plan)?;
                book.add(&format!("Changes{suffix}"), &changes.header, changes.lines(), &[])?;
            }
        }
    }
    if let Some(rules) = plans.first().and_then(|plan| plan.goal.rules_file.as_ref()) {
        let lines = rules.lines().map(|line| vec![Field::Label(Label::Name(line))]);
        book.add(RULES_SHEET, &["# The rules of this plan, which --rules reads"], lines, &[])?;
    }
    book.save(output)
}

/// A pair's two names stand on three sheets, and a row's or a column's own on two more.
fn size(plans: &[Plan<'_>]) -> Size {
    let rules = plans.first().and_then(|plan| plan.goal.rules_file.as_deref()).unwrap_or_default();
    let mut size = Size {
        sheets: SHEETS_A_PLAN * plans.len() + 1,
        cells: rules.lines().count(),
        text: rules.len(),
    };
    for &Plan { table, ref pairs, .. } in plans {
        let length = |names: &[String], index: usize| names.get(index).map_or(0, String::len);
        let carried = table.carried.iter().flat_map(|column| &column.cells);
        let own = table.row_names.iter().chain(&table.column_names).chain(carried);
        let paired = pairs.iter().map(|&(row, column)| {
            length(&table.row_names, row) + length(&table.column_names, column)
        });
        size.text += 3 * paired.sum::<usize>() + 2 * own.map(String::len).sum::<usize>();
        size.cells += 7 * (pairs.len() + table.columns) + (5 + table.carried.len()) * table.rows;
    }
    size
}

/// The total, beside the lists of the rows and of the columns that have no pair.
fn summary<'a>(plan: &'a Plan<'_>) -> impl Iterator<Item = Vec<Field<'a>>> {
    let [_, (_, mut columns)] = plan.unmatched();
    let mut rows = plan.unplaced().map(|row| Label::of(row, &plan.table.row_names));
    (0..plan.unplaced().count().max(columns.len()).max(1)).map(move |line| {
        let total = Field::Cost((line == 0).then(|| plan.total.clone()));
        let [row, column] = [rows.next(), columns.next()].map(Vec::from_iter).map(Field::List);
        vec![total, row, column]
    })
}

fn notes(plan: &Plan<'_>) -> Vec<String> {
    let table = plan.table;
    let placed = table.rows - plan.unmatched_rows.len();
    let mut notes = Vec::from_iter(
        plan.doubt().map(|doubt| format!("NOT PROVED THE BEST: the search was stopped; {doubt}")),
    );
    notes.push(format!("Placed: {placed} of {}", table.rows - plan.withdrawn.len()));
    notes.extend(plan.remarks());
    notes.extend(plan.choice_counts().map(|counts| format!("Choices met: {counts}")));
    notes.extend(plan.options());
    notes.push(format!("Read as {}: {}", table.reading.layout, table.summary()));
    notes.extend(table.reading.to_string().lines().map(|line| line.trim_end_matches('.').into()));
    notes
}

/// A job's people stand one below another, each beside the job, so that the sheet can be filtered.
fn line_for_each_person(mut line: Vec<Field<'_>>) -> impl Iterator<Item = Vec<Field<'_>>> {
    let Some(Field::List(people)) = line.pop() else {
        unreachable!("a job's line ends with its people")
    };
    (0..people.len().max(1)).map(move |place| {
        // The job and its period stand on every line, and the two counts on the first.
        let again = |at: usize| place == 0 || at + 2 < line.len();
        let own = line
            .iter()
            .enumerate()
            .map(|(at, field)| if again(at) { field.clone() } else { Field::Cost(None) });
        own.chain([Field::List(Vec::from_iter(people.get(place).copied()))]).collect()
    })
}
