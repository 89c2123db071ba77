//! Text with delimiters between its cells.

use csv_core::ReadFieldResult;
use rabatka::memory::{self, Grow};

use super::{Entry, Kind, Row, Sheet, delimiter};
use crate::error::ReadError;
use crate::limits::{MAX_CELL_BYTES, MAX_SIDE};
use crate::options::{DecimalMark, Delimiter, HashLines, ReadOptions};

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Sheet, ReadError> {
    let (declared, text) = delimiter::split_declaration(text)?;
    let delimiter = match options.delimiter.or(declared) {
        Some(delimiter) => delimiter,
        None => delimiter::detect(text, options.skip_rows.unwrap_or(0))?,
    };
    let (mut sheet, has_comments) = (Sheet::default(), options.hash_lines != Some(HashLines::Keep));
    split(text, delimiter, usize::MAX, has_comments, &mut sheet)?;
    sheet.usual_mark =
        matches!(delimiter, Delimiter::Comma | Delimiter::Space).then_some(DecimalMark::Point);
    let mut lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("# "));
    sheet.corner_may_be_missing = delimiter != Delimiter::Comma
        || lines.next().is_some_and(|first| first.trim_start().starts_with('"'));
    sheet.has_borders = delimiter == Delimiter::Pipe;
    sheet.is_spaced = delimiter == Delimiter::Space;
    sheet.source.push(delimiter.byte_and_name().1.into());
    Ok(sheet)
}

pub(super) fn split(
    text: &str,
    delimiter: Delimiter,
    most_rows: usize,
    has_comments: bool,
    sheet: &mut Sheet,
) -> Result<(), ReadError> {
    if delimiter != Delimiter::Space {
        return split_records(text, delimiter.byte_and_name().0, most_rows, has_comments, sheet);
    }
    let wide = delimiter::has_wide_gaps(text);
    for (number, line) in (1..).zip(text.lines()).take(most_rows) {
        if has_comments && line.starts_with("# ") {
            sheet.comments.try_push((number, memory::string(line)?, 1))?;
            continue;
        }
        let cells: &mut dyn Iterator<Item = &str> =
            if wide { &mut delimiter::wide_cells(line) } else { &mut line.split_whitespace() };
        let mut written = 0;
        for cell in cells {
            sheet.push(number, written, unwrapped(cell.trim()), Kind::Text)?;
            written += 1;
        }
        end_line(sheet, number, written);
    }
    Ok(())
}

fn split_records(
    text: &str,
    delimiter: u8,
    most_rows: usize,
    has_comments: bool,
    sheet: &mut Sheet,
) -> Result<(), ReadError> {
    let mut quoted = QuotedReader {
        reader: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
        buffer: memory::filled(0, MAX_CELL_BYTES + 2)?,
        delimiter,
    };
    // The line being read, and the one after the last filled row.
    let (mut rest, mut line, mut after_filled) = (text, 1, u64::MAX);
    while sheet.rows.len() < most_rows {
        let record = rest.trim_start_matches(['\n', '\u{feff}']);
        line += rest[..rest.len() - record.len()].matches('\n').count() as u64;
        if record.is_empty() {
            break;
        }
        let (first_line, after) = record.split_once('\n').unwrap_or((record, ""));
        let number = line;
        (rest, line) = (after, line + 1);
        if has_comments && first_line.starts_with("# ") {
            let cells = first_line.split(char::from(delimiter));
            let first = memory::string(cells.clone().next().unwrap_or_default().trim())?;
            sheet.comments.try_push((number, first, cells.count()))?;
            continue;
        }
        let written = if first_line.contains('"') {
            (rest, line) = (record, number);
            quoted.read_record(&mut rest, &mut line, sheet)?
        } else {
            split_unquoted(first_line, number, delimiter, sheet)?
        };
        if let Some(row) = end_line(sheet, number, written) {
            (row.after_gap, after_filled) = (after_filled < number, line);
        } else if written > 1 {
            sheet.empty_rows.try_push((number, written))?;
        }
    }
    Ok(())
}

