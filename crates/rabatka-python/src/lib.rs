//! The compiled module `rabatka._native`. It only converts; `python/rabatka` has the interface.

mod answer;
mod batch;
mod costs;
mod errors;
mod grids;
mod interrupt;
mod job;
mod lists;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use numpy::PyArray1;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answer::Assignment;
    #[pymodule_export]
    use crate::batch::solve_batch;
    #[pymodule_export]
    use crate::grids::{all_magic, complete_magic, count_magic, flip_packed};
    use crate::job::{Job, Options};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_DIGITS: usize = rabatka_formats::limits::MAX_DIGITS;

    type Indices<'py> = Bound<'py, PyArray1<i64>>;

    /// Solve the linear sum assignment problem, in place of SciPy's function of this name.
    ///
    /// Pairs every row or every column, whichever are fewer, at the least total cost, or with
    /// `maximize` the greatest. `inf` forbids a pair (`-inf` when maximising), and so does a mask.
    /// The answer is exact, and of equally good ones it is the lexicographically smallest.
    /// Do not write to the array from another thread during the call.
    ///
    /// Returns two int64 arrays: the rows, rising, and their columns.
    ///
    /// Raises ValueError for an array that is not a matrix, holds NaN or the other infinity, or is
    /// infeasible, and TypeError for one that does not hold real numbers.
    ///
    /// >>> linear_sum_assignment([[4, 1, 3], [2, 0, 5], [3, 2, 2]])
    /// (array([0, 1, 2]), array([1, 0, 2]))
    #[pyfunction]
    #[pyo3(signature = (cost_matrix, maximize = false))]
    fn linear_sum_assignment<'py>(
        cost_matrix: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = PyAnyMethods::is_truthy)] maximize: bool,
    ) -> PyResult<(Indices<'py>, Indices<'py>)> {
        let py = cost_matrix.py();
        let options = Options { maximize, ..Options::default() };
        let job = Job::new(cost_matrix, Some(&options), || {
            py.import("rabatka._prepare")?.call_method1("plain", (cost_matrix, maximize))
        })?;
        let solution = job.solve(py, false)?;
        Ok((solution.rows(py)?, solution.columns(py)?))
    }

    /// Solves `costs` under `options` if it can be borrowed as it is, and else `prepare(costs)`.
    #[pyfunction]
    fn solve(
        costs: &Bound<'_, PyAny>,
        options: Option<Options>,
        prepare: &Bound<'_, PyAny>,
    ) -> PyResult<Assignment> {
        let job = Job::new(costs, options.as_ref(), || prepare.call1((costs,)))?;
        let solution = job.solve(costs.py(), true)?;
        Assignment::new(costs.py(), solution, job)
    }

    /// Runs the command line and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| rabatka_cli::run(arguments))
    }
}
