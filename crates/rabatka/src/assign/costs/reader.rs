//! Reads rows from a source in the cheapest way: in place, through a buffer, or from a copy.

use std::ops::Range;

use super::{Format, Source};
use crate::assign::context::Stop;
use crate::assign::lane::Lane;
use crate::assign::vector::Backend;

/// Rows fetched together from a slow source that is read in order. In a column-major matrix they
/// share cache lines.
const PANEL: usize = 16;

pub(crate) struct Reader<'a, L> {
    rows: usize,
    columns: usize,
    access: Access<'a, L>,
}

enum Access<'a, L> {
    Stored(&'a [L]),
    Converted(Converter<'a, L>),
}

struct Converter<'a, L> {
    source: &'a dyn Source,
    format: Format,
    buffer: Vec<L>,
    buffered: Range<usize>,
    lone_reads: usize,
}

impl<'a, L: Lane> Reader<'a, L> {
    pub(crate) fn new(source: &'a dyn Source, backend: Backend, scale: i32) -> Self {
        let format = Format { backend, scale, stride: source.columns() };
        let access = match L::rows(source).stored().filter(|_| scale == 0) {
            Some(cells) => Access::Stored(cells),
            None => Access::Converted(Converter {
                source,
                format,
                buffer: Vec::new(),
                buffered: 0..0,
                lone_reads: 0,
            }),
        };
        Self { rows: source.rows(), columns: source.columns(), access }
    }

    pub(crate) fn of_lanes(cells: &'a [L], columns: usize) -> Self {
        Self { rows: cells.len() / columns, columns, access: Access::Stored(cells) }
    }

    /// Another reader of the same rows, for another thread.
    pub(crate) fn fork(&self) -> Reader<'_, L> {
        match &self.access {
            Access::Stored(cells) => Reader::of_lanes(cells, self.columns),
            Access::Converted(converter) if converter.buffered.len() == self.rows => {
                Reader::of_lanes(&converter.buffer, self.columns)
            }
            Access::Converted(converter) => self.alike(converter.source),
        }
    }

    /// The source with rows and columns exchanged, if that is the way in which it is stored.
    pub(crate) fn transposed_source(&self) -> Option<Box<dyn Source + 'a>> {
        match self.access {
            Access::Stored(_) => None,
            Access::Converted(Converter { source, .. }) => source.stored_transpose(),
        }
    }

    /// A reader of `source` on the same back end and scale.
    pub(crate) fn alike<'b>(&self, source: &'b dyn Source) -> Reader<'b, L> {
        match &self.access {
            Access::Stored(_) => Reader::new(source, Backend::default(), 0),
            Access::Converted(Converter { format, .. }) => {
                Reader::new(source, format.backend, format.scale)
            }
        }
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    #[inline]
    pub(crate) fn cost(&self, row: usize, column: usize) -> L {
        match &self.access {
            Access::Stored(cells) => cells[row * self.columns + column],
            Access::Converted(Converter { source, format, .. }) => {
                L::rows(*source).cost(row, column, format.scale)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, row: usize) -> Result<&[L], Stop> {
        let (cells, place) = match &mut self.access {
            Access::Stored(cells) => (*cells, row),
            Access::Converted(converter) => {
                if !converter.buffered.contains(&row) {
                    converter.fetch(row)?;
                }
                (&converter.buffer[..], row - converter.buffered.start)
            }
        };
        Ok(&cells[place * self.columns..][..self.columns])
    }
}

impl<L: Lane> Converter<'_, L> {
    fn fetch(&mut self, row: usize) -> Result<(), Stop> {
        let (rows, columns) = (self.source.rows(), self.format.stride);
        let wanted = if !self.source.is_slow() {
            row..row + 1
        } else if row == self.buffered.end || row == 0 {
            row..rows.min(row + PANEL)
        } else {
            self.lone_reads += 1;
            // Without memory for the copy, lone reads still give the right answer.
            let copy = self.lone_reads > rows / 4
                && self.buffer.try_reserve_exact(rows * columns - self.buffer.len()).is_ok();
            if copy { 0..rows } else { row..row + 1 }
        };
        let cells = wanted.len() * columns;
        if self.buffer.len() < cells {
            self.buffer.resize(cells, L::ZERO);
        }
        self.buffered = 0..0;
        for (index, panel) in self.buffer[..cells].chunks_mut(PANEL * columns).enumerate() {
            L::rows(self.source).fill(wanted.start + index * PANEL, self.format, panel)?;
        }
        self.buffered = wanted;
        Ok(())
    }
}
