//! The costs between two sets of points, computed when they are asked for.

use std::any::Any;
use std::borrow::Cow;

use super::cloud::{BLOCK, Cloud};
use super::compressed::Compressed;
use super::interface::{Attempt, Format, Given, Rows, Source, Storage};
use crate::assign::context::{Context, Stop};
use crate::assign::lane::Lane;
use crate::assign::limit::Binary;
use crate::assign::metric::{Metric, with_metric};
use crate::assign::number::{Cost, Digits, Number, times_power_of_two};
use crate::memory::OutOfMemory;

/// What a pair of points costs to minimise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Measure {
    pub(crate) metric: Metric,
    /// A pair that is further apart is forbidden.
    pub(crate) within: f64,
    pub(crate) maximize: bool,
}

impl Measure {
    #[inline(always)]
    pub(crate) fn cost(self, distance: f64) -> f64 {
        let signed = if self.maximize { 0.0 - distance } else { distance };
        if distance <= self.within { signed } else { f64::FORBIDDEN }
    }
}

/// Every distance is finite.
pub(crate) struct Distances<'a> {
    pub(crate) rows: Cow<'a, Cloud>,
    pub(crate) columns: Cow<'a, Cloud>,
    pub(crate) measure: Measure,
}

impl Distances<'_> {
    #[inline]
    pub(crate) fn between(&self, row: usize, column: usize) -> f64 {
        let differences = self.rows.point(row).zip(self.columns.point(column)).map(|(a, b)| a - b);
        with_metric!(self.measure.metric, metric => metric.of(differences))
    }

    /// The allowed pairs that are not `masked`, with their distances.
    pub(crate) fn listed<T: Cost>(
        &self,
        is_masked: impl Fn(usize, usize) -> bool,
        context: &Context<'_>,
    ) -> Result<Compressed<T>, Stop> {
        let mut lists = Compressed::new(self.rows.len, self.columns.len, 0)?;
        for row in 0..self.rows.len {
            context.spend(self.columns.len * self.columns.axes)?;
            for column in (0..self.columns.len).filter(|&column| !is_masked(row, column)) {
                if self.between(row, column) <= self.measure.within {
                    lists.push(column, self.given(row, column))?;
                }
            }
            lists.end_row()?;
        }
        Ok(lists)
    }

    /// A block of columns stays in the cache while it serves all the rows.
    #[inline(always)]
    fn fill_by<L: Lane>(&self, metric: Metric, first: usize, format: Format, out: &mut [L]) {
        let (measure, columns) = (self.measure, &*self.columns);
        let factor = times_power_of_two(1.0, -format.scale);
        for block in 0..columns.len.div_ceil(BLOCK) {
            for (row, out) in (first..).zip(out.chunks_exact_mut(format.stride)) {
                let distances = columns.costs(block, self.rows.point(row), metric);
                let mut lanes = [L::ZERO; BLOCK];
                for at in 0..BLOCK {
                    lanes[at] = L::from_f64(measure.cost(distances[at]) * factor);
                }
                match &mut out[BLOCK * block..columns.len] {
                    rest if rest.len() < BLOCK => rest.copy_from_slice(&lanes[..rest.len()]),
                    rest => rest[..BLOCK].copy_from_slice(&lanes),
                }
            }
        }
    }
}

impl<L: Lane> Rows<L> for Distances<'_> {
    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop> {
        if !L::ROUNDS {
            return Err(Stop::Unfit);
        }
        format.backend.compile(
            #[inline(always)]
            || with_metric!(self.measure.metric, metric => self.fill_by(metric, first, format, out)),
        );
        Ok(())
    }

    fn cost(&self, row: usize, column: usize, scale: i32) -> L {
        L::from_cost(&self.measure.cost(self.between(row, column)), scale).0
    }
}

impl Source for Distances<'_> {
    fn shape(&self) -> (usize, usize) {
        (self.rows.len, self.columns.len)
    }

    fn storage(&self) -> Storage {
        Storage::Computed
    }

    fn bytes_per_cell(&self) -> usize {
        0
    }

    fn attempt(&self, index: usize) -> Option<Attempt> {
        Attempt::for_costs::<f64>(&[], index)
    }

    fn is_exact_in_floats(&self) -> bool {
        true
    }

    fn exact(&self, row: usize, column: usize) -> Binary {
        Binary::of_cost(&self.between(row, column), self.measure.maximize)
    }

    fn digits(&self, row: usize, column: usize, unit: i32) -> Digits {
        self.between(row, column).digits(unit).negated_if(self.measure.maximize)
    }

    fn transposed(&self) -> Result<Box<dyn Source + '_>, OutOfMemory> {
        let (rows, columns) = (Cow::Borrowed(&*self.columns), Cow::Borrowed(&*self.rows));
        Ok(Box::new(Distances { rows, columns, measure: self.measure }))
    }

    fn picked(&self, rows: &[u32], columns: &[u32]) -> Result<Box<dyn Source>, OutOfMemory> {
        let (rows, columns) = (self.rows.picked(rows)?, self.columns.picked(columns)?);
        let measure = self.measure;
        Ok(Box::new(Distances { rows: Cow::Owned(rows), columns: Cow::Owned(columns), measure }))
    }
}

impl<T: Cost> Given<T> for Distances<'_> {
    fn given(&self, row: usize, column: usize) -> T {
        let distance: &dyn Any = &self.between(row, column);
        distance.downcast_ref().cloned().expect("only a problem of floats is made of points")
    }

    fn first_invalid_cost(&self) -> Option<(usize, usize)> {
        None
    }

    fn unit(&self) -> i32 {
        f64::from_bits(1).unit()
    }
}
