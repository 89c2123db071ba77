//! Pictures of answers.

mod grid;
mod heat_map;
mod scatter;
mod square;
mod svg;
mod tree;

pub use grid::write_grid_png;
pub use heat_map::{write_garden_svg, write_plan_svg};
pub use square::write_square_svg;
pub use tree::write_tree_svg;
