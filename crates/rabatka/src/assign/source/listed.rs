//! Lists of costs as a source.

use std::any::Any;
use std::borrow::Cow;

use super::compressed::Compressed;
use super::interface::{Attempt, Format, Given, Rows, Source, Sparse, Storage, Twins};
use super::twins;
use super::view::{is_invalid, signed, signed_lane, span_of, unit_of};
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::lane::Lane;
use crate::assign::base::limit::Binary;
use crate::assign::base::number::{Cost, Digits};
use crate::memory::OutOfMemory;

pub(crate) struct Listed<'a, T: Clone> {
    pub(crate) costs: Cow<'a, Compressed<T>>,
    pub(crate) maximize: bool,
}

impl<T: Cost> Listed<'_, T> {
    pub(super) fn boxed(costs: Compressed<T>, maximize: bool) -> Box<dyn Source> {
        Box::new(Listed { costs: Cow::Owned(costs), maximize })
    }

    fn cell(&self, row: usize, column: usize) -> &T {
        self.costs.get(row, column).expect("an allowed pair is listed")
    }
}

impl<T: Cost, L: Lane> Rows<L> for Listed<'_, T> {
    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop> {
        for (row, out) in (first..).zip(out.chunks_exact_mut(format.stride)) {
            out[..self.costs.width].fill(L::FORBIDDEN);
            let (columns, costs) = self.costs.row(row);
            for (&column, cost) in columns.iter().zip(costs) {
                out[column as usize] = signed_lane(cost, format.scale, self.maximize)?;
            }
        }
        Ok(())
    }

    fn lists(&self, scale: i32, last: Option<L>) -> Result<Option<Cow<'_, Compressed<L>>>, Stop> {
        // Integers are copied even if they are lanes, as their range has to be checked.
        let is_untouched = L::ROUNDS && scale == 0 && last.is_none() && !self.maximize;
        if let Some(lists) = (&*self.costs as &dyn Any).downcast_ref().filter(|_| is_untouched) {
            return Ok(Some(Cow::Borrowed(lists)));
        }
        let (rows, width, extra) =
            (self.costs.rows(), self.costs.width, usize::from(last.is_some()));
        let mut lists =
            Compressed::new(rows, width + extra, self.costs.costs().len() + extra * rows)?;
        for row in 0..rows {
            let (columns, costs) = self.costs.row(row);
            for (&column, cost) in columns.iter().zip(costs) {
                lists.push(column as usize, signed_lane(cost, scale, self.maximize)?)?;
            }
            last.map_or(Ok(()), |last| lists.push(width, last))?;
            lists.end_row()?;
        }
        Ok(Some(Cow::Owned(lists)))
    }

    fn cost(&self, row: usize, column: usize, scale: i32) -> L {
        let cost = self.costs.get(row, column);
        cost.and_then(|cost| signed_lane(cost, scale, self.maximize).ok()).unwrap_or(L::FORBIDDEN)
    }
}

impl<T: Cost> Source for Listed<'_, T> {
    fn shape(&self) -> (usize, usize) {
        (self.costs.rows(), self.costs.width)
    }

    fn storage(&self) -> Storage {
        Storage::Lists
    }

    fn bytes_per_cell(&self) -> usize {
        size_of::<T>()
    }

    fn attempt(&self, index: usize) -> Option<Attempt> {
        Attempt::for_costs(self.costs.costs(), index)
    }

    fn is_exact_in_floats(&self) -> bool {
        T::IS_EXACT_IN_FLOATS
    }

    fn unit(&self) -> i32 {
        unit_of(self.costs.costs())
    }

    fn exact(&self, row: usize, column: usize) -> Binary {
        Binary::of_cost(self.cell(row, column), self.maximize)
    }

    fn digits(&self, row: usize, column: usize, unit: i32) -> Digits {
        self.cell(row, column).digits(unit).negated_if(self.maximize)
    }

    fn transposed(&self) -> Result<Box<dyn Source + '_>, OutOfMemory> {
        Ok(Self::boxed(self.costs.transposed()?, self.maximize))
    }

    fn picked(&self, rows: &[u32], columns: &[u32]) -> Result<Box<dyn Source>, OutOfMemory> {
        Ok(Self::boxed(self.costs.picked(rows, columns)?, self.maximize))
    }

    fn sparse(&self, limit: Option<f64>, _: &Context<'_>) -> Result<Option<Sparse>, Stop> {
        let Some(limit) = limit.map(f64::next_up) else { return Ok(None) };
        // Invalid costs are kept, so that the search meets them.
        let is_useless = |cost: &T| signed(cost, self.maximize) > limit;
        let costs = self.costs.without(|_, _, cost| is_useless(cost))?;
        let span = span_of(costs.costs(), self.maximize);
        Ok(Some(Sparse { cells: Self::boxed(costs, self.maximize), background: None, span }))
    }

    fn twin_rows(&self, context: &Context<'_>) -> Result<Option<Twins>, Stop> {
        twins::find_in_lists(&self.costs, context)
    }
}

impl<T: Cost> Given<T> for Listed<'_, T> {
    fn given(&self, row: usize, column: usize) -> T {
        self.cell(row, column).clone()
    }

    fn first_invalid_cost(&self) -> Option<(usize, usize)> {
        let invalid = self.costs.entries().find(|(_, _, cost)| is_invalid(*cost, self.maximize));
        invalid.map(|(row, column, _)| (row, column))
    }
}
