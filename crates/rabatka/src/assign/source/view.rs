//! A caller's matrix with its mask, and how its cells become lanes.

use super::interface::{Format, Rows};
use crate::MatrixView;
use crate::assign::context::Stop;
use crate::assign::lane::Lane;
use crate::assign::number::{Cost, Number};

/// A cost as one to minimise, times 2^−scale.
#[inline(always)]
pub(super) fn signed_lane<L: Lane>(
    cost: &impl Number,
    scale: i32,
    maximize: bool,
) -> Result<L, Stop> {
    let (lane, true) = L::from_cost(cost, scale) else { return Err(Stop::Unfit) };
    Ok(if maximize { L::ZERO.minus(lane) } else { lane })
}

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
    pub(crate) fn flipped(self) -> Self {
        Self {
            costs: self.costs.transposed(),
            forbidden: self.forbidden.map(MatrixView::transposed),
            ..self
        }
    }

    #[inline]
    pub(super) fn is_masked(&self, row: usize, column: usize) -> bool {
        self.forbidden.is_some_and(|forbidden| forbidden[(row, column)])
    }

    /// The same cells, and whether they were exchanged, so that they are stored row by row.
    pub(super) fn as_stored(self) -> (Self, bool) {
        if self.costs.is_column_major() { (self.flipped(), true) } else { (self, false) }
    }

    /// The first cost, in row order, that is NaN or the infinity that would be best of all.
    pub(crate) fn first_invalid_cost(&self) -> Option<(usize, usize)> {
        let best = if self.maximize { f64::INFINITY } else { f64::NEG_INFINITY };
        let is_invalid = |cost: &T| {
            T::IS_FLOAT && (cost.approximate(0).is_nan() | (cost.approximate(0) == best))
        };
        // Mostly there is none, which a pass in storage order finds far sooner.
        if !self.costs.storage().iter().fold(false, |any, cost| any | is_invalid(cost)) {
            return None;
        }
        let (rows, columns) = (self.costs.rows(), self.costs.columns());
        let mut cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        cells.find(|&(row, column)| {
            is_invalid(&self.costs[(row, column)]) && !self.is_masked(row, column)
        })
    }

    /// An exponent such that every finite cost is a whole multiple of 2^unit.
    pub(crate) fn unit(&self) -> i32 {
        if !T::IS_FLOAT {
            return 0;
        }
        // Less one, so that a zero wraps round to the greatest.
        let sizes = self
            .costs
            .storage()
            .iter()
            .map(|cost| cost.approximate(0).abs().to_bits().wrapping_sub(1));
        (sizes.min().unwrap_or(0) >> 52).clamp(1, 2046) as i32 - 1075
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

/// Pairs each cell of the rows from `first` with its place in `out`, some of them twice.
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
        // Rows with no padding are one long row.
        let (count, columns) =
            if stride == columns { (1, out.len()) } else { (out.len() / stride, columns) };
        let cells = &cells[first * matrix.columns()..];
        for row in 0..count {
            let (cells, out) =
                (&cells[row * columns..][..columns], &mut out[row * stride..][..columns]);
            for column in 0..columns {
                visit(&cells[column], &mut out[column]);
            }
        }
        return;
    }
    // A tile of a few columns at a time, so that both sides move in whole cache lines.
    const TILE: usize = 8;
    const AHEAD: usize = 128;
    let count = out.len() / stride;
    for left in (0..columns - columns % TILE).step_by(TILE) {
        // A tile is too slow to keep memory busy, so the cache lines of many are asked for first.
        if left % AHEAD == 0 && count < rows {
            for row in (0..count).step_by(TILE).chain([count - 1]) {
                for column in left..columns.min(left + AHEAD) {
                    visit(&cells[column * rows + first + row], &mut out[row * stride + column]);
                }
            }
        }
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
        if self.is_masked(row, column) {
            return L::FORBIDDEN;
        }
        signed_lane(&self.costs[(row, column)], scale, self.maximize).unwrap_or(L::FORBIDDEN)
    }
}
