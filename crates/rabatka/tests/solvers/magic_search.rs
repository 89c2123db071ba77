//! Squares with blanks anywhere.

use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use rabatka::Matrix;
use rabatka::magic::{self, Error, MAX_VALUE, Puzzle};
use rand::RngExt;
use rand::seq::index;

use crate::generate::{Generator, map};
use crate::magic::{is_magic, normal_square};
use crate::seeded;

fn empty(order: usize) -> Matrix<u64> {
    Matrix::from_fn(order, order, |_, _| 0)
}

fn sum_of(square: &[u64]) -> u128 {
    square[..square.len().isqrt()].iter().map(|&value| u128::from(value)).sum()
}

fn with_clues(square: &Matrix<u64>, clues: usize, seed: u64) -> Matrix<u64> {
    let (order, mut puzzle) = (square.rows(), empty(square.rows()));
    for place in index::sample(&mut Generator::new(seed).0, order * order, clues) {
        puzzle[(place / order, place % order)] = square.cells()[place];
    }
    puzzle
}

/// A normal square that owes nothing to the constructions.
fn irregular(order: usize, seed: u64) -> Matrix<u64> {
    let mut puzzle = empty(order);
    puzzle[(0, 1)] = 1;
    Puzzle::new(puzzle).normal(true).seed(seed).solve().unwrap()
}

#[track_caller]
fn assert_completes(square: &Matrix<u64>, puzzle: &Matrix<u64>) {
    assert!(is_magic(square));
    let mut pairs = square.cells().iter().zip(puzzle.cells());
    assert!(pairs.all(|(value, clue)| *clue == 0 || clue == value));
}

fn listed(puzzle: &Puzzle<'_>) -> Result<Vec<Vec<u64>>, Error> {
    let mut squares = Vec::new();
    let outcome = puzzle.for_each(|square| {
        squares.push(square.cells().to_vec());
        ControlFlow::Continue(())
    });
    squares.sort();
    match outcome {
        Ok(()) | Err(Error::Impossible(_)) => Ok(squares),
        Err(error) => Err(error),
    }
}

/// The oracle: tries every value in the first blank of the fullest line, and knows only that a
/// line must end at the sum.
fn exhaustive(puzzle: &Matrix<u64>, sum: u64, greatest: u64) -> Vec<Vec<u64>> {
    fn fill(cells: &mut [u64], lines: &[Vec<usize>], rules: (u64, u64), all: &mut Vec<Vec<u64>>) {
        let ((sum, greatest), mut fullest) = (rules, None);
        for line in lines {
            let blanks = || line.iter().copied().filter(|&place| cells[place] == 0);
            let Some(rest) = sum.checked_sub(line.iter().map(|&place| cells[place]).sum()) else {
                return;
            };
            match blanks().next() {
                None if rest > 0 => return,
                None => {}
                Some(place) => {
                    fullest = fullest.into_iter().chain([(blanks().count(), place, rest)]).min();
                }
            }
        }
        let Some((blanks, place, rest)) = fullest else { return all.push(cells.to_vec()) };
        for value in if blanks == 1 { rest.max(1) } else { 1 }..=rest.min(greatest) {
            if !cells.contains(&value) {
                cells[place] = value;
                fill(cells, lines, rules, all);
                cells[place] = 0;
            }
        }
    }
    let order = puzzle.rows();
    let line = |start: usize, step: usize| (0..order).map(|index| start + index * step).collect();
    let mut lines: Vec<Vec<usize>> = vec![line(0, order + 1), line(order - 1, order - 1)];
    lines.extend((0..order).flat_map(|index| [line(index * order, 1), line(index, order)]));
    let mut all = Vec::new();
    fill(&mut puzzle.cells().to_vec(), &lines, (sum, greatest), &mut all);
    let is_allowed = |cells: &Vec<u64>| cells.iter().all(|&value| value <= greatest);
    all.retain(|cells| {
        is_allowed(cells) && is_magic(&Matrix::new(order, order, cells.clone()).unwrap())
    });
    all.sort();
    all
}

/// Clues from a small square of values `step × v + shift`, one of them perhaps spoiled, and its sum.
fn small_puzzle(seed: u64, step: u64, shift: u64) -> (Matrix<u64>, u64) {
    let mut generator = Generator::new(seed);
    let (order, clues) =
        generator.pick(&[(3, 1..5), (4, 4..10), (4, 5..8), (5, 12..17)].each_ref()).clone();
    let square = if order == 3 { normal_square(3) } else { irregular(order, seed) };
    let (square, random) = (map(&square, |value| step * value + shift), &mut generator.0);
    let mut puzzle = with_clues(&square, random.random_range(clues), seed);
    if random.random() {
        let place = (random.random_range(0..order), random.random_range(0..order));
        puzzle[place] = random.random_range(1..=step * (order * order) as u64 + shift);
    }
    (puzzle, sum_of(square.cells()) as u64)
}

