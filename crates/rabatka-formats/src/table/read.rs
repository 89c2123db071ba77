//! Tells the kinds of cost file apart, by their content.

use std::borrow::Cow;
use std::io::Read;

use rabatka::OutOfMemory;

use super::build::build;
use super::{Table, margins, periods, trial};
use crate::decimal::Decimal;
use crate::error::ReadError;
use crate::file::bytes::read_all;
use crate::file::costs::{Numbers, forbids};
use crate::file::delimited::{self, delimiter};
use crate::file::sheet::{Row, Sheet};
use crate::file::{encoding, matrix_market, npy, plain, preflib, workbook};
use crate::options::{DecimalMark, Delimiter, JobList, Keep, Layout, ReadOptions};
use crate::reading::jobs::Jobs;
use crate::reading::jobs::inset::{self, Area};
use crate::reading::{self, corrections, tabs};
use crate::text::quoted;
use crate::weighing::TransportOptions;

const IN_LIMITS: &str = "in the limits";

/// Makes a table of a sheet, with the limits that another sheet may hold.
type OfSheet<'a> = dyn Fn(Sheet, Option<Sheet>, &ReadOptions) -> Result<Table, ReadError> + 'a;

impl Table {
    /// Reads a plain matrix, CSV, TSV, xlsx, xls, ods, npy, Matrix Market or PrefLib.
    ///
    /// # Errors
    /// If the input is malformed or past the [`limits`](crate::limits), or can be read in two ways
    /// and `options` does not say which.
    pub fn read(input: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = read_all(input, |head| check_head(head, options))?;
        trial::with_tried_answers(options, |options| Self::of_bytes(&bytes, options, &of_sheet))
    }

    /// Reads a table with the weights of a transport. Bare numbers have none.
    ///
    /// # Errors
    /// As for [`read`](Self::read), and if the weights are missing or are no numbers of 0 or more.
    #[doc(hidden)]
    pub fn read_weighted(input: impl Read, options: &TransportOptions) -> Result<Self, ReadError> {
        let bytes = read_all(input, |head| check_head(head, &options.reading))?;
        trial::with_tried_answers(options, |options| {
            let table = Self::of_bytes(&bytes, &options.reading, &|sheet, limits, reading| {
                let options = &TransportOptions { reading: reading.clone(), ..options.clone() };
                margins::weighted(sheet, options, |sheet, reading| of_sheet(sheet, limits, reading))
            })?;
            let is_told =
                |told: &Option<String>| told.as_deref().is_some_and(|told| told != margins::NONE);
            let mut sides =
                [&options.weights, &options.column_weights].into_iter().zip(&table.weights);
            if sides.any(|(told, found)| found.is_none() && is_told(told)) {
                return Err(ReadError::new(
                    "bare numbers are all costs, and have no weights among them",
                ));
            }
            Ok(table)
        })
    }

    fn of_bytes(
        bytes: &[u8],
        options: &ReadOptions,
        of_sheet: &OfSheet<'_>,
    ) -> Result<Self, ReadError> {
        let of_sheet = |mut sheet, limits, options: &ReadOptions| {
            let corrected = corrections::apply(&mut sheet, &options.correct)?;
            let mut table = of_sheet(sheet, limits, options)?;
            table.corrected = corrected.tell(&mut table.reading);
            table.merged.clone_from(&options.same);
            Ok::<_, ReadError>(table)
        };
        if workbook::is_workbook(bytes) {
            let (sheet, limits) = tabs::read(bytes, options)?;
            return of_sheet(sheet, limits, options);
        }
        if let (Some(name), None, None) = (&options.limits, &options.jobs, Area::told(options)) {
            let name = quoted(name);
            return Err(ReadError::new(format_args!(
                "the limits {name} are no file, and this has no sheets"
            )));
        }
        if options.sheet.is_some() {
            return Err(ReadError::new("a sheet is for workbooks, and this is not one"));
        }
        if bytes.starts_with(npy::MAGIC) {
            refuse_names(options, Layout::Grid, "an npy file")?;
            return npy::read(bytes, options.maximize).map(Table::from);
        }
        let (text, encoding) = encoding::decode(bytes, options.encoding.as_deref())?;
        let mut table = if matrix_market::is_matrix_market(&text) {
            refuse_names(options, matrix_market::layout(&text)?, "a Matrix Market file")?;
            Table::from(matrix_market::read(&text, options.maximize)?)
                .fill_unlisted(options.unlisted.as_ref())?
        } else if preflib::is_preflib(&text) {
            let (sheet, options) = preflib::read(&text, options)?;
            of_sheet(sheet, None, &options)?
        } else if let Some(numbers) = read_plain(&text, options)? {
            numbers.into()
        } else {
            of_sheet(delimited::read(&text, options)?, None, options)?
        };
        table.reading.source.insert(0, encoding.into());
        Ok(table)
    }
}

