//! A file a subcommand: each reads, calls a solver, and writes.

mod assign;
mod check;
mod completions;
mod flip;
mod garden;
mod generate;
mod magic;
mod package;
mod solution;
mod validate;

pub(crate) use check::Call;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Assign(Box<assign::Assign>),
    Garden(garden::Garden),
    Magic(magic::Magic),
    Flip(flip::Flip),
    Check(check::Check),
    Validate(validate::Validate),
    Generate(generate::Generate),
    Solution(solution::Solution),
    Package(package::Package),
    Completions(completions::Completions),
}

impl Command {
    /// The exit status, which is 0 unless it is a verdict.
    pub(crate) fn run(self) -> Result<u8, Failure> {
        match self {
            Self::Assign(command) => command.run()?,
            Self::Garden(command) => command.run()?,
            Self::Magic(command) => command.run()?,
            Self::Flip(command) => command.run()?,
            Self::Check(command) => return Ok(command.run()),
            Self::Validate(command) => return command.run(),
            Self::Generate(command) => command.run()?,
            Self::Solution(command) => command.run()?,
            Self::Package(command) => command.run()?,
            Self::Completions(command) => command.run()?,
        }
        Ok(0)
    }
}
