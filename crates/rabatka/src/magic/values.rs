//! The set of given values.

/// The nonzero values of a square, in no more memory than the square.
pub(crate) enum Values {
    /// Bit `k` stands for `least + k`.
    Dense {
        least: u64,
        bits: Vec<u64>,
    },
    Sorted(Vec<u64>),
}

/// One bit for each of 4096 consecutive values.
pub(crate) type Window = [u64; 64];
pub(crate) const WINDOW_LEN: u64 = 64 * 64;

impl Values {
    /// Fails with a value that stands twice.
    pub(crate) fn distinct(cells: &[u64]) -> Result<Self, u64> {
        let given = || cells.iter().copied().filter(|&value| value != 0);
        let (least, greatest) = given().fold((u64::MAX, 0), |(least, greatest), value| {
            (least.min(value), greatest.max(value))
        });
        let words = greatest.saturating_sub(least) / 64 + 1;
        if words > cells.len() as u64 {
            let mut sorted = Vec::with_capacity(cells.len());
            sorted.extend(given());
            sorted.sort_unstable();
            return match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                Some(pair) => Err(pair[0]),
                None => Ok(Self::Sorted(sorted)),
            };
        }
        let mut bits = vec![0; words as usize];
        for value in given() {
            let (word, bit) =
                (&mut bits[((value - least) / 64) as usize], 1 << ((value - least) % 64));
            if *word & bit != 0 {
                return Err(value);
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
            Self::Sorted(sorted) => {
                let end = start + 64 * window.len() as u64;
                let from_start = &sorted[sorted.partition_point(|&value| value < start)..];
                for value in from_start.iter().take_while(|&&value| value < end) {
                    window[((value - start) / 64) as usize] |= 1 << ((value - start) % 64);
                }
            }
        }
    }
}
