//! One side's points, laid out so that the costs of a block of them are computed side by side.

use crate::assign::metric::Metric;
use crate::memory::{self, OutOfMemory};

/// The points of a block.
pub(crate) const BLOCK: usize = 16;

/// One number for each point of a block.
pub(crate) type Block = [f64; BLOCK];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cloud {
    pub(crate) len: usize,
    pub(crate) axes: usize,
    /// Block after block, and in each, axis after axis. The last point fills up the last block.
    coordinates: Vec<Block>,
}

impl Cloud {
    /// Calls `coordinate(point, axis)`.
    pub(crate) fn from_fn(
        len: usize,
        axes: usize,
        coordinate: impl Fn(usize, usize) -> f64,
    ) -> Result<Self, OutOfMemory> {
        let mut coordinates = memory::reserved(len.div_ceil(BLOCK) * axes)?;
        for first in (0..len).step_by(BLOCK) {
            let along =
                |axis| std::array::from_fn(|at| coordinate((first + at).min(len - 1), axis));
            coordinates.extend((0..axes).map(along));
        }
        Ok(Self { len, axes, coordinates })
    }

    /// These points, in this order.
    pub(crate) fn picked(&self, points: &[u32]) -> Result<Self, OutOfMemory> {
        Self::from_fn(points.len(), self.axes, |at, axis| self.along(points[at] as usize, axis))
    }

    pub(crate) fn copy(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { coordinates: memory::collected(self.coordinates.iter().copied())?, ..*self })
    }

    #[inline(always)]
    pub(crate) fn block(&self, block: usize) -> &[Block] {
        &self.coordinates[block * self.axes..][..self.axes]
    }

    #[inline(always)]
    pub(crate) fn along(&self, point: usize, axis: usize) -> f64 {
        self.coordinates[point / BLOCK * self.axes + axis][point % BLOCK]
    }

    #[inline(always)]
    pub(crate) fn point(&self, point: usize) -> impl Iterator<Item = f64> + Clone {
        self.block(point / BLOCK).iter().map(move |axis| axis[point % BLOCK])
    }

    /// The least and the greatest coordinate along each axis.
    pub(crate) fn extent(&self) -> Result<Vec<[f64; 2]>, OutOfMemory> {
        let mut extent = memory::filled([f64::INFINITY, f64::NEG_INFINITY], self.axes)?;
        for (coordinates, axis) in self.coordinates.iter().zip((0..self.axes).cycle()) {
            let widen = |[low, high]: [f64; 2], &at: &f64| [low.min(at), high.max(at)];
            extent[axis] = coordinates.iter().fold(extent[axis], widen);
        }
        Ok(extent)
    }

    /// The costs of each point of a block with `other`.
    #[inline(always)]
    pub(crate) fn costs(
        &self,
        block: usize,
        other: impl Iterator<Item = f64>,
        metric: Metric,
    ) -> Block {
        let mut sums = [0.0; BLOCK];
        for (own, other) in self.block(block).iter().zip(other) {
            for at in 0..BLOCK {
                sums[at] = metric.add(sums[at], other - own[at]);
            }
        }
        for sum in &mut sums {
            *sum = metric.end(*sum);
        }
        sums
    }
}
