//! Holds back the toggles of a large bitmap, and makes them a band at a time.
//!
//! Toggles fall anywhere, and in a bitmap larger than the cache nearly each would wait for memory
//! and for a page-table walk. Within one band they share pages and cache lines.

use crate::memory;

/// A band is 256 KB of the bitmap.
const BAND_BITS: u64 = 1 << 21;
const BAND_WORDS: usize = (BAND_BITS / 64) as usize;
/// A quarter of a band's size. It is no power of two, or all queues would share a few cache sets.
const QUEUE_LEN: usize = (1 << 14) + 16;
/// A bitmap of fewer words, 4 MB, is toggled at once.
const LEAST_WORDS: usize = 1 << 19;

#[derive(Clone, Debug)]
pub(super) struct Backlog {
    /// `QUEUE_LEN` places for each band, which hold bits counted from the start of that band.
    queues: Vec<u32>,
    lens: Vec<u32>,
}

impl Backlog {
    /// `None` if a bitmap of `words` would gain nothing, or the memory cannot be had.
    pub(super) fn new(words: usize) -> Option<Self> {
        if words < LEAST_WORDS {
            return None;
        }
        let bands = words.div_ceil(BAND_WORDS);
        let queues = memory::filled(0, bands * QUEUE_LEN).ok()?;
        Some(Self { queues, lens: memory::filled(0, bands).ok()? })
    }

    #[inline]
    pub(super) fn toggle(&mut self, bit: u64, words: &mut [u64]) {
        let band = (bit / BAND_BITS) as usize;
        let len = &mut self.lens[band];
        self.queues[band * QUEUE_LEN + *len as usize] = (bit % BAND_BITS) as u32;
        *len += 1;
        if *len as usize == QUEUE_LEN {
            self.flush_band(band, words);
        }
    }

    pub(super) fn flush(mut self, words: &mut [u64]) {
        (0..self.lens.len()).for_each(|band| self.flush_band(band, words));
    }

    #[cold]
    fn flush_band(&mut self, band: usize, words: &mut [u64]) {
        let words = &mut words[band * BAND_WORDS..];
        for &bit in &self.queues[band * QUEUE_LEN..][..self.lens[band] as usize] {
            words[bit as usize / 64] ^= 1 << (bit % 64);
        }
        self.lens[band] = 0;
    }
}
