//! One sheet of an xlsx or ods workbook.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::{Kind, Sheet, number, ods};
use crate::error::{ReadError, quoted};
use crate::read::ReadOptions;

type Bytes<'a> = Cursor<&'a [u8]>;
/// Row and column, from 0.
pub(super) type Place = (u32, u32);
type Content = (String, Kind);

const UNCALCULATED: &str = "a formula that has not been calculated (open and save the workbook)";

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    // A zip archive, or the container of old and of encrypted Excel files.
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format_args!("the workbook cannot be read: {error}"))
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Sheet, ReadError> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| damaged("it is damaged, needs a password, or is no xlsx or ods file"))?;
    let sheets = workbook.sheets_metadata().to_vec();
    let listed = |names: &mut dyn Iterator<Item = &String>| {
        names.map(|name| quoted(name)).collect::<Vec<_>>().join(", ")
    };
    if let Some(wanted) = &options.sheet {
        let by_name = sheets.iter().find(|sheet| sheet.name == *wanted).or_else(|| {
            sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase())
        });
        let Some(sheet) =
            by_name.or_else(|| sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?))
        else {
            let names = listed(&mut sheets.iter().map(|sheet| &sheet.name));
            return Err(ReadError::new(format_args!(
                "there is no --sheet {}; the sheets are {names}",
                quoted(wanted)
            )));
        };
        return read_sheet(&mut workbook, bytes, &sheet.name);
    }
    let mut filled = Vec::new();
    for sheet in sheets
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
    {
        filled.extend(
            Some((&sheet.name, read_sheet(&mut workbook, bytes, &sheet.name)?))
                .filter(|(_, cells)| !cells.rows.is_empty()),
        );
    }
    // Sheets of notes do not count against the one with numbers.
    let has_numbers = |sheet: &Sheet| {
        sheet.rows.iter().flat_map(|row| sheet.cells(row)).any(|cell| cell.is_cost())
    };
    if filled.iter().any(|(_, sheet)| has_numbers(sheet)) {
        filled.retain(|(_, sheet)| has_numbers(sheet));
    }
    if filled.len() > 1 {
        let names = listed(&mut filled.iter().map(|(name, _)| *name));
        return Err(ReadError::new(format_args!(
            "the sheets {names} may each be the table; choose one with --sheet"
        )));
    }
    filled
        .pop()
        .map(|(_, sheet)| sheet)
        .ok_or_else(|| ReadError::new("every visible sheet of the workbook is empty"))
}

fn read_sheet(
    workbook: &mut Sheets<Bytes<'_>>,
    bytes: &[u8],
    name: &str,
) -> Result<Sheet, ReadError> {
    // A cell that only looks empty must not forbid its pair, so such cells become faults.
    let (mut cells, mut merged) = (Vec::new(), HashSet::new());
    if let Sheets::Ods(_) = workbook {
        let odd = ods::oddities(bytes, name).map_err(damaged)?;
        cells.extend(
            odd.errors.into_iter().map(|place| (place, ("a formula's error".into(), Kind::Fault))),
        );
        cells.extend(
            odd.uncalculated.into_iter().map(|place| (place, (UNCALCULATED.into(), Kind::Fault))),
        );
        merged.extend(odd.merged);
    }
    if let Sheets::Xlsx(workbook) = workbook {
        let merges = workbook.merge_cells_by_sheet_name(name).map_err(damaged)?;
        merged.extend(
            merges.iter().filter(|merge| merge.start != merge.end).map(|merge| merge.start),
        );
        cells = xlsx_cells(workbook, name)?;
    } else {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        cells.extend(range.used_cells().map(|(row, column, value)| {
            ((top + row as u32, left + column as u32), content(value.clone()))
        }));
    }
    for (_, content) in cells
        .iter_mut()
        .filter(|(place, (text, _))| merged.contains(place) && number::is_number(text))
    {
        *content = (format!("{} in merged cells (unmerge them)", content.0), Kind::Fault);
    }
    cells.sort_by_key(|&(place, _)| place);
    cells.dedup_by_key(|&mut (place, _)| place);
    let mut sheet = Sheet {
        is_workbook: true,
        how_read: vec![format!("sheet {}", quoted(name))],
        ..Sheet::default()
    };
    for ((row, column), (text, kind)) in cells {
        sheet.push(u64::from(row) + 1, column, &text, kind)?;
    }
    Ok(sheet)
}

/// Streams the cells, where a range would take memory for all the empty ones between them.
fn xlsx_cells(
    workbook: &mut Xlsx<Bytes<'_>>,
    name: &str,
) -> Result<Vec<(Place, Content)>, ReadError> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
        match Data::from(cell.value) {
            Data::Empty if cell.formula.is_none() => {}
            Data::Empty => cells.push((cell.pos, (UNCALCULATED.into(), Kind::Fault))),
            value => cells.push((cell.pos, content(value))),
        }
    }
    Ok(cells)
}

fn content(value: Data) -> Content {
    match value {
        Data::Empty => (String::new(), Kind::Text),
        Data::String(text) => (text, Kind::Text),
        Data::Int(whole) => (whole.to_string(), Kind::Number),
        // Rust prints the shortest decimal that reads back as the same float.
        Data::Float(number) => (number.to_string(), Kind::Number),
        Data::Bool(truth) => (truth.to_string().to_uppercase(), Kind::Label),
        Data::DateTime(moment) => (date_and_time(&moment), Kind::Label),
        Data::DateTimeIso(text) => {
            (text.trim_end_matches("T00:00:00").replace('T', " "), Kind::Label)
        }
        Data::DurationIso(text) => {
            (text.trim_start_matches("PT").trim_end_matches("M00S").replace('H', ":"), Kind::Label)
        }
        Data::Error(error) => (format!("the error {error}"), Kind::Fault),
    }
}

fn date_and_time(moment: &ExcelDateTime) -> String {
    let seconds = (moment.as_f64() * 86_400.0).round() as i64;
    let clock = |seconds: i64| match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hours, minutes, 0) => format!("{hours:02}:{minutes:02}"),
        (hours, minutes, seconds) => format!("{hours:02}:{minutes:02}:{seconds:02}"),
    };
    // Excel's calendar ends with the year 9999.
    if moment.is_duration() || !(1.0..2_958_466.0).contains(&moment.as_f64()) {
        return clock(seconds);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if seconds % 86_400 == 0 { date } else { format!("{date} {}", clock(seconds % 86_400)) }
}
