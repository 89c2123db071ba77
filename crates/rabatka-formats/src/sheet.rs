//! Tables as people save them. Text and workbooks both become a [`Sheet`] of cells, in which
//! `layout` finds the names and `contents` reads the costs.

mod contents;
pub(crate) mod delimited;
mod empty_lines;
pub(crate) mod encoding;
mod layout;
mod names;
mod number;
pub(crate) mod workbook;

use rabatka::OutOfMemory;
use rabatka::memory::Grow;

use crate::error::{ReadError, quoted};
use crate::limits::{MAX_CELL_BYTES, MAX_CELLS, MAX_SIDE};
use crate::options::{DecimalMark, ReadOptions};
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
    /// The lines of a text that hold only delimiters, each with its count of cells.
    empty_rows: Vec<(u64, u64)>,
    skipped_columns: Vec<u32>,
    is_workbook: bool,
    /// Whether a delimiter at either end of a line may be a border, as in Markdown.
    has_borders: bool,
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
    /// Adds the cell in row `number`, from 1, and `column`, from 0.
    fn push(&mut self, number: u64, column: u64, text: &str, kind: Kind) -> Result<(), ReadError> {
        let text = text.trim_matches(is_blank);
        if text.is_empty() {
            return Ok(());
        }
        if number > MAX_SIDE as u64 || column >= MAX_SIDE as u64 {
            return Err(ReadError::new(format_args!("a cell lies past row or column {MAX_SIDE}")));
        }
        let column = column as u32;
        if text.len() > MAX_CELL_BYTES {
            return Err(self.too_long(number, column));
        }
        let previous = self.rows.last().map(|row| row.number);
        if previous.zip(self.entries.last().map(|entry| entry.column)) >= Some((number, column)) {
            let problem = "this cell is stored twice or out of order; open and save the workbook";
            return Err(ReadError::at(self.place_at(number, column), problem));
        }
        if previous != Some(number) {
            let (start, after_gap) =
                (self.entries.len(), previous.is_some_and(|previous| previous + 1 < number));
            let row = Row { number, entries: start..start, written: u32::MAX, after_gap };
            self.rows.try_push(row)?;
        }
        let text_end = u32::try_from(self.text.len() + text.len())
            .map_err(|_| ReadError::new("the cells hold more than 4 GiB of text"))?;
        self.text.try_reserve(text.len()).map_err(OutOfMemory::from)?;
        self.text.push_str(text);
        let text_start = text_end - text.len() as u32;
        self.entries.try_push(Entry { text_start, text_end, column, kind })?;
        if let Some(row) = self.rows.last_mut() {
            row.entries.end += 1;
        }
        Ok(())
    }

    fn too_long(&self, number: u64, column: u32) -> ReadError {
        let hint = if self.is_workbook { "" } else { "; is a quote left open?" };
        let problem = format_args!("the cell is past the limit of {MAX_CELL_BYTES} bytes{hint}");
        ReadError::at(self.place_at(number, column), problem)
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
        self.place_at(row.number, column)
    }

    fn place_at(&self, number: u64, column: u32) -> String {
        let cell = format!("cell {}{number}", letters(column));
        if self.is_workbook {
            cell
        } else {
            format!("line {number}, column {} ({cell})", column + 1)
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
            entries.sort_unstable_by_key(|entry| {
                (self.skipped_columns.contains(&entry.column), entry.column)
            });
            row.entries.end = row.entries.start
                + entries.partition_point(|entry| !self.skipped_columns.contains(&entry.column));
        }
        self.rows.retain(|row| !row.entries.is_empty());
        Ok(())
    }

    /// The first and the last column that any of `rows` fills.
    fn extent<'a>(&self, rows: impl IntoIterator<Item = &'a Row>) -> Option<(u32, u32)> {
        let ends = |row: &Row| {
            (self.entries[row.entries.start].column, self.entries[row.entries.end - 1].column)
        };
        let widest = |(left, right): (u32, u32), (first, last)| (left.min(first), right.max(last));
        rows.into_iter().map(ends).reduce(widest)
    }

    /// A stray cell far from the others would make a vast table of forbidden pairs.
    fn check_span(&self) -> Result<(), ReadError> {
        let (Some((left, right)), Some(top), Some(bottom)) =
            (self.extent(&self.rows), self.rows.first(), self.rows.last())
        else {
            return Ok(());
        };
        // Room is left for names and capacities around a table that is just at the limit.
        let (rows, columns) = (bottom.number - top.number + 1, u64::from(right - left) + 1);
        if rows.saturating_sub(2).max(1) * (columns - 1).max(1) <= MAX_CELLS {
            return Ok(());
        }
        Err(ReadError::new(format_args!(
            "the filled cells span {}{} to {}{}, which is {rows} × {columns} cells, and the limit is {MAX_CELLS}; clear any stray cell, or pass --last-row",
            letters(left),
            top.number,
            letters(right),
            bottom.number
        )))
    }

    pub(crate) fn into_table(mut self, options: &ReadOptions) -> Result<Table, ReadError> {
        let wanted =
            options.skip_rows.unwrap_or(0).saturating_add(1)..=options.last_row.unwrap_or(u64::MAX);
        self.rows.retain(|row| wanted.contains(&row.number));
        self.skip_columns(&options.skip_columns)?;
        self.check_span()?;
        let mut layout = layout::find(&mut self, options)?;
        empty_lines::settle(&self, &mut layout, options)?;
        contents::read(&self, &layout, options)
    }
}
