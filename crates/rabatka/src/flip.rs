//! Rectangle flips on a grid of bits.
//!
//! ```
//! use rabatka::flip::{BitGrid, Flipper, Rectangle};
//!
//! let mut flipper = Flipper::new(BitGrid::zeros(2, 3)?);
//! flipper.flip(Rectangle { top: 0, left: 0, bottom: 2, right: 2 })?;
//! flipper.flip(Rectangle { top: 1, left: 1, bottom: 2, right: 3 })?;
//! let grid = flipper.finish();
//! assert!(grid.row(0).eq([true, true, false]));
//! assert!(grid.row(1).eq([true, false, true]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backlog;
mod difference;
mod grid;

pub use difference::{Error, Flipper, Rectangle};
pub use grid::BitGrid;
