//! Whether a table's first row and first column are names, and what those names are.

use std::collections::HashMap;

use rabatka::OutOfMemory;
use rabatka::memory::{self, Grow};

use super::{Cell, Kind, Row, Sheet, number};
use crate::error::{ReadError, quoted};
use crate::options::{DecimalMark, Names};

/// Words that head a column of names, and name nobody.
const CORNER_WORDS: [&str; 40] = [
    "name",
    "names",
    "id",
    "no",
    "nr",
    "lp",
    "number",
    "index",
    "row",
    "rows",
    "person",
    "people",
    "worker",
    "workers",
    "employee",
    "staff",
    "student",
    "agent",
    "volunteer",
    "who",
    "job",
    "task",
    "cost",
    "costs",
    "imię",
    "imie",
    "nazwisko",
    "nazwa",
    "osoba",
    "pracownik",
    "uczeń",
    "kto",
    "numer",
    "koszt",
    "nom",
    "nombre",
    "nome",
    "mitarbeiter",
    "jméno",
    "unnamed",
];
/// First words of a row or column that sums up the others.
const TOTAL_WORDS: [&str; 11] = [
    "total", "totals", "grand", "subtotal", "sum", "suma", "razem", "ogółem", "summe", "gesamt",
    "average",
];

/// Whether `text` reads like the cell where the names of both sides meet.
pub(super) fn is_corner(text: &str) -> bool {
    let text = text.chars().take(1000).collect::<String>().to_lowercase();
    let mut words =
        text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    // "Worker 1" and "Worker A" are somebody.
    let is_numbered = words
        .clone()
        .skip(1)
        .any(|word| word.len() == 1 || word.contains(|character: char| character.is_ascii_digit()));
    text == "#"
        || text == "unnamed: 0"
        || text.contains('\\')
        || (!is_numbered && words.any(|word| CORNER_WORDS.contains(&word)))
}

fn first_word(name: &str) -> String {
    name.split(|character: char| !character.is_alphanumeric())
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

pub(super) fn is_capacity(name: &str) -> bool {
    matches!(first_word(name).as_str(), "capacity" | "capacities")
}

/// A whole name, as a job may well be called "Minimum wage desk" or "Demand planning".
pub(super) fn is_word(name: &str, word: &str) -> bool {
    name.trim_end_matches([':', 's', 'S']).eq_ignore_ascii_case(word)
}

/// Whether a row of this name holds a count for each column.
pub(super) fn is_quota(name: &str) -> bool {
    is_capacity(name) || is_word(name, "minimum")
}

/// The first row or the first column, without the corner.
struct Edge<'a> {
    cells: Vec<(&'a Row, Cell<'a>)>,
    /// How many cells it would have if none were empty.
    len: usize,
    /// "row" or "column".
    noun: &'static str,
    /// Its numbers, if they are whole, different and without a gap, as identifiers would be.
    identifiers: Option<Vec<u64>>,
}

impl<'a> Edge<'a> {
    fn new(
        noun: &'static str,
        len: usize,
        cells: impl Iterator<Item = (&'a Row, Cell<'a>)>,
    ) -> Result<Self, OutOfMemory> {
        let cells = memory::collected(cells)?;
        let numbers = || cells.iter().map_while(|(_, cell)| cell.text.parse::<u64>().ok());
        let mut distinct = memory::collected(numbers())?;
        distinct.sort_unstable();
        distinct.dedup();
        let are_identifiers = len > 0 && distinct.len() == len;
        let identifiers = are_identifiers.then(|| memory::collected(numbers())).transpose()?;
        Ok(Self { cells, len, noun, identifiers })
    }
    fn texts(&self) -> usize {
        self.cells.iter().filter(|(_, cell)| !cell.is_cost()).count()
    }
}

fn counts_up(numbers: &[u64]) -> bool {
    numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
}