fn assert_verdicts(puzzle: Puzzle<'_>, expected: &[Vec<u64>]) {
    assert_eq!(listed(&puzzle).unwrap(), expected);
    match puzzle.solve() {
        Ok(square) => assert!(expected.contains(&square.into_cells())),
        Err(error) => {
            assert!(expected.is_empty() && matches!(error, Error::Impossible(_)), "{error}")
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn normal_verdicts_match_exhaustive_search(seed: u64) {
        let (clues, sum) = small_puzzle(seed, 1, 0);
        let expected = exhaustive(&clues, sum, clues.cells().len() as u64);
        assert_verdicts(Puzzle::new(clues).normal(true).seed(seed), &expected);
    }

    #[test]
    fn verdicts_for_a_given_sum_match_exhaustive_search(seed: u64, step in 1..3_u64, shift in 0..3_u64, extra in 0..2_u64) {
        let (clues, sum) = small_puzzle(seed, step, shift);
        let expected = exhaustive(&clues, sum + extra, MAX_VALUE);
        assert_verdicts(Puzzle::new(clues).sum(u128::from(sum + extra)).seed(seed), &expected);
    }

    #[test]
    fn verdicts_for_any_sum_match_exhaustive_search(seed: u64, shift in 0..3_u64) {
        let (clues, sum) = small_puzzle(seed, 1, shift);
        let puzzle = Puzzle::new(clues.clone()).seed(seed);
        match listed(&puzzle) {
            Ok(squares) => {
                let past_all = squares.iter().map(|square| sum_of(square) as u64).fold(sum, u64::max) + 10;
                let mut expected: Vec<_> = (1..past_all).flat_map(|sum| exhaustive(&clues, sum, MAX_VALUE)).collect();
                expected.sort();
                assert_verdicts(puzzle, &expected);
            }
            Err(error) => {
                prop_assert_eq!(error, Error::Endless);
                let far = (100_000..100_060).find_map(|sum| puzzle.clone().sum(sum).solve().ok());
                assert_completes(&far.unwrap(), &clues);
                assert_completes(&puzzle.solve()?, &clues);
            }
        }
    }

    #[test]
    fn any_blanks_among_large_values_are_filled(seed: u64, order in 4..14_usize, share in 0.0..1.0, power in 3..16_u32, give_sum: bool) {
        let (coarse, fine) = (irregular(order, seed), magic::complete(empty(order))?);
        let square = Matrix::from_fn(order, order, |row, column| 10_u64.pow(power) * coarse[(row, column)] + fine[(row, column)]);
        let clues = with_clues(&square, (share * (order * order) as f64) as usize, seed);
        let sum = give_sum.then(|| sum_of(square.cells()));
        assert_completes(&Puzzle::new(clues.clone()).sum(sum).solve()?, &clues);
    }
}

#[test]
fn empty_normal_squares_have_their_known_counts() {
    let counts = [1, 2, 3, 4].map(|order| Puzzle::new(empty(order)).normal(true).count());
    assert_eq!(counts, [Ok(1), Ok(0), Ok(8), Ok(7040)]);
}

/// By Lucas's formula, a square of order 3 is its centre and two steps 0 < a < b ≠ 2a, 8 ways round.
#[test]
fn values_too_many_for_sets_are_counted_too() {
    let (centre, corner) = (5000_u64, 4000);
    let mut clues = empty(3);
    clues[(0, 0)] = corner;
    let step = centre - corner;
    let fits = |other: &u64| ![step, 2 * step, step / 2].contains(other) && step + other < centre;
    let expected = 2 * (1..centre).filter(fits).count() as u64;
    assert_eq!(Puzzle::new(clues).sum(3 * u128::from(centre)).count(), Ok(expected));
}

#[test]
fn every_order_but_two_has_a_normal_square() {
    for order in (1..70).chain([998, 999, 1000]).filter(|&order| order != 2) {
        let square = Puzzle::new(empty(order)).normal(true).seed(order as u64 % 3).solve().unwrap();
        assert!(is_magic(&square), "{order}");
        assert_eq!(square.cells().iter().max(), Some(&(order as u64).pow(2)));
    }
}

#[test]
fn an_empty_square_takes_any_sum_from_the_normal_one_up() {
    for (order, least) in [(4, 34), (6, 111), (31, 14_911)] {
        for sum in (least..least + 8).chain([3 * least + 1, 10_u128.pow(18) + 1]) {
            let square = Puzzle::new(empty(order)).sum(sum).solve().unwrap();
            assert!(is_magic(&square) && sum_of(square.cells()) == sum, "{order} {sum}");
        }
    }
}

#[test]
fn normal_squares_are_completed_from_few_clues_and_from_many() {
    for (order, count) in [(9, 10), (9, 37), (9, 60), (12, 40), (30, 300), (100, 100)] {
        let clues = with_clues(&irregular(order, 1), count, 2);
        let square = Puzzle::new(clues.clone()).normal(true).solve().unwrap();
        assert_completes(&square, &clues);
        assert_eq!(square.cells().iter().max(), Some(&(order as u64).pow(2)));
    }
}

#[test]
fn values_just_under_the_limit_are_searched_as_small_ones_are() {
    let square = map(&irregular(7, 1), |value| MAX_VALUE - 49 + value);
    let clues = with_clues(&square, 12, 1);
    assert_completes(
        &Puzzle::new(clues.clone()).sum(sum_of(square.cells())).solve().unwrap(),
        &clues,
    );
}

#[test]
fn small_clues_get_a_normal_square_unasked() {
    let square = magic::complete([[2, 0, 0], [0, 0, 0], [0, 3, 0]].into());
    assert_eq!(square, Ok([[2, 7, 6], [9, 5, 1], [4, 3, 8]].into()));
}

#[test]
fn the_seed_alone_chooses_the_square() {
    for clues in
        [empty(8), with_clues(&irregular(8, 1), 12, 1), with_clues(&irregular(40, 1), 9, 1)]
    {
        let puzzle = Puzzle::new(clues).normal(true);
        let square = puzzle.clone().seed(1).solve();
        let watched = puzzle.clone().time_limit(Duration::MAX).cancel_when(&|| false);
        assert_eq!(watched.seed(1).solve(), square);
        assert_ne!(puzzle.seed(2).solve(), square);
    }
}

#[test]
fn a_long_search_can_be_stopped() {
    let puzzle = Puzzle::new(empty(6)).normal(true);
    assert_eq!(puzzle.clone().time_limit(Duration::ZERO).count(), Err(Error::TimeLimit));
    assert_eq!(puzzle.clone().cancel_when(&|| true).count(), Err(Error::Cancelled));
    let mut seen = 0;
    let visit = |_: &Matrix<u64>| {
        seen += 1;
        ControlFlow::Break(())
    };
    assert_eq!((puzzle.for_each(visit), seen), (Ok(()), 1));
}

#[test]
fn the_set_up_of_a_large_square_can_be_stopped() {
    // The set-up alone refutes this sum, so no search ever starts.
    let clues = Matrix::from_fn(500, 500, |row, column| u64::from(row + column == 0));
    let puzzle = Puzzle::new(clues).sum(1);
    assert!(matches!(puzzle.clone().solve(), Err(Error::Impossible(_))));
    assert_eq!(puzzle.clone().time_limit(Duration::ZERO).solve(), Err(Error::TimeLimit));
    assert_eq!(puzzle.clone().cancel_when(&|| true).solve(), Err(Error::Cancelled));
    assert_eq!(puzzle.cancel_when(&|| true).count(), Err(Error::Cancelled));
}

#[test]
fn each_impossible_puzzle_gets_its_reason() {
    const B: u64 = 1_000_000_000;
    let three = |cells: [[u64; 3]; 3]| Puzzle::new(cells.into());
    let four = |cells: [[u64; 4]; 4]| Puzzle::new(cells.into());
    for (puzzle, expected) in [
        // The sum can grow, but the ends of row 2 must add up to 1 + 2.
        (four([[0; 4], [0; 4], [0, 1, 2, 0], [0; 4]]), "has been ruled out"),
        (
            Puzzle::new(empty(2)),
            "the lines force the same value at row 1, column 1 and at row 1, column 2",
        ),
        (Puzzle::new(empty(3)).sum(16), "no whole values suit both the anti-diagonal"),
        (Puzzle::new(empty(4)).sum(33), "a sum of at least 34, but it cannot pass 33"),
        (
            Puzzle::new(empty(4)).sum(35).normal(true),
            "a normal square of this order has the sum 34",
        ),
        (Puzzle::new(empty(4)).sum(u128::MAX), "row 1 adds up to at most 3999999999999999994"),
        (three([[10, 0, 0], [0; 3], [0; 3]]).normal(true), "10 would stand at row 1, column 1"),
        (three([[5, 0, 0], [0; 3], [0; 3]]).normal(true), "5 would stand twice"),
        (
            three([[9, 8, 0], [0; 3], [0; 3]]).normal(true),
            "row 1 adds up to at least 18, but the sum must be 15",
        ),
        (three([[1, 2, 3], [4, 5, 6], [0; 3]]), "row 1 needs the sum 6, but row 2 needs 15"),
        (
            four([[1, 0, 0, 0], [0, 2, 0, 0], [0, 0, 15, 0], [0, 3, 0, 0]]).normal(true),
            "column 2 adds up to at most 32",
        ),
        (
            four([[0, 1, 0, 2], [0, 3, 0, 4], [5, 0, 6, 0], [7, 0, 9, 0]]),
            "row 1, row 2, column 1 and column 3 cannot all have the magic sum",
        ),
        (
            Puzzle::new(Matrix::from_fn(7, 7, |row, column| match (row, column) {
                (0..2, 2..) => (5 * row + column) as u64,
                (2, 0..2) => B + column as u64,
                _ => 0,
            })),
            "row 1, row 2, column 1 and column 2 cannot all have the magic sum",
        ),
    ] {
        let reason = puzzle.solve().unwrap_err().to_string();
        assert!(
            reason.starts_with("no magic square fits: ") && reason.contains(expected),
            "{reason}"
        );
    }
}