/// `limits` are those on another sheet of the workbook.
fn of_sheet(
    mut sheet: Sheet,
    mut limits: Option<Sheet>,
    options: &ReadOptions,
) -> Result<Table, ReadError> {
    match Area::told(options) {
        Some(area) => limits = Some(area.take(&mut sheet)?),
        None if limits.is_none() && options.jobs.is_none() => inset::check_none(&sheet, options)?,
        None => {}
    }
    let read = |limits: Sheet| Jobs::read(limits, &sheet, options);
    let jobs = match &options.jobs {
        Some(JobList::File(file)) => {
            Some(read(limits_sheet(file, &sheet).map_err(|error| error.within(IN_LIMITS))?))
        }
        Some(JobList::Listed(jobs)) => Some(Jobs::listed(jobs)),
        None => limits.map(read),
    };
    let jobs = jobs.transpose().map_err(|error| error.about(IN_LIMITS))?;
    let jobs = jobs.map(|jobs| jobs.with_new(options)).transpose()?;
    match reading::period_names::told(options)? {
        names if names.is_empty() => build(sheet, jobs.as_ref(), None, options),
        names => periods::read(sheet, jobs.as_ref(), names, options),
    }
}

/// The options speak of the table, and not of its limits.
fn limits_sheet(file: &[u8], table: &Sheet) -> Result<Sheet, ReadError> {
    if workbook::is_workbook(file) {
        return tabs::read_limits(file, table);
    }
    let (text, encoding) = encoding::decode(file, None)?;
    let mut sheet = delimited::read(&text, &ReadOptions::default())?;
    // In a bare list, spaces and the odd comma are parts of names.
    let is_split = |row: &&Row| row.written > 1 && (!sheet.is_spaced || sheet.has_cost(row));
    if 2 * sheet.rows.iter().filter(is_split).count() < sheet.rows.len() && !text.contains('\t') {
        sheet = delimited::read(
            &text,
            &ReadOptions { delimiter: Some(Delimiter::Tab), ..ReadOptions::default() },
        )?;
    }
    sheet.source.insert(0, encoding.into());
    Ok(sheet)
}

/// Whether the options speak of headings, words or roles, which bare numbers do not have.
fn needs_cells(options: &ReadOptions) -> bool {
    options.name_column.is_some()
        || options.demand_column.is_some()
        || options.capacity_row.is_some()
        || options.minimum_row.is_some()
        || options.jobs.is_some()
        || options.limits.is_some()
        || !options.cost_columns.is_empty()
        || !options.values.is_empty()
        || !options.correct.is_empty()
        || !options.periods.is_empty()
}

fn refuse_names(options: &ReadOptions, layout: Layout, file: &str) -> Result<(), ReadError> {
    if needs_cells(options)
        || options.transpose
        || options.layout.is_some_and(|asked| asked != layout)
    {
        let problem =
            format_args!("{file} is {layout} of bare numbers, without headings, words or limits");
        return Err(ReadError::new(problem));
    }
    Ok(())
}

pub(crate) fn asks_for_sheet(options: &ReadOptions) -> bool {
    needs_cells(options)
        || options.delimiter.is_some()
        || options.names.is_some()
        || options.header_rows.is_some()
        || options.transpose
        || !options.leave_out.is_empty()
        || options.empty_lines == Some(Keep::Keep)
        || options.hash_lines == Some(Keep::Keep)
        || options.skip_rows.or(options.last_row).is_some()
        || !options.skip_columns.is_empty()
        || options.decimal == Some(DecimalMark::Comma)
        || options.layout.is_some_and(|layout| layout != Layout::Grid)
}

/// Refuses a size past a limit before the rest, which may be endless, is read.
fn check_head(head: &[u8], options: &ReadOptions) -> Result<(), ReadError> {
    if head.starts_with(npy::MAGIC) {
        return npy::check_head(head);
    }
    if workbook::is_workbook(head) {
        return workbook::check_head(head);
    }
    // The last character may be cut in two, and sizes are ASCII.
    let whole =
        head.iter().rposition(|&byte| byte == b' ' || byte == b'\n').map_or(0, |at| at & !1);
    let Ok((text, _)) = encoding::decode(&head[..whole], options.encoding.as_deref()) else {
        return Ok(());
    };
    if matrix_market::is_matrix_market(&text) {
        matrix_market::check_head(&text)
    } else if preflib::is_preflib(&text) {
        preflib::check_head(&text)
    } else if asks_for_sheet(options) {
        Ok(())
    } else {
        plain::check_head(&without_comments(&text)?)
    }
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

/// `None` if the text is a table of cells, and not numbers between white space.
fn read_plain(text: &str, options: &ReadOptions) -> Result<Option<Numbers>, ReadError> {
    if asks_for_sheet(options) {
        return Ok(None);
    }
    let text = &*without_comments(text)?;
    let plain = plain::read(text.as_bytes(), options.maximize);
    if plain.as_ref().is_err_and(|error| !error.is_in_content()) {
        return plain.map(Some);
    }
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    if first_line.trim_end_matches(' ').parse::<u64>().is_ok() && !text.contains([',', ';']) {
        return plain.map(Some);
    }
    if delimiter::tabs_mark_cells(text, plain.is_ok())? {
        return Ok(None);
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
        return Ok(None);
    }
    plain.map(Some)
}
