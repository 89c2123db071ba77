//! A list of columns and costs for each row.

use crate::memory::{self, Grow, OutOfMemory};

/// Compressed sparse rows. Each row's columns rise, and the pairs that are not listed are forbidden.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Compressed<T> {
    pub(crate) width: usize,
    /// Where each row starts in the two lists, and where the last one ends.
    starts: Vec<usize>,
    columns: Vec<u32>,
    costs: Vec<T>,
}

impl<T> Compressed<T> {
    pub(crate) fn rows(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T: Clone> Compressed<T> {
    /// No rows yet, and room for this many rows and entries.
    pub(crate) fn new(rows: usize, width: usize, entries: usize) -> Result<Self, OutOfMemory> {
        let mut starts = memory::reserved(rows + 1)?;
        starts.push(0);
        Ok(Self {
            width,
            starts,
            columns: memory::reserved(entries)?,
            costs: memory::reserved(entries)?,
        })
    }

    /// Adds to the row being built.
    #[inline(always)]
    pub(crate) fn push(&mut self, column: usize, cost: T) -> Result<(), OutOfMemory> {
        self.columns.try_push(column as u32)?;
        self.costs.try_push(cost)
    }

    #[inline(always)]
    pub(crate) fn end_row(&mut self) -> Result<(), OutOfMemory> {
        self.starts.try_push(self.costs.len())
    }

    /// Ends rows until `row` is the one being built.
    #[inline(always)]
    pub(crate) fn skip_to_row(&mut self, row: usize) -> Result<(), OutOfMemory> {
        while self.rows() < row {
            self.end_row()?;
        }
        Ok(())
    }

    /// Every cost, row after row.
    pub(crate) fn costs(&self) -> &[T] {
        &self.costs
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> (&[u32], &[T]) {
        let entries = self.starts[row]..self.starts[row + 1];
        (&self.columns[entries.clone()], &self.costs[entries])
    }

    /// For a loop that has come to `rows[index]`: now and then brings its next rows into the cache,
    /// so that they wait for memory together.
    #[inline(always)]
    pub(crate) fn fetch_ahead(&self, rows: &[u32], index: usize)
    where
        T: Copy,
    {
        const AHEAD: usize = 32;
        if index.is_multiple_of(AHEAD) {
            for &row in rows[index..].iter().take(AHEAD) {
                let (columns, costs) = self.row(row as usize);
                std::hint::black_box((columns.first().copied(), columns.last().copied()));
                let middle = costs.get(costs.len() / 2).copied();
                std::hint::black_box((costs.first().copied(), middle, costs.last().copied()));
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, row: usize, column: usize) -> Option<&T> {
        let (columns, costs) = self.row(row);
        columns.binary_search(&(column as u32)).ok().map(|at| &costs[at])
    }

    /// Each entry's row, column and cost, in order.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, usize, &T)> {
        (0..self.rows()).flat_map(move |row| {
            let (columns, costs) = self.row(row);
            columns.iter().zip(costs).map(move |(&column, cost)| (row, column as usize, cost))
        })
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(&T) -> U) -> Result<Compressed<U>, OutOfMemory> {
        Ok(Compressed {
            width: self.width,
            starts: memory::collected(self.starts.iter().copied())?,
            columns: memory::collected(self.columns.iter().copied())?,
            costs: memory::collected(self.costs.iter().map(convert))?,
        })
    }

    /// The entries for which `convert(row, column, cost)` gives a new cost.
    pub(crate) fn filter_map<U: Clone>(
        &self,
        mut convert: impl FnMut(usize, usize, &T) -> Option<U>,
    ) -> Result<Compressed<U>, OutOfMemory> {
        let mut kept = Compressed::new(self.rows(), self.width, self.costs.len())?;
        for (row, column, cost) in self.entries() {
            if let Some(cost) = convert(row, column, cost) {
                kept.skip_to_row(row)?;
                kept.push(column, cost)?;
            }
        }
        kept.skip_to_row(self.rows())?;
        Ok(kept)
    }

    /// A copy without the entries for which `is_dropped(row, column, cost)`.
    pub(crate) fn without(
        &self,
        is_dropped: impl Fn(usize, usize, &T) -> bool,
    ) -> Result<Self, OutOfMemory> {
        self.filter_map(|row, column, cost| (!is_dropped(row, column, cost)).then(|| cost.clone()))
    }

    pub(crate) fn transposed(&self) -> Result<Self, OutOfMemory> {
        // Each start is kept one place late while the entries are dealt, and so ends up right.
        let mut starts = memory::filled(0, self.width + 2)?;
        self.columns.iter().for_each(|&column| starts[column as usize + 2] += 1);
        for column in 2..starts.len() {
            starts[column] += starts[column - 1];
        }
        let mut columns = memory::filled(0, self.columns.len())?;
        let mut costs = memory::collected(self.costs.iter().cloned())?;
        for row in 0..self.rows() {
            let (row_columns, row_costs) = self.row(row);
            for (&column, cost) in row_columns.iter().zip(row_costs) {
                let next = &mut starts[column as usize + 1];
                columns[*next] = row as u32;
                costs[*next].clone_from(cost);
                *next += 1;
            }
        }
        starts.pop();
        Ok(Self { width: self.rows(), starts, columns, costs })
    }

    /// These rows, which may repeat.
    pub(crate) fn repeated(&self, rows: &[u32]) -> Result<Self, OutOfMemory> {
        self.picked(rows, &memory::collected(0..self.width as u32)?)
    }

    /// Just these rows and columns. The columns must rise.
    pub(crate) fn picked(&self, rows: &[u32], columns: &[u32]) -> Result<Self, OutOfMemory> {
        let mut places = memory::filled(None, self.width)?;
        (0_u32..).zip(columns).for_each(|(place, &column)| places[column as usize] = Some(place));
        let entries = rows.iter().map(|&row| self.row(row as usize).0.len()).sum();
        let mut picked = Self::new(rows.len(), columns.len(), entries)?;
        for &row in rows {
            let (columns, costs) = self.row(row as usize);
            for (&column, cost) in columns.iter().zip(costs) {
                if let Some(place) = places[column as usize] {
                    picked.push(place as usize, cost.clone())?;
                }
            }
            picked.end_row()?;
        }
        Ok(picked)
    }
}
