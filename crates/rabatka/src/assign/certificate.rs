//! Checks a proof of optimality. It shares no code with the search.

use super::answer::Assignment;
use super::number::Cost;
use super::prices::Prices;
use super::problem::Problem;

/// The first fault in a certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The assignment or the prices belong to a problem of another shape or model.
    #[error("the assignment or the prices do not have the problem's shape")]
    Shape,
    /// The pair at this row and column is chosen, but forbidden or not at its prices.
    #[error("the chosen pair at row {0}, column {1} is forbidden or does not cost its prices")]
    NotTight(usize, usize),
    /// The pair at this row and column is better than its prices.
    #[error("the pair at row {0}, column {1} is better than its prices")]
    Undercut(usize, usize),
    /// This entry of the longer side has a price of the wrong sign, or is unmatched with a price.
    #[error("entry {0} of the longer side has a price that it may not have")]
    SparePrice(usize),
}

/// Checks in O(rows × columns) that `prices` prove `assignment` optimal. Ties are not checked.
///
/// ```
/// use rabatka::{Matrix, assign::{Problem, verify}};
///
/// let costs = Matrix::from([[4_i64, 1, 3], [2, 0, 5]]);
/// let problem = Problem::new(&costs);
/// let (assignment, mut prices) = problem.solve_with_prices()?;
/// assert!(verify(&problem, &assignment, &prices).is_ok());
/// prices.rows[0] += 1;
/// assert!(verify(&problem, &assignment, &prices).is_err());
/// # Ok::<(), rabatka::assign::Error>(())
/// ```
///
/// # Errors
/// The first condition of [`Prices`] that fails.
pub fn verify<T: Cost + Copy + Into<i128>>(
    problem: &Problem<'_, T>,
    assignment: &Assignment<T>,
    prices: &Prices,
) -> Result<(), Flaw> {
    let matrix = problem.matrix();
    let shape @ (rows, columns) = (matrix.costs.rows(), matrix.costs.columns());
    let mask_fits = matrix.forbidden.is_none_or(|mask| (mask.rows(), mask.columns()) == shape);
    if !mask_fits
        || !problem.is_plain()
        || assignment.shape() != shape
        || (prices.rows.len(), prices.columns.len()) != shape
        || assignment.len() != rows.min(columns)
    {
        return Err(Flaw::Shape);
    }
    let worse =
        if matrix.maximize { std::cmp::Ordering::Less } else { std::cmp::Ordering::Greater };
    for row in 0..rows {
        for column in 0..columns {
            let allowed = matrix.forbidden.is_none_or(|mask| !mask[(row, column)]);
            let cost: i128 = matrix.costs[(row, column)].into();
            let order =
                prices.rows[row].checked_add(prices.columns[column]).map(|price| cost.cmp(&price));
            if assignment.column_of(row) == Some(column) {
                if !allowed || order.is_none_or(|order| order.is_ne()) {
                    return Err(Flaw::NotTight(row, column));
                }
            } else if allowed && order.is_none_or(|order| order == worse.reverse()) {
                return Err(Flaw::Undercut(row, column));
            }
        }
    }
    let (longer, priced_spare) = if rows > columns {
        (&prices.rows, assignment.unmatched_rows().find(|&row| prices.rows[row] != 0))
    } else {
        (&prices.columns, assignment.unmatched_columns().find(|&at| prices.columns[at] != 0))
    };
    let wrong_sign =
        (0..longer.len()).find(|&index| rows != columns && longer[index].cmp(&0) == worse);
    match wrong_sign.or(priced_spare) {
        Some(index) => Err(Flaw::SparePrice(index)),
        None => Ok(()),
    }
}
