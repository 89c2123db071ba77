//! A file's cells as the readers split them, for a front end that shows the table.

use super::jobs::inset::Area;
use super::record::Reading;
use super::{settle, tabs};
use crate::error::ReadError;
use crate::file::sheet::Sheet;
use crate::file::{delimited, encoding, preflib, workbook};
use crate::options::{JobList, ReadOptions};

/// The filled cells of a text or a workbook's sheet, before any has a meaning.
///
/// It can be had even where [`Table::read`](crate::Table::read) stops, and numbers its cells as
/// [`ReadError::cell`] and a [`Reading`] do.
pub struct Preview {
    sheet: Sheet,
    sheet_names: Vec<String>,
}

impl Preview {
    /// Splits the file as `options` say.
    ///
    /// # Errors
    /// If it has no cells, as an npy file, or if it is in doubt which they are.
    pub fn read(file: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let mut preview = Self::as_saved(file, options)?;
        if options.transpose {
            preview.sheet.turn()?;
        }
        Ok(preview)
    }

    fn as_saved(file: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        if !workbook::is_workbook(file) {
            let (text, _) = encoding::decode(file, options.encoding.as_deref())?;
            let sheet = if preflib::is_preflib(&text) {
                preflib::read(&text, options)?.0
            } else {
                delimited::read(&text, options)?
            };
            return Ok(Self { sheet, sheet_names: Vec::new() });
        }
        // Some doubts are about the limits alone, and leave it plain which sheet is the table.
        let with_limits =
            || ReadOptions { jobs: Some(JobList::Listed(Vec::new())), ..options.clone() };
        let (sheet, _) = tabs::read(file, options).or_else(|_| tabs::read(file, &with_limits()))?;
        Ok(Self { sheet, sheet_names: workbook::sheet_names(file)? })
    }

    /// Each cell's line or sheet row from 1, its column from 0, and its text, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (u64, u32, &str)> {
        self.sheet.placed_texts()
    }

    /// Those of the whole workbook, or none for a text.
    pub fn sheet_names(&self) -> &[String] {
        &self.sheet_names
    }

    /// What the rows and columns are taken for. A bad cost does not keep that from being settled.
    ///
    /// # Errors
    /// If a role or the layout is in doubt.
    pub fn into_reading(mut self, options: &ReadOptions) -> Result<Reading, ReadError> {
        if let Some(limits) = Area::told(options).filter(|_| !self.sheet.is_turned) {
            limits.take(&mut self.sheet)?;
        }
        settle(&mut self.sheet, None, options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ColumnRole, Table};

    #[test]
    fn a_table_with_a_bad_cell_has_cells_and_roles() {
        let (file, options) = (b"Name,Bar,Door\n\nOla,1,\nJan,1O,2\n", &ReadOptions::default());
        let bad = Table::read(&file[..], options).unwrap_err().cell().unwrap();
        let preview = Preview::read(file, options).unwrap();
        assert_eq!(preview.cells().count(), 8);
        assert!(preview.cells().any(|cell| cell == (bad.0, bad.1, "1O")));
        let columns = preview.into_reading(options).unwrap().columns;
        let roles: Vec<_> = columns.iter().map(|column| column.role).collect();
        assert_eq!(roles, [ColumnRole::Name, ColumnRole::Cost, ColumnRole::Cost]);
    }
}