/// Whether `least` is more than twice every cost that is right of the column `left`.
fn stand_out(sheet: &Sheet, rows: &[Row], left: u32, least: u64) -> bool {
    let value = |cell: Cell<'_>| {
        [DecimalMark::Point, DecimalMark::Comma]
            .iter()
            .find_map(|&mark| number::parse(cell.text, mark).ok())
            .map(|(number, _)| number.approximate())
    };
    let mut costs = rows
        .iter()
        .flat_map(|row| sheet.cells(row))
        .filter(|cell| cell.column > left)
        .filter_map(value)
        .peekable();
    least >= 100 && costs.peek().is_some() && costs.all(|cost| 2.0 * cost < least as f64)
}

pub(super) fn detect(sheet: &Sheet, rows: &[Row]) -> Result<Names, ReadError> {
    let (left, right) = sheet.extent(rows).unwrap_or_default();
    let (top, below) = (&rows[0], &rows[1..]);
    let is_header_beside =
        top.entries.len() > 1 && sheet.cells(top).skip(1).all(|cell| !cell.is_cost());
    let corner = sheet.cell(top, left).filter(|cell| !(cell.text == "-" && is_header_beside));
    let beside = sheet.cells(top).filter(|cell| cell.column > left).map(|cell| (top, cell));
    let first_row = Edge::new("row", (right - left) as usize, beside)?;
    let under = || below.iter().filter_map(|row| Some((row, sheet.cell(row, left)?)));
    let quotas = under().filter(|(_, cell)| is_quota(cell.text)).count();
    let first_column = Edge::new(
        "column",
        below.len() - quotas,
        under().filter(|(_, cell)| !is_quota(cell.text)),
    )?;

    let corner_is_text = corner.is_some_and(|cell| !cell.is_cost());
    let corner_heads_names = corner.is_none_or(|cell| corner_is_text && is_corner(cell.text));
    let all_text = |edge: &Edge<'_>| edge.texts() > 0 && edge.texts() == edge.cells.len();
    let all_slips = |edge: &Edge<'_>| edge.cells.iter().all(|(_, cell)| number::is_slip(cell.text));
    let some_text = |edge: &Edge<'_>| {
        (all_text(edge) && !all_slips(edge)) || (edge.texts() > 0 && corner_heads_names)
    };
    let (header, names) = (some_text(&first_row), some_text(&first_column) || quotas > 0);
    if let Some(corner) =
        corner.filter(|cell| !corner_is_text || (number::is_slip(cell.text) && !names))
    {
        let counts_up_from_far = |edge: &Edge<'_>| {
            let numbers = edge.identifiers.as_deref().zip(corner.text.parse::<u64>().ok());
            numbers.is_some_and(|(numbers, first)| {
                counts_up(&[first, numbers[0]])
                    && counts_up(numbers)
                    && stand_out(sheet, below, left, first)
            })
        };
        if let Some((_, side)) = [(&first_column, "rows"), (&first_row, "columns")]
            .into_iter()
            .find(|(edge, _)| counts_up_from_far(edge))
        {
            let problem = format_args!(
                "found {}, the first of a run of numbers that may be names or costs; say which with --names {side} or --names none",
                quoted(corner.text)
            );
            return Err(ReadError::at(sheet.place(top, left), problem));
        }
        // A cost in the corner leaves no room for names; any text is then reported as a slip.
        return Ok(Names::None);
    }

    let ambiguous = |edge: &Edge<'_>, otherwise: &str| {
        let (row, cell) = edge
            .cells
            .iter()
            .find(|(_, cell)| {
                cell.is_cost() == (2 * edge.texts() >= edge.cells.len() || edge.texts() == 0)
            })
            .unwrap_or(&edge.cells[0]);
        let problem = if edge.texts() == 0 {
            "is all numbers, which may be names or costs"
        } else {
            "may hold a mistyped cost"
        };
        let (place, found, noun) = (sheet.place(row, cell.column), quoted(cell.text), edge.noun);
        Err(ReadError::at(
            place,
            format_args!(
                "found {found}: the first {noun} {problem}; pass --names both if it holds names, or --names {otherwise} if costs"
            ),
        ))
    };
    let looks_like_identifiers = |edge: &Edge<'_>| {
        let is_padded =
            edge.cells.iter().any(|(_, cell)| cell.text.len() > 1 && cell.text.starts_with('0'));
        edge.identifiers.as_deref().is_some_and(|numbers| {
            let least = numbers.iter().copied().min().unwrap_or(0);
            corner_heads_names
                || is_padded
                || (numbers.len() > 1
                    && (counts_up(numbers) || stand_out(sheet, below, left, least)))
        })
    };
    let is_doubtful = |edge: &Edge<'_>| {
        edge.texts() > 0
            || looks_like_identifiers(edge)
            || (corner_is_text
                && corner_heads_names
                && edge.cells.len() == edge.len
                && edge.len > 0)
    };
    match (header, names) {
        (true, true) => Ok(Names::Both),
        // A column without a name, beside others that have one, holds the names.
        (true, false)
            if corner.is_none() || (corner_heads_names && first_column.cells.is_empty()) =>
        {
            Ok(Names::Both)
        }
        (true, false) if is_doubtful(&first_column) => ambiguous(&first_column, "columns"),
        (true, false) => Ok(Names::Columns),
        (false, true) if corner.is_some_and(|cell| is_quota(cell.text)) => Ok(Names::Rows),
        (false, true) if is_doubtful(&first_row) => ambiguous(&first_row, "rows"),
        (false, true) => Ok(Names::Rows),
        (false, false) if corner_is_text && below.is_empty() && first_row.texts() == 0 => {
            Ok(Names::Rows)
        }
        (false, false) if corner_is_text && first_row.len == 0 => Ok(Names::Columns),
        (false, false) if corner_is_text && first_row.texts() > 0 => ambiguous(&first_row, "none"),
        (false, false) if corner_is_text && first_column.texts() > 0 => {
            ambiguous(&first_column, "none")
        }
        (false, false)
            if (corner.is_none() || corner_heads_names || first_row.identifiers.is_some())
                && first_column.identifiers.is_some()
                && first_row.identifiers.is_some() =>
        {
            let found = corner.map_or("an empty corner".into(), |cell| quoted(cell.text));
            Err(ReadError::at(
                sheet.place(top, left),
                format_args!(
                    "found {found}, with numbers beside and below it that may be names or costs; say which with --names both or --names none"
                ),
            ))
        }
        (false, false) => Ok(Names::None),
    }
}

