//! The corners that each flip toggles.

use std::io::Read;

use rabatka::flip::{BitGrid, Flipper, Rectangle};

use super::notes::{SHOWN, counted, note, note_cut};
use crate::error::ReadError;
use crate::tasks::flip;

/// Remembers the first few rectangles of a stream, and counts the rest.
#[derive(Clone, Debug, Default)]
pub struct Flips {
    first: Vec<Rectangle>,
    count: usize,
}

impl Flips {
    /// Reads as [`flip::read`] or [`flip::read_rectangular`] does, and takes note of the flips.
    ///
    /// # Errors
    /// Those of [`flip::read`].
    pub fn read(&mut self, input: impl Read, rectangular: bool) -> Result<Flipper, ReadError> {
        flip::read_watched(input, rectangular, |rectangle| {
            if self.count < SHOWN {
                self.first.push(rectangle);
            }
            self.count += 1;
        })
    }

    /// Words the flips that gave `grid`, with the task's coordinates.
    pub fn explain(&self, grid: &BitGrid) -> String {
        let mut text = String::new();
        note!(
            text,
            "Toggling the corner (x, y) inverts every cell from there rightwards and down."
        );
        note!(
            text,
            "Four corners cancel everywhere but in their rectangle. x is the column, from 1."
        );
        for (number, &Rectangle { top, left, bottom, right }) in (1..).zip(&self.first) {
            let inside: Vec<String> = [(left, top), (right, top), (left, bottom), (right, bottom)]
                .into_iter()
                .filter(|&(x, y)| x < grid.columns() && y < grid.rows())
                .map(|(x, y)| format!("({}, {})", x + 1, y + 1))
                .collect();
            let outside = match 4 - inside.len() {
                0 => String::new(),
                outside => format!("; {outside} fall outside the grid"),
            };
            let (x1, y1, toggled) = (left + 1, top + 1, inside.join(" "));
            note!(
                text,
                "  flip {number}, `{x1} {y1} {right} {bottom}`: toggles {toggled}{outside}"
            );
        }
        note_cut(&mut text, self.count, SHOWN, "flip");
        note!(
            text,
            "After {}, one pass of running XOR along the rows and down the columns gives the grid.",
            counted(self.count, "flip")
        );
        text
    }
}
