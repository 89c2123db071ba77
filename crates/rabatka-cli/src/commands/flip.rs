use std::io;

use rabatka_formats::tasks::flip;

use crate::failure::Failure;
use crate::input::Input;

/// Invert rectangles in a grid of 0 and 1
///
/// The input is n, an n × n grid, m, then m rectangles `x1 y1 x2 y2`. x is the column and y the
/// row, from 1, with both corners included.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '2  0 0  0 0  1  1 1 2 1' | rabatka flip")]
pub(crate) struct Flip {
    #[command(flatten)]
    input: Input,
}

impl Flip {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let grid = self.input.read(|input| flip::read(input))?.finish();
        flip::write(&grid, io::stdout().lock()).map_err(Failure::of_output)
    }
}