/// Returns the count of cells. The line is stored once, and its cells point into that.
fn split_unquoted(
    line: &str,
    number: u64,
    delimiter: u8,
    sheet: &mut Sheet,
) -> Result<u64, ReadError> {
    let (kept, mut start, mut column, mut is_begun) = (sheet.keep(line)?, 0, 0, false);
    for cell in line.as_bytes().split(|&byte| byte == delimiter) {
        let end = start + cell.len();
        let is_bare = matches!(cell, [b'0'..=b'9'] | [b'0'..=b'9' | b'-', .., b'0'..=b'9']);
        if is_bare && is_begun && cell.len() <= MAX_CELL_BYTES && column < MAX_SIDE as u64 {
            let (text_start, text_end) = (kept + start as u32, kept + end as u32);
            let entry = Entry { text_start, text_end, column: column as u32, kind: Kind::Text };
            sheet.entries.try_push(entry)?;
            sheet.rows.last_mut().into_iter().for_each(|row| row.entries.end += 1);
        } else {
            let content = content(&line[start..end], delimiter);
            sheet.push_part((number, column), content, Some((line, kept)))?;
            is_begun = sheet.rows.last().is_some_and(|row| row.number == number);
        }
        (start, column) = (end + 1, column + 1);
    }
    Ok(column)
}

fn content(cell: &str, delimiter: u8) -> (&str, Kind) {
    // Between pipes, people pad every cell to line them up.
    let is_padded_dash = matches!(cell.trim_start(), "-  " | "-   ") && delimiter != b'|';
    let kind = if is_padded_dash { Kind::PaddedDash } else { Kind::Text };
    (unwrapped(cell.trim()), kind)
}

/// Reads CSV a field at a time, so that no line, however long, is held twice.
struct QuotedReader {
    reader: csv_core::Reader,
    buffer: Vec<u8>,
    delimiter: u8,
}

impl QuotedReader {
    /// Takes a record off `rest`, counts its lines in `line`, and returns its count of cells.
    fn read_record(
        &mut self,
        rest: &mut &str,
        line: &mut u64,
        sheet: &mut Sheet,
    ) -> Result<u64, ReadError> {
        let (number, mut written, mut is_last) = (*line, 0, false);
        while !is_last {
            let (mut result, read, wrote) =
                self.reader.read_field(rest.as_bytes(), &mut self.buffer);
            if result == ReadFieldResult::InputEmpty {
                // Only inside quotes does a line feed not end the field.
                result = self.reader.read_field(b"\n", &mut self.buffer[wrote..]).0;
            }
            let column = u32::try_from(written).unwrap_or(u32::MAX - 1);
            let left_open = || {
                let problem = "found a quote that is not closed, expected one at the cell's end";
                sheet.error(number, column, problem)
            };
            is_last = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => true,
                ReadFieldResult::InputEmpty => return Err(left_open()),
                ReadFieldResult::OutputFull => return Err(sheet.too_long(number, column)),
            };
            let raw;
            (raw, *rest) = rest.split_at(read);
            let typed = raw.strip_suffix([char::from(self.delimiter), '\n']).unwrap_or(raw);
            *line += u64::from(raw.ends_with('\n'));
            let cell = if !typed.starts_with('"') {
                typed.into()
            } else if typed.trim_end().ends_with('"') {
                *line += typed.matches('\n').count() as u64;
                String::from_utf8_lossy(&self.buffer[..wrote])
            } else if typed.contains('\n') {
                return Err(left_open());
            } else {
                // The library would make 12 of `"1"2`.
                typed.into()
            };
            sheet.push_part((number, written), content(&cell, self.delimiter), None)?;
            written += 1;
        }
        Ok(written)
    }
}

/// Notes how many cells the line had, and returns its row unless all were empty.
fn end_line(sheet: &mut Sheet, number: u64, written: u64) -> Option<&mut Row> {
    let row = sheet.rows.last_mut().filter(|row| row.number == number)?;
    row.written = u32::try_from(written).unwrap_or(u32::MAX);
    Some(row)
}

/// Takes off quotes that a space hid from the CSV reader, and what exporters add to keep a cell text.
fn unwrapped(cell: &str) -> &str {
    let quoted =
        cell.strip_prefix("=\"").or(cell.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    quoted.filter(|inner| !inner.contains('"')).or(guarded).unwrap_or(cell)
}
