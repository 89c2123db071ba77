//! Solves transports for `_transport.py`, which reads their weights and dresses their answers.

use std::sync::OnceLock;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use rabatka::assign::{
    BigInt, BigRational, Error, Limit, Transport, TransportPlan, TransportPrices,
};
use rabatka::{MatrixView, memory};

use crate::arrays::{self, Borrowed};
use crate::batch::{Errors, run_all};
use crate::choice::choice;
use crate::errors::memory_error;
use crate::failure::{Fault, Place};
use crate::input::{Cells, Input, Source, with_view};
use crate::interrupt::Cancelled;
use crate::lists::{list_of, listed};
use crate::question::PythonCost;
use crate::request::{exact_limit, thread_count};
use crate::solution::Total;
use crate::weights::ExactWeights;

/// A transport takes about as long as an assignment with this many times its cells.
const WORK_PER_CELL: usize = 8;

/// Costs that are read, so that weights can go by their labels.
#[pyclass(frozen, module = "rabatka._native")]
pub(crate) struct TransportCosts {
    input: Input,
    maximize: bool,
}

#[pymethods]
impl TransportCosts {
    #[new]
    fn new(costs: &Bound<'_, PyAny>, maximize: bool, missing_forbids: bool) -> PyResult<Self> {
        Ok(Self { input: Input::new(costs, maximize, missing_forbids)?, maximize })
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.input.shape().into()
    }

    #[getter]
    fn labels<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Option<(Bound<'py, PyTuple>, Bound<'py, PyTuple>)>> {
        self.input.labels.as_ref().map(|labels| labels.both(py)).transpose()
    }

    #[getter]
    fn scale(&self) -> Option<&Py<PyAny>> {
        self.input.scale.as_ref()
    }

    #[getter]
    fn holds_floats(&self) -> bool {
        self.input.holds_floats()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Total,
    /// Without its total, for which NaN stands.
    Plan,
    /// Unless they would keep the problem from the assignment kernels.
    CheapPrices,
    Prices,
}

/// The costs, the rows' weights and the columns'.
type Item = (Py<TransportCosts>, Option<Py<ExactWeights>>, Option<Py<ExactWeights>>);

/// What holds for every item.
struct Terms {
    wanted: Wanted,
    mass: Option<Limit>,
    normalize: bool,
    may_strand: bool,
}

/// For each item, `_transport_plan.Solved`, or its error where those are returned, or None for None.
/// Without `errors` there is one item, whose error names no place in a batch.
#[pyfunction]
#[pyo3(signature = (items, wanted, mass = None, normalize = false, threads = None, errors = None, may_strand = false))]
pub(crate) fn solve_transports<'py>(
    items: &Bound<'py, PyAny>,
    wanted: &Bound<'py, PyAny>,
    mass: Option<&Bound<'py, PyAny>>,
    normalize: bool,
    threads: Option<i128>,
    errors: Option<Errors>,
    may_strand: bool,
) -> PyResult<Bound<'py, PyList>> {
    let choices = [
        ("total", Wanted::Total),
        ("plan", Wanted::Plan),
        ("cheap prices", Wanted::CheapPrices),
        ("prices", Wanted::Prices),
    ];
    let (py, wanted) = (items.py(), choice("wanted", wanted, &choices)?);
    let terms = Terms { wanted, mass: mass.map(exact_limit).transpose()?, normalize, may_strand };
    let threads = threads.filter(|&threads| threads != 0).map_or(Ok(0), thread_count)?;
    let items: Vec<Option<Item>> = listed(items, |item| item.extract())?;
    let outcomes =
        memory::collected(items.iter().map(|_| OnceLock::new())).map_err(memory_error)?;
    let cells = items.iter().flatten().map(|item| item.0.get().input.size());
    let cells = cells.fold(0, usize::saturating_add).saturating_mul(WORK_PER_CELL);
    run_all(py, items.len(), cells, threads, &|index, threads, cancelled| {
        let Some(item) = &items[index] else { return true };
        let run = || Run { item, terms: &terms, threads, cancelled }.solved();
        outcomes[index].get_or_init(run).is_ok() || errors == Some(Errors::Return)
    })?;
    let answers = items.iter().zip(outcomes).enumerate().map(|(index, (item, outcome))| {
        let Some((costs, ..)) = item else { return Ok(py.None()) };
        match outcome.into_inner().unwrap_or(Err(Error::Cancelled.into())) {
            Ok(solved) => solved.into_object(py),
            Err(fault) => {
                let (labels, item) = (costs.get().input.labels.as_ref(), errors.map(|_| index));
                let error = Place { py, labels, item }.exception(&fault);
                errors.unwrap_or(Errors::Raise).handle(py, error)
            }
        }
    });
    list_of(py, answers)
}

