//! Text with delimiters between its cells.

use csv_core::ReadFieldResult;
use rabatka::memory::{self, Grow};

use super::{Kind, Row, Sheet, names, number};
use crate::error::{ReadError, quoted};
use crate::limits::MAX_CELL_BYTES;
use crate::options::{DecimalMark, Delimiter, ReadOptions};

/// The rows by which the delimiter is judged.
const SAMPLE_ROWS: usize = 50;

impl Delimiter {
    /// Those likeliest to be meant when they appear come first.
    const ALL: [Self; 5] = [Self::Tab, Self::Semicolon, Self::Pipe, Self::Comma, Self::Space];

    fn byte_and_name(self) -> (u8, &'static str) {
        match self {
            Self::Tab => (b'\t', "tabs"),
            Self::Semicolon => (b';', "semicolons"),
            Self::Pipe => (b'|', "pipes"),
            Self::Comma => (b',', "commas"),
            Self::Space => (b' ', "spaces"),
        }
    }
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Sheet, ReadError> {
    let (declared, text) = split_declaration(text)?;
    let delimiter = match options.delimiter.or(declared) {
        Some(delimiter) => delimiter,
        None => detect(text, options.skip_rows.unwrap_or(0))?,
    };
    let mut sheet = Sheet::default();
    split(text, delimiter, usize::MAX, &mut sheet)?;
    sheet.usual_mark =
        matches!(delimiter, Delimiter::Comma | Delimiter::Space).then_some(DecimalMark::Point);
    sheet.corner_may_be_missing =
        delimiter != Delimiter::Comma || text.trim_start().starts_with('"');
    sheet.has_borders = delimiter == Delimiter::Pipe;
    sheet.how_read.push(delimiter.byte_and_name().1.into());
    Ok(sheet)
}

/// Takes Excel's `sep=;` off the first line, and leaves the line so that the others keep their numbers.
fn split_declaration(text: &str) -> Result<(Option<Delimiter>, &str), ReadError> {
    let (line, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let Some((keyword, value)) = line.trim_start_matches('"').split_at_checked(4) else {
        return Ok((None, text));
    };
    if !keyword.eq_ignore_ascii_case("sep=") {
        return Ok((None, text));
    }
    match Delimiter::ALL
        .into_iter()
        .find(|delimiter| value.as_bytes().first() == Some(&delimiter.byte_and_name().0))
    {
        Some(delimiter) => Ok((Some(delimiter), rest)),
        None => Err(ReadError::at(
            "line 1, column 5",
            format_args!(
                "found {}, expected a comma, semicolon, tab or pipe after `sep=`",
                quoted(value)
            ),
        )),
    }
}

/// The delimiter under which the most of what starts like a number is one.
fn detect(text: &str, skipped: u64) -> Result<Delimiter, ReadError> {
    let mut best = (Delimiter::Comma, 0.0);
    for delimiter in Delimiter::ALL {
        let mut sheet = Sheet::default();
        // Under the wrong delimiter quotes fall out of step and cells grow long. That is no fault
        // yet, and the rows before it still count.
        match split(text, delimiter, SAMPLE_ROWS.saturating_add(skipped as usize), &mut sheet) {
            Err(error) if !error.is_in_content() => return Err(error),
            _ => {}
        }
        let (mut good, mut bad) = (0.0, 0.0);
        for row in sheet.rows.iter().filter(|row| row.number > skipped) {
            for cell in sheet
                .cells(row)
                .filter(|cell| cell.text.contains(|character: char| character.is_ascii_digit()))
            {
                if row.written > 1 && number::is_number(cell.text) {
                    good += 1.0;
                } else if row.written == 1 || !cell.text.starts_with(char::is_alphabetic) {
                    bad += 1.0;
                }
            }
        }
        let share = good / (good + bad);
        // Commas and spaces also stand inside numbers and names, so the others need not be perfect.
        if share > 0.6 && !matches!(delimiter, Delimiter::Comma | Delimiter::Space) {
            return Ok(delimiter);
        }
        // A comma before a space is a list's, and without it the line would be numbers all the same.
        if share > best.1 + if delimiter == Delimiter::Space { 0.2 } else { 0.0 } {
            best = (delimiter, share);
        }
    }
    let present = |delimiter: &Delimiter| text.as_bytes().contains(&delimiter.byte_and_name().0);
    Ok(if best.1 > 0.0 {
        best.0
    } else {
        Delimiter::ALL.into_iter().find(present).unwrap_or(Delimiter::Comma)
    })
}

fn split(
    text: &str,
    delimiter: Delimiter,
    most_rows: usize,
    sheet: &mut Sheet,
) -> Result<(), ReadError> {
    if delimiter != Delimiter::Space {
        return split_records(text, delimiter.byte_and_name().0, most_rows, sheet);
    }
    let wide = !is_table(text, str::split_whitespace) && is_table(text, wide_cells);
    for (number, line) in (1..).zip(text.lines()).take(most_rows) {
        let cells: &mut dyn Iterator<Item = &str> =
            if wide { &mut wide_cells(line) } else { &mut line.split_whitespace() };
        let mut written = 0;
        for cell in cells {
            sheet.push(number, written, unwrapped(cell.trim()), Kind::Text)?;
            written += 1;
        }
        end_line(sheet, number, written);
    }
    Ok(())
}

/// Reads CSV a field at a time, so that no line, however long, is held twice.
fn split_records(
    text: &str,
    delimiter: u8,
    most_rows: usize,
    sheet: &mut Sheet,
) -> Result<(), ReadError> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let mut buffer = memory::filled(0, MAX_CELL_BYTES + 2)?;
    // The line being read, and the one after the last filled row.
    let (mut rest, mut line, mut after_filled) = (text, 1, u64::MAX);
    while sheet.rows.len() < most_rows {
        let record = rest.trim_start_matches(['\n', '\u{feff}']);
        line += rest[..rest.len() - record.len()].matches('\n').count() as u64;
        if record.is_empty() {
            break;
        }
        let (number, mut written, mut is_last) = (line, 0, false);
        rest = record;
        while !is_last {
            let (mut result, read, wrote) = reader.read_field(rest.as_bytes(), &mut buffer);
            if result == ReadFieldResult::InputEmpty {
                // Only inside quotes does a line feed not end the field.
                result = reader.read_field(b"\n", &mut buffer[wrote..]).0;
            }
            let column = u32::try_from(written).unwrap_or(u32::MAX - 1);
            let left_open = || {
                let problem = "found a quote that is not closed, expected one at the cell's end";
                ReadError::at(sheet.place_at(number, column), problem)
            };
            is_last = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => true,
                ReadFieldResult::InputEmpty => return Err(left_open()),
                ReadFieldResult::OutputFull => return Err(sheet.too_long(number, column)),
            };
            let raw;
            (raw, rest) = rest.split_at(read);
            let typed = raw.strip_suffix([char::from(delimiter), '\n']).unwrap_or(raw);
            line += u64::from(raw.ends_with('\n'));
            let cell = if !typed.starts_with('"') {
                typed.into()
            } else if typed.trim_end().ends_with('"') {
                line += typed.matches('\n').count() as u64;
                String::from_utf8_lossy(&buffer[..wrote])
            } else if typed.contains('\n') {
                return Err(left_open());
            } else {
                // The library would make 12 of `"1"2`.
                typed.into()
            };
            sheet.push(number, written, unwrapped(cell.trim()), Kind::Text)?;
            written += 1;
        }
        if let Some(row) = end_line(sheet, number, written) {
            (row.after_gap, after_filled) = (after_filled < number, line);
        } else if written > 1 {
            sheet.empty_rows.try_push((number, written))?;
        }
    }
    Ok(())
}

