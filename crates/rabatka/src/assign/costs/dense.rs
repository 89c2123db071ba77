//! A caller's matrix as a source of rows.

use num_bigint::BigInt;

use super::{Attempt, Cost, Format, Rows, Source};
use crate::MatrixView;
use crate::assign::context::Stop;
use crate::assign::lane::Lane;

pub(crate) struct Dense<'a, T> {
    pub(crate) costs: MatrixView<'a, T>,
    pub(crate) forbidden: Option<MatrixView<'a, bool>>,
    pub(crate) maximize: bool,
}

// Not derived, because this can be copied even where `T` cannot.
impl<T> Clone for Dense<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Dense<'_, T> {}

impl<T: Cost> Dense<'_, T> {
    pub(crate) fn transposed(self) -> Self {
        Self {
            costs: self.costs.transposed(),
            forbidden: self.forbidden.map(MatrixView::transposed),
            ..self
        }
    }

    #[inline]
    pub(crate) fn is_masked(&self, row: usize, column: usize) -> bool {
        self.forbidden.is_some_and(|forbidden| forbidden[(row, column)])
    }

    /// Returns whether every cost was in range. `NEGATE` is a constant to keep the loops simple
    /// enough to vectorise.
    #[inline(always)]
    fn convert<L: Lane, const NEGATE: bool>(
        &self,
        first: usize,
        format: Format,
        out: &mut [L],
    ) -> bool {
        let mut all_fit = true;
        for_each_cell(
            self.costs,
            first,
            format.stride,
            out,
            #[inline(always)]
            |cost, lane| {
                let (value, fits) = L::from_cost(cost, format.scale);
                let value = if fits { value } else { L::ZERO };
                *lane = if NEGATE { L::ZERO.minus(value) } else { value };
                all_fit &= fits;
            },
        );
        all_fit
    }
}

/// Pairs each cell of the rows from `first` with its place in `out`, reading in storage order.
#[inline(always)]
fn for_each_cell<T, L>(
    matrix: MatrixView<'_, T>,
    first: usize,
    stride: usize,
    out: &mut [L],
    mut visit: impl FnMut(&T, &mut L),
) {
    let (cells, rows, columns) = (matrix.storage(), matrix.rows(), matrix.columns());
    if !matrix.is_column_major() {
        for (cells, out) in
            cells[first * columns..].chunks_exact(columns).zip(out.chunks_exact_mut(stride))
        {
            for (cell, lane) in cells.iter().zip(out) {
                visit(cell, lane);
            }
        }
        return;
    }
    // A tile of a few columns at a time, so that both sides move in whole cache lines.
    const TILE: usize = 8;
    let count = out.len() / stride;
    for left in (0..columns - columns % TILE).step_by(TILE) {
        let mut tile = [&cells[..0]; TILE];
        for (offset, column) in tile.iter_mut().enumerate() {
            *column = &cells[(left + offset) * rows + first..][..count];
        }
        for (row, out) in out.chunks_exact_mut(stride).enumerate().take(count) {
            for (lane, column) in out[left..left + TILE].iter_mut().zip(tile) {
                visit(&column[row], lane);
            }
        }
    }
    for column in columns - columns % TILE..columns {
        for (cell, out) in cells[column * rows + first..].iter().zip(out.chunks_exact_mut(stride)) {
            visit(cell, &mut out[column]);
        }
    }
}

impl<T: Cost, L: Lane> Rows<L> for Dense<'_, T> {
    fn stored(&self) -> Option<&[L]> {
        let untouched = !self.maximize && self.forbidden.is_none() && !self.costs.is_column_major();
        T::as_floats(self.costs.storage()).filter(|_| untouched).and_then(L::from_floats)
    }

    fn fill(&self, first: usize, format: Format, out: &mut [L]) -> Result<(), Stop> {
        if let Some(stored) =
            self.stored().filter(|_| format.scale == 0 && format.stride == self.costs.columns())
        {
            out.copy_from_slice(&stored[first * format.stride..][..out.len()]);
            return Ok(());
        }
        let all_fit = format.backend.compile(
            #[inline(always)]
            || {
                let all_fit = if self.maximize {
                    self.convert::<L, true>(first, format, out)
                } else {
                    self.convert::<L, false>(first, format, out)
                };
                if let Some(forbidden) = self.forbidden {
                    for_each_cell(
                        forbidden,
                        first,
                        format.stride,
                        out,
                        #[inline(always)]
                        |&masked, lane| {
                            *lane = if masked { L::FORBIDDEN } else { *lane };
                        },
                    );
                }
                all_fit
            },
        );
        // What lies under the mask may be anything, so it is looked at again.
        let row_fits = |row| {
            (0..self.costs.columns()).all(|column| {
                self.is_masked(row, column)
                    || L::from_cost(&self.costs[(row, column)], format.scale).1
            })
        };
        if all_fit || (first..first + out.len() / format.stride).all(row_fits) {
            Ok(())
        } else {
            Err(Stop::Unfit)
        }
    }

    fn cost(&self, row: usize, column: usize, scale: i32) -> L {
        let (value, true) = L::from_cost(&self.costs[(row, column)], scale) else { return L::ZERO };
        if self.maximize { L::ZERO.minus(value) } else { value }
    }
}

impl<T: Cost> Source for Dense<'_, T> {
    fn rows(&self) -> usize {
        self.costs.rows()
    }

    fn columns(&self) -> usize {
        self.costs.columns()
    }

    fn attempt(&self, index: usize) -> Option<Attempt> {
        match (T::IS_FLOAT, index) {
            (false, 0) => Some(Attempt::I32),
            (false, 1) => Some(Attempt::I64),
            (true, 0) => Some(Attempt::F64 { scale: 0 }),
            (false, 2) | (true, 1) => {
                Some(Attempt::F64 { scale: T::safe_scale(self.costs.storage()) })
            }
            _ => None,
        }
    }

    fn is_exact_in_floats(&self) -> bool {
        T::IS_EXACT_IN_FLOATS
    }

    fn is_slow(&self) -> bool {
        self.costs.is_column_major()
            || self.forbidden.is_some_and(|mask| mask.is_column_major())
            || size_of::<T>() > 8
    }

    fn bytes_per_cell(&self) -> usize {
        size_of::<T>()
    }

    fn stored_transpose(&self) -> Option<Box<dyn Source + '_>> {
        self.costs.is_column_major().then(|| Box::new(self.transposed()) as _)
    }

    fn unit(&self, row: usize, column: usize) -> i32 {
        self.costs[(row, column)].unit()
    }

    fn wrapped(&self, row: usize, column: usize, unit: i32) -> i128 {
        let cost = self.costs[(row, column)].wrapped(unit);
        if self.maximize { cost.wrapping_neg() } else { cost }
    }

    fn exact(&self, row: usize, column: usize, unit: i32) -> BigInt {
        let cost = self.costs[(row, column)].exact(unit);
        if self.maximize { -cost } else { cost }
    }
}
