//! Finds columns that are equal in every row, such as the copies of one job, and equal rows of lists.

use super::compressed::Compressed;
use super::interface::Twins;
use super::view::Dense;
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::number::Cost;
use crate::assign::base::simd::scattered;
use crate::memory::{self, OutOfMemory};

/// Columns that agree in this many rows are taken for twins, and then compared in full.
const PROBES: usize = 12;
/// Twins are sought only if there are some among this many columns.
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
            mixed(hash, bits)
        })
    };
    let glance = |probes| {
        let mut glance: [_; GLANCE] = std::array::from_fn(|index| {
            (signature(index * columns / GLANCE, probes), index * columns / GLANCE)
        });
        glance.sort_unstable();
        glance
    };
    let are_twins = |pair: &[(u64, usize)]| {
        pair[0].0 == pair[1].0
            && (pair[0].1 == pair[1].1
                || (0..rows).all(|row| cell(row, pair[0].1) == cell(row, pair[1].1)))
    };
    if !glance(1).windows(2).any(|pair| pair[0].0 == pair[1].0)
        || !glance(PROBES).windows(2).any(are_twins)
    {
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
    // A column that differs from the first of its class after all stands alone.
    let most_classes = (columns / context.tuning.twins_per_column).min(columns - 1);
    let (cells, is_by_column) = (matrix.costs.storage(), matrix.costs.is_column_major());
    for line in 0..if is_by_column { columns } else { rows } {
        if classes > most_classes {
            return Ok(None);
        }
        // Mostly a whole stored line agrees, which is quicker to see than where it does not.
        let (length, first) =
            (if is_by_column { rows } else { columns }, |column: usize| first_of[column] as usize);
        let stored = |line: usize| &cells[line * length..][..length];
        context.spend(length)?;
        let agrees = matrix.forbidden.is_none()
            && if is_by_column {
                stored(line)
                    .iter()
                    .zip(stored(first(line)))
                    .fold(true, |all, (own, first)| all & (own == first))
            } else {
                let costs = stored(line);
                costs
                    .iter()
                    .zip(&first_of)
                    .fold(true, |all, (own, &first)| all & (*own == costs[first as usize]))
            };
        for place in 0..if agrees { 0 } else { length } {
            let (row, column) = if is_by_column { (place, line) } else { (line, place) };
            let first = first_of[column] as usize;
            if cell(row, column) != cell(row, first) && first != column {
                (first_of[column], classes) = (column as u32, classes + 1);
            }
        }
    }
    if classes > most_classes {
        return Ok(None);
    }
    Ok(Some(numbered(first_of, classes)?))
}

/// The classes of equal rows, if they are few.
pub(super) fn find_in_lists<T: Cost>(
    lists: &Compressed<T>,
    context: &Context<'_>,
) -> Result<Option<Twins>, Stop> {
    let rows = lists.rows();
    let signed = |row: usize| {
        let (columns, costs) = lists.row(row);
        let probes = columns.iter().zip(costs).take(PROBES);
        let bits = probes.map(|(&column, cost)| u64::from(column) ^ cost.approximate(0).to_bits());
        (bits.fold(columns.len() as u64, mixed), row)
    };
    let mut glance: [_; GLANCE] = std::array::from_fn(|index| signed(index * rows / GLANCE));
    glance.sort_unstable();
    // Empty rows are equal too, but cost nothing to solve.
    if !glance.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].0 != 0) {
        return Ok(None);
    }
    let mut signed = memory::collected((0..rows).map(signed))?;
    signed.sort_unstable();
    let (mut first_of, mut classes) = (memory::filled(0, rows)?, 0);
    for class in signed.chunk_by(|a, b| a.0 == b.0) {
        for &(_, row) in class {
            context.spend(lists.row(row).0.len() + 16 * PROBES)?;
            let first = if lists.row(row) == lists.row(class[0].1) { class[0].1 } else { row };
            (first_of[row], classes) = (first as u32, classes + usize::from(first == row));
        }
    }
    let are_few = classes <= (rows / context.tuning.twins_per_column).min(rows - 1);
    Ok(are_few.then(|| numbered(first_of, classes)).transpose()?)
}

fn mixed(hash: u64, bits: u64) -> u64 {
    (hash.rotate_left(23) ^ bits).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// From the first member of each one's class.
fn numbered(first_of: Vec<u32>, classes: usize) -> Result<Twins, OutOfMemory> {
    let (mut firsts, mut class_of) = (memory::reserved(classes)?, first_of);
    for member in 0..class_of.len() {
        let first = class_of[member] as usize;
        class_of[member] = if first == member { firsts.len() as u32 } else { class_of[first] };
        if first == member {
            firsts.push(member as u32);
        }
    }
    Ok(Twins { firsts, class_of })
}
