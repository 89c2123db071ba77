//! Lists of costs as a source.

use super::compressed::Compressed;
use super::interface::{Attempt, Format, Rows, Source, Storage};
use super::view::signed_lane;
use crate::assign::context::Stop;
use crate::assign::lane::Lane;
use crate::assign::number::{Cost, Digits};
use crate::memory::OutOfMemory;

pub(super) struct Listed<T> {
    pub(super) costs: Compressed<T>,
    pub(super) maximize: bool,
}

impl<T: Cost, L: Lane> Rows<L> for Listed<T> {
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

    fn lists(&self, scale: i32, last: Option<L>) -> Result<Option<Compressed<L>>, Stop> {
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
        Ok(Some(lists))
    }

    fn cost(&self, row: usize, column: usize, scale: i32) -> L {
        let cost = self.costs.get(row, column);
        cost.and_then(|cost| signed_lane(cost, scale, self.maximize).ok()).unwrap_or(L::FORBIDDEN)
    }
}

impl<T: Cost> Source for Listed<T> {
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

    fn digits(&self, row: usize, column: usize, unit: i32) -> Digits {
        let cost = self.costs.get(row, column).expect("an allowed pair is listed");
        cost.digits(unit).negated_if(self.maximize)
    }

    fn transposed(&self) -> Result<Box<dyn Source + '_>, OutOfMemory> {
        Ok(Box::new(Self { costs: self.costs.transposed()?, ..*self }))
    }

    fn picked(&self, rows: &[u32], columns: &[u32]) -> Result<Box<dyn Source>, OutOfMemory> {
        Ok(Box::new(Self { costs: self.costs.picked(rows, columns)?, ..*self }))
    }
}
