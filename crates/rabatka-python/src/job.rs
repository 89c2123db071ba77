//! One matrix with its options, held so that it can be solved without the GIL.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use rabatka::assign::{Assignment, Cost, Limit, Options, Problem, Side, Ties};
use rabatka::{MatrixView, memory};

use crate::arrays::Borrowed;
use crate::errors::value_error;
use crate::failure::{Fault, Place};
use crate::input::{Input, with_view};
use crate::interrupt::{self, Cancelled};
use crate::lists::listed;
use crate::pair_costs::PairCosts;
use crate::request::{Capacity, Request, exact_limit};
use crate::solution::{Pairs, Solution, Total};

/// Up to this many cells, a solve is too short to repay releasing the GIL.
pub(crate) const CELLS_WITH_THE_GIL: usize = 64 * 64;

/// Whether to work out the total, which for floats takes an exact sum.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Pairs,
    PairsAndTotal,
}

pub(crate) struct Job<'a> {
    pub(crate) input: Input,
    request: &'a Request,
    /// Boxed, as few jobs have any and a batch may hold millions.
    own_options: Option<Box<OwnOptions>>,
}

/// The options that come from a matrix's labels or scale.
struct OwnOptions {
    limit: Option<Limit>,
    capacity: Option<Vec<usize>>,
    names: Option<[Vec<String>; 2]>,
}

impl<'a> Job<'a> {
    #[inline]
    pub(crate) fn new(costs: &Bound<'_, PyAny>, request: &'a Request) -> PyResult<Self> {
        let input = Input::new(costs, request.options.maximize, request.missing_forbids)?;
        let own_options = OwnOptions::new(costs, &input, request)?;
        Ok(Self { input, request, own_options })
    }

    pub(crate) fn cells(&self) -> usize {
        self.input.size()
    }

    pub(crate) fn solve(&self, py: Python<'_>, wanted: Wanted) -> PyResult<Solution> {
        let threads = self.request.options.threads;
        let result = if self.cells() <= CELLS_WITH_THE_GIL {
            self.run(wanted, threads, &|| false)
        } else {
            interrupt::detached(py, |cancelled| self.run(wanted, threads, cancelled))?
        };
        self.conclude(py, result, None)
    }

    /// Needs no GIL. Its result goes to [`conclude`](Self::conclude).
    pub(crate) fn run(
        &self,
        wanted: Wanted,
        threads: usize,
        cancelled: &Cancelled<'_>,
    ) -> Result<Solution, Fault> {
        let names: [Vec<&str>; 2];
        let mut options = self.request.options.borrowed();
        options.threads = threads;
        if let Some(Capacity::ForAll(places)) = self.request.capacity {
            options.capacity = Some(memory::filled(places, self.input.shape()[1])?.into());
        }
        if let Some(own) = &self.own_options {
            options.limit = own.limit.clone().or(options.limit);
            options.capacity = own.capacity.as_deref().map(Cow::Borrowed).or(options.capacity);
            if let Some([rows, columns]) = &own.names {
                let [rows, columns] = [rows, columns].map(|side| side.iter().map(String::as_str));
                names = [memory::collected(rows)?, memory::collected(columns)?];
                options.ties = Ties::Name { rows: &names[0], columns: &names[1] };
            }
        }
        with_view!(&self.input.costs, view => self.run_on(view, options, wanted, cancelled))
    }

    fn run_on<T: Cost<Total: Into<Total>>>(
        &self,
        costs: MatrixView<'_, T>,
        options: Options<'_>,
        wanted: Wanted,
        cancelled: &Cancelled<'_>,
    ) -> Result<Solution, Fault>
    where
        PairCosts: From<Assignment<T>>,
    {
        let forbidden = self.input.forbidden.as_ref().map(Borrowed::view);
        let sparse =
            self.input.places.as_ref().map(|places| places.matrix(costs, forbidden)).transpose()?;
        let problem = match (&sparse, forbidden) {
            (Some(sparse), _) => Problem::sparse(sparse),
            (None, Some(forbidden)) => Problem::new(costs).forbidden(forbidden),
            (None, None) => Problem::new(costs),
        };
        let assignment = problem.options(options).cancel_when(cancelled).solve()?;
        let pairs = Pairs::new(&assignment, self.input.shape())?;
        let total = match wanted {
            Wanted::Pairs => Total::Integer(0),
            Wanted::PairsAndTotal => assignment.total().into(),
        };
        Ok(Solution { pairs, total, costs: assignment.into() })
    }

    /// The solution in the caller's own numbers, or the exception. `item` is its place in a batch.
    #[inline]
    pub(crate) fn conclude(
        &self,
        py: Python<'_>,
        result: Result<Solution, Fault>,
        item: Option<usize>,
    ) -> PyResult<Solution> {
        let place = Place { py, labels: self.input.labels.as_ref(), item };
        let mut solution = result.map_err(|error| place.exception(&error))?;
        if let Some(scale) = &self.input.scale {
            let scaled = solution.total.to_object(py)?;
            solution.total = Total::Object(scale.call_method1(py, "total", (scaled,))?);
            let costs = scale.bind(py).call_method1("costs", (solution.costs.to_array(py)?,))?;
            let (costs, dtype) = costs.extract()?;
            solution.costs = PairCosts::Listed(costs, dtype);
        }
        Ok(solution)
    }
}

impl OwnOptions {
    #[inline]
    fn new(
        costs: &Bound<'_, PyAny>,
        input: &Input,
        request: &Request,
    ) -> PyResult<Option<Box<Self>>> {
        let py = costs.py();
        let names = request.ties_by_name.then(|| names(py, input)).transpose()?;
        let limit = match (&input.scale, &request.limit) {
            (Some(scale), Some(limit)) => {
                Some(exact_limit(&scale.bind(py).call_method1("limit", (limit,))?)?)
            }
            _ => None,
        };
        let capacity = match &request.capacity {
            Some(Capacity::ByLabel(capacity)) => Some(by_column(capacity, costs, input)?),
            _ => None,
        };
        let has_any = names.is_some() || limit.is_some() || capacity.is_some();
        Ok(has_any.then(|| Box::new(Self { limit, capacity, names })))
    }
}

fn names(py: Python<'_>, input: &Input) -> PyResult<[Vec<String>; 2]> {
    let Some(labels) = &input.labels else {
        return Err(value_error("ties='name' needs names: pass a DataFrame, or Pairs with labels"));
    };
    Ok([labels.as_text(py, Side::Rows)?, labels.as_text(py, Side::Columns)?])
}

fn by_column(
    capacity: &Py<PyDict>,
    costs: &Bound<'_, PyAny>,
    input: &Input,
) -> PyResult<Vec<usize>> {
    static BY_COLUMN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = costs.py();
    let labels = input.labels.as_ref().map(|labels| labels.all(py, Side::Columns)).transpose()?;
    let arguments = (capacity, costs, labels, input.shape()[1]);
    let list = BY_COLUMN.import(py, "rabatka._capacity", "by_column")?.call1(arguments)?;
    listed(&list, |places| places.extract())
}
