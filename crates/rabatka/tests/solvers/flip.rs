use proptest::prelude::*;
use rabatka::Matrix;
use rabatka::flip::{BitGrid, Error, Flipper, Rectangle};
use rand::RngExt;

use crate::generate::Generator;
use crate::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn matches_flipping_cell_by_cell(seed: u64, rows in 0..20_usize, words in 0..4_usize, extra in 0..3_usize, flips in 0..30) {
        let (mut random, columns) = (Generator::new(seed).0, (64 * words + extra).saturating_sub(1));
        let mut cells = Matrix::from_fn(rows, columns, |_, _| random.random::<bool>());
        let mut flipper = Flipper::new(BitGrid::from_fn(rows, columns, |row, column| cells[(row, column)]));
        for _ in 0..flips {
            let (top, left) = (random.random_range(0..=rows), random.random_range(0..=columns));
            let (bottom, right) = (random.random_range(top..=rows), random.random_range(left..=columns));
            flipper.flip(Rectangle { top, left, bottom, right })?;
            for row in top..bottom {
                (left..right).for_each(|column| cells[(row, column)] ^= true);
            }
        }
        prop_assert_eq!(flipper.finish(), BitGrid::from_fn(rows, columns, |row, column| cells[(row, column)]));
    }
}

#[test]
fn a_bad_rectangle_is_refused_and_changes_nothing() {
    let grid = BitGrid::from_fn(2, 3, |row, column| row == column);
    let mut flipper = Flipper::new(grid.clone());
    assert_eq!(
        flipper.flip(Rectangle { top: 1, left: 0, bottom: 0, right: 1 }),
        Err(Error::Reversed)
    );
    assert_eq!(
        flipper.flip(Rectangle { top: 0, left: 2, bottom: 1, right: 1 }),
        Err(Error::Reversed)
    );
    assert_eq!(
        flipper.flip(Rectangle { top: 0, left: 0, bottom: 3, right: 1 }),
        Err(Error::OutsideGrid)
    );
    assert_eq!(
        flipper.flip(Rectangle { top: 0, left: 0, bottom: 1, right: 4 }),
        Err(Error::OutsideGrid)
    );
    assert_eq!(flipper.finish(), grid);
}

#[test]
fn an_empty_grid_takes_any_shape_that_fits() {
    let mut flipper = Flipper::new(BitGrid::zeros(2, 70).unwrap());
    flipper.flip(Rectangle { top: 1, left: 62, bottom: 2, right: 70 }).unwrap();
    assert_eq!(flipper.finish().into_words(), [0, 0, 0b11 << 62, 0b11_1111]);
    let error = BitGrid::zeros(usize::MAX, 1000).unwrap_err();
    assert!(error.to_string().contains("not enough memory"), "{error}");
}

/// Large enough for toggles to be held back, with enough of them in its last rows to fill a queue.
#[test]
fn a_large_grid_matches_counting_the_rectangles_over_a_cell() {
    let (mut random, rows, columns) = (Generator::new(1).0, 9001, 4099);
    let mut span = |start: usize, end: usize| {
        let first = random.random_range(start..end);
        (first, random.random_range(first..=end))
    };
    let rectangles: Vec<Rectangle> = (0..30_000)
        .map(|index| {
            let ((top, bottom), (left, right)) = (span(index % 2 * 8900, rows), span(0, columns));
            Rectangle { top, left, bottom, right }
        })
        .collect();
    let mut flipper = Flipper::new(BitGrid::zeros(rows, columns).unwrap());
    rectangles.iter().try_for_each(|&rectangle| flipper.flip(rectangle)).unwrap();
    let grid = flipper.finish();
    for row in (0..rows).step_by(50) {
        let column = row * 31 % columns;
        let covers = |it: &&Rectangle| {
            (it.top..it.bottom).contains(&row) && (it.left..it.right).contains(&column)
        };
        assert_eq!(
            grid.row(row).nth(column),
            Some(rectangles.iter().filter(covers).count() % 2 == 1)
        );
    }
}
