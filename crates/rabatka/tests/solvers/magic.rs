use std::collections::HashSet;

use proptest::prelude::*;
use rabatka::Matrix;
use rabatka::magic::{self, Cell, Error, MAX_VALUE};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::generate::{Generator, map};
use crate::seeded;

pub fn is_magic(square: &Matrix<u64>) -> bool {
    let order = square.rows();
    let sum = |cell: &dyn Fn(usize) -> (usize, usize)| {
        (0..order).map(|step| u128::from(square[cell(step)])).sum::<u128>()
    };
    let mut sums =
        HashSet::from([sum(&|step| (step, step)), sum(&|step| (step, order - 1 - step))]);
    sums.extend((0..order).flat_map(|line| [sum(&|step| (line, step)), sum(&|step| (step, line))]));
    let values: HashSet<_> =
        square.cells().iter().filter(|value| (1..=MAX_VALUE).contains(value)).collect();
    sums.len() == 1 && values.len() == order * order
}

/// A normal magic square of odd order, or of order 4.
pub fn normal_square(order: usize) -> Matrix<u64> {
    if order == 4 {
        return [[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]].into();
    }
    Matrix::from_fn(order, order, |row, column| {
        (order * ((row + column + 1 + order / 2) % order) + (row + 2 * column + 1) % order + 1)
            as u64
    })
}

/// Tries each value for the first blank, which gives the sum and so all the others.
fn by_trying_sums(puzzle: &Matrix<u64>, blanks: &[usize], most: u64) -> Option<Matrix<u64>> {
    let rest = |row: usize| puzzle.row(row).iter().sum::<u64>();
    (1..=most).find_map(|first| {
        let mut square = puzzle.clone();
        for (row, &column) in blanks.iter().enumerate() {
            square[(row, column)] = (rest(0) + first).checked_sub(rest(row))?;
        }
        is_magic(&square).then_some(square)
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn matches_trying_every_sum(seed: u64, order in prop::sample::select(vec![3, 4, 5, 7]), step in 1..4_u64, shift in 0..9_u64, spoil: bool) {
        let mut random = Generator::new(seed).0;
        let mut puzzle = map(&normal_square(order), |value| step * value + shift);
        if spoil {
            puzzle[(random.random_range(0..order), random.random_range(0..order))] = random.random_range(1..60);
        }
        let mut blanks: Vec<usize> = (0..order).collect();
        blanks.shuffle(&mut random);
        blanks.iter().enumerate().for_each(|(row, &column)| puzzle[(row, column)] = 0);
        let expected = by_trying_sums(&puzzle, &blanks, 400);
        match magic::complete(puzzle) {
            Ok(square) => prop_assert_eq!(Some(square), expected),
            Err(error) => prop_assert!(expected.is_none() && matches!(error, Error::Impossible(_)), "{error}"),
        }
    }
}

#[test]
fn a_free_sum_is_the_least_on_dense_and_on_sparse_givens() {
    let order = 101;
    let blanks: Vec<usize> = (0..order).map(|row| 3 * row % order).collect();
    for step in [1, 1000] {
        let mut puzzle = map(&normal_square(order), |value| step * value);
        blanks.iter().enumerate().for_each(|(row, &column)| puzzle[(row, column)] = 0);
        let given: HashSet<u64> = puzzle.cells().iter().copied().collect();
        let rests: Vec<u64> = (0..order).map(|row| puzzle.row(row).iter().sum()).collect();
        let least = (*rests.iter().max().unwrap()..)
            .find(|sum| rests.iter().all(|rest| !given.contains(&(sum - rest))));
        let square = magic::complete(puzzle).unwrap();
        assert!(is_magic(&square));
        assert_eq!(Some(square.row(0).iter().sum()), least);
    }
}

#[test]
fn each_impossible_square_gets_its_reason() {
    let reason = |puzzle: Matrix<u64>| magic::complete(puzzle).unwrap_err().to_string();
    for (puzzle, expected) in [
        (
            Matrix::from([[0, 5], [5, 0]]),
            "5 would stand twice, at row 1, column 2 and at row 2, column 1",
        ),
        ([[0, 7, 6], [9, 0, 1], [4, 2, 0]].into(), "no whole sum suits both column 2"),
        ([[2, 7, 6], [9, 5, 1], [4, 3, 10]].into(), "row 1 needs the sum 15, but row 3 needs 17"),
        ([[1, 6, 5], [8, 4, 0], [3, 2, 7]].into(), "the blank at row 2, column 3 would be 0"),
    ] {
        let reason = reason(puzzle);
        assert!(reason.contains(expected), "{reason}");
    }
}

#[test]
fn values_reach_the_limit_and_no_further() {
    let square = map(&normal_square(11), |value| MAX_VALUE - 121 + value);
    let mut puzzle = square.clone();
    (0..11).for_each(|step| puzzle[(step, step)] = 0);
    assert_eq!(magic::complete(puzzle.clone()), Ok(square));
    puzzle[(0, 1)] = MAX_VALUE + 1;
    assert_eq!(magic::complete(puzzle), Err(Error::ValueTooLarge(Cell { row: 0, column: 1 })));
}
