//! The sheets of an xlsx, xls or ods workbook.

pub(crate) mod archive;
mod merges;
mod moment;
mod number_format;
mod ods;
pub(crate) mod tab;
mod xls;
mod xlsx;

use crate::error::ReadError;
use tab::{Tab, Wanted};
use xls::COMPOUND_FILE;

const ZIP: &[u8] = b"PK\x03\x04";

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// Refuses a size past a limit, where the start of a workbook tells it.
pub(crate) fn check_head(head: &[u8]) -> Result<(), ReadError> {
    if head.starts_with(COMPOUND_FILE) { xls::check_size(head) } else { Ok(()) }
}

pub(crate) fn sheet_names(bytes: &[u8]) -> Result<Vec<String>, ReadError> {
    Ok(Workbook::open(bytes)?.tabs(&|_, _| false)?.into_iter().map(|tab| tab.name).collect())
}

/// The first so many sheets.
pub(crate) fn read_first(bytes: &[u8], count: usize) -> Result<Vec<Tab>, ReadError> {
    let tabs = Workbook::open(bytes)?.tabs(&|place, _| place < count)?;
    Ok(tabs.into_iter().take(count).collect())
}

pub(crate) struct Workbook<'a>(Format<'a>);

enum Format<'a> {
    Ods(archive::Archive<'a>),
    Xlsx(archive::Archive<'a>),
    Xls(Vec<u8>),
}

impl<'a> Workbook<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Ok(Self(Format::Xls(xls::open(bytes)?)));
        }
        let archive = archive::open(bytes)?;
        let is_ods = archive.index_for_name(ods::CONTENT).is_some();
        Ok(Self(if is_ods { Format::Ods(archive) } else { Format::Xlsx(archive) }))
    }

    pub(crate) fn tabs(&self, wanted: Wanted<'_>) -> Result<Vec<Tab>, ReadError> {
        match &self.0 {
            Format::Ods(archive) => ods::tabs(archive.clone(), wanted),
            Format::Xlsx(archive) => xlsx::tabs(archive.clone(), wanted),
            Format::Xls(stream) => xls::tabs(stream, wanted),
        }
    }
}
