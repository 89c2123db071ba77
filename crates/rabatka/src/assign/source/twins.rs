//! Finds columns that are equal in every row, such as the copies of one job.

use super::interface::Twins;
use super::view::Dense;
use crate::assign::context::{Context, Stop};
use crate::assign::number::Cost;
use crate::assign::simd::scattered;
use crate::memory;

/// Columns that agree in this many rows are taken for twins, and then compared in full.
const PROBES: usize = 12;
/// Twins are sought only if two of this many columns agree.
const GLANCE: usize = 24;

pub(super) fn find<T: Cost>(
    matrix: Dense<'_, T>,
    context: &Context<'_>,
) -> Result<Option<Twins>, Stop> {
    let (rows, columns) = (matrix.costs.rows(), matrix.costs.columns());
    let cell = |row, column| (!matrix.is_masked(row, column)).then(|| &matrix.costs[(row, column)]);
    let signature = |column: usize, probes: usize| {
        (1..=probes).fold(0_u64, |hash, probe| {
            let bits = cell(scattered(probe, rows), column)
                .map_or(1, |cost| cost.approximate(0).to_bits());
            (hash.rotate_left(23) ^ bits).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    };
    let two_agree = |probes| {
        let mut glance: [_; GLANCE] =
            std::array::from_fn(|index| signature(index * columns / GLANCE, probes));
        glance.sort_unstable();
        glance.windows(2).any(|pair| pair[0] == pair[1])
    };
    if !two_agree(1) || !two_agree(PROBES) {
        return Ok(None);
    }

    let mut signed = memory::reserved(columns)?;
    for column in 0..columns {
        context.spend(16 * PROBES)?;
        signed.push((signature(column, PROBES), column as u32));
    }
    signed.sort_unstable();
    let (mut first_of, mut classes) = (memory::filled(0, columns)?, 0);
    for class in signed.chunk_by(|a, b| a.0 == b.0) {
        class.iter().for_each(|&(_, column)| first_of[column as usize] = class[0].1);
        classes += 1;
    }
    // A column that differs from the first of its class after all stands alone. The comparison
    // follows the order of storage.
    let (outer, inner) =
        if matrix.costs.is_column_major() { (columns, rows) } else { (rows, columns) };
    for line in 0..outer {
        context.spend(2 * inner)?;
        for place in 0..inner {
            let (row, column) =
                if matrix.costs.is_column_major() { (place, line) } else { (line, place) };
            let first = first_of[column] as usize;
            if cell(row, column) != cell(row, first) && first != column {
                (first_of[column], classes) = (column as u32, classes + 1);
            }
        }
        if classes * context.tuning.twins_per_column > columns || classes == columns {
            return Ok(None);
        }
    }
    let (mut firsts, mut class_of) = (memory::reserved(classes)?, first_of);
    for column in 0..columns {
        let first = class_of[column] as usize;
        class_of[column] = if first == column { firsts.len() as u32 } else { class_of[first] };
        if first == column {
            firsts.push(column as u32);
        }
    }
    Ok(Some(Twins { firsts, class_of }))
}
