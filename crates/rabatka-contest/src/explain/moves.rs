//! The garden's two searches a move at a time, for a front end that steps through them.

use rabatka::Matrix;
use rabatka::garden::{Outcome, Step};

use super::backtracking::{Fate, choices};
use super::{garden, tree};

/// What a search does with one cell. The rows that it took for earlier columns still stand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move {
    /// The column, from 0.
    pub column: usize,
    /// The row, from 0.
    pub row: usize,
    /// What becomes of the cell.
    pub action: Action,
    /// Why, in words.
    pub reason: String,
}

/// What becomes of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The search builds on it. In the last column, that completes the best plan so far.
    Take,
    /// Its bound rules it out.
    Cut,
    /// The search returns from the next column, and gives this cell up.
    Return,
}

impl Move {
    /// A step of [`solve_watched`](rabatka::garden::solve_watched).
    pub fn of_solver(step: &Step) -> Self {
        let action = if step.outcome == Outcome::Kept { Action::Take } else { Action::Cut };
        Self { column: step.column, row: step.row, action, reason: garden::fate(step) }
    }

    /// The moves of plain backtracking, as a [`SearchTree`](super::SearchTree) has them, and its returns.
    /// They may be exponentially many, and each is made only when it is asked for.
    ///
    /// # Panics
    /// If `costs` is not square.
    pub fn of_plain_search(costs: &Matrix<i64>) -> impl Iterator<Item = Self> {
        assert_eq!(costs.rows(), costs.columns(), "the garden is not square");
        let (mut choices, mut path) = (choices(costs).peekable(), Vec::new());
        std::iter::from_fn(move || {
            let Some(choice) = choices.next_if(|choice| choice.column == path.len()) else {
                let (row, column) = (path.pop()?, path.len());
                let reason = format!(
                    "column {} has no row left to try, so the search returns and gives this cell up",
                    column + 1
                );
                return Some(Self { column, row, action: Action::Return, reason });
            };
            path.extend((choice.fate == Fate::Followed).then_some(choice.row));
            let action =
                if matches!(choice.fate, Fate::Cut { .. }) { Action::Cut } else { Action::Take };
            let reason = tree::outcome(&choice, costs.rows());
            Some(Self { column: choice.column, row: choice.row, action, reason })
        })
    }
}
