//! A caller's matrix as a source.

use super::interface::{Attempt, Source, Sparse, Storage, Twins};
use super::picked::Picked;
use super::sparsity;
use super::twins;
use super::view::Dense;
use crate::assign::context::{Context, Stop};
use crate::assign::number::{Cost, Digits};
use crate::memory::OutOfMemory;

impl<T: Cost> Source for Dense<'_, T> {
    fn shape(&self) -> (usize, usize) {
        (self.costs.rows(), self.costs.columns())
    }

    fn storage(&self) -> Storage {
        if self.costs.is_column_major() { Storage::ByColumn } else { Storage::ByRow }
    }

    fn bytes_per_cell(&self) -> usize {
        size_of::<T>()
    }

    fn attempt(&self, index: usize) -> Option<Attempt> {
        Attempt::for_costs(self.costs.storage(), index)
    }

    fn is_exact_in_floats(&self) -> bool {
        T::IS_EXACT_IN_FLOATS
    }

    fn digits(&self, row: usize, column: usize, unit: i32) -> Digits {
        self.costs[(row, column)].digits(unit).negated_if(self.maximize)
    }

    fn transposed(&self) -> Result<Box<dyn Source + '_>, OutOfMemory> {
        Ok(Box::new(self.flipped()))
    }

    fn picked<'a>(
        &'a self,
        rows: &'a [u32],
        columns: &'a [u32],
    ) -> Result<Box<dyn Source + 'a>, OutOfMemory> {
        Ok(Box::new(Picked { whole: *self, rows: rows.into(), columns: columns.into() }))
    }

    fn sparse(&self, limit: Option<f64>, context: &Context<'_>) -> Result<Option<Sparse>, Stop> {
        sparsity::sparse(*self, limit, context)
    }

    fn twins(&self, context: &Context<'_>) -> Result<Option<Twins>, Stop> {
        twins::find(*self, context)
    }
}