/// One item's solve, which needs no GIL.
struct Run<'a> {
    item: &'a Item,
    terms: &'a Terms,
    threads: usize,
    cancelled: &'a Cancelled<'a>,
}

impl<'a> Run<'a> {
    fn solved(&self) -> Result<Solved, Fault> {
        match &self.item.0.get().input.source {
            Source::Cells(cells) => with_view!(&cells.costs, view => self.on_cells(cells, view)),
            Source::Points(sets) => self.on(Transport::points(&sets.points()?)),
        }
    }

    fn on_cells<T: PythonCost>(
        &self,
        cells: &Cells,
        costs: MatrixView<'_, T>,
    ) -> Result<Solved, Fault> {
        let forbidden = cells.forbidden.as_ref().map(Borrowed::view);
        let sparse =
            cells.places.as_ref().map(|places| places.matrix(costs, forbidden)).transpose()?;
        self.on(match (&sparse, forbidden) {
            (Some(sparse), _) => Transport::sparse(sparse),
            (None, Some(forbidden)) => Transport::new(costs).forbidden(forbidden),
            (None, None) => Transport::new(costs),
        })
    }

    fn on<'b, T: PythonCost>(&self, transport: Transport<'b, T>) -> Result<Solved, Fault>
    where
        'a: 'b,
    {
        let Self { item: (costs, rows, columns), terms, threads, cancelled } = *self;
        let mut transport = transport.maximize(costs.get().maximize).normalize(terms.normalize);
        transport = transport.may_strand(terms.may_strand).threads(threads).cancel_when(cancelled);
        if let Some(weights) = rows {
            transport = transport.row_weights(&weights.get().0);
        }
        if let Some(weights) = columns {
            transport = transport.column_weights(&weights.get().0);
        }
        if let Some(mass) = &terms.mass {
            transport = transport.mass(mass.clone());
        }
        let (plan, prices) = match terms.wanted {
            Wanted::Total => (transport.solve_any()?, None),
            Wanted::Plan => (transport.solve()?, None),
            Wanted::CheapPrices => transport.solve_with_cheap_prices()?,
            Wanted::Prices => {
                transport.solve_with_prices().map(|(plan, prices)| (plan, Some(prices)))?
            }
        };
        Solved::new(&plan, prices, terms.wanted, costs.get().input.holds_floats())
    }
}

/// An answer, whatever the type of its costs.
struct Solved {
    pairs: Vec<[usize; 2]>,
    amounts: Amounts,
    /// The nearest float for costs that are floats, and otherwise exact.
    total: Result<f64, BigRational>,
    /// Those of the rows, of the columns and of the mass, in one list.
    prices: Option<Vec<Total>>,
}

enum Amounts {
    Whole(Vec<BigInt>),
    Rounded(Vec<f64>),
}

impl Solved {
    fn new<T: PythonCost>(
        plan: &TransportPlan<T>,
        prices: Option<TransportPrices<T::Total>>,
        wanted: Wanted,
        are_floats: bool,
    ) -> Result<Self, Fault> {
        let shipments =
            || plan.shipments().take(if wanted == Wanted::Total { 0 } else { usize::MAX });
        let prices = prices.map(|TransportPrices { rows, columns, mass, .. }| {
            memory::collected(rows.into_iter().chain(columns).chain([mass]).map(Into::into))
        });
        Ok(Self {
            pairs: memory::collected(shipments().map(|shipment| [shipment.row, shipment.column]))?,
            amounts: if plan.has_whole_amounts() {
                Amounts::Whole(memory::collected(
                    shipments().map(|own| own.exact_amount().to_integer()),
                )?)
            } else {
                Amounts::Rounded(memory::collected(shipments().map(|own| own.amount()))?)
            },
            total: match wanted {
                Wanted::Plan => Ok(f64::NAN),
                _ if are_floats => Ok(plan.total()),
                _ => Err(plan.exact_total()),
            },
            prices: prices.transpose()?,
        })
    }

    fn into_object(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let indices = |side: usize| arrays::indices(py, self.pairs.iter().map(|pair| pair[side]));
        let amounts = match &self.amounts {
            Amounts::Whole(amounts) => list_of(py, amounts.iter().map(Ok))?.into_any(),
            Amounts::Rounded(amounts) => {
                arrays::written(py, 0.0, amounts.len(), |slots| slots.copy_from_slice(amounts))?
                    .into_any()
            }
        };
        let total = match &self.total {
            Ok(rounded) => rounded.into_py_any(py)?,
            Err(exact) => (exact.numer(), exact.denom()).into_py_any(py)?,
        };
        let prices = self
            .prices
            .as_ref()
            .map(|prices| list_of(py, prices.iter().map(|price| price.to_object(py))));
        (indices(0)?, indices(1)?, amounts, total, prices.transpose()?).into_py_any(py)
    }
}
