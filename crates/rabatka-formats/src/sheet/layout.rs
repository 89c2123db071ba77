//! Finds the table in a sheet: past titles and notes, with its header and its columns.

use rabatka::memory;

use super::{Cell, Row, Sheet, names, number};
use crate::error::{ReadError, quoted};
use crate::options::{Names, ReadOptions};

/// Titles are sought among this many rows.
const MOST_TITLES: usize = 30;

pub(super) struct Layout {
    /// The row that names the columns.
    pub(super) header: Option<Row>,
    /// The column that names the rows.
    pub(super) name_column: Option<u32>,
    /// Rising.
    pub(super) cost_columns: Vec<u32>,
    pub(super) body: Vec<Row>,
    /// The start of each title and note, up to [`MOST_TITLES`] of them.
    pub(super) passed_over: Vec<String>,
}

pub(super) fn find(sheet: &mut Sheet, options: &ReadOptions) -> Result<Layout, ReadError> {
    let mut rows =
        memory::collected(sheet.rows.iter().filter(|row| !is_decoration(sheet, row)).cloned())?;
    drop_size_line(sheet, &mut rows, options)?;
    let Some(first_costs) = first_row_of_costs(sheet, &rows) else {
        // With names on both sides and no costs, every pair is forbidden.
        return match rows.first() {
            Some(_)
                if rows.len() > 1
                    && rows[0].entries.len() > 1
                    && rows[1..].iter().all(|row| row.entries.len() == 1) =>
            {
                arrange(sheet, rows, Names::Both)
            }
            Some(first) => {
                let (row, cell) =
                    rows.get(1).map_or((first, None), |row| (row, sheet.cells(row).nth(1)));
                let cell = cell.unwrap_or(first_cell(sheet, row));
                Err(ReadError::at(
                    sheet.place(row, cell.column),
                    format_args!(
                        "found {}, expected a cost: the table has none",
                        quoted(cell.text)
                    ),
                ))
            }
            None => Err(ReadError::new("found no filled cell, expected a table")),
        };
    };
    if options.last_row.is_none() {
        drop_notes(sheet, &mut rows, first_costs)?;
    }
    let (left, _) = sheet.extent(&rows[first_costs..]).unwrap_or_default();
    let top = if options.skip_rows.is_some() {
        0
    } else {
        top_row(sheet, &rows, first_costs, left, options)?
    };
    rows.drain(..top);
    refuse_late_header(sheet, &rows)?;
    align_header(sheet, &mut rows, options.names == Some(Names::Both));
    let names = match options.names {
        Some(names) => names,
        None => names::detect(sheet, &rows)?,
    };
    arrange(sheet, rows, names)
}

fn first_cell<'a>(sheet: &'a Sheet, row: &Row) -> Cell<'a> {
    sheet.cells(row).next().expect("a row has a cell")
}

/// A comment, or a fence or rule of Markdown.
fn is_decoration(sheet: &Sheet, row: &Row) -> bool {
    let is_rule = |cell: Cell<'_>| cell.text.bytes().all(|byte| b"-=:+".contains(&byte));
    let text = first_cell(sheet, row).text;
    let is_comment = row.entries.len() == 1
        && (text.starts_with("```") || (row.written == 1 && text.starts_with('#')));
    is_comment
        || (sheet.cells(row).all(is_rule) && sheet.cells(row).any(|cell| cell.text.len() > 1))
}

/// A number alone on the first line is a size, as it is in a plain matrix.
fn drop_size_line(
    sheet: &Sheet,
    rows: &mut Vec<Row>,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    let [first, rest @ ..] = &rows[..] else { return Ok(()) };
    let is_lone = first.written == 1
        && rest
            .first()
            .is_some_and(|next| next.written > 1 && sheet.cells(next).all(|cell| cell.is_cost()));
    match first_cell(sheet, first).text.parse::<usize>() {
        Ok(size) if is_lone && options.skip_rows.is_none() => {
            if rest.len() != size
                || rest.iter().any(|row| (row.written as usize) < size || row.entries.len() > size)
            {
                return Err(ReadError::at(
                    sheet.place(first, 0),
                    format_args!(
                        "found the size {size}, but no {size} × {size} table; if it is a title, pass --skip-rows {}",
                        first.number
                    ),
                ));
            }
            rows.remove(0);
        }
        _ => {}
    }
    Ok(())
}

