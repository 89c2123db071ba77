//! The classical constructions of a normal square, for any order but 2.

use super::random::Random;
use crate::{Matrix, OutOfMemory};

/// The magic sum of the values 1 to `order²`.
pub(crate) fn normal_sum(order: usize) -> i128 {
    let order = order as i128;
    order * (order * order + 1) / 2
}

/// A square of the values `least..least + order²`, in O(n²). Seed 0 gives the textbook's square.
pub(crate) fn consecutive(order: usize, least: u64, seed: u64) -> Result<Matrix<u64>, OutOfMemory> {
    let place = mirrored_shuffle(order, seed);
    let rank = match order % 4 {
        0 => doubly_even,
        2 => singly_even,
        _ => odd,
    };
    Matrix::try_from_fn(order, order, |row, column| {
        least + rank(order, place[row], place[column]) as u64
    })
}

/// A permutation that commutes with reversal. Applied to both rows and columns, it keeps the
/// cells of each diagonal on that diagonal.
fn mirrored_shuffle(order: usize, seed: u64) -> Vec<usize> {
    let mut place: Vec<usize> = (0..order).collect();
    if seed != 0 {
        let mut random = Random::new(seed);
        random.shuffle(&mut place[..order / 2]);
        for index in 0..order / 2 {
            place[order - 1 - index] = order - 1 - place[index];
            if random.below(2) == 1 {
                place.swap(index, order - 1 - index);
            }
        }
    }
    place
}

/// De la Loubère's staircase, counted from 0.
fn odd(order: usize, row: usize, column: usize) -> usize {
    order * ((row + column + 1 + order / 2) % order) + (row + 2 * column + 1) % order
}

/// Counts forwards, but backwards on the diagonals of each 4 × 4 block.
fn doubly_even(order: usize, row: usize, column: usize) -> usize {
    let forwards = row * order + column;
    let on_diagonal = row % 4 == column % 4 || row % 4 + column % 4 == 3;
    if on_diagonal { order * order - 1 - forwards } else { forwards }
}

/// Conway's LUX method: each cell of an odd square becomes a 2 × 2 block, filled in the shape of
/// one of three letters.
fn singly_even(order: usize, row: usize, column: usize) -> usize {
    const L: [[usize; 2]; 2] = [[3, 0], [1, 2]];
    const U: [[usize; 2]; 2] = [[0, 3], [1, 2]];
    const X: [[usize; 2]; 2] = [[0, 3], [2, 1]];
    let (block_row, block_column, middle) = (row / 2, column / 2, order / 4);
    let letter = match (block_row.checked_sub(middle), block_column == middle) {
        (Some(0), true) | (Some(1), false) => U,
        (None | Some(0 | 1), _) => L,
        _ => X,
    };
    4 * odd(order / 2, block_row, block_column) + letter[row % 2][column % 2]
}
