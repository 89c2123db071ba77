//! The sheets of an xlsx or ods workbook.

mod archive;
mod choice;
mod ods;
mod xlsx;

use super::{Kind, Sheet, jobs, number};
use crate::error::{ReadError, one_line, quoted};
use crate::options::{JobList, ReadOptions};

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
        let source = vec![format!("sheet {}", quoted(&name))];
        Self { name, is_visible, cells: Sheet { is_workbook: true, source, ..Sheet::default() } }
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
        if kind == Kind::Number && text.parse::<f64>().is_ok_and(|number| !number.is_finite()) {
            return self.cells.push(line, column, "a number too large for a workbook", Kind::Fault);
        }
        let kind = if is_merged && kind == Kind::Text { Kind::Merged } else { kind };
        self.cells.push(line, column, text, kind)
    }
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format_args!("the workbook cannot be read: {}", one_line(error)))
}

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The sheet with the table, and that of the limits if the options name one.
pub(crate) fn read(
    bytes: &[u8],
    options: &ReadOptions,
) -> Result<(Sheet, Option<Sheet>), ReadError> {
    let workbook = Workbook::open(bytes)?;
    let limits = match &options.limits {
        Some(JobList::Sheet(name)) => Some(name),
        _ => None,
    };
    let (mut table, mut limits_place) = (None, None);
    if options.sheet.is_some() || limits.is_some() {
        let listing = workbook.tabs(&|_, _| false)?;
        let find = |name: &String| choice::named(&listing, name);
        (table, limits_place) =
            (options.sheet.as_ref().map(find).transpose()?, limits.map(find).transpose()?);
    }
    let mut tabs = workbook.tabs(&|place, is_visible| {
        Some(place) == limits_place || table.map_or(is_visible, |table| table == place)
    })?;
    let take = |tabs: &mut [Tab], place: usize| {
        let tab = tabs.get_mut(place).ok_or_else(|| damaged("its sheets are not in order"))?;
        Ok::<_, ReadError>(std::mem::take(&mut tab.cells))
    };
    let limits = limits_place.map(|place| take(&mut tabs, place)).transpose()?;
    let place = table.map_or_else(|| choice::only_table(&tabs, options), Ok)?;
    let mut sheet = take(&mut tabs, place)?;
    let is_unused = |&(other, tab): &(usize, &Tab)| {
        let is_empty = table.is_none() && tab.is_visible && tab.cells.rows.is_empty();
        other != place && Some(other) != limits_place && !is_empty
    };
    let describe =
        |(_, tab): (_, &Tab)| quoted(&tab.name) + if tab.is_visible { "" } else { " (hidden)" };
    sheet.other_sheets = tabs.iter().enumerate().filter(is_unused).map(describe).collect();
    Ok((sheet, limits))
}

pub(crate) fn sheet_names(bytes: &[u8]) -> Result<Vec<String>, ReadError> {
    Ok(Workbook::open(bytes)?.tabs(&|_, _| false)?.into_iter().map(|tab| tab.name).collect())
}

/// The sheet of limits in a workbook of its own.
pub(crate) fn read_limits(bytes: &[u8]) -> Result<Sheet, ReadError> {
    let mut tabs = Workbook::open(bytes)?.tabs(&|_, is_visible| is_visible)?;
    tabs.retain(|tab| !tab.cells.rows.is_empty());
    if tabs.len() > 1 {
        tabs.retain(|tab| jobs::are_in(&tab.cells));
    }
    let only = tabs.pop().filter(|_| tabs.is_empty());
    only.map(|tab| tab.cells).ok_or_else(|| ReadError::new("expected one sheet with capacities"))
}

/// The first sheet, where a plan of ours has its pairs.
pub(crate) fn read_first(bytes: &[u8]) -> Result<Sheet, ReadError> {
    let tabs = Workbook::open(bytes)?.tabs(&|place, _| place == 0)?;
    Ok(tabs.into_iter().next().map(|tab| tab.cells).unwrap_or_default())
}

struct Workbook<'a>(archive::Archive<'a>);

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(damaged("it is an old xls file, or has a password; save it as plain xlsx"));
        }
        let archive = archive::open(bytes)?;
        if archive.index_for_name("xl/workbook.bin").is_some() {
            return Err(ReadError::new(
                "found an xlsb workbook, which is not read; save it as xlsx",
            ));
        }
        if archive.file_names().any(|name| name.is_ok_and(|name| name.ends_with(".npy"))) {
            return Err(ReadError::new(
                "found an npz archive, expected one matrix as numpy.save writes it",
            ));
        }
        Ok(Self(archive))
    }

    fn tabs(&self, wanted: Wanted<'_>) -> Result<Vec<Tab>, ReadError> {
        let is_ods = self.0.index_for_name(ods::CONTENT).is_some();
        (if is_ods { ods::tabs } else { xlsx::tabs })(self.0.clone(), wanted)
    }
}
