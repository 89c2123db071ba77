//! Boxes around runs of points, each with bounds on the values inside it.
//!
//! A value is a cost plus the point's price. Where points move far, prices fall about as steeply as
//! costs rise, and a box's least price says little. So a plane is fitted under its prices too.
//! `docs/exactness.md` shows that the bounds hold under rounding.

use std::ops::Range;

use super::cloud::{BLOCK, Block, Cloud};
use crate::assign::lane::Lane;
use crate::assign::metric::{Measure, Metric};
use crate::assign::simd::{Floats, Vectors};
use crate::memory::{self, OutOfMemory};

/// The margin below covers the rounding of sums over this many axes.
const MOST_AXES: usize = 64;
/// The share of its terms by which the bound from a plane is lowered.
const MARGIN: f64 = 4096.0 * f64::EPSILON;
/// More than underflow can hide, even under a square root.
const LEAST_MARGIN: f64 = 1e-150;
/// Least squares, one axis at a time, are close enough after this many turns.
const FITTING_TURNS: usize = 2;

/// A block of boxes along one axis.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sides {
    low: Block,
    high: Block,
    /// That of the plane.
    slope: Block,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Floors {
    /// No price in the box is lower.
    least: Block,
    /// The plane's height at the box's low corner.
    base: Block,
}

/// One level of a tree. Boxes come in blocks, as points do.
pub(super) struct Boxes {
    /// The points in a box.
    size: usize,
    pub(super) len: usize,
    sides: Vec<Sides>,
    floors: Vec<Floors>,
}

impl Boxes {
    /// All prices are zero.
    pub(super) fn new(points: &Cloud, size: usize) -> Result<Self, OutOfMemory> {
        let (len, axes) = (points.len.div_ceil(size), points.axes);
        let sides = memory::filled(Sides::default(), len.div_ceil(BLOCK) * axes)?;
        let floors = memory::filled(Floors::default(), len.div_ceil(BLOCK))?;
        let mut boxes = Self { size, len, sides, floors };
        for (index, axis) in (0..len).flat_map(|index| (0..axes).map(move |axis| (index, axis))) {
            let along =
                boxes.blocks_of(index, points).flat_map(|block| points.block(block)[axis].0);
            let sides = &mut boxes.sides[index / BLOCK * axes + axis];
            sides.low[index % BLOCK] = along.clone().fold(f64::INFINITY, f64::lesser);
            sides.high[index % BLOCK] = along.fold(f64::NEG_INFINITY, f64::greater);
        }
        Ok(boxes)
    }

    fn blocks_of(&self, index: usize, points: &Cloud) -> Range<usize> {
        index * self.size / BLOCK..((index + 1) * self.size).min(points.len).div_ceil(BLOCK)
    }

    /// Takes new prices, which are padded as the points are, and uses them up.
    pub(super) fn fit(&mut self, points: &Cloud, prices: &mut [Block], measure: Measure) {
        let least = |prices: &[Block]| {
            prices.as_flattened().iter().copied().fold(f64::INFINITY, f64::lesser)
        };
        for index in 0..self.len {
            let (blocks, at) = (self.blocks_of(index, points), index % BLOCK);
            let (heights, floors) = (&mut prices[blocks.clone()], &mut self.floors[index / BLOCK]);
            floors.least[at] = least(heights);
            if Plane::for_measure(measure, points.axes).is_none() {
                continue;
            }
            let mut size = floors.least[at].abs();
            for turn in 0..=FITTING_TURNS {
                for axis in 0..points.axes {
                    let sides = &mut self.sides[index / BLOCK * points.axes + axis];
                    let (low, along) =
                        (sides.low[at], blocks.clone().map(|block| &points.block(block)[axis].0));
                    // The last slope is taken off first, as it is mostly near.
                    let step = if turn == 0 {
                        std::mem::take(&mut sides.slope[at])
                    } else {
                        slope(along.clone(), low, heights)
                    };
                    for (heights, along) in heights.iter_mut().zip(along) {
                        heights
                            .iter_mut()
                            .zip(along)
                            .for_each(|(height, x)| *height -= step * (x - low));
                    }
                    sides.slope[at] += step;
                    size += step.abs() * (sides.high[at] - low);
                }
            }
            floors.base[at] = least(heights) - MARGIN * size - LEAST_MARGIN;
        }
    }

