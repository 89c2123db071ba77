use std::io;

use rabatka::magic::Error;
use rabatka_formats::tasks::magic;

use crate::failure::Failure;
use crate::input::Input;

/// Fill the blanks of a magic square
///
/// The input is n, then n × n values with 0 for a blank, no two blanks in one row or column. Where
/// several sums would do, the smallest is taken.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '3  0 7 6  9 0 1  4 3 0' | rabatka magic")]
pub(crate) struct Magic {
    #[command(flatten)]
    input: Input,
}

impl Magic {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let puzzle = self.input.read(|input| magic::read(input))?;
        let square = rabatka::magic::complete(puzzle).map_err(|error| match error {
            Error::Impossible(_) => Failure::impossible(&self.input, error),
            _ => Failure::invalid(&self.input, error),
        })?;
        magic::write(&square, io::stdout().lock()).map_err(Failure::of_output)
    }
}
