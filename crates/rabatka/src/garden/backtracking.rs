//! The garden task by backtracking on fixed arrays. It uses nothing but `core`.
//!
//! The search gives each column a row, lowest row first, so the first complete choice that it
//! reaches is the lexicographically smallest. It prunes with the assignment problem's dual bound.

/// The task's largest garden.
pub const MAX_SIZE: usize = 35;
/// The task's dearest bed.
pub const MAX_COST: i32 = 1000;

/// Costs by row, then column. Only the top left `size × size` corner is read.
pub type Costs = [[i32; MAX_SIZE]; MAX_SIZE];

const NONE: usize = usize::MAX;

/// What the search did with one cell. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The column that needs a row.
    pub column: usize,
    /// The row on offer.
    pub row: usize,
    /// The cost of this cell and of those chosen for the earlier columns.
    pub spent: i64,
    /// A lower bound on every plan with these cells. It is exact unless the cell is skipped.
    pub bound: i64,
    /// The least total, which is the bound before any choice.
    pub optimum: i64,
    /// What became of the cell.
    pub outcome: Outcome,
}

/// What became of a cell that the search met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Not tried, as the bound was above the optimum even before its repair.
    Skipped,
    /// Tried and taken back, as the repaired bound was above the optimum.
    Undone,
    /// Tried and kept.
    Kept,
}

/// The row for each of the first `size` columns. `watch` sees each step.
pub fn cheapest_rows(costs: &Costs, size: usize, mut watch: impl FnMut(Step)) -> [usize; MAX_SIZE] {
    let mut search = Search {
        costs,
        size,
        row_taken: [false; MAX_SIZE],
        chosen_row: [NONE; MAX_SIZE],
        optimum: 0,
    };
    let mut bound = Bound {
        row_price: [0; MAX_SIZE],
        column_price: [0; MAX_SIZE],
        column_of_row: [NONE; MAX_SIZE],
    };
    for column in 0..size {
        search.repair(&mut bound, column);
    }
    search.optimum = search.cost_of_rest(&bound, 0);
    let found = search.descend(0, 0, &bound, &mut watch);
    debug_assert!(found, "the bound at the root is attained");
    search.chosen_row
}

/// Prices for the rows and columns still open, with a pairing that attains them.
///
/// No open cell costs less than its row's and its column's price together, so the prices' sum is a
/// lower bound on any way to finish.
#[derive(Clone, Copy)]
struct Bound {
    row_price: [i32; MAX_SIZE],
    column_price: [i32; MAX_SIZE],
    column_of_row: [usize; MAX_SIZE],
}

struct Search<'a> {
    costs: &'a Costs,
    size: usize,
    row_taken: [bool; MAX_SIZE],
    chosen_row: [usize; MAX_SIZE],
    optimum: i32,
}

impl Search<'_> {
    /// Chooses rows from `column` on, and tells whether that reached the optimum.
    fn descend(
        &mut self,
        column: usize,
        spent: i32,
        bound: &Bound,
        watch: &mut impl FnMut(Step),
    ) -> bool {
        if column == self.size {
            return true;
        }
        let optimum = self.optimum;
        for row in 0..self.size {
            if self.row_taken[row] {
                continue;
            }
            let spent = spent + self.costs[row][column];
            let step = |bound: i32, outcome| Step {
                column,
                row,
                spent: spent.into(),
                bound: bound.into(),
                optimum: optimum.into(),
                outcome,
            };
            // Any slack would lift the bound above the optimum, even before it is repaired.
            let slack = self.slack(bound, row, column);
            if slack > 0 {
                watch(step(optimum + slack, Outcome::Skipped));
                continue;
            }
            self.row_taken[row] = true;
            self.chosen_row[column] = row;

            let bound = self.bound_without(bound, row, column);
            let least = spent + self.cost_of_rest(&bound, column + 1);
            watch(step(least, if least <= optimum { Outcome::Kept } else { Outcome::Undone }));
            if least <= optimum && self.descend(column + 1, spent, &bound, watch) {
                return true;
            }

            self.row_taken[row] = false;
            self.chosen_row[column] = NONE;
        }
        false
    }

    fn slack(&self, bound: &Bound, row: usize, column: usize) -> i32 {
        self.costs[row][column] - bound.row_price[row] - bound.column_price[column]
    }

    fn open_rows(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.size).filter(move |&row| !self.row_taken[row])
    }

    fn cost_of_rest(&self, bound: &Bound, first_column: usize) -> i32 {
        let rows: i32 = self.open_rows().map(|row| bound.row_price[row]).sum();
        rows + bound.column_price[first_column..self.size].iter().sum::<i32>()
    }

    /// The bound once `row` has gone to `column`, which may leave one other column without a row.
    fn bound_without(&self, bound: &Bound, row: usize, column: usize) -> Bound {
        let mut bound = *bound;
        let robbed_column = bound.column_of_row[row];
        if robbed_column != column {
            for other in self.open_rows() {
                if bound.column_of_row[other] == column {
                    bound.column_of_row[other] = NONE;
                }
            }
            self.repair(&mut bound, robbed_column);
        }
        bound
    }

    /// Finds `start` a row along the cheapest chain of exchanges, in O(n²). The bound is then exact
    /// again, which is why no input takes exponential time.
    fn repair(&self, bound: &mut Bound, start: usize) {
        let mut distance = [i32::MAX; MAX_SIZE];
        let mut previous_row = [NONE; MAX_SIZE];
        let mut settled = [false; MAX_SIZE];
        let (mut last_row, mut column, mut reached) = (NONE, start, 0);
        while column != NONE {
            let mut nearest = NONE;
            for row in self.open_rows().filter(|&row| !settled[row]) {
                let through_column = reached + self.slack(bound, row, column);
                if through_column < distance[row] {
                    distance[row] = through_column;
                    previous_row[row] = last_row;
                }
                if nearest == NONE || distance[row] < distance[nearest] {
                    nearest = row;
                }
            }
            settled[nearest] = true;
            (last_row, column, reached) =
                (nearest, bound.column_of_row[nearest], distance[nearest]);
        }

        bound.column_price[start] += reached;
        for row in self.open_rows().filter(|&row| settled[row] && row != last_row) {
            bound.row_price[row] -= reached - distance[row];
            bound.column_price[bound.column_of_row[row]] += reached - distance[row];
        }
        while previous_row[last_row] != NONE {
            bound.column_of_row[last_row] = bound.column_of_row[previous_row[last_row]];
            last_row = previous_row[last_row];
        }
        bound.column_of_row[last_row] = start;
    }
}
