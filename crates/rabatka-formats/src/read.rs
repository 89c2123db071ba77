//! Tells the kinds of cost file apart, by their content.

use std::borrow::Cow;
use std::io::Read;

use crate::cells::forbids;
use crate::decimal::Decimal;
use crate::error::ReadError;
use crate::sheet::{delimited, encoding, workbook};
use crate::table::Table;
use crate::{npy, plain};

/// Places in a text are kept in 32 bits.
const MAX_BYTES: u64 = 1 << 30;

/// Settles what a file leaves open. By default everything is detected, and what cannot be is an
/// error that names the command line's flag for the field here.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Whether the greatest total will be sought, in which case `-inf` forbids a pair too.
    pub maximize: bool,
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// What separates the cells of a text.
    pub delimiter: Option<Delimiter>,
    /// What separates a number's fraction.
    pub decimal: Option<DecimalMark>,
    /// A text's encoding, such as `windows-1250`.
    pub encoding: Option<String>,
    /// Which sides have names.
    pub names: Option<Names>,
    /// The lines or sheet rows above the table.
    pub skip_rows: Option<u64>,
    /// The table's last line or sheet row, from 1.
    pub last_row: Option<u64>,
    /// Pair a row or column named like "Total" as any other.
    pub keep_totals: bool,
    /// The letters of columns that are no part of the table, such as one of remarks.
    pub skip_columns: Vec<String>,
    /// Tell repeated names apart as "Ola" and "Ola (2)".
    pub number_repeats: bool,
}

/// What separates the cells of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delimiter {
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// One tab.
    Tab,
    /// `|`
    Pipe,
    /// Any run of white space.
    Space,
}

/// What separates a number's fraction. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// Which sides of a table have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Names {
    /// The first column names the rows, and the first row the columns.
    Both,
    /// The first column names the rows.
    Rows,
    /// The first row names the columns.
    Columns,
    /// Every cell is a cost.
    Neither,
}

impl Table {
    /// Reads a plain matrix, CSV, TSV, xlsx, ods or npy, of at most 1 GiB.
    ///
    /// # Errors
    /// If the input is malformed, or can be read in two ways and `options` does not say which.
    pub fn read(input: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        if input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(ReadError::new("the input is larger than 1 GiB"));
        }
        if workbook::is_workbook(&bytes) {
            return workbook::read(&bytes, options)?.into_table(options);
        }
        if options.sheet.is_some() {
            return Err(ReadError::new("--sheet is for workbooks, and this is not one"));
        }
        if bytes.starts_with(npy::MAGIC) {
            return npy::read(&bytes, options.maximize);
        }
        let (text, encoding) = encoding::decode(&bytes, options.encoding.as_deref())?;
        let mut table = read_text(&without_comments(&text), options)?;
        table.how_read.insert(0, encoding.into());
        Ok(table)
    }
}

/// Empties the lines that start with `# `, so that the others keep their numbers.
fn without_comments(text: &str) -> Cow<'_, str> {
    if !text.contains("# ") {
        return text.into();
    }
    text.split_inclusive('\n')
        .map(|line| if line.starts_with("# ") { "\n" } else { line })
        .collect()
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Table, ReadError> {
    let as_sheet = || delimited::read(text, options)?.into_table(options);
    let as_plain = || plain::read(text.as_bytes(), options.maximize);
    let asks_for_sheet = options.delimiter.is_some()
        || options.names.is_some()
        || options.skip_rows.or(options.last_row).is_some();
    if asks_for_sheet
        || !options.skip_columns.is_empty()
        || options.decimal == Some(DecimalMark::Comma)
    {
        return as_sheet();
    }
    let plain = as_plain();
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    if first_line.trim_end_matches(' ').parse::<u64>().is_ok() && !text.contains([',', ';']) {
        return plain;
    }
    if delimited::tabs_mark_cells(text, plain.is_ok())? {
        return as_sheet();
    }
    // One odd word among numbers is a slip in a plain matrix, and is best reported as that.
    let is_odd = |word: &&str| word.parse::<Decimal>().is_err() && !forbids(word.as_bytes(), true);
    let has_separators = || {
        text.contains([',', ';', '|', '"', '%', '$'])
            || !text.is_ascii()
            || (text.contains('\t') && !first_line.contains('\t'))
    };
    if plain.is_err()
        && (has_separators() || text.split_whitespace().filter(is_odd).nth(1).is_some())
    {
        return as_sheet();
    }
    plain
}
