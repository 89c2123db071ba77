//! The set of given values.

use super::error::{Error, Impossible};
use crate::Matrix;
use crate::memory::{self, OutOfMemory};

/// The nonzero values of a square, in about as much memory as the square at most.
pub(crate) enum Values {
    /// Bit `k` stands for `least + k`.
    Dense {
        least: u64,
        bits: Vec<u64>,
    },
    /// Sorted, in half the memory. A contest square needs that to fit in 32 MB beside the program.
    Narrow(Vec<u32>),
    Sorted(Vec<u64>),
}

/// One bit for each of 4096 consecutive values.
pub(crate) type Window = [u64; 64];
pub(crate) const WINDOW_LEN: u64 = 64 * 64;

impl Values {
    /// Fails if a value stands twice.
    pub(crate) fn distinct(square: &Matrix<u64>) -> Result<Self, Error> {
        let cells = square.cells();
        let given = || cells.iter().copied().filter(|&value| value != 0);
        let (least, greatest) = given().fold((u64::MAX, 0), |(least, greatest), value| {
            (least.min(value), greatest.max(value))
        });
        let words = greatest.saturating_sub(least) / 64 + 1;
        if words > cells.len() as u64 {
            return if greatest <= u64::from(u32::MAX) {
                let values = given().map(|value| value as u32);
                unrepeated(sorted(values, least, greatest, cells.len())?, square).map(Self::Narrow)
            } else {
                unrepeated(sorted(given(), least, greatest, cells.len())?, square).map(Self::Sorted)
            };
        }
        let mut bits = memory::filled(0, words as usize)?;
        for value in given() {
            let (word, bit) =
                (&mut bits[((value - least) / 64) as usize], 1 << ((value - least) % 64));
            if *word & bit != 0 {
                return Err(Impossible::repeated(square, value).into());
            }
            *word |= bit;
        }
        Ok(Self::Dense { least, bits })
    }

    pub(crate) fn contains(&self, value: u64) -> bool {
        let mut word = [0];
        self.mark(value, &mut word);
        word[0] & 1 == 1
    }

    /// Sets bit `k` of `window` wherever `start + k` is in the set.
    pub(crate) fn mark(&self, start: u64, window: &mut [u64]) {
        match self {
            Self::Dense { least, bits } => {
                let offset = start as i64 - *least as i64;
                let word_at = |index: i64| bits.get(usize::try_from(index).ok()?).copied();
                for (index, word) in (offset.div_euclid(64)..).zip(window) {
                    let [low, high] =
                        [index, index + 1].map(|at| u128::from(word_at(at).unwrap_or(0)));
                    *word |= ((high << 64 | low) >> offset.rem_euclid(64)) as u64;
                }
            }
            Self::Narrow(sorted) => mark_sorted(sorted, start, window),
            Self::Sorted(sorted) => mark_sorted(sorted, start, window),
        }
    }
}

fn mark_sorted(sorted: &[impl Copy + Into<u64>], start: u64, window: &mut [u64]) {
    let end = start + 64 * window.len() as u64;
    let from_start = &sorted[sorted.partition_point(|&value| value.into() < start)..];
    for value in from_start.iter().map(|&value| value.into()).take_while(|&value| value < end) {
        window[((value - start) / 64) as usize] |= 1 << ((value - start) % 64);
    }
}

/// Passes on the sorted values of `square`, unless one stands twice.
fn unrepeated<T: Copy + Eq + Into<u64>>(
    sorted: Vec<T>,
    square: &Matrix<u64>,
) -> Result<Vec<T>, Error> {
    match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Impossible::repeated(square, pair[0].into()).into()),
        None => Ok(sorted),
    }
}

/// Deals at most `count` values into ranges of equal width, and sorts each. Evenly spread values
/// leave a few in a range, which saves most comparisons; bunched ones cost two more passes.
fn sorted<T: Copy + Default + Ord + Into<u64>>(
    values: impl Iterator<Item = T> + Clone,
    least: u64,
    greatest: u64,
    count: usize,
) -> Result<Vec<T>, OutOfMemory> {
    let range_bits = (count / 16 + 2).next_power_of_two().trailing_zeros();
    let shift = (u64::BITS - (greatest - least).leading_zeros()).saturating_sub(range_bits);
    let range_of = |value: u64| ((value - least) >> shift) as usize;
    // Where each range's next value goes: at first its start, and in the end its end.
    let mut next = memory::filled(0, range_of(greatest) + 2)?;
    values.clone().for_each(|value| next[range_of(value.into()) + 1] += 1);
    for range in 1..next.len() {
        next[range] += next[range - 1];
    }
    let mut sorted = memory::filled(T::default(), next[next.len() - 1])?;
    for value in values {
        let place = &mut next[range_of(value.into())];
        sorted[*place] = value;
        *place += 1;
    }
    let mut start = 0;
    for end in next {
        sorted[start..end].sort_unstable();
        start = end;
    }
    Ok(sorted)
}

#[cfg(test)]
mod tests {
    use super::{Matrix, Values};

    #[test]
    fn values_on_either_side_of_32_bits_stay_apart() {
        let most = u64::from(u32::MAX);
        for greatest in [most, most + 2] {
            let values = Values::distinct(&Matrix::from([[1, 0], [7, greatest]])).unwrap();
            for value in [0, 1, 2, 7, most, most + 1, most + 2, most + 8] {
                assert_eq!(values.contains(value), [1, 7, greatest].contains(&value), "{value}");
            }
            assert!(Values::distinct(&Matrix::from([[1, greatest], [7, greatest]])).is_err());
        }
    }

    #[test]
    fn dealing_into_ranges_sorts_spread_and_bunched_values() {
        for (count, shift) in [(1, 0), (2, 0), (50, 0), (5000, 4), (5000, 34), (5000, 60)] {
            let scattered = |step: u64| step.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift;
            for outlier in [None, Some(u64::MAX)] {
                let values = (1..=count).map(scattered).chain(outlier);
                let mut expected: Vec<u64> = values.clone().collect();
                expected.sort_unstable();
                let (least, greatest) = (expected[0], expected[expected.len() - 1]);
                assert_eq!(super::sorted(values, least, greatest, expected.len()), Ok(expected));
            }
        }
    }
}
