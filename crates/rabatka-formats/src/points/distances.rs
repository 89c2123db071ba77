//! The table that two sets of points stand for.

use rabatka::assign::{Metric, Points, PointsError};
use rabatka::{Matrix, OutOfMemory, memory};

use super::{PointSet, axes};
use crate::decimal::Decimal;
use crate::error::{ReadError, listed, quoted};
use crate::reading::{Layout, Reading};
use crate::table::{Costs, Table};

#[derive(Clone, Debug)]
pub(crate) struct Distances {
    pub(crate) points: Points,
    /// For a picture, if the points have two dimensions.
    pub(crate) plane: Option<Plane>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    /// The rows' points and the columns'.
    pub(crate) sets: [Matrix<f64>; 2],
    /// Of the two axes. They may be empty.
    pub(crate) headings: [String; 2],
}

impl Distances {
    /// The engine forbids single pairs only through a mask, which has a cell for every pair.
    pub(crate) fn mask(
        &self,
        forbidden: &[(usize, usize)],
    ) -> Result<Option<Vec<bool>>, OutOfMemory> {
        if forbidden.is_empty() {
            return Ok(None);
        }
        let columns = self.points.columns();
        let mut mask = memory::filled(false, self.points.rows().saturating_mul(columns))?;
        for &(row, column) in forbidden {
            if self.points.get(row, column).is_some() {
                mask[row * columns + column] = true;
            }
        }
        Ok(Some(mask))
    }
}

impl Table {
    /// The distances from each point of `a` to each of `b`, which are never held as a matrix. A pair
    /// is forbidden if it costs more than the `f64` nearest to `within`.
    ///
    /// Two sets with the same headings may have them in any order.
    ///
    /// # Errors
    /// If the sets' axes do not fit each other, a distance overflows, or `within` is below zero.
    pub fn of_points(
        a: PointSet,
        b: PointSet,
        metric: Metric,
        within: Option<&Decimal>,
    ) -> Result<Self, ReadError> {
        let order = axes::order(&a, &b)?;
        let (rows, columns) = (a.coordinates.rows(), b.coordinates.rows());
        let aligned =
            Matrix::try_from_fn(columns, order.len(), |at, axis| b.coordinates[(at, order[axis])])?;
        let points = Points::new(&a.coordinates, &aligned, metric)
            .and_then(|points| points.within(within.map_or(f64::INFINITY, Decimal::nearest)))
            .map_err(|error| explain(error, &a, &b))?;

        let mut reading = Reading { layout: Layout::Points, ..Reading::default() };
        reading.source.extend([("rows", &a), ("columns", &b)].map(|(side, set)| {
            let axes = listed(set.reading.coordinates(), 30);
            let link = if axes.is_empty() { "" } else { " in " };
            format!("{side} from {}{link}{axes}", set.reading.source.join(" "))
        }));
        let reach = within.map(|within| format!(", and is forbidden above {within}"));
        reading
            .rules
            .push(format!("A pair costs its {metric} distance{}", reach.unwrap_or_default()));
        reading.rules.extend(axes::account(&a, &b, &order));
        let heading = |axis: usize| {
            let of = |set: &PointSet, axis: usize| {
                Some(set.reading.coordinates().get(axis)?.heading.clone())
            };
            of(&a, axis).filter(|own| !own.is_empty()).or_else(|| of(&b, order[axis]))
        };
        let headings =
            (order.len() == 2).then(|| [0, 1].map(|axis| heading(axis).unwrap_or_default()));
        let plane = headings.map(|headings| Plane { sets: [a.coordinates, aligned], headings });
        Ok(Self {
            row_names: a.names,
            column_names: b.names,
            capacity: b.capacity,
            minimum: b.minimum,
            demand: a.demand,
            carried: a.carried,
            reading,
            ..Self::new(rows, columns, Costs::Points(Box::new(Distances { points, plane })))
        })
    }
}

fn explain(error: PointsError, a: &PointSet, b: &PointSet) -> ReadError {
    let name = |set: &PointSet, point: usize| {
        set.names.get(point).map_or_else(|| format!("point {point}"), |name| quoted(name))
    };
    match error {
        PointsError::OutOfMemory(error) => error.into(),
        PointsError::Overflow { row, column, .. } => ReadError::new(format_args!(
            "the distance between {} of the first set and {} of the second overflows a 64-bit float",
            name(a, row),
            name(b, column)
        )),
        other => ReadError::new(other),
    }
}
