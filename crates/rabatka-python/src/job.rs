//! One assignment problem, held so that it can be solved without the GIL.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rabatka::assign::{BigInt, Cost, Error, Problem, Ties};
use rabatka::{MatrixView, memory};

use crate::answer::{Solution, Total};
use crate::costs::{Borrowed, Costs, with_view};
use crate::lists::listed;
use crate::{errors, interrupt};

/// Up to this many cells, a solve is too short to repay releasing the GIL.
const TINY: usize = 64 * 64;

#[derive(Clone, FromPyObject)]
pub(crate) enum Limit {
    Float(#[pyo3(from_py_with = exact_float)] f64),
    Integer(BigInt),
}

/// An `int` must not be taken for a float, which would round it.
fn exact_float(limit: &Bound<'_, PyAny>) -> PyResult<f64> {
    Ok(limit.cast::<pyo3::types::PyFloat>()?.value())
}

/// Mirrors `_options.NativeOptions`.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) maximize: bool,
    pub(crate) partial: bool,
    pub(crate) limit: Option<Limit>,
    pub(crate) capacity: Option<Vec<usize>>,
    pub(crate) ties_by_name: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) threads: usize,
}

impl FromPyObject<'_, '_> for Options {
    type Error = PyErr;

    fn extract(options: pyo3::Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (maximize, partial, limit, capacity, ties_by_name, seed, threads) =
            options.extract::<(_, _, _, Option<Bound<'_, PyAny>>, _, _, _)>()?;
        let capacity = capacity.map(|list| listed(&list, |places| places.extract())).transpose()?;
        Ok(Self { maximize, partial, limit, capacity, ties_by_name, seed, threads })
    }
}

/// A DataFrame's index and columns, as they are and as text.
pub(crate) struct Labels {
    pub(crate) objects: [Py<PyTuple>; 2],
    pub(crate) names: [Vec<String>; 2],
}

impl Labels {
    fn new(labels: (Bound<'_, PyTuple>, Bound<'_, PyTuple>)) -> PyResult<Self> {
        let names = |labels: &Bound<'_, PyTuple>| {
            listed(labels, |label| Ok(label.str()?.to_string_lossy().into_owned()))
        };
        Ok(Self {
            names: [names(&labels.0)?, names(&labels.1)?],
            objects: [labels.0.unbind(), labels.1.unbind()],
        })
    }
}

pub(crate) struct Job<'a> {
    pub(crate) costs: Costs,
    mask: Option<Borrowed<bool>>,
    options: Cow<'a, Options>,
    pub(crate) labels: Option<Box<Labels>>,
    /// Turns the total of scaled integers back into the caller's numbers.
    pub(crate) unscale: Option<Py<PyAny>>,
}

impl<'a> Job<'a> {
    /// Borrows `costs` if that is possible and there are `options`; else asks for a `_prepare.Job`.
    pub(crate) fn new<'py>(
        costs: &Bound<'py, PyAny>,
        options: Option<&'a Options>,
        prepare: impl FnOnce() -> PyResult<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        if let Some(options) = options
            && let Some(costs) = Costs::borrow(costs)
        {
            return Ok(Self {
                costs,
                mask: None,
                options: Cow::Borrowed(options),
                labels: None,
                unscale: None,
            });
        }
        let (costs, mask, options, labels, unscale): (
            Bound<'_, PyAny>,
            Option<Bound<'_, PyAny>>,
            Options,
            Option<_>,
            _,
        ) = prepare()?.extract()?;
        Ok(Self {
            costs: Costs::prepared(&costs)?,
            mask: mask
                .map(|mask| {
                    Borrowed::new(&mask)
                        .ok_or_else(|| errors::value_error("the mask is not a matrix"))
                })
                .transpose()?,
            options: Cow::Owned(options),
            labels: labels.map(Labels::new).transpose()?.map(Box::new),
            unscale,
        })
    }

    pub(crate) fn cells(&self) -> usize {
        // Even a matrix without cells takes time for its rows or columns.
        let (rows, columns) = self.costs.shape();
        rows.max(1) * columns.max(1)
    }

    pub(crate) fn solve(&self, py: Python<'_>, with_total: bool) -> PyResult<Solution> {
        let run = |cancelled: &interrupt::Cancelled<'_>| {
            self.run(with_total, self.options.threads, cancelled)
        };
        let result =
            if self.cells() <= TINY { run(&|| false) } else { interrupt::detached(py, run)? };
        result.map_err(|error| errors::of_assignment(py, &error, self, None))
    }

    /// Needs no GIL.
    pub(crate) fn run(
        &self,
        with_total: bool,
        threads: usize,
        cancelled: &interrupt::Cancelled<'_>,
    ) -> Result<Solution, Error> {
        with_view!(&self.costs, view => self.run_on(view, with_total, threads, cancelled))
    }

    fn run_on<T: Cost<Total: Into<Total>>>(
        &self,
        costs: MatrixView<'_, T>,
        with_total: bool,
        threads: usize,
        cancelled: &interrupt::Cancelled<'_>,
    ) -> Result<Solution, Error> {
        let options = &*self.options;
        let mut problem = Problem::new(costs)
            .maximize(options.maximize)
            .partial(options.partial)
            .threads(threads)
            .cancel_when(cancelled);
        if let Some(mask) = &self.mask {
            problem = problem.forbidden(mask.view());
        }
        if let Some(capacity) = &options.capacity {
            problem = problem.capacity(capacity);
        }
        match &options.limit {
            Some(Limit::Float(limit)) => problem = problem.limit(*limit),
            Some(Limit::Integer(limit)) => problem = problem.limit(limit.clone()),
            None => {}
        }
        let names: [Vec<&str>; 2];
        if let Some(labels) = self.labels.as_ref().filter(|_| options.ties_by_name) {
            let side =
                |side: usize| memory::collected(labels.names[side].iter().map(String::as_str));
            names = [side(0)?, side(1)?];
            problem = problem.ties(Ties::Name { rows: &names[0], columns: &names[1] });
        } else if let Some(seed) = options.seed {
            problem = problem.ties(Ties::Lottery { seed });
        }
        let assignment = problem.solve()?;
        let mut pairs = memory::reserved(assignment.len())?;
        pairs.extend(assignment.pairs().map(|pair| [pair.row as u32, pair.column as u32]));
        Ok(Solution { pairs, total: with_total.then(|| assignment.total().into()) })
    }
}
