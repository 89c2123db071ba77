//! Pictures of answers.

mod grid;
mod heat_map;

pub use grid::write_grid_png;
pub use heat_map::{write_garden_svg, write_plan_svg};
