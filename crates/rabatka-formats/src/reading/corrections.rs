//! Cells that are read as another text than the file has.
//!
//! A correction names its cell by other cells where it can, so that it still finds it in a later export.

use super::record::Reading;
use super::window;
use crate::error::ReadError;
use crate::file::sheet::{Row, Sheet};
use crate::text::quoted;

/// A line that so many cells do not tell from the others goes by its number.
const MOST_CELLS: usize = 8;

/// What there is to say of some corrections.
#[derive(Default)]
pub(crate) struct Corrected {
    made: Vec<String>,
    passed_over: Vec<String>,
}

impl Corrected {
    pub(crate) fn tell(self, reading: &mut Reading) {
        reading.rules.extend(self.made);
        self.passed_over.into_iter().for_each(|text| reading.notice(text, None));
    }
}

/// Makes the `corrections` in turn.
pub(crate) fn apply(sheet: &mut Sheet, corrections: &[String]) -> Result<Corrected, ReadError> {
    let mut report = Corrected::default();
    for correction in corrections {
        if !correction.rsplit_once('=').is_some_and(|(cell, _)| cell.contains(':')) {
            let problem = format_args!(
                "found {}, expected a cell and a text, as in Jan:Door=10",
                quoted(correction)
            );
            return Err(ReadError::at("--correct", problem));
        }
        let Some((number, column, text)) = find(sheet, correction) else {
            let text = format!(
                "The correction {} is passed over, as it names no one cell",
                quoted(correction)
            );
            report.passed_over.push(text);
            continue;
        };
        let old = quoted(sheet.cell(&sheet.row(number), column).map_or("", |cell| cell.text));
        report.made.push(format!(
            "Corrected {} from {old} to {}",
            sheet.place(number, column),
            quoted(text)
        ));
        sheet.replace(number, column, text)?;
    }
    Ok(report)
}

/// The correction that gives a cell this `text`.
pub(super) fn of_cell(sheet: &Sheet, number: u64, column: u32, text: &str) -> String {
    let (row, mut start) = (sheet.row(number), String::new());
    let starts = sheet.cells(&row).map(|cell| {
        start = format!("{start}{}{}", if start.is_empty() { "" } else { "," }, cell.text);
        start.clone()
    });
    let name = starts
        .take(MOST_CELLS)
        .find(|start| line_of(sheet, start) == Some(number) && start.parse::<u64>().is_err());
    let heading = sheet.rows.iter().find_map(|row| Some(sheet.cell(row, column)?.text));
    let heading = heading.filter(|heading| heading.parse::<f64>().is_err());
    let names = name.into_iter().chain([number.to_string()]);
    let columns = || heading.map(String::from).into_iter().chain([window::span(column)]);
    let mut ways: Vec<String> = names
        .flat_map(|name| columns().map(move |column| format!("{name}:{column}={text}")))
        .collect();
    let fitting = ways.iter().position(|way| find(sheet, way) == Some((number, column, text)));
    ways.swap_remove(fitting.unwrap_or(ways.len() - 1))
}

/// A name may hold a colon or an equals sign, so each is tried.
fn find<'a>(sheet: &Sheet, correction: &'a str) -> Option<(u64, u32, &'a str)> {
    correction.match_indices('=').find_map(|(end, _)| {
        let (cell, text) = (&correction[..end], &correction[end + 1..]);
        cell.match_indices(':').find_map(|(at, _)| {
            Some((
                line_of(sheet, cell[..at].trim())?,
                column_of(sheet, cell[at + 1..].trim())?,
                text,
            ))
        })
    })
}

fn line_of(sheet: &Sheet, name: &str) -> Option<u64> {
    let is_named = |row: &&Row| match name.parse::<u64>() {
        Ok(number) => row.number == number,
        Err(_) => starts_with(sheet, row, name) || sheet.cells(row).any(|cell| cell.text == name),
    };
    only(sheet.rows.iter().filter(is_named).map(|row| row.number))
}

/// Whether `name` is the row's first cells between commas.
fn starts_with(sheet: &Sheet, row: &Row, name: &str) -> bool {
    let mut rests = sheet.cells(row).scan(name, |rest, cell| {
        let after = rest.strip_prefix(cell.text)?;
        *rest = after.strip_prefix(',').unwrap_or_default();
        Some(after)
    });
    rests.any(str::is_empty)
}

fn column_of(sheet: &Sheet, name: &str) -> Option<u32> {
    let cells = sheet.rows.iter().take(window::TOP_ROWS).flat_map(|row| sheet.cells(row));
    let mut headed = cells.filter(|cell| cell.text == name).map(|cell| cell.column).peekable();
    if headed.peek().is_some() { only(headed) } else { only(window::of_span(name)?) }
}

/// The first item, if no other differs.
fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|other| other == first).then_some(first)
}
