//! The answer to a table, and the forms in which it is written.

mod handout;
mod parts;
mod summary;
mod xlsx;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use comfy_table::{CellAlignment, presets};
use rabatka::assign::Side;
use rabatka::memory;

use crate::decimal::Decimal;
use crate::goal::Goal;
use crate::table::Table;
use handout::Handout;
pub use parts::Placement;

/// A solved [`Table`].
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(crate) table: &'a Table,
    pub(crate) goal: Arc<Goal>,
    /// Row and column, in row order.
    pub(crate) pairs: Vec<(usize, usize)>,
    pub(crate) total: Decimal,
    pub(crate) unmatched_rows: Vec<usize>,
    pub(crate) unmatched_columns: Vec<usize>,
}

/// How to write a [`Plan`]. Where the table has names, they replace the indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanFormat {
    /// Aligned columns and the total, for people to read.
    Table,
    /// The header `row,column,cost`, and a line for each pair.
    Csv,
    /// One object: `total`, `pairs`, `unmatched_rows` and `unmatched_columns`.
    Json,
    /// A workbook with sheets for the pairs, the summary, the people and the jobs.
    Xlsx,
    /// CSV after a byte order mark, without which Excel misreads accents.
    ExcelCsv,
}

const HEADER: [&str; 3] = ["row", "column", "cost"];
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The libraries for tables and workbooks hold all their lines, each in up to about this much.
const BYTES_A_LINE: usize = 1024;

/// What a row or a column is called.
#[derive(Clone, Copy)]
pub(crate) enum Label<'a> {
    Index(usize),
    Name(&'a str),
}

impl<'a> Label<'a> {
    pub(crate) fn of(index: usize, names: &'a [String]) -> Self {
        names.get(index).map_or(Self::Index(index), |name| Self::Name(name))
    }

    /// On one line, and with nothing that a terminal or XML would act on.
    pub(crate) fn printable(self) -> String {
        match self {
            Self::Index(index) => index.to_string(),
            Self::Name(name) => name.replace(
                |character: char| {
                    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
                },
                " ",
            ),
        }
    }

    pub(crate) fn json(self) -> String {
        match self {
            Self::Index(index) => index.to_string(),
            Self::Name(name) => serde_json::Value::from(name).to_string(),
        }
    }

    /// A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text.
    fn csv(self) -> Cow<'a, str> {
        match self {
            Self::Index(index) => index.to_string().into(),
            Self::Name(name)
                if name.starts_with(['=', '+', '-', '@']) && name.parse::<Decimal>().is_err() =>
            {
                format!("'{name}").into()
            }
            Self::Name(name) => name.into(),
        }
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => index.fmt(f),
            Self::Name(name) => f.write_str(name),
        }
    }
}

