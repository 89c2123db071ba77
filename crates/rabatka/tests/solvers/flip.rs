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