/// The names of one side, from each cell with its row.
pub(super) fn collect<'a>(
    sheet: &Sheet,
    cells: impl Iterator<Item = (&'a Row, Cell<'a>)>,
    number_repeats: bool,
    keep_totals: bool,
) -> Result<Vec<String>, ReadError> {
    let (mut names, mut places, mut repeats) =
        (Vec::new(), HashMap::<String, (&Row, u32)>::new(), HashMap::new());
    for (row, cell) in cells {
        let refuse = |problem: &dyn std::fmt::Display| {
            Err(ReadError::at(sheet.place(row, cell.column), problem))
        };
        if cell.kind == Kind::Fault {
            return refuse(&format_args!("found {}, expected a name", cell.text));
        }
        if !keep_totals && TOTAL_WORDS.contains(&first_word(cell.text).as_str()) {
            return refuse(&format_args!(
                "{} looks like a sum of the others; remove it, or pass --keep-totals to have it paired like any other",
                quoted(cell.text)
            ));
        }
        if !keep_totals && is_capacity(cell.text) {
            return refuse(
                &"found a column of capacities, expected a row: it is columns that take several rows, so transpose the table, or pass --keep-totals to have it paired like any other",
            );
        }
        let mut name = memory::string(cell.text)?;
        while let Some(&(first_row, first_column)) = places.get(&name) {
            if !number_repeats {
                return refuse(&format_args!(
                    "the name {} also stands at {}; if they are two, pass --number-repeats",
                    quoted(&name),
                    sheet.place(first_row, first_column)
                ));
            }
            repeats.try_reserve(1).map_err(OutOfMemory::from)?;
            let count = repeats.entry(cell.text).or_insert(1);
            *count += 1;
            name = memory::string(&format!("{} ({count})", cell.text))?;
        }
        places.try_reserve(1).map_err(OutOfMemory::from)?;
        places.insert(memory::string(&name)?, (row, cell.column));
        names.try_push(name)?;
    }
    Ok(names)
}