impl Plan<'_> {
    /// Writes the plan, with every number exact.
    ///
    /// # Errors
    /// Those of `output`, and for a workbook, a plan that exceeds Excel's limits.
    pub fn write(&self, format: PlanFormat, output: impl Write) -> io::Result<()> {
        write_plans(std::slice::from_ref(self), false, format, output)
    }

    /// Writes several plans, numbered from 1: in CSV with a first column `plan`, in JSON as a list,
    /// and in a workbook on sheets of their own.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_all(plans: &[Self], format: PlanFormat, output: impl Write) -> io::Result<()> {
        write_plans(plans, true, format, output)
    }

    /// Writes a hand-out. By rows it has a line for every person, placed or not, with the carried
    /// columns. By columns it has one for every job, with its people and its filled and free places.
    /// A workbook always has both.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_by(&self, side: Side, format: PlanFormat, output: impl Write) -> io::Result<()> {
        let (handout, mut output) = (Handout::new(self, side)?, BufWriter::new(output));
        match format {
            PlanFormat::Table => handout.write_table(&mut output)?,
            PlanFormat::Csv | PlanFormat::ExcelCsv => {
                start_csv(format, &mut output)?;
                handout.write_csv(&mut output)?;
            }
            PlanFormat::Json => handout.write_json(&mut output)?,
            PlanFormat::Xlsx => self.write(format, &mut output)?,
        }
        output.flush()
    }

    /// No list of its pairs, people or jobs is longer than this.
    fn lines(&self) -> usize {
        self.pairs.len() + self.unmatched_rows.len().max(self.unmatched_columns.len())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Label<'_>, Label<'_>, Decimal)> + Clone {
        let table = self.table;
        self.pairs.iter().filter_map(|&(row, column)| {
            Some((
                Label::of(row, &table.row_names),
                Label::of(column, &table.column_names),
                table.cost(row, column)?,
            ))
        })
    }

    /// The unmatched "rows" and "columns".
    fn unmatched(&self) -> [(&'static str, impl ExactSizeIterator<Item = Label<'_>>); 2] {
        [
            ("rows", &self.unmatched_rows, &self.table.row_names),
            ("columns", &self.unmatched_columns, &self.table.column_names),
        ]
        .map(|(side, indices, names)| (side, indices.iter().map(|&index| Label::of(index, names))))
    }

    fn write_table(&self, output: &mut impl Write) -> io::Result<()> {
        memory::probe(self.pairs.len().saturating_mul(BYTES_A_LINE))?;
        let mut table = comfy_table::Table::new();
        table.load_style(presets::UTF8_FULL_CONDENSED).set_header(HEADER);
        table
            .add_rows(self.entries().map(|(row, column, cost)| {
                [row.printable(), column.printable(), cost.to_string()]
            }));
        let holds_numbers =
            [self.table.row_names.is_empty(), self.table.column_names.is_empty(), true];
        for (column, _) in
            table.column_iter_mut().zip(holds_numbers).filter(|&(_, numbers)| numbers)
        {
            column.set_cell_alignment(CellAlignment::Right);
        }
        writeln!(output, "{table}\nTotal: {}", self.total)?;
        for (side, labels) in self.unmatched().into_iter().filter(|(_, labels)| labels.len() > 0) {
            write!(output, "Unmatched {side}: ")?;
            write_list(labels.map(Label::printable), output)?;
            writeln!(output)?;
        }
        Ok(())
    }

    fn write_json(&self, output: &mut impl Write) -> io::Result<()> {
        write!(output, r#"{{"total": {}, "pairs": ["#, self.total)?;
        let pairs = self.entries().map(|(row, column, cost)| {
            format!(r#"{{"row": {}, "column": {}, "cost": {cost}}}"#, row.json(), column.json())
        });
        write_list(pairs, output)?;
        for (side, labels) in self.unmatched() {
            write!(output, r#"], "unmatched_{side}": ["#)?;
            write_list(labels.map(Label::json), output)?;
        }
        write!(output, "]}}")
    }
}

fn write_plans(
    plans: &[Plan<'_>],
    are_numbered: bool,
    format: PlanFormat,
    output: impl Write,
) -> io::Result<()> {
    let (mut output, numbered) = (BufWriter::new(output), || (1..).zip(plans));
    match format {
        PlanFormat::Table => {
            for (number, plan) in numbered() {
                if are_numbered {
                    writeln!(output, "{}Plan {number}", if number > 1 { "\n" } else { "" })?;
                }
                plan.write_table(&mut output)?;
            }
        }
        PlanFormat::Csv | PlanFormat::ExcelCsv => {
            start_csv(format, &mut output)?;
            write_csv(plans, are_numbered, &mut output)?;
        }
        PlanFormat::Json => {
            let [open, close] = if are_numbered { ["[", "]"] } else { ["", ""] };
            write!(output, "{open}")?;
            for (number, plan) in numbered() {
                write!(output, "{}", if number > 1 { ",\n " } else { "" })?;
                plan.write_json(&mut output)?;
            }
            writeln!(output, "{close}")?;
        }
        PlanFormat::Xlsx => {
            let lines =
                |plan: &Plan<'_>| plan.lines().saturating_mul(3 + plan.table.carried.len() / 3);
            memory::probe(plans.iter().map(lines).sum::<usize>().saturating_mul(BYTES_A_LINE))?;
            output.write_all(&xlsx::workbook(plans, are_numbered)?)?;
        }
    }
    output.flush()
}

fn start_csv(format: PlanFormat, output: &mut impl Write) -> io::Result<()> {
    write!(output, "{}", if format == PlanFormat::ExcelCsv { BYTE_ORDER_MARK } else { "" })
}

/// The library's own conversion would hide a closed pipe.
fn csv_cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

fn write_csv(plans: &[Plan<'_>], are_numbered: bool, output: &mut impl Write) -> io::Result<()> {
    let (mut csv, first) = (csv::Writer::from_writer(output), usize::from(!are_numbered));
    csv.write_record(["plan"].iter().chain(&HEADER).skip(first)).map_err(csv_cause)?;
    for (number, plan) in (1_usize..).map(|number| number.to_string()).zip(plans) {
        for (row, column, cost) in plan.entries() {
            let line = [&number, &*row.csv(), &*column.csv(), &cost.to_string()];
            csv.write_record(&line[first..]).map_err(csv_cause)?;
        }
    }
    csv.flush()
}

fn write_list(items: impl Iterator<Item = String>, output: &mut impl Write) -> io::Result<()> {
    for (index, item) in items.enumerate() {
        write!(output, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    Ok(())
}
