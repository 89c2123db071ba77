//! A file a subcommand: each reads, calls a solver, and writes.

mod assign;
mod flip;
mod garden;
mod magic;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Assign(assign::Assign),
    Garden(garden::Garden),
    Magic(magic::Magic),
    Flip(flip::Flip),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Assign(command) => command.run(),
            Self::Garden(command) => command.run(),
            Self::Magic(command) => command.run(),
            Self::Flip(command) => command.run(),
        }
    }
}
