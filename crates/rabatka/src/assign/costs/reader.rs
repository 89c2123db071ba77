//! Reads rows from a source in the cheapest way: in place, through a buffer, or from a copy.

use std::ops::Range;

use super::{Format, Source};
use crate::assign::context::Stop;
use crate::assign::lane::Lane;
use crate::assign::vector::Backend;
use crate::memory::{self, Grow};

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
    /// Each panel, or nothing where it has not been copied.
    kept: Vec<Vec<L>>,
    kept_cells: usize,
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
                kept: Vec::new(),
                kept_cells: 0,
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
            Access::Converted(converter) => converter.fetch(row)?,
        };
        Ok(&cells[place * self.columns..][..self.columns])
    }
}

impl<L: Lane> Converter<'_, L> {
    /// Some rows, and the place of `row` among them.
    fn fetch(&mut self, row: usize) -> Result<(&[L], usize), Stop> {
        let (rows, columns, panel) = (self.source.rows(), self.format.stride, row / PANEL);
        if self.kept.get(panel).is_some_and(|cells| !cells.is_empty()) {
            return Ok((&self.kept[panel], row % PANEL));
        }
        if !self.buffered.contains(&row) {
            let (is_slow, is_in_order) =
                (self.source.is_slow(), row == self.buffered.end || row == 0);
            self.lone_reads += usize::from(is_slow && !is_in_order);
            if self.lone_reads > rows / 4 && self.keep(panel)? {
                return Ok((&self.kept[panel], row % PANEL));
            }
            let wanted = row..rows.min(row + if is_slow && is_in_order { PANEL } else { 1 });
            let cells = wanted.len() * columns;
            self.buffer.try_resize(cells.max(self.buffer.len()), L::ZERO)?;
            self.buffered = 0..0;
            L::rows(self.source).fill(row, self.format, &mut self.buffer[..cells])?;
            self.buffered = wanted;
        }
        Ok((&self.buffer, row - self.buffered.start))
    }

    /// Copies a panel for good, if there is memory for it. Without, lone reads are only slower.
    fn keep(&mut self, panel: usize) -> Result<bool, Stop> {
        let (rows, columns) = (self.source.rows(), self.format.stride);
        // With the lists, all this stays below the size of the matrix, unless that is small anyway.
        let allowance = (rows * columns / 4 * 3 * self.source.bytes_per_cell()).max(1 << 22);
        let count = PANEL.min(rows - panel * PANEL) * columns;
        if (self.kept_cells + count) * size_of::<L>() > allowance {
            return Ok(false);
        }
        let Ok(mut cells) = memory::filled(L::ZERO, count) else { return Ok(false) };
        L::rows(self.source).fill(panel * PANEL, self.format, &mut cells)?;
        self.kept.try_resize(rows.div_ceil(PANEL), Vec::new())?;
        (self.kept[panel], self.kept_cells) = (cells, self.kept_cells + count);
        Ok(true)
    }
}
