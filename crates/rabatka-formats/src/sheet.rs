//! Tables as people save them. Text and workbooks both become a [`Sheet`] of cells, in which
//! `layout` finds the names and `contents` reads the costs.

mod contents;
pub(crate) mod delimited;
pub(crate) mod encoding;
mod layout;
mod names;
mod number;
mod ods;
pub(crate) mod workbook;

use crate::error::{ReadError, quoted};
use crate::read::{DecimalMark, ReadOptions};
use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// As typed, which may be a number in any notation.
    Text,
    /// A workbook's own number, with a decimal point.
    Number,
    /// A date, a time or a truth value: fit for a name only.
    Label,
    /// No value at all. The text says what there is instead.
    Fault,
}

#[derive(Clone, Copy)]
struct Entry {
    text_start: u32,
    text_end: u32,
    column: u32,
    kind: Kind,
}

/// A cell that is not empty.
#[derive(Clone, Copy)]
struct Cell<'a> {
    /// Without white space at either end.
    text: &'a str,
    column: u32,
    kind: Kind,
}

/// A row that is not empty.
#[derive(Clone)]
struct Row {
    /// The line or sheet row, from 1.
    number: u64,
    entries: std::ops::Range<usize>,
    /// How many cells the line has, empty ones included. A workbook's rows have no end.
    written: u32,
    /// Whether an empty row comes just before.
    after_gap: bool,
}

/// Only the filled cells are kept, so two of them far apart take no more room than two side by side.
#[derive(Default)]
pub(crate) struct Sheet {
    text: String,
    entries: Vec<Entry>,
    rows: Vec<Row>,
    skipped_columns: Vec<u32>,
    is_workbook: bool,
    /// Whether a header that is one cell short has left out its corner, as R's does. With bare
    /// commas it is as likely that each row has one comma too many.
    corner_may_be_missing: bool,
    /// The mark to assume where no cell shows which is meant and the delimiter leaves little doubt.
    usual_mark: Option<DecimalMark>,
    how_read: Vec<String>,
}

/// "A" for the first column, as spreadsheets have it.
fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// White space, and the invisible marks that come with pasted text.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

impl Sheet {
    /// Cells must come in reading order.
    fn push(&mut self, number: u64, column: u32, text: &str, kind: Kind) -> Result<(), ReadError> {
        let text = text.trim_matches(is_blank);
        if text.is_empty() {
            return Ok(());
        }
        let previous = self.rows.last().map(|row| row.number);
        if previous != Some(number) {
            let (start, after_gap) =
                (self.entries.len(), previous.is_some_and(|previous| previous + 1 < number));
            self.rows.push(Row { number, entries: start..start, written: u32::MAX, after_gap });
        }
        self.text.push_str(text);
        let text_end = u32::try_from(self.text.len())
            .map_err(|_| ReadError::new("the cells hold more than 4 GiB of text"))?;
        self.entries.push(Entry {
            text_start: text_end - text.len() as u32,
            text_end,
            column,
            kind,
        });
        if let Some(row) = self.rows.last_mut() {
            row.entries.end += 1;
        }
        Ok(())
    }

    fn cells(
        &self,
        row: &Row,
    ) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator + Clone {
        self.entries[row.entries.clone()].iter().map(|entry| self.view(entry))
    }

    fn view(&self, &Entry { text_start, text_end, column, kind }: &Entry) -> Cell<'_> {
        Cell { text: &self.text[text_start as usize..text_end as usize], column, kind }
    }

    fn cell(&self, row: &Row, column: u32) -> Option<Cell<'_>> {
        let place = self.entries[row.entries.clone()]
            .binary_search_by_key(&column, |entry| entry.column)
            .ok()?;
        Some(self.view(&self.entries[row.entries.start + place]))
    }

    fn place(&self, row: &Row, column: u32) -> String {
        let cell = format!("cell {}{}", letters(column), row.number);
        if self.is_workbook {
            cell
        } else {
            format!("line {}, column {} ({cell})", row.number, column + 1)
        }
    }

    /// Empties the columns with these letters.
    fn skip_columns(&mut self, skipped: &[String]) -> Result<(), ReadError> {
        for name in skipped {
            let column =
                (0..26 * 27 * 27).find(|&column| letters(column).eq_ignore_ascii_case(name.trim()));
            self.skipped_columns.push(column.ok_or_else(|| {
                ReadError::new(format_args!(
                    "--skip-columns takes letters such as F, not {}",
                    quoted(name)
                ))
            })?);
        }
        for row in self.rows.iter_mut().filter(|_| !skipped.is_empty()) {
            let entries = &mut self.entries[row.entries.clone()];
            entries.sort_by_key(|entry| self.skipped_columns.contains(&entry.column));
            row.entries.end = row.entries.start
                + entries.partition_point(|entry| !self.skipped_columns.contains(&entry.column));
        }
        self.rows.retain(|row| !row.entries.is_empty());
        Ok(())
    }

    pub(crate) fn into_table(mut self, options: &ReadOptions) -> Result<Table, ReadError> {
        let wanted =
            options.skip_rows.unwrap_or(0).saturating_add(1)..=options.last_row.unwrap_or(u64::MAX);
        self.rows.retain(|row| wanted.contains(&row.number));
        self.skip_columns(&options.skip_columns)?;
        let layout = layout::find(&mut self, options)?;
        contents::read(&self, &layout, options)
    }
}
