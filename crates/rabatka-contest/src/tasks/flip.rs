//! The flip task: n, an n × n grid of 0 and 1, m, and m rectangles `x1 y1 x2 y2`.
//!
//! x is the column and y the row, from 1, with both corners included.

use std::io::{self, Read, Write};

use rabatka::flip::{BitGrid, Flipper, Rectangle};
use rabatka_formats::{ReadError, Tokens};

use super::numbers::write_lines;

/// Reads the grid, and flips each rectangle as it arrives: none is stored.
///
/// # Errors
/// If the text is malformed, or a rectangle is reversed or outside the grid.
pub fn read(input: impl Read) -> Result<Flipper, ReadError> {
    read_watched(input, false, |_| {}, |_| {})
}

/// Like [`read`], for a text that starts with the width and the height in place of n.
///
/// # Errors
/// Those of [`read`].
pub fn read_rectangular(input: impl Read) -> Result<Flipper, ReadError> {
    read_watched(input, true, |_| {}, |_| {})
}

/// Reads either form, and shows `begin` the first grid and `watch` each rectangle.
pub(crate) fn read_watched(
    input: impl Read,
    rectangular: bool,
    begin: impl FnOnce(&BitGrid),
    mut watch: impl FnMut(Rectangle),
) -> Result<Flipper, ReadError> {
    let mut tokens = Tokens::new(input)?;
    let width = tokens.side(if rectangular { "the width" } else { "the size" })?;
    let height = if rectangular { tokens.side("the height")? } else { width };
    tokens.expect_rows(width);
    let grid = BitGrid::from_results(height, width, |_, _| {
        tokens.integer(0..=1, "a cell of the grid: 0 or 1").map(|cell| cell == 1)
    })?;
    begin(&grid);
    let mut flipper = Flipper::new(grid);
    let count = tokens.integer(0..=i64::MAX, "the number of rectangles")?;
    tokens.expect_rows(4);
    for _ in 0..count {
        let left = coordinate(&mut tokens, "x1", 1, width)?;
        let top = coordinate(&mut tokens, "y1", 1, height)?;
        let right = coordinate(&mut tokens, "x2", left, width)?;
        let bottom = coordinate(&mut tokens, "y2", top, height)?;
        let rectangle = Rectangle { top: top - 1, left: left - 1, bottom, right };
        watch(rectangle);
        flipper.flip(rectangle).map_err(|error| ReadError::at(tokens.position(), error))?;
    }
    tokens.end(format_args!("{count} rectangle{}", if count == 1 { "" } else { "s" }))?;
    Ok(flipper)
}

#[inline(always)]
fn coordinate(
    tokens: &mut Tokens<impl Read>,
    name: &str,
    least: usize,
    size: usize,
) -> Result<usize, ReadError> {
    let rule =
        if least == 1 { "lie inside the grid" } else { "lie inside the grid and not be reversed" };
    Ok(tokens.integer(
        least as i64..=size as i64,
        format_args!("{name} from {least} to {size}: a rectangle must {rule}"),
    )? as usize)
}

/// Writes the grid, a row a line.
///
/// # Errors
/// Those of `output`.
pub fn write(grid: &BitGrid, output: impl Write) -> io::Result<()> {
    write_lines((0..grid.rows()).map(|row| grid.row(row).map(u64::from)), output)
}
