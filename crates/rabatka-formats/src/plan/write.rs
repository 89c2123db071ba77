//! Writes a plan in the format that is asked for.

use std::io::{self, BufWriter, Write};

use rabatka::assign::Side;

use super::handout::Handout;
use super::{Plan, csv, json, terminal, xlsx};

const BYTE_ORDER_MARK: &str = "\u{feff}";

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
        self.write_handout(&Handout::new(self, side)?, format, output)
    }

    /// Writes a line for everybody who has moved, joined or left since the earlier plan of its goal.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    #[doc(hidden)]
    pub fn write_changes(&self, format: PlanFormat, output: impl Write) -> io::Result<()> {
        self.write_handout(&Handout::of_changes(self)?, format, output)
    }

    fn write_handout(
        &self,
        handout: &Handout<'_>,
        format: PlanFormat,
        output: impl Write,
    ) -> io::Result<()> {
        write_as(format, output, |output| match format {
            PlanFormat::Table => terminal::write_handout(handout, output),
            PlanFormat::Csv | PlanFormat::ExcelCsv => csv::write_handout(handout, output),
            PlanFormat::Json => json::write_handout(handout, output),
            PlanFormat::Xlsx => xlsx::write_plans(std::slice::from_ref(self), false, output),
        })
    }
}

fn write_plans(
    plans: &[Plan<'_>],
    are_numbered: bool,
    format: PlanFormat,
    output: impl Write,
) -> io::Result<()> {
    write_as(format, output, |output| match format {
        PlanFormat::Table => terminal::write_plans(plans, are_numbered, output),
        PlanFormat::Csv | PlanFormat::ExcelCsv => csv::write_plans(plans, are_numbered, output),
        PlanFormat::Json => json::write_plans(plans, are_numbered, output),
        PlanFormat::Xlsx => xlsx::write_plans(plans, are_numbered, output),
    })
}

pub(super) fn write_as(
    format: PlanFormat,
    output: impl Write,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    if format == PlanFormat::ExcelCsv {
        output.write_all(BYTE_ORDER_MARK.as_bytes())?;
    }
    content(&mut output)?;
    output.flush()
}
