//! The caller's two sets of points, held so that they can be read without the GIL.

use numpy::PyUntypedArray;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use rabatka::assign::{Metric, Points, PointsError};

use crate::arrays::Borrowed;
use crate::choice::choice;
use crate::labels::Labels;

pub(crate) struct PointSets {
    a: Borrowed<f64>,
    b: Borrowed<f64>,
    metric: Metric,
    within: f64,
}

/// `_coordinates.Coordinates`.
#[derive(FromPyObject)]
struct Coordinates<'py>(
    Bound<'py, PyUntypedArray>,
    Bound<'py, PyUntypedArray>,
    Bound<'py, PyAny>,
    f64,
    Option<Labels>,
);

impl PointSets {
    /// `None` unless `costs` is a `rabatka.Points`.
    pub(crate) fn new(costs: &Bound<'_, PyAny>) -> PyResult<Option<(Self, Option<Labels>)>> {
        static POINTS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static READ: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if !costs.is_instance(POINTS.import(costs.py(), "rabatka._points", "Points")?)? {
            return Ok(None);
        }
        let read = READ.import(costs.py(), "rabatka._coordinates", "read_points")?;
        let Coordinates(a, b, metric, within, labels) = read.call1((costs,))?.extract()?;
        let metrics: Vec<_> = Metric::ALL.iter().map(|&metric| (metric.name(), metric)).collect();
        let metric = choice("metric", &metric, &metrics)?;
        Ok(Some((Self { a: Borrowed::new(&a)?, b: Borrowed::new(&b)?, metric, within }, labels)))
    }

    pub(crate) fn shape(&self) -> [usize; 2] {
        [self.a.view().rows(), self.b.view().rows()]
    }

    pub(crate) fn dimension(&self) -> usize {
        self.a.view().columns()
    }

    pub(crate) fn points(&self) -> Result<Points, PointsError> {
        Points::new(self.a.view(), self.b.view(), self.metric)?.within(self.within)
    }
}
