//! Finds the table in a sheet: past titles and notes, with its header and its columns.

use super::{Cell, Row, Sheet, names};
use crate::error::{ReadError, quoted};
use crate::read::{Names, ReadOptions};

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
    pub(super) rows_passed_over: usize,
}

pub(super) fn find(sheet: &mut Sheet, options: &ReadOptions) -> Result<Layout, ReadError> {
    let mut rows: Vec<Row> =
        sheet.rows.iter().filter(|row| !is_decoration(sheet, row)).cloned().collect();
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
    drop_notes(sheet, &mut rows, first_costs);
    let left =
        rows[first_costs..].iter().map(|row| first_cell(sheet, row).column).min().unwrap_or(0);
    let top = if options.skip_rows.is_some() {
        0
    } else {
        top_row(sheet, &rows, first_costs, left, options)?
    };
    rows.drain(..top);
    align_header(sheet, &mut rows);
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
    let is_rule = |cell: Cell<'_>| {
        cell.text.len() >= 3 && cell.text.bytes().all(|byte| b"-=:+".contains(&byte))
    };
    let text = first_cell(sheet, row).text;
    let is_comment = row.entries.len() == 1
        && (text.starts_with("```") || (row.written == 1 && text.starts_with('#')));
    is_comment || sheet.cells(row).all(is_rule)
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

/// Takes lone lines of text off the end, if they stand apart from the table.
fn drop_notes(sheet: &Sheet, rows: &mut Vec<Row>, first_costs: usize) {
    let is_lone_text = |row: &Row| row.entries.len() == 1 && !first_cell(sheet, row).is_cost();
    let end = rows
        .iter()
        .rposition(|row| !is_lone_text(row))
        .map_or(0, |last| last + 1)
        .max(first_costs + 1);
    // Where empty rows are strewn through the table, one more sets nothing apart.
    let gaps_count = rows[first_costs + 1..end].iter().all(|row| !row.after_gap);
    if let Some(offset) = rows[end..].iter().position(|row| row.after_gap && gaps_count) {
        rows.truncate(end + offset);
    }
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
    let mut header: Option<usize> = None;
    for (index, row) in rows[..first_costs].iter().enumerate().filter(|(_, row)| named(row) > 0) {
        // An equally wide row just below is a row of mistyped costs, not the real header.
        if header.is_none_or(|best| {
            named(row) > named(&rows[best]) || (named(row) == named(&rows[best]) && row.after_gap)
        }) {
            header = Some(index);
        }
    }
    if let Some(header) =
        header.filter(|_| !matches!(options.names, Some(Names::Rows | Names::Neither)))
    {
        return Ok(header);
    }
    // Lone text straight above named rows may be a row that allows nothing.
    let (above, first) = (first_costs.checked_sub(1).map(|index| &rows[index]), &rows[first_costs]);
    let is_named_row =
        !first_cell(sheet, first).is_cost() && !names::is_corner(first_cell(sheet, first).text);
    match above.filter(|above| {
        above.written > 1
            && above.written >= first.written
            && !first.after_gap
            && is_named_row
            && header.is_none()
            && options.names != Some(Names::Both)
    }) {
        Some(above) => Err(ReadError::at(
            sheet.place(above, first_cell(sheet, above).column),
            format_args!(
                "{} may be a title, or a row that allows no column; say which with --skip-rows {} or --skip-rows {}",
                quoted(first_cell(sheet, above).text),
                above.number,
                above.number - 1
            ),
        )),
        None => Ok(header.unwrap_or(first_costs)),
    }
}

/// R, and people who type with spaces, leave out the corner cell. The header then moves right.
fn align_header(sheet: &mut Sheet, rows: &mut [Row]) {
    let [header, body @ ..] = rows else { return };
    let is_named = |row: &Row| sheet.cell(row, 0).is_some_and(|cell| !cell.is_cost());
    let is_one_short = !body.is_empty()
        && body
            .iter()
            .all(|row| row.written.checked_sub(1) == Some(header.written) && is_named(row));
    let fills_last = body.iter().any(|row| sheet.cell(row, header.written).is_some());
    let is_all_names = header.entries.len() == header.written as usize
        && sheet.cells(header).all(|cell| !cell.is_cost());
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
    let rows_passed_over = sheet.rows.len() - body.len();
    let ends =
        |row: &Row| [first_cell(sheet, row).column, sheet.entries[row.entries.end - 1].column];
    let (left, right) = body
        .iter()
        .map(ends)
        .fold((u32::MAX, 0), |(left, right), [first, last]| (left.min(first), right.max(last)));
    let name_column = matches!(names, Names::Both | Names::Rows).then_some(left);
    let first_cost_column = left + u32::from(name_column.is_some());
    let header = matches!(names, Names::Both | Names::Columns).then(|| body.remove(0));
    let cost_columns: Vec<u32> = match &header {
        Some(header) => sheet
            .cells(header)
            .map(|cell| cell.column)
            .filter(|&column| column >= first_cost_column)
            .collect(),
        None => (first_cost_column..=right)
            .filter(|column| !sheet.skipped_columns.contains(column))
            .collect(),
    };
    Ok(Layout { header, name_column, cost_columns, body, rows_passed_over })
}
