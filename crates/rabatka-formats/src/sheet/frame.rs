//! Finds the table in a sheet: past titles and notes, with its header and its columns.
//!
//! Where most rows are a name and numbers, the numbers show where the table is (`numeric`). In a
//! form's export most cells are words, and its header shows that (`wordy`).

mod edges;
mod empty_lines;
mod header;
mod numeric;
mod points;
mod wordy;

use rabatka::memory::{self, Grow};

use super::words::{self, Topic};
use super::{Cell, Row, Sheet};
use crate::error::ReadError;
use crate::options::{Names, ReadOptions};
use crate::reading::{Layout, Notice};
pub(super) use points::refuse_empty_rows;

/// Titles are sought among this many rows.
const MOST_TITLES: usize = 30;

pub(super) struct Frame {
    /// The rows that name the columns, from the top down.
    pub(super) header: Vec<Row>,
    /// Rising, each with its heading, which may be empty.
    pub(super) columns: Vec<(u32, String)>,
    pub(super) row_names: RowNames,
    pub(super) body: Vec<Row>,
    pub(super) notice: Option<Notice>,
}

/// What the table's shape says of the rows' names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowNames {
    None,
    FirstColumn,
    /// The headings must tell.
    AnyColumn,
}

pub(super) fn find(sheet: &mut Sheet, options: &ReadOptions) -> Result<Frame, ReadError> {
    if options.layout == Some(Layout::Points) {
        return points::find(sheet, options);
    }
    let mut rows =
        memory::collected(sheet.rows.iter().filter(|row| !is_decoration(sheet, row)).cloned())?;
    header::drop_tool_lines(sheet, &mut rows);
    numeric::drop_size_line(sheet, &mut rows, options)?;
    if rows.is_empty() {
        return Err(ReadError::new("found no filled cell, expected a table"));
    }
    let is_wordy = wordy::is_wordy(sheet, &rows, options);
    let (top, names) = if is_wordy {
        (wordy::trim(sheet, &mut rows, options), options.names)
    } else {
        numeric::trim(sheet, &mut rows, options)?
    };
    let mut body = memory::collected(rows.drain(top..))?;
    if !is_wordy {
        numeric::refuse_late_header(sheet, &body)?;
        numeric::align_header(sheet, &mut body, names == Some(Names::Both));
    }
    let mut header = match names {
        Some(Names::Rows | Names::None) => Vec::new(),
        _ => header::of_several_rows(sheet, &rows, &mut body, options),
    };

    let mut notice = None;
    let (has_header, row_names) = match names {
        Some(names) => sides(names),
        None if !header.is_empty() || is_plain_header(sheet, &body[0]) => {
            (true, RowNames::AnyColumn)
        }
        None if is_wordy => (!wordy::is_entry(sheet, &body, options), RowNames::AnyColumn),
        None if is_told(options) => (is_header(sheet, &body[0], options), RowNames::AnyColumn),
        None => {
            let names = edges::detect(sheet, &body)?;
            notice = edges::counting_header(sheet, &body, names)?;
            sides(names)
        }
    };
    if has_header && header.is_empty() {
        header.push(body.remove(0));
    }
    let columns = columns(sheet, &header, &mut body, row_names)?;
    let mut frame = Frame { header, columns, row_names, body, notice };
    empty_lines::settle(sheet, &mut frame, options)?;
    Ok(frame)
}

/// The table's columns with their headings. Copies of the header are taken out of `body`.
fn columns(
    sheet: &Sheet,
    header: &[Row],
    body: &mut Vec<Row>,
    row_names: RowNames,
) -> Result<Vec<(u32, String)>, ReadError> {
    let (left, right) = sheet.extent(header.iter().chain(&*body)).unwrap_or_default();
    let mut columns = if !header.is_empty() {
        header::drop_copies(sheet, header, body);
        header::headings(sheet, header, left)?
    } else {
        unnamed(sheet, left..right + 1)?
    };
    if row_names != RowNames::None && columns.first().is_none_or(|&(first, _)| first > left) {
        columns.try_push((left, String::new()))?;
        columns.rotate_right(1);
    }
    Ok(columns)
}

fn sides(names: Names) -> (bool, RowNames) {
    let has_row_names = matches!(names, Names::Both | Names::Rows);
    let row_names = if has_row_names { RowNames::FirstColumn } else { RowNames::None };
    (matches!(names, Names::Both | Names::Columns), row_names)
}

fn unnamed(sheet: &Sheet, span: std::ops::Range<u32>) -> Result<Vec<(u32, String)>, ReadError> {
    let kept = span.filter(|&column| !sheet.is_skipped(column));
    Ok(memory::collected(kept.map(|column| (column, String::new())))?)
}

/// A comment, a fence or rule of Markdown, or psql's count of rows.
fn is_decoration(sheet: &Sheet, row: &Row) -> bool {
    let is_rule = |cell: Cell<'_>| cell.text.bytes().all(|byte| b"-=:+".contains(&byte));
    let text = sheet.first_cell(row).text;
    let is_comment = row.entries.len() == 1
        && (text.starts_with("```")
            || (text.starts_with('(') && text.ends_with(" rows)"))
            || (row.written == 1 && text.starts_with('#')));
    is_comment
        || (sheet.cells(row).all(is_rule) && sheet.cells(row).any(|cell| cell.text.len() > 1))
}

/// Whether the row heads choices or pairs, whose names may well be numbers.
fn is_plain_header(sheet: &Sheet, row: &Row) -> bool {
    let has = |wanted: fn(Topic) -> bool| {
        sheet.cells(row).take(MOST_TITLES).any(|cell| wanted(Topic::of(cell.text)))
    };
    let is_of_pairs = || {
        has(|topic| matches!(topic, Topic::Person | Topic::Identifier))
            && has(|topic| topic == Topic::Job)
            && has(|topic| matches!(topic, Topic::Cost | Topic::Score))
    };
    !sheet.has_cost(row)
        && (has(|topic| matches!(topic, Topic::Choice { is_plain: true, .. })) || is_of_pairs())
}

/// Whether the options say where the names are, so that the table's edges need not.
fn is_told(options: &ReadOptions) -> bool {
    options.name_column.is_some() || matches!(options.layout, Some(Layout::Pairs | Layout::Choices))
}

fn is_header(sheet: &Sheet, top: &Row, options: &ReadOptions) -> bool {
    let corner = sheet.first_cell(top).text;
    sheet.cells(top).skip(1).any(|cell| !cell.is_cost())
        || words::is_corner(corner)
        || options.name_column.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(corner))
}
