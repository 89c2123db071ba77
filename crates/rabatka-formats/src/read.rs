//! Tells the kinds of cost file apart, by their content.

use std::borrow::Cow;
use std::io::Read;

use rabatka::OutOfMemory;

use crate::cells::forbids;
use crate::decimal::Decimal;
use crate::error::ReadError;
use crate::limits::MAX_FILE_BYTES;
use crate::options::{DecimalMark, EmptyLines, ReadOptions};
use crate::sheet::{delimited, encoding, workbook};
use crate::table::Table;
use crate::{matrix_market, npy, plain};

impl Table {
    /// Reads a plain matrix, CSV, TSV, xlsx, ods, npy or a Matrix Market coordinate file.
    ///
    /// # Errors
    /// If the input is malformed or past the [`limits`](crate::limits), or can be read in two ways
    /// and `options` does not say which.
    pub fn read(input: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = read_all(input)?;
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
        let mut table = if matrix_market::is_matrix_market(&text) {
            matrix_market::read(&text, options.maximize)?
        } else {
            read_text(&without_comments(&text)?, options)?
        };
        table.how_read.insert(0, encoding.into());
        Ok(table)
    }
}

fn read_all(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let (mut input, mut bytes) = (input.take(MAX_FILE_BYTES + 1), Vec::new());
    loop {
        // Gentler than doubling, as the input may be much of the memory.
        let step = bytes.len() / 4 + (1 << 16);
        bytes.try_reserve_exact(step).map_err(OutOfMemory::from)?;
        if input.by_ref().take(step as u64).read_to_end(&mut bytes)? < step {
            break;
        }
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::new(format_args!("it is past the limit of {MAX_FILE_BYTES} bytes")));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// Empties the lines that start with `# `, so that the others keep their numbers.
fn without_comments(text: &str) -> Result<Cow<'_, str>, OutOfMemory> {
    if !text.contains("# ") {
        return Ok(text.into());
    }
    let mut kept = String::new();
    kept.try_reserve_exact(text.len())?;
    kept.extend(
        text.split_inclusive('\n').map(|line| if line.starts_with("# ") { "\n" } else { line }),
    );
    Ok(kept.into())
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Table, ReadError> {
    let as_sheet = || delimited::read(text, options)?.into_table(options);
    let as_plain = || plain::read(text.as_bytes(), options.maximize);
    let asks_for_sheet = options.delimiter.is_some()
        || options.names.is_some()
        || options.empty_lines == Some(EmptyLines::Keep)
        || options.skip_rows.or(options.last_row).is_some();
    if asks_for_sheet
        || !options.skip_columns.is_empty()
        || options.decimal == Some(DecimalMark::Comma)
    {
        return as_sheet();
    }
    let plain = as_plain();
    if plain.as_ref().is_err_and(|error| !error.is_in_content()) {
        return plain;
    }
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    if first_line.trim_end_matches(' ').parse::<u64>().is_ok() && !text.contains([',', ';']) {
        return plain;
    }
    if delimited::tabs_mark_cells(text, plain.is_ok())? {
        drop(plain);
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
