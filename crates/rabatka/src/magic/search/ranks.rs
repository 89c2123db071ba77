//! A set of ranks in a pool, a bit each.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ranks<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Ranks<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    /// The ranks `0..end`.
    #[inline]
    pub(super) fn below(end: usize) -> Self {
        Self(array::from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)))
    }

    #[inline]
    pub(super) fn only(rank: usize) -> Self {
        let mut ranks = Self::EMPTY;
        ranks.insert(rank);
        ranks
    }

    #[inline]
    pub(super) fn insert(&mut self, rank: usize) {
        self.0[rank / 64] |= 1 << (rank % 64);
    }

    /// False for any rank past the end.
    #[inline]
    pub(super) fn contains(&self, rank: usize) -> bool {
        self.0.get(rank / 64).is_some_and(|word| word >> (rank % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub(super) fn last(&self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].ilog2() as usize)
    }

    /// Rising.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let rank = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(rank)
        })
    }
}

impl<const WORDS: usize> BitAnd for Ranks<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Ranks<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Ranks<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
