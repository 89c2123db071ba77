//! The answer to a table, and the forms in which it is written.

use std::io::{self, BufWriter, Write};

use comfy_table::{CellAlignment, presets};

use crate::decimal::Decimal;

/// A solved [`Table`](crate::Table).
#[derive(Clone, Debug)]
pub struct Plan {
    /// Row, column and cost, in row order.
    pub(crate) pairs: Vec<(usize, usize, Decimal)>,
    pub(crate) total: Decimal,
    pub(crate) unmatched_rows: Vec<usize>,
    pub(crate) unmatched_columns: Vec<usize>,
}

/// How to write a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanFormat {
    /// Aligned columns and the total, for people to read.
    Table,
    /// The header `row,column,cost`, and a line for each pair.
    Csv,
    /// One object: `total`, `pairs`, `unmatched_rows` and `unmatched_columns`.
    Json,
}

fn listed(indices: &[usize]) -> String {
    indices.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
}

impl Plan {
    /// Writes the plan, with every number exact.
    ///
    /// # Errors
    /// Those of `output`.
    pub fn write(&self, format: PlanFormat, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::new(output);
        match format {
            PlanFormat::Table => self.write_table(&mut output)?,
            PlanFormat::Csv => self.write_csv(&mut output)?,
            PlanFormat::Json => self.write_json(&mut output)?,
        }
        output.flush()
    }

    fn write_table(&self, output: &mut impl Write) -> io::Result<()> {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::UTF8_FULL_CONDENSED).set_header(["row", "column", "cost"]);
        table.add_rows(
            self.pairs
                .iter()
                .map(|(row, column, cost)| [row.to_string(), column.to_string(), cost.to_string()]),
        );
        table.column_iter_mut().for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        writeln!(output, "{table}\nTotal: {}", self.total)?;
        for (side, unmatched) in
            [("rows", &self.unmatched_rows), ("columns", &self.unmatched_columns)]
        {
            if !unmatched.is_empty() {
                writeln!(output, "Unmatched {side}: {}", listed(unmatched))?;
            }
        }
        Ok(())
    }

    fn write_csv(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "row,column,cost")?;
        self.pairs
            .iter()
            .try_for_each(|(row, column, cost)| writeln!(output, "{row},{column},{cost}"))
    }

    fn write_json(&self, output: &mut impl Write) -> io::Result<()> {
        write!(output, r#"{{"total": {}, "pairs": ["#, self.total)?;
        for (index, (row, column, cost)) in self.pairs.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            write!(output, r#"{separator}{{"row": {row}, "column": {column}, "cost": {cost}}}"#)?;
        }
        let (rows, columns) = (listed(&self.unmatched_rows), listed(&self.unmatched_columns));
        writeln!(output, r#"], "unmatched_rows": [{rows}], "unmatched_columns": [{columns}]}}"#)
    }
}
