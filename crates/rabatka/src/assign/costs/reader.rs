//! Reads rows from a source in the cheapest way: in place, through a buffer, or from a copy.

use std::ops::Range;

use super::{Format, Rows, Source};
use crate::assign::context::Stop;
use crate::assign::lane::Lane;
use crate::assign::vector::Backend;

/// Rows fetched together from a slow source that is read in order. In a column-major matrix they
/// share cache lines.
const PANEL: usize = 16;

pub(crate) struct Reader<'a, L> {
    pub(crate) source: &'a dyn Source,
    rows: &'a dyn Rows<L>,
    stored: Option<&'a [L]>,
    format: Format,
    buffer: Vec<L>,
    buffered: Range<usize>,
    lone_reads: usize,
}

impl<'a, L: Lane> Reader<'a, L> {
    pub(crate) fn new(source: &'a dyn Source, backend: Backend, scale: i32) -> Self {
        let rows = L::rows(source);
        Self {
            source,
            rows,
            stored: rows.stored().filter(|_| scale == 0),
            format: Format { backend, scale, stride: source.columns() },
            buffer: Vec::new(),
            buffered: 0..0,
            lone_reads: 0,
        }
    }

    pub(crate) fn scale(&self) -> i32 {
        self.format.scale
    }

    #[inline]
    pub(crate) fn cost(&self, row: usize, column: usize) -> L {
        self.rows.cost(row, column, self.format.scale)
    }

    /// Writes the whole matrix with its rows `stride` apart.
    pub(crate) fn fill_all(&self, stride: usize, out: &mut [L]) -> Result<(), Stop> {
        self.rows.fill(0, Format { stride, ..self.format }, out)
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, row: usize) -> Result<&[L], Stop> {
        let columns = self.format.stride;
        if let Some(stored) = self.stored {
            return Ok(&stored[row * columns..][..columns]);
        }
        if !self.buffered.contains(&row) {
            self.fetch(row)?;
        }
        Ok(&self.buffer[(row - self.buffered.start) * columns..][..columns])
    }

    fn fetch(&mut self, row: usize) -> Result<(), Stop> {
        let (rows, columns) = (self.source.rows(), self.format.stride);
        let wanted = if !self.source.is_slow() {
            row..row + 1
        } else if row == self.buffered.end || row == 0 {
            row..rows.min(row + PANEL)
        } else {
            self.lone_reads += 1;
            // Without memory for the copy, lone reads still give the right answer.
            let copy = self.lone_reads > rows / 2
                && self.buffer.try_reserve_exact(rows * columns - self.buffer.len()).is_ok();
            if copy { 0..rows } else { row..row + 1 }
        };
        let cells = wanted.len() * columns;
        if self.buffer.len() < cells {
            self.buffer.resize(cells, L::ZERO);
        }
        self.buffered = 0..0;
        for (index, panel) in self.buffer[..cells].chunks_mut(PANEL * columns).enumerate() {
            self.rows.fill(wanted.start + index * PANEL, self.format, panel)?;
        }
        self.buffered = wanted;
        Ok(())
    }
}
