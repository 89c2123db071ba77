//! Sets of indices, and graphs from rows to columns, as bits.

use crate::memory::{self, Grow, OutOfMemory};

/// The set bits of a word that stands for the indices from `first`.
#[inline(always)]
pub(crate) fn ones(first: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| first + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

pub(crate) struct BitSet(pub(crate) Vec<u64>);

impl BitSet {
    pub(crate) fn empty(len: usize) -> Result<Self, OutOfMemory> {
        memory::filled(0, len.div_ceil(64)).map(Self)
    }

    pub(crate) fn copy(&self) -> Result<Self, OutOfMemory> {
        memory::collected(self.0.iter().copied()).map(Self)
    }

    pub(crate) fn from_fn(
        len: usize,
        member: impl FnMut(usize) -> bool,
    ) -> Result<Self, OutOfMemory> {
        let mut set = Self::empty(len)?;
        set.refill(len, member);
        Ok(set)
    }

    /// `len` must be the one that the set was made with.
    pub(crate) fn refill(&mut self, len: usize, mut member: impl FnMut(usize) -> bool) {
        for (word, first) in self.0.iter_mut().zip((0..len).step_by(64)) {
            *word = (first..len.min(first + 64))
                .fold(0, |bits, index| bits | u64::from(member(index)) << (index - first));
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(word, &bits)| ones(64 * word, bits))
    }
}

/// Up to 64 neighbours, among the columns from `64 × index`. Packed, as a dense graph has many.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(crate) struct Word {
    pub(crate) bits: u64,
    pub(crate) index: u32,
}

impl Word {
    #[inline(always)]
    pub(crate) fn columns(self) -> impl Iterator<Item = usize> {
        ones(64 * self.index as usize, self.bits)
    }

    /// Only the neighbours that are in `set`.
    #[inline(always)]
    pub(crate) fn within(self, set: &BitSet) -> Self {
        Self { bits: self.bits & set.0[self.index as usize], ..self }
    }

    /// Only the neighbours that are in `set`, which loses them.
    #[inline(always)]
    pub(crate) fn take_from(self, set: &mut BitSet) -> Self {
        let taken = self.within(set);
        set.0[self.index as usize] ^= taken.bits;
        taken
    }
}

/// Each row's columns, as the nonzero words of a bitset: a list where it is sparse, and 64 edges
/// an operation where it is dense.
pub(crate) struct Graph {
    columns: usize,
    starts: Vec<usize>,
    /// Has room for one more full row, so that only ending a row can fail.
    words: Vec<Word>,
}

impl Graph {
    /// No rows yet.
    pub(crate) fn new(columns: usize) -> Result<Self, OutOfMemory> {
        let mut graph = Self { columns, starts: Vec::new(), words: Vec::new() };
        graph.end_row()?;
        Ok(graph)
    }

    pub(crate) fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Adds to the row being built. Columns must come in rising order.
    #[inline(always)]
    pub(crate) fn push_word(&mut self, index: usize, bits: u64) {
        if bits != 0 {
            self.words.push(Word { bits, index: index as u32 });
        }
    }

    /// Fills the row being built with `bits(first)` for the 64 columns from each `first`.
    #[inline(always)]
    pub(crate) fn push_words(&mut self, mut bits: impl FnMut(usize) -> u64) {
        let (start, count) = (self.words.len(), self.columns.div_ceil(64));
        self.words.resize(start + count, Word::default());
        let (words, mut used) = (&mut self.words[start..], 0);
        for index in 0..count {
            let bits = bits(64 * index);
            words[used] = Word { bits, index: index as u32 };
            used += usize::from(bits != 0);
        }
        self.words.truncate(start + used);
    }

    /// Adds to the row being built. Columns must come in rising order.
    #[inline(always)]
    pub(crate) fn push(&mut self, column: usize) {
        let start = self.starts[self.rows()];
        match self.words[start..].last_mut() {
            Some(word) if word.index as usize == column / 64 => word.bits |= 1 << (column % 64),
            _ => self.push_word(column / 64, 1 << (column % 64)),
        }
    }

    #[inline(always)]
    pub(crate) fn end_row(&mut self) -> Result<(), OutOfMemory> {
        self.words.try_reserve(self.columns.div_ceil(64))?;
        self.starts.try_push(self.words.len())
    }

    pub(crate) fn push_row(&mut self, columns: &BitSet) -> Result<(), OutOfMemory> {
        for (index, &bits) in columns.0.iter().enumerate() {
            self.push_word(index, bits);
        }
        self.end_row()
    }

    #[inline(always)]
    pub(crate) fn words(&self, row: usize) -> &[Word] {
        &self.words[self.starts[row]..self.starts[row + 1]]
    }

    #[inline]
    pub(crate) fn contains(&self, row: usize, column: usize) -> bool {
        let (words, index) = (self.words(row), (column / 64) as u32);
        let word = match words.get(column / 64) {
            Some(word) if word.index == index => Some(word),
            _ => words.binary_search_by_key(&index, |word| word.index).ok().map(|at| &words[at]),
        };
        word.is_some_and(|word| word.bits >> (column % 64) & 1 == 1)
    }

    /// Each column's rows.
    pub(crate) fn transposed(&self) -> Result<Self, OutOfMemory> {
        // One band of 64 rows gives each column one word. The first sweep only counts them.
        let mut starts = memory::filled(0, self.columns + 2)?;
        let mut union = BitSet::empty(self.columns)?;
        let bands = || (0..self.rows()).step_by(64).map(|first| first..self.rows().min(first + 64));
        for band in bands() {
            union.0.fill(0);
            for word in &self.words[self.starts[band.start]..self.starts[band.end]] {
                union.0[word.index as usize] |= word.bits;
            }
            union.iter().for_each(|column| starts[column + 2] += 1);
        }
        for column in 2..starts.len() {
            starts[column] += starts[column - 1];
        }
        let count = starts[self.columns + 1];
        let mut words = memory::reserved(count + self.rows().div_ceil(64))?;
        words.resize(count, Word::default());
        let mut tiles = memory::filled([0; 64], self.columns.div_ceil(64))?;
        for band in bands() {
            union.0.fill(0);
            for row in band.clone() {
                for word in self.words(row) {
                    tiles[word.index as usize][row % 64] = word.bits;
                    union.0[word.index as usize] |= word.bits;
                }
            }
            for (index, tile) in
                tiles.iter_mut().enumerate().filter(|(index, _)| union.0[*index] != 0)
            {
                transpose_tile(tile);
                for column in ones(64 * index, union.0[index]) {
                    let bits = std::mem::take(&mut tile[column % 64]);
                    words[starts[column + 1]] = Word { bits, index: (band.start / 64) as u32 };
                    starts[column + 1] += 1;
                }
            }
        }
        starts.pop();
        Ok(Self { columns: self.rows(), starts, words })
    }
}

/// Transposes 64 × 64 bits by exchanging ever smaller quarters.
fn transpose_tile(tile: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for square in tile.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> half ^ *lower) & low_halves;
                *upper ^= difference << half;
                *lower ^= difference;
            }
        }
    }
}