/// The first row with a cost, not counting the likes of `Week | 51` above a wider header.
fn first_row_of_costs(sheet: &Sheet, rows: &[Row]) -> Option<usize> {
    let has_cost = |row: &Row| sheet.cells(row).any(|cell| cell.is_cost());
    let narrow = rows.iter().take(MOST_TITLES).take_while(|row| row.entries.len() <= 2).count();
    let is_header = |index: usize| {
        let apart = rows[index].after_gap || rows[..index].iter().all(|row| row.entries.len() == 1);
        apart
            && !has_cost(&rows[index])
            && rows[index].entries.len() > 1
            && rows.get(index + 1).is_some_and(|next| {
                has_cost(next) && next.entries.len() > 2 || rows[index].entries.len() > 2
            })
    };
    let start = (1..rows.len().min(narrow + 1)).rev().find(|&index| is_header(index)).unwrap_or(0);
    rows[start..].iter().position(has_cost).map(|offset| start + offset)
}

/// Takes lone lines of text off the end, if an empty row sets them apart from the table.
fn drop_notes(sheet: &Sheet, rows: &mut Vec<Row>, first_costs: usize) -> Result<(), ReadError> {
    let is_quota = |row: &Row| names::is_quota(first_cell(sheet, row).text);
    let Some(gap) = (first_costs + 1..rows.len())
        .find(|&index| rows[index].after_gap && !is_quota(&rows[index]))
    else {
        return Ok(());
    };
    let (table, tail) = rows.split_at(gap);
    let is_note = |row: &Row| {
        row.entries.len() == 1
            && !first_cell(sheet, row).is_cost()
            && !number::is_slip(first_cell(sheet, row).text)
    };
    if tail.iter().all(is_note) {
        rows.truncate(gap);
        return Ok(());
    }
    // Where empty rows are strewn through the table, one more sets nothing apart.
    let is_strewn =
        table.len() == first_costs + 1 && (table[first_costs].after_gap || first_costs == 0);
    let is_short = |row: &Row| row.entries.len() <= 2 && !first_cell(sheet, row).is_cost();
    if is_strewn || !tail.iter().all(is_short) || table.iter().all(|row| row.entries.len() <= 2) {
        return Ok(());
    }
    let (cell, lasts) = (
        first_cell(sheet, &tail[0]),
        [&table[gap - 1], &tail[tail.len() - 1]].map(|row| row.number),
    );
    Err(ReadError::at(
        sheet.place(&tail[0], cell.column),
        format_args!(
            "{} stands apart, and may start a note or a row; say which with --last-row {} or --last-row {}",
            quoted(cell.text),
            lasts[0],
            lasts[1]
        ),
    ))
}

