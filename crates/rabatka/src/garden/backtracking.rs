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

/// The row for each of the first `size` columns.
pub fn cheapest_rows(costs: &Costs, size: usize) -> [usize; MAX_SIZE] {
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
    let found = search.descend(0, 0, &bound);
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
    fn descend(&mut self, column: usize, spent: i32, bound: &Bound) -> bool {
        if column == self.size {
            return true;
        }
        for row in 0..self.size {
            // Any slack would lift the bound above the optimum, even before it is repaired.
            if self.row_taken[row] || self.slack(bound, row, column) > 0 {
                continue;
            }
            self.row_taken[row] = true;
            self.chosen_row[column] = row;

            let spent = spent + self.costs[row][column];
            let bound = self.bound_without(bound, row, column);
            if spent + self.cost_of_rest(&bound, column + 1) <= self.optimum
                && self.descend(column + 1, spent, &bound)
            {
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
        (0..self.size).filter(|&row| !self.row_taken[row])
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