    /// For the boxes of a block from `at` on, values that none of their points is below with `other`.
    #[inline(always)]
    pub(super) fn bounds<V: Vectors<f64>>(
        &self,
        v: V,
        (block, at): (usize, usize),
        other: &[f64],
        measure: Measure,
    ) -> Floats<V> {
        let (sides, floors) =
            (&self.sides[block * other.len()..][..other.len()], &self.floors[block]);
        let (metric, zero) = (measure.metric, Floats::splat(v, 0.0));
        let (mut nearest, mut farthest) = (zero, zero);
        for (sides, &other) in sides.iter().zip(other) {
            let below = Floats::load(v, &sides.low, at) - Floats::splat(v, other);
            let above = Floats::splat(v, other) - Floats::load(v, &sides.high, at);
            nearest = nearest.with_axis(metric, below.max(above).max(zero));
            farthest = farthest.with_axis(metric, below.min(above));
        }
        let (nearest, farthest) = (nearest.distance(metric), farthest.distance(metric));
        let within = Floats::splat(v, measure.within);
        let cost = if measure.maximize { -farthest.min(within) } else { nearest };
        let mut bound = cost + Floats::load(v, &floors.least, at);
        if let Some(plane) = Plane::for_measure(measure, other.len()) {
            let base = Floats::load(v, &floors.base, at) - Floats::splat(v, MARGIN) * farthest;
            let sloping = plane.least(v, sides, at, other) + base;
            bound = bound.unless(bound.is_below(sloping), sloping);
        }
        bound.unless(within.is_below(nearest), Floats::splat(v, f64::INFINITY))
    }
}

/// The slope of least squares of `heights` along one axis, or zero if there is no sound one.
fn slope<'a>(along: impl Iterator<Item = &'a Block>, low: f64, heights: &[Block]) -> f64 {
    let ([mut x, mut y, mut xx, mut xy], first) = ([[0.0; BLOCK]; 4], heights[0][0]);
    for (along, heights) in along.zip(heights) {
        for at in 0..BLOCK {
            let (along, height) = (along[at] - low, heights[at] - first);
            (x[at], y[at]) = (x[at] + along, y[at] + height);
            (xx[at], xy[at]) = (xx[at] + along * along, xy[at] + along * height);
        }
    }
    let [x, y, xx, xy] = [x, y, xx, xy].map(|sums| sums.iter().sum::<f64>());
    let mean = x / (BLOCK * heights.len()) as f64;
    let slope = (xy - mean * y) / (xx - mean * x);
    if slope.abs() < 1e150 { slope } else { 0.0 }
}

/// The costs for which a plane gives a bound.
#[derive(Clone, Copy)]
enum Plane {
    Squares,
    NegativeSquares,
    Distances,
}

impl Plane {
    #[inline(always)]
    fn for_measure(measure: Measure, axes: usize) -> Option<Self> {
        match (measure.metric, measure.maximize) {
            _ if axes > MOST_AXES => None,
            (Metric::Sqeuclidean, false) => Some(Self::Squares),
            (Metric::Sqeuclidean, true) => Some(Self::NegativeSquares),
            (Metric::Euclidean, false) => Some(Self::Distances),
            _ => None,
        }
    }

    /// The least, anywhere in a box, of the cost plus the plane's rise from the low corner.
    #[inline(always)]
    fn least<V: Vectors<f64>>(self, v: V, sides: &[Sides], at: usize, other: &[f64]) -> Floats<V> {
        let (zero, half) = (Floats::splat(v, 0.0), Floats::splat(v, 0.5));
        let (mut sum, mut inverse) = (zero, Floats::splat(v, LEAST_MARGIN * LEAST_MARGIN));
        if let Self::Distances = self {
            for (sides, &other) in sides.iter().zip(other) {
                let [other, width, _] = sides.seen_from_low(v, at, other);
                inverse = inverse.with_axis(Metric::Euclidean, half * width - other);
            }
            inverse = inverse.map(|square| 1.0 / square.sqrt());
        }
        for (sides, &other) in sides.iter().zip(other) {
            let [other, width, slope] = sides.seen_from_low(v, at, other);
            sum = sum
                + match self {
                    Self::Squares => {
                        let best = (other - half * slope).max(zero).min(width);
                        slope * best + (other - best) * (other - best)
                    }
                    Self::NegativeSquares => {
                        (-other * other).min(slope * width - (other - width) * (other - width))
                    }
                    // A distance is nowhere below its tangent at the box's centre.
                    Self::Distances => {
                        let tangent = (half * width - other) * inverse;
                        ((tangent + slope) * width).min(zero) - tangent * other
                    }
                };
        }
        sum
    }
}

impl Sides {
    /// A coordinate and the high side, both counted from the low side, and the slope.
    #[inline(always)]
    fn seen_from_low<V: Vectors<f64>>(&self, v: V, at: usize, other: f64) -> [Floats<V>; 3] {
        let low = Floats::load(v, &self.low, at);
        [
            Floats::splat(v, other) - low,
            Floats::load(v, &self.high, at) - low,
            Floats::load(v, &self.slope, at),
        ]
    }
}
