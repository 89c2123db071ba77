//! The `rabatka` command line, as a function that the binary and the Python package both call.

mod advice;
mod commands;
mod explanation;
mod failure;
mod folder;
mod input;
mod output;
mod picture;
mod progress;
mod staged;
mod task;

use std::ffi::OsString;

use clap::Parser;

/// Exact, fast solvers for assignment, magic squares and rectangle flips
#[derive(Parser)]
#[command(
    name = "rabatka",
    bin_name = "rabatka",
    version,
    after_help = "Exit status: 0 solved, 1 no solution exists, 2 bad input or usage, 3 time limit."
)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command line, whose first argument is the program's name, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let call = commands::Call::new(arguments);
    let status = match Arguments::try_parse_from(&call.words) {
        Ok(arguments) => arguments.command.run(),
        Err(error) => {
            let status = if error.use_stderr() { call.usage_status } else { 0 };
            output::printed(error.print()).map(|()| status)
        }
    };
    status.unwrap_or_else(failure::Failure::report)
}
