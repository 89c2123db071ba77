//! A matrix of exact costs, with its names and quotas.

use rabatka::Matrix;
use rabatka::assign::SparseMatrix;

use crate::cells::Cells;
use crate::decimal::Decimal;

/// Costs as a file gave them, exactly, with whatever names and quotas it had.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) costs: Costs,
    /// For a list of pairs, the index of each one's cost. The other pairs are forbidden.
    pub(crate) places: Option<SparseMatrix<u32>>,
    /// One for each row, or none at all; and likewise for the columns.
    pub(crate) row_names: Vec<String>,
    pub(crate) column_names: Vec<String>,
    pub(crate) capacity: Option<Vec<usize>>,
    pub(crate) minimum: Option<Vec<usize>>,
    pub(crate) demand: Option<Vec<usize>>,
    pub(crate) how_read: Vec<String>,
}

/// In row order, unless the table has `places`.
#[derive(Clone, Debug)]
pub(crate) enum Costs {
    Decimals(Cells),
    Floats(Vec<f64>),
}

impl Table {
    pub(crate) fn new(rows: usize, columns: usize, costs: Costs, how_read: Vec<String>) -> Self {
        Self {
            rows,
            columns,
            costs,
            places: None,
            row_names: Vec::new(),
            column_names: Vec::new(),
            capacity: None,
            minimum: None,
            demand: None,
            how_read,
        }
    }

    /// A name for each row, or none at all.
    pub fn row_names(&self) -> &[String] {
        &self.row_names
    }

    /// A name for each column, or none at all.
    pub fn column_names(&self) -> &[String] {
        &self.column_names
    }

    /// One line, for people, on what was found and how it was read.
    pub fn summary(&self) -> String {
        let side = |count: usize, names: &[String], noun: &str| {
            format!(
                "{count} {}{noun}{}",
                if names.is_empty() { "" } else { "named " },
                if count == 1 { "" } else { "s" }
            )
        };
        let (rows, columns) = (
            side(self.rows, &self.row_names, "row"),
            side(self.columns, &self.column_names, "column"),
        );
        let quotas = [
            (&self.capacity, "capacities"),
            (&self.minimum, "minimums"),
            (&self.demand, "demands"),
        ];
        let quotas: Vec<&str> =
            quotas.iter().filter_map(|(counts, name)| counts.as_ref().map(|_| *name)).collect();
        format!(
            "{rows} and {columns}{}{} ({})",
            if quotas.is_empty() { "" } else { " with " },
            quotas.join(" and "),
            self.how_read.join(", ")
        )
    }

    /// `None` for a forbidden pair.
    pub(crate) fn cost(&self, row: usize, column: usize) -> Option<Decimal> {
        self.cell(self.index(row, column)?)
    }

    /// Where among the costs that of a pair is, if the table has the pair.
    pub(crate) fn index(&self, row: usize, column: usize) -> Option<usize> {
        match &self.places {
            Some(places) => places.get(row, column).map(|&index| index as usize),
            None => (row < self.rows && column < self.columns).then(|| row * self.columns + column),
        }
    }

    fn cell(&self, index: usize) -> Option<Decimal> {
        match &self.costs {
            Costs::Decimals(cells) => cells.get(index),
            Costs::Floats(floats) => Decimal::shortest(floats[index]),
        }
    }

    /// The first cost that the table gives in each block of so many rows and columns.
    pub(crate) fn in_blocks(&self, height: usize, width: usize) -> Matrix<Option<Decimal>> {
        let (rows, columns) = (self.rows.div_ceil(height), self.columns.div_ceil(width));
        let mut blocks =
            Matrix::from_fn(rows, columns, |row, column| self.cost(row * height, column * width));
        for (row, column, &index) in self.places.iter().flat_map(SparseMatrix::pairs) {
            let block = &mut blocks[(row / height, column / width)];
            *block = block.take().or_else(|| self.cell(index as usize));
        }
        blocks
    }
}
