//! Rows and columns of empty cells, on a side without names.
//!
//! People leave them as spacers, and programs write them where every pair is forbidden. With
//! indices in place of names, the answer would be another for each reading.

use rabatka::memory::{self, Grow};

use super::layout::Layout;
use super::{Row, Sheet};
use crate::error::ReadError;
use crate::options::{EmptyLines, ReadOptions};

pub(super) fn settle(
    sheet: &Sheet,
    layout: &mut Layout,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    match options.empty_lines {
        Some(EmptyLines::Skip) => Ok(()),
        Some(EmptyLines::Keep) => keep(sheet, layout, options),
        None => refuse_doubtful(sheet, layout, options),
    }
}

/// Empty lines at the end shift no index, and a margin both above and to the left is a margin.
fn refuse_doubtful(sheet: &Sheet, layout: &Layout, options: &ReadOptions) -> Result<(), ReadError> {
    let (Some(first), Some(last)) = (layout.body.first(), layout.body.last()) else {
        return Ok(());
    };
    let left = sheet.extent(layout.header.iter().chain(&layout.body)).unwrap_or_default().0;
    let has_empty_column = (0..left).any(|column| !sheet.skipped_columns.contains(&column));
    let has_empty_top =
        sheet.empty_rows.first().is_some_and(|&(row, _)| row < sheet.rows[0].number);
    let has_margin = has_empty_column && has_empty_top;
    let doubt = |place: String, noun: &str| {
        let problem = format_args!(
            "this {noun} is empty, and may be a spacer or a {noun} that allows no pair; say which with --empty-lines skip or --empty-lines keep"
        );
        Err(ReadError::at(place, problem))
    };
    let shifts = |&row: &u64| row < last.number && !(has_margin && row < first.number);
    if let Some(row) = empty_rows(sheet, layout, options).find(shifts) {
        return doubt(sheet.place_at(row, left), "row");
    }
    if is_bare_text(sheet, layout) && has_empty_column && !has_margin {
        return doubt(sheet.place(first, 0), "column");
    }
    Ok(())
}

fn keep(sheet: &Sheet, layout: &mut Layout, options: &ReadOptions) -> Result<(), ReadError> {
    if is_bare_text(sheet, layout) {
        let filled = layout.cost_columns.last().map_or(0, |last| last + 1);
        let written = layout.body.iter().map(|row| row.written).min().unwrap_or(0);
        let columns =
            (0..written.max(filled)).filter(|column| !sheet.skipped_columns.contains(column));
        layout.cost_columns = memory::collected(columns)?;
    }
    let empty = |number| Row { number, entries: 0..0, written: u32::MAX, after_gap: false };
    let rows = memory::collected(empty_rows(sheet, layout, options).map(empty))?;
    layout.body.try_extend(rows)?;
    layout.body.sort_unstable_by_key(|row| row.number);
    Ok(())
}

/// Whether the table is text with no names at all, so that its delimiters show where it begins.
fn is_bare_text(sheet: &Sheet, layout: &Layout) -> bool {
    let is_named = layout.header.is_some() || layout.name_column.is_some();
    !(is_named || sheet.is_workbook || sheet.has_borders)
}

/// The numbers of the empty rows that may belong to the table, rising. A workbook has such rows
/// all around it, so there only those below a header or a cost count, up to the last cost.
fn empty_rows<'a>(
    sheet: &'a Sheet,
    layout: &Layout,
    options: &ReadOptions,
) -> impl Iterator<Item = u64> + use<'a> {
    let number = |row: Option<&Row>| row.map_or(0, |row| row.number);
    let (top, last) =
        (number(layout.header.as_ref().or(layout.body.first())), number(layout.body.last()));
    // A title or a note takes the empty rows between it and the table.
    let is_first =
        !sheet.is_workbook && layout.header.is_none() && top == number(sheet.rows.first());
    let is_last = !sheet.is_workbook && last == number(sheet.rows.last());
    let span = match layout.name_column {
        Some(_) => 0..0,
        None => {
            let above = if is_first { options.skip_rows.unwrap_or(0) } else { top };
            let end = if is_last { options.last_row.unwrap_or(u64::MAX) } else { last };
            above.saturating_add(1)..end.saturating_add(1)
        }
    };
    let in_workbook = (if sheet.is_workbook { span.clone() } else { 0..0 })
        .filter(|wanted| sheet.rows.binary_search_by_key(wanted, |row| row.number).is_err());
    let width = layout.cost_columns.len() as u64;
    let in_text =
        sheet.empty_rows.iter().filter(move |(row, cells)| span.contains(row) && *cells >= width);
    in_workbook.chain(in_text.map(|&(row, _)| row))
}
