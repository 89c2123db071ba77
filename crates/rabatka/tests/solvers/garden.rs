use proptest::prelude::*;
use rabatka::assign::Problem;
use rabatka::{Matrix, garden};

use crate::generate::{Generator, map, transpose};
use crate::oracle::Model;
use crate::seeded;

fn within_limits(seed: u64, size: usize) -> Matrix<i64> {
    map(&Generator::new(seed).integers(size, size), |cost| cost.rem_euclid(1001))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn matches_exhaustive_search(seed: u64, size in 1..=6_usize, past_limits: bool) {
        let costs = if past_limits { Generator::new(seed).integers(size, size) } else { within_limits(seed, size) };
        let by_column = map(&transpose(&costs), |cost| Some(cost.into()));
        let model = Model { costs: (0..size).map(|row| by_column.row(row).to_vec()).collect(), capacity: vec![1; size], partial: false, limit: None };
        let expected: Vec<usize> = model.exhaustive().unwrap().into_iter().flatten().collect();
        prop_assert_eq!(garden::solve(&costs)?, expected);
    }

    #[test]
    fn matches_the_engine(seed: u64, size in 1..=37_usize) {
        let costs = within_limits(seed, size);
        let expected: Vec<usize> = Problem::new(&transpose(&costs)).solve()?.pairs().map(|pair| pair.column).collect();
        prop_assert_eq!(garden::solve(&costs)?, expected);
    }
}

#[test]
fn a_rectangle_is_refused() {
    assert_eq!(garden::solve(&Matrix::from([[1, 2]])), Err(garden::Error::NotSquare));
}
