//! One side's weights, for `_weights.py`.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use rabatka::assign::{BigInt, BigRational, Weights, WeightsError};

use crate::errors::{memory_error, value_error};
use crate::lists::listed;

#[pyclass(frozen, module = "rabatka._native")]
pub(crate) struct ExactWeights(pub(crate) Weights);

#[pymethods]
impl ExactWeights {
    /// Takes a contiguous array of floats, or a list of integers with their denominator. `rounded` says
    /// whether some of those stand for floats.
    #[new]
    #[pyo3(signature = (numbers, denominator = 1.into(), rounded = false))]
    #[pyo3(text_signature = "(numbers, denominator=1, rounded=False)")]
    fn new(numbers: &Bound<'_, PyAny>, denominator: BigInt, rounded: bool) -> PyResult<Self> {
        let exception = |error| match error {
            WeightsError::OutOfMemory(error) => memory_error(error),
            error => value_error(error),
        };
        if let Ok(floats) = numbers.extract::<PyReadonlyArray1<'_, f64>>() {
            return Weights::new(floats.as_slice()?).map(Self).map_err(exception);
        }
        if let Ok(floats) = numbers.extract::<PyReadonlyArray1<'_, f32>>() {
            return Weights::new(floats.as_slice()?).map(Self).map_err(exception);
        }
        let numerators: Vec<BigInt> = listed(numbers, |number| number.extract())?;
        let weights = Self(Weights::new(&numerators).map_err(exception)?.rounded(rounded));
        weights.times(BigRational::from(BigInt::from(1)), denominator.into())
    }

    /// The same proportions, with exactly the other's total.
    fn scaled_to(&self, other: &Self) -> PyResult<Self> {
        Self(self.0.clone()).times(other.0.total(), self.0.total())
    }
}

impl ExactWeights {
    fn times(self, numerator: BigRational, denominator: BigRational) -> PyResult<Self> {
        let factor = (*denominator.numer() != BigInt::ZERO).then(|| numerator / denominator);
        let weights = factor.and_then(|factor| self.0.times(&factor));
        weights.map(Self).ok_or_else(|| value_error("no weight is above zero"))
    }
}
