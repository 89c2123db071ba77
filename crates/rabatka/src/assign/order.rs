//! Which rows and columns a tie favours.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::error::{Error, Side};
use crate::memory::{self, OutOfMemory};

/// The order in which rows and columns count when optimal answers tie.
///
/// The first row in that order gets the first column that it can, then the second row, and so on.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Ties<'a> {
    /// As they stand in the matrix, which favours early rows.
    #[default]
    Order,
    /// By name, compared code point by code point, so that sorting the matrix changes nothing.
    Name {
        /// A different name for each row.
        rows: &'a [&'a str],
        /// A different name for each column.
        columns: &'a [&'a str],
    },
    /// Shuffled. A seed gives the same draw on every machine and in every release.
    Lottery {
        /// Any number.
        seed: u64,
    },
}

impl Ties<'_> {
    /// The rows and the columns, most favoured first, unless they already stand so.
    pub(crate) fn ranking(
        self,
        rows: usize,
        columns: usize,
    ) -> Result<Option<[Vec<usize>; 2]>, Error> {
        Ok(match self {
            Self::Order => None,
            Self::Name { rows: row_names, columns: column_names } => Some([
                by_name(row_names, rows, Side::Rows)?,
                by_name(column_names, columns, Side::Columns)?,
            ]),
            Self::Lottery { seed } => {
                let mut key = [0; 32];
                key[..8].copy_from_slice(&seed.to_le_bytes());
                let mut random = ChaCha8Rng::from_seed(key);
                Some([shuffled(rows, &mut random)?, shuffled(columns, &mut random)?])
            }
        })
    }
}

fn by_name(names: &[&str], count: usize, side: Side) -> Result<Vec<usize>, Error> {
    let mut order = memory::collected(0..names.len())?;
    order.sort_unstable_by_key(|&index| names[index]);
    let distinct = order.windows(2).all(|pair| names[pair[0]] != names[pair[1]]);
    if distinct && names.len() == count { Ok(order) } else { Err(Error::Names(side)) }
}

/// Written out, because a library's shuffle may change between its releases and a draw may not.
fn shuffled(count: usize, random: &mut ChaCha8Rng) -> Result<Vec<usize>, OutOfMemory> {
    let mut order = memory::collected(0..count)?;
    for last in (1..count).rev() {
        let pick = (u128::from(random.next_u64()) * (last as u128 + 1)) >> 64;
        order.swap(last, pick as usize);
    }
    Ok(order)
}
