//! Tells the files in which work was put down from a table.

use super::earlier::is_summary;
use super::file::RULES_SHEET;
use super::flags::Options;
use crate::error::ReadError;
use crate::file::{encoding, workbook};

/// A workbook of ours, a rules file, or a plan in JSON. A plan in CSV is also a list of pairs.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// A workbook has none if it is older than the rules file.
    pub options: Option<Options>,
    /// Whether it holds a plan.
    pub is_plan: bool,
}

impl Saved {
    /// `None` for any other file.
    ///
    /// # Errors
    /// If its rules cannot be read.
    pub fn read(file: &[u8]) -> Result<Option<Self>, ReadError> {
        let (is_plan, has_rules) = if workbook::is_workbook(file) {
            let sheets = workbook::sheet_names(file).unwrap_or_default();
            let has = |name: &str| sheets.iter().any(|sheet| sheet.trim_end_matches(" 1") == name);
            let is_ours = has("Summary")
                && workbook::read_first(file, 2)
                    .is_ok_and(|tabs| tabs.last().is_some_and(|tab| is_summary(&tab.cells)));
            (is_ours, is_ours && has(RULES_SHEET))
        } else {
            let Ok((text, _)) = encoding::decode(file, None) else { return Ok(None) };
            let is_version =
                |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim() == "version");
            (
                text.trim_start().starts_with('{') && text.contains("\"pairs\""),
                text.lines().any(is_version),
            )
        };
        let options = has_rules.then(|| Options::of_rules_file(file)).transpose()?;
        Ok((is_plan || has_rules).then_some(Self { options, is_plan }))
    }
}
