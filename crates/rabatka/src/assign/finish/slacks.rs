//! A component's costs with the float prices taken off, as exact integers.

use num_bigint::BigInt;

use super::components::Component;
use super::exact::Approximation;
use crate::assign::costs::{Cost, Number, Source};
use crate::assign::engine::Task;
use crate::assign::lane::Lane;
use crate::memory::{self, OutOfMemory};

/// Integers for slacks. `i128` works modulo 2^128, which is exact for a result known to be small.
pub(crate) trait Integer: Cost {
    fn from_long(number: &BigInt) -> Self;
    fn cost(source: &dyn Source, row: usize, column: usize, unit: i32) -> Self;
    fn price(price: f64, unit: i32) -> Self;
    fn plus(self, other: &Self) -> Self;
    fn minus(self, other: &Self) -> Self;
}

impl Integer for i128 {
    fn from_long(number: &BigInt) -> Self {
        number.wrapped(0)
    }

    #[inline(always)]
    fn cost(source: &dyn Source, row: usize, column: usize, unit: i32) -> Self {
        source.wrapped(row, column, unit)
    }

    fn price(price: f64, unit: i32) -> Self {
        price.wrapped(unit)
    }

    fn plus(self, other: &Self) -> Self {
        self.wrapping_add(*other)
    }

    fn minus(self, other: &Self) -> Self {
        self.wrapping_sub(*other)
    }
}

impl Integer for BigInt {
    fn from_long(number: &BigInt) -> Self {
        number.clone()
    }

    fn cost(source: &dyn Source, row: usize, column: usize, unit: i32) -> Self {
        source.exact(row, column, unit)
    }

    fn price(price: f64, unit: i32) -> Self {
        price.exact(unit)
    }

    fn plus(self, other: &Self) -> Self {
        self + other
    }

    fn minus(self, other: &Self) -> Self {
        self - other
    }
}

/// Each cost plus its column's offset, less its row's, computed on demand.
pub(crate) struct Slacks<'a, I> {
    pub(crate) costs: &'a dyn Source,
    /// Every cost that is read is a whole multiple of 2^unit.
    unit: i32,
    /// The places in `costs`, each with its offset.
    rows: Vec<(usize, I)>,
    columns: Vec<(usize, I)>,
}

impl<'a, I: Integer> Slacks<'a, I> {
    /// The slacks of the component's near-tight edges will be smaller in size than 2^bits.
    pub(crate) fn new<L: Lane>(
        task: Task<'a>,
        found: &Approximation<'_, L>,
        component: &Component,
        unit: i32,
        bits: i32,
    ) -> Result<Self, OutOfMemory> {
        let price = |price: f64| I::price(price, unit - found.scale);
        let row_offset = |&row: &usize| {
            let column = found.matching.held_by(row);
            (
                row,
                I::cost(task.source, row, column, unit).plus(&price(found.prices[column].to_f64())),
            )
        };
        // Columns that may keep room must all get the same offset. The others must stay full,
        // which a reward larger than any slack sees to.
        let reward = I::price(1.0, 1 - bits);
        let column_offset = |column: usize| match component.has_vacancy {
            true if found.tight.edges.contains(found.matching.rows(), column) => {
                price(found.tight.floor)
            }
            true => price(found.prices[column].to_f64()).minus(&reward),
            false => price(found.prices[column].to_f64()),
        };
        let rows = component.rows.iter().map(row_offset);
        let columns = component.columns.iter().map(|&column| (column, column_offset(column)));
        let Some(outer) = task.long_slacks else {
            let (rows, columns) = (memory::collected(rows)?, memory::collected(columns)?);
            return Ok(Self { costs: task.source, unit, rows, columns });
        };
        // Long slacks are shortened dozens of times, and each read would go through all of those.
        let folded = |(index, offset): (usize, I), outer: &[(usize, BigInt)]| {
            (outer[index].0, offset.plus(&I::from_long(&outer[index].1)))
        };
        Ok(Self {
            costs: outer.costs,
            unit: outer.unit,
            rows: memory::collected(rows.map(|row| folded(row, &outer.rows)))?,
            columns: memory::collected(columns.map(|column| folded(column, &outer.columns)))?,
        })
    }

    #[inline(always)]
    pub(crate) fn at(&self, row: usize, column: usize) -> I {
        let ((row, row_offset), (column, column_offset)) = (&self.rows[row], &self.columns[column]);
        I::cost(self.costs, *row, *column, self.unit).plus(column_offset).minus(row_offset)
    }
}
