//! The spice garden task: one cell in each row and each column, at the least total cost.

mod backtracking;

use crate::assign::Problem;
use crate::{MatrixView, memory};
pub use backtracking::{MAX_COST, MAX_SIZE, Outcome, Step};

/// Why a garden was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The matrix is not square.
    #[error("a garden must be square")]
    NotSquare,
    /// The general engine, which takes gardens past the task's limits, refused.
    #[error(transparent)]
    Engine(#[from] crate::assign::Error),
}

/// The row chosen for each column: of all the cheapest such lists, the lexicographically smallest.
///
/// Within the task's limits (35 rows, costs from 0 to 1000) this is a backtracking search of at
/// most O(n⁴) steps. Anything else goes to [`assign`](crate::assign), with the same rule.
///
/// ```
/// let costs = rabatka::Matrix::from([[5, 3, 2, 2], [1, 2, 3, 3], [2, 1, 8, 7], [3, 5, 3, 2]]);
/// assert_eq!(rabatka::garden::solve(&costs)?, [1, 2, 0, 3]);
/// # Ok::<(), rabatka::garden::Error>(())
/// ```
///
/// # Errors
/// If `costs` is not square, or memory runs out.
pub fn solve<'a>(costs: impl Into<MatrixView<'a, i64>>) -> Result<Vec<usize>, Error> {
    solve_watched(costs, |_| {})
}

/// Like [`solve`], and shows `watch` each step of the backtracking search. A garden past the task's
/// limits is not searched that way, and has no steps.
///
/// # Errors
/// Those of [`solve`].
pub fn solve_watched<'a>(
    costs: impl Into<MatrixView<'a, i64>>,
    watch: impl FnMut(Step),
) -> Result<Vec<usize>, Error> {
    let costs = costs.into();
    let size = costs.rows();
    if costs.columns() != size {
        return Err(Error::NotSquare);
    }
    if let Some(fixed) = within_limits(costs) {
        return Ok(backtracking::cheapest_rows(&fixed, size, watch)[..size].to_vec());
    }
    by_engine(costs)
}

/// Not generic, so that the engine is compiled once, in this crate.
fn by_engine(costs: MatrixView<'_, i64>) -> Result<Vec<usize>, Error> {
    let by_column = Problem::new(costs.transposed()).solve()?;
    let rows = memory::collected(by_column.pairs().map(|pair| pair.column));
    Ok(rows.map_err(crate::assign::Error::from)?)
}

fn within_limits(costs: MatrixView<'_, i64>) -> Option<backtracking::Costs> {
    let size = costs.rows();
    let mut fixed = [[0; MAX_SIZE]; MAX_SIZE];
    for (row, cells) in fixed.get_mut(..size)?.iter_mut().enumerate() {
        for (column, cell) in cells[..size].iter_mut().enumerate() {
            *cell = i32::try_from(costs[(row, column)])
                .ok()
                .filter(|cost| (0..=MAX_COST).contains(cost))?;
        }
    }
    Some(fixed)
}
