//! Pictures of answers.

mod grid;

pub use grid::write_grid_png;