/// The table's first row: its header if that is text, and otherwise its first row of costs.
fn top_row(
    sheet: &Sheet,
    rows: &[Row],
    first_costs: usize,
    left: u32,
    options: &ReadOptions,
) -> Result<usize, ReadError> {
    let is_one_column = rows[first_costs..]
        .iter()
        .all(|row| row.entries.len() == 1 && first_cell(sheet, row).is_cost());
    let named = |row: &Row| {
        if sheet.cells(row).any(|cell| cell.is_cost()) {
            0
        } else {
            sheet.cells(row).filter(|cell| cell.column > left || is_one_column).count()
        }
    };
    let (mut header, mut most_named) = (None, 0);
    for (index, row) in rows[..first_costs].iter().enumerate() {
        // An equally wide row just below is a row of mistyped costs, not the real header.
        let count = named(row);
        if count > most_named || (count > 0 && count == most_named && row.after_gap) {
            (header, most_named) = (Some(index), count);
        }
    }
    if let Some(header) =
        header.filter(|_| !matches!(options.names, Some(Names::Rows | Names::None)))
    {
        return Ok(header);
    }
    // Lone text straight above the costs may be a row that allows nothing, or a mistyped cost.
    let (above, first) = (first_costs.checked_sub(1).map(|index| &rows[index]), &rows[first_costs]);
    let is_named_row =
        !first_cell(sheet, first).is_cost() && !names::is_corner(first_cell(sheet, first).text);
    match above.filter(|above| {
        above.written > 1
            && above.written >= first.written
            && !first.after_gap
            && (is_named_row || number::is_slip(first_cell(sheet, above).text))
            && header.is_none()
            && options.names != Some(Names::Both)
    }) {
        Some(above) => Err(ReadError::at(
            sheet.place(above, first_cell(sheet, above).column),
            format_args!(
                "{} may be a title or a row; say which with --skip-rows {} or --skip-rows {}",
                quoted(first_cell(sheet, above).text),
                above.number,
                above.number - 1
            ),
        )),
        None => Ok(header.unwrap_or(first_costs)),
    }
}

/// A wider row of text just below a first row of costs means that those were a title's.
fn refuse_late_header(sheet: &Sheet, rows: &[Row]) -> Result<(), ReadError> {
    let has_cost = |row: &Row| sheet.cells(row).any(|cell| cell.is_cost());
    match rows {
        [first, second, ..]
            if has_cost(first)
                && !has_cost(second)
                && second.entries.len() > first.entries.len() =>
        {
            let cell = first_cell(sheet, second);
            let problem = format_args!(
                "found a row of text from {}, expected costs; if it is the header, pass --skip-rows {}",
                quoted(cell.text),
                first.number
            );
            Err(ReadError::at(sheet.place(second, cell.column), problem))
        }
        _ => Ok(()),
    }
}

/// R, and people who type with spaces, leave out the corner cell. The header then moves right.
fn align_header(sheet: &mut Sheet, rows: &mut [Row], is_header: bool) {
    let [header, body @ ..] = rows else { return };
    let is_named = |row: &Row| sheet.cell(row, 0).is_some_and(|cell| !cell.is_cost());
    let is_one_short = sheet.corner_may_be_missing
        && body.first().is_some_and(|row| !row.after_gap)
        && body
            .iter()
            .all(|row| row.written.checked_sub(1) == Some(header.written) && is_named(row));
    let fills_last = body.iter().any(|row| sheet.cell(row, header.written).is_some());
    let is_all_names = header.entries.len() == header.written as usize
        && (is_header || sheet.cells(header).all(|cell| !cell.is_cost()));
    if is_one_short
        && fills_last
        && is_all_names
        && !names::is_corner(first_cell(sheet, header).text)
    {
        sheet.entries[header.entries.clone()].iter_mut().for_each(|entry| entry.column += 1);
        header.written += 1;
    }
}

fn arrange(sheet: &Sheet, mut body: Vec<Row>, names: Names) -> Result<Layout, ReadError> {
    let is_kept = |row: &Row| body.binary_search_by_key(&row.number, |kept| kept.number).is_ok();
    let passed_over = sheet
        .rows
        .iter()
        .filter(|row| !is_kept(row) && !is_decoration(sheet, row))
        .map(|row| quoted(first_cell(sheet, row).text))
        .take(MOST_TITLES)
        .collect();
    let (left, right) = sheet.extent(&body).unwrap_or_default();
    let name_column = matches!(names, Names::Both | Names::Rows).then_some(left);
    let first_cost_column = left + u32::from(name_column.is_some());
    let header = matches!(names, Names::Both | Names::Columns).then(|| body.remove(0));
    let cost_columns = match &header {
        Some(header) => memory::collected(
            sheet.cells(header).map(|cell| cell.column).filter(|&at| at >= first_cost_column),
        ),
        None => memory::collected(
            (first_cost_column..=right).filter(|column| !sheet.skipped_columns.contains(column)),
        ),
    }?;
    Ok(Layout { header, name_column, cost_columns, body, passed_over })
}