/// Whether `cells` splits the lines evenly, into a first line and rows of costs.
fn is_table<'a, Cells: Iterator<Item = &'a str>>(
    text: &'a str,
    cells: impl Fn(&'a str) -> Cells,
) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS);
    let first = lines.next().unwrap_or_default();
    let may_lack_corner = cells(first).next().is_some_and(|cell| !names::is_corner(cell));
    let first = cells(first).count();
    let mut width = None;
    lines.all(|line| {
        let count = cells(line).count();
        let fits_first = count == first || (count == first + 1 && may_lack_corner);
        count > 1
            && count == *width.get_or_insert(count)
            && fits_first
            && cells(line).skip(1).all(number::is_cost)
    })
}

/// Where names hold spaces, people put wider gaps between the cells.
fn wide_cells(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t')
        .flat_map(|part| part.split("  "))
        .map(str::trim)
        .filter(|cell| !cell.is_empty())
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

/// Whether each tab ends a cell, rather than being white space between numbers.
///
/// `plain_too` says that the text can be read the second way. Then the first is taken only where
/// it finds empty cells among the filled ones of a column.
pub(crate) fn tabs_mark_cells(text: &str, plain_too: bool) -> Result<bool, ReadError> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let tabs = |line: &str| line.bytes().filter(|&byte| byte == b'\t').count();
    let count = lines().next().map_or(0, |(_, line)| tabs(line));
    if count == 0 || lines().any(|(_, line)| tabs(line) != count) {
        return Ok(false);
    }
    let (mut seen, mut grouped) = (memory::filled([false; 2], count + 1)?, None);
    for (number, line) in lines() {
        for (seen, cell) in seen.iter_mut().zip(line.split('\t').map(str::trim)) {
            seen[usize::from(cell.is_empty())] = true;
            if cell.contains(' ') && plain_too {
                if !number::is_number(cell) {
                    return Ok(false);
                }
                grouped.get_or_insert((number, cell));
            }
        }
    }
    let is_empty_row = |line: &str| line.len() == count && tabs(line) == count;
    let has_empty_cells = seen.contains(&[true; 2]) || text.trim_end().lines().any(is_empty_row);
    match grouped {
        Some((number, cell)) => Err(ReadError::at(
            format_args!("line {number}"),
            format_args!(
                "{} may be one number or several; say which with --delimiter tab or --delimiter space",
                quoted(cell)
            ),
        )),
        None => Ok(!plain_too || has_empty_cells),
    }
}
