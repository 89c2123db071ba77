//! A file's cells as the readers split them, for a front end that shows the table.

use super::jobs::inset::Area;
use super::record::{ColumnRole, Reading, RowRole};
use super::{corrections, settle, tabs};
use crate::error::ReadError;
use crate::file::sheet::Sheet;
use crate::file::{delimited, encoding, preflib, workbook};
use crate::options::{JobList, ReadOptions};
use crate::text::{listed, shortened};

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
        let mut preview = Self::corrected(file, options)?;
        if options.transpose {
            preview.sheet.turn()?;
        }
        Ok(preview)
    }

    /// The value for the option `correct` that gives this `text` to a cell, as [`cells`](Self::cells) numbers it.
    /// `names` are the columns that name the people, where those are known.
    ///
    /// # Errors
    /// Those of [`read`](Self::read).
    pub fn correction(
        file: &[u8],
        options: &ReadOptions,
        (line, column): (u64, u32),
        text: &str,
        names: &[u32],
    ) -> Result<String, ReadError> {
        let sheet = Self::corrected(file, options)?.sheet;
        Ok(match options.transpose {
            true => {
                corrections::of_cell(&sheet, (u64::from(column) + 1, (line - 1) as u32), text, &[])
            }
            false => corrections::of_cell(&sheet, (line, column), text, names),
        })
    }

    fn corrected(file: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let mut preview = Self::as_saved(file, options)?;
        corrections::apply(&mut preview.sheet, &options.correct)?;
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
        self.settle(options)
    }

    fn settle(&mut self, options: &ReadOptions) -> Result<Reading, ReadError> {
        if let Some(limits) = Area::told(options).filter(|_| !self.sheet.is_turned) {
            limits.take(&mut self.sheet)?;
        }
        settle(&mut self.sheet, None, options)
    }

    /// The person on a `line`, or else the first, with the cells that would be that one's answers, as in
    /// "Ola: Mon Keen, Tue Clash". It can be had before those have a meaning.
    pub fn into_person(mut self, line: Option<u64>, options: &ReadOptions) -> Option<String> {
        const MOST_ANSWERS: usize = 3;
        let reading = self.settle(options).ok()?;
        let entries = reading.rows_of(RowRole::Entry).map(|entry| entry.number);
        let row = self.sheet.row(entries.min_by_key(|&number| Some(number) != line)?);
        let filled = reading
            .columns
            .iter()
            .filter_map(|column| Some((column, self.sheet.cell(&row, column.index)?.text)));
        let names = filled.clone().filter(|(column, _)| column.role == ColumnRole::Name);
        let names: Vec<&str> = names.map(|(_, name)| name).collect();
        let answers = filled.filter_map(|(column, text)| match column.role {
            ColumnRole::Cost => {
                Some(format!("{} {}", shortened(&column.heading), shortened(text)).trim().into())
            }
            role => (role.holds_answers() || role == ColumnRole::Job).then(|| shortened(text)),
        });
        let name = if names.is_empty() {
            format!("Line {}", row.number)
        } else {
            shortened(&names.join(" "))
        };
        Some(format!("{name}: {}", listed(answers, MOST_ANSWERS)))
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
