//! Checks the keywords of a call, and states them as the engine's options.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString};
use rabatka::assign::{BigInt, Limit, Options, Ties};

use crate::errors::value_error;
use crate::lists::listed;

/// The keywords of `assign`, unchecked.
#[derive(Default)]
pub(crate) struct Keywords<'a, 'py> {
    pub(crate) maximize: bool,
    pub(crate) partial: bool,
    pub(crate) limit: Option<&'a Bound<'py, PyAny>>,
    pub(crate) capacity: Option<&'a Bound<'py, PyAny>>,
    pub(crate) ties: TieRule,
    pub(crate) seed: Option<&'a Bound<'py, PyAny>>,
    pub(crate) threads: Option<i128>,
    pub(crate) missing: Missing,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum TieRule {
    #[default]
    Order,
    Name,
    Lottery,
}

impl FromPyObject<'_, '_> for TieRule {
    type Error = PyErr;

    fn extract(ties: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match ties.cast::<PyString>().ok().as_ref().and_then(|text| text.to_str().ok()) {
            Some("order") => Ok(Self::Order),
            Some("name") => Ok(Self::Name),
            Some("lottery") => Ok(Self::Lottery),
            _ => Err(value_error(format_args!(
                "ties is {}; expected 'order', 'name' or 'lottery'",
                ties.repr()?
            ))),
        }
    }
}

/// What a cost that is NaN, None or NA means.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Missing {
    #[default]
    Error,
    Forbid,
}

impl FromPyObject<'_, '_> for Missing {
    type Error = PyErr;

    fn extract(missing: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match missing.cast::<PyString>().ok().as_ref().and_then(|text| text.to_str().ok()) {
            Some("error") => Ok(Self::Error),
            Some("forbid") => Ok(Self::Forbid),
            _ => Err(value_error(format_args!(
                "missing is {}; expected 'error' or 'forbid'",
                missing.repr()?
            ))),
        }
    }
}

/// A capacity that becomes a list only once the columns are known.
pub(crate) enum Capacity {
    ForAll(usize),
    ByLabel(Py<PyDict>),
}

/// What a call asks of each of its matrices.
pub(crate) struct Request {
    /// All that is the same for any matrix. A job adds the rest, from the other fields.
    pub(crate) options: Options<'static>,
    /// The limit as it was given, for costs that have been scaled.
    pub(crate) limit: Option<Py<PyAny>>,
    pub(crate) capacity: Option<Capacity>,
    pub(crate) ties_by_name: bool,
    pub(crate) missing_forbids: bool,
}

impl Request {
    #[inline]
    pub(crate) fn new(keywords: Keywords<'_, '_>) -> PyResult<Self> {
        let Keywords { maximize, partial, limit, capacity, ties, seed, threads, missing } =
            keywords;
        if partial && limit.is_some() {
            return Err(value_error("limit and partial exclude each other"));
        }
        if (ties == TieRule::Lottery) != seed.is_some() {
            return Err(value_error(
                "ties='lottery' and seed go together: the seed makes the draw repeatable",
            ));
        }
        let mut options = Options::default();
        options.maximize = maximize;
        options.partial = partial;
        options.ties = seed.map_or(Ok(Ties::Order), lottery)?;
        options.threads = threads.map_or(Ok(0), thread_count)?;
        options.limit = limit.map(exact_limit).transpose()?;
        let mut request = Self {
            options,
            limit: limit.map(|limit| limit.clone().unbind()),
            capacity: None,
            ties_by_name: ties == TieRule::Name,
            missing_forbids: missing == Missing::Forbid,
        };
        if let Some(capacity) = capacity {
            request.set_capacity(capacity)?;
        }
        Ok(request)
    }

    fn set_capacity(&mut self, capacity: &Bound<'_, PyAny>) -> PyResult<()> {
        if capacity.is_instance_of::<PyInt>()
            && let Ok(places) = capacity.extract::<i32>()
            && let Ok(places) = usize::try_from(places)
        {
            self.capacity = Some(Capacity::ForAll(places));
            return Ok(());
        }
        static CHECKED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let checked = CHECKED.import(capacity.py(), "rabatka._capacity", "checked")?;
        let capacity = checked.call1((capacity,))?;
        if capacity.is_instance_of::<PyList>() {
            self.options.capacity = Some(listed(&capacity, |places| places.extract())?.into());
        } else if let Ok(by_label) = capacity.cast::<PyDict>() {
            self.capacity = Some(Capacity::ByLabel(by_label.clone().unbind()));
        } else {
            self.capacity = Some(Capacity::ForAll(capacity.extract()?));
        }
        Ok(())
    }
}

fn lottery(seed: &Bound<'_, PyAny>) -> PyResult<Ties<'static>> {
    match seed.extract::<BigInt>()?.try_into() {
        Ok(seed) => Ok(Ties::Lottery { seed }),
        Err(_) => Err(value_error(format_args!("seed is {seed}; expected 0 to 2**64 - 1"))),
    }
}

fn thread_count(threads: i128) -> PyResult<usize> {
    if threads < 1 {
        return Err(value_error(format_args!(
            "threads is {threads}; expected at least 1, or None for all cores"
        )));
    }
    Ok(threads.try_into().unwrap_or(usize::MAX))
}

/// Any real number, unrounded.
pub(crate) fn exact_limit(limit: &Bound<'_, PyAny>) -> PyResult<Limit> {
    if let Ok(float) = limit.cast::<PyFloat>() {
        return float_limit(float.value());
    }
    if limit.is_instance_of::<PyInt>()
        && let Ok(integer) = limit.extract::<i64>()
    {
        return Ok(Limit::new(integer));
    }
    static RATIO: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let ratio = RATIO.import(limit.py(), "rabatka._numbers", "ratio")?.call1((limit,))?;
    if let Ok(not_finite) = ratio.cast::<PyFloat>() {
        return float_limit(not_finite.value());
    }
    let (numerator, denominator): (BigInt, BigInt) = ratio.extract()?;
    Limit::ratio(numerator, denominator).ok_or_else(|| value_error("the limit divides by zero"))
}

fn float_limit(limit: f64) -> PyResult<Limit> {
    if limit.is_nan() { Err(value_error("the limit is NaN")) } else { Ok(Limit::new(limit)) }
}
