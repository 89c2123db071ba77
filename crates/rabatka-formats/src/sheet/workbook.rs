//! Finds the sheet with the table in an xlsx or ods workbook.

mod archive;
mod ods;
mod xlsx;

use super::{Kind, Sheet, number};
use crate::error::{ReadError, one_line, quoted};
use crate::options::ReadOptions;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls files, and of any Excel file with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const UNCALCULATED: &str =
    "a formula that has not been calculated (open the workbook, recalculate all, and save it)";

/// A sheet, as its workbook lists it.
struct Tab {
    name: String,
    is_visible: bool,
    /// Empty unless it was wanted.
    cells: Sheet,
}

/// Tells, from its place and whether it is visible, if a sheet's cells are to be read.
type Wanted<'a> = &'a dyn Fn(usize, bool) -> bool;

impl Tab {
    fn new(name: String, is_visible: bool) -> Self {
        let how_read = vec![format!("sheet {}", quoted(&name))];
        Self { name, is_visible, cells: Sheet { is_workbook: true, how_read, ..Sheet::default() } }
    }

    /// Adds a cell, by row and column from 0. A number anywhere in a merged range becomes a fault:
    /// the sheet shows one value there, and neither it nor a hidden one is the cost of one pair.
    fn push(
        &mut self,
        (row, column): (u64, u64),
        (text, kind): (&str, Kind),
        is_merged: bool,
    ) -> Result<(), ReadError> {
        let line = row.saturating_add(1);
        if is_merged && number::is_number(text) {
            let fault = format!("{text} in merged cells (unmerge them)");
            return self.cells.push(line, column, &fault, Kind::Fault);
        }
        self.cells.push(line, column, text, kind)
    }

    fn has_costs(&self) -> bool {
        self.cells.rows.iter().flat_map(|row| self.cells.cells(row)).any(|cell| cell.is_cost())
    }
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format_args!("the workbook cannot be read: {}", one_line(error)))
}

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Sheet, ReadError> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(damaged("it is an old xls file, or has a password; save it as plain xlsx"));
    }
    let archive = archive::open(bytes)?;
    if archive.file_names().any(|name| name.is_ok_and(|name| name.ends_with(".npy"))) {
        return Err(ReadError::new(
            "found an npz archive, expected one matrix as numpy.save writes it",
        ));
    }
    let is_ods = archive.index_for_name(ods::CONTENT).is_some();
    let tabs = |wanted: Wanted<'_>| {
        if is_ods {
            ods::tabs(archive.clone(), wanted)
        } else {
            xlsx::tabs(archive.clone(), wanted)
        }
    };
    match &options.sheet {
        Some(name) => {
            let place = find(&tabs(&|_, _| false)?, name)?;
            let tab = tabs(&|other, _| other == place)?.into_iter().nth(place);
            tab.map(|tab| tab.cells).ok_or_else(|| damaged("its sheets are not in order"))
        }
        None => only_table(tabs(&|_, is_visible| is_visible)?),
    }
}

/// The place of the sheet with this name or number.
fn find(tabs: &[Tab], name: &str) -> Result<usize, ReadError> {
    let by_case = || tabs.iter().position(|tab| tab.name.to_lowercase() == name.to_lowercase());
    let by_number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < tabs.len());
    tabs.iter().position(|tab| tab.name == name).or_else(by_case).or_else(by_number).ok_or_else(
        || {
            let (name, names) = (quoted(name), listed(tabs));
            ReadError::new(format_args!("there is no --sheet {name}; the sheets are {names}"))
        },
    )
}

fn only_table(mut tabs: Vec<Tab>) -> Result<Sheet, ReadError> {
    tabs.retain(|tab| tab.is_visible && !tab.cells.rows.is_empty());
    // Sheets of notes do not count against the one with numbers.
    if tabs.iter().any(Tab::has_costs) {
        tabs.retain(Tab::has_costs);
    }
    if tabs.len() > 1 {
        return Err(ReadError::new(format_args!(
            "the sheets {} may each be the table; choose one with --sheet",
            listed(&tabs)
        )));
    }
    let tab = tabs.pop().ok_or_else(|| ReadError::new("every visible sheet is empty"))?;
    Ok(tab.cells)
}

fn listed(tabs: &[Tab]) -> String {
    const SHOWN: usize = 50;
    let names: Vec<String> = tabs.iter().take(SHOWN).map(|tab| quoted(&tab.name)).collect();
    names.join(", ") + if tabs.len() > SHOWN { ", …" } else { "" }
}
