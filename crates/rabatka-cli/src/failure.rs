//! How a command ends without an answer.

use std::fmt::Display;
use std::io::{self, Write};

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input is sound, and has no solution.
    Impossible(String),
    /// Bad input or usage, a file that cannot be read or written, or too little memory.
    Invalid(String),
    /// The search ran out of time, and a solution may or may not exist.
    TimeLimit(String),
}

impl Failure {
    pub(crate) fn impossible(source: impl Display, reason: impl Display) -> Self {
        Self::Impossible(format!("{source}: {reason}"))
    }

    pub(crate) fn invalid(source: impl Display, problem: impl Display) -> Self {
        Self::Invalid(format!("{source}: {problem}"))
    }

    /// Prints the message and returns the exit status.
    pub(crate) fn report(self) -> u8 {
        let (status, message) = match self {
            Self::Impossible(message) => (1, message),
            Self::Invalid(message) => (2, message),
            Self::TimeLimit(message) => (3, message),
        };
        // With standard error closed, the status is all that is left to tell.
        let _ = writeln!(io::stderr(), "rabatka: {message}");
        status
    }
}
