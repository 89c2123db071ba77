//! What is wrong with an input, and where.

use std::{fmt, io};

use rabatka::OutOfMemory;

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// An input could not be read. The text names the place, what was found and what was expected.
#[derive(Debug)]
pub struct ReadError(Cause);

#[derive(Debug)]
enum Cause {
    Content(Box<str>),
    Source(io::Error),
    Memory(OutOfMemory),
}

impl ReadError {
    /// Whether the input itself is at fault, and not the file system or a lack of memory.
    pub(crate) fn is_in_content(&self) -> bool {
        matches!(self.0, Cause::Content(_))
    }

    #[cold]
    pub(crate) fn new(problem: impl fmt::Display) -> Self {
        Self(Cause::Content(problem.to_string().into()))
    }

    #[cold]
    pub(crate) fn at(place: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self::new(format_args!("{place}: {problem}"))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self(Cause::Source(error))
    }
}

impl From<OutOfMemory> for ReadError {
    fn from(error: OutOfMemory) -> Self {
        Self(Cause::Memory(error))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Content(problem) => f.write_str(problem),
            Cause::Source(error) => error.fmt(f),
            Cause::Memory(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}

/// Quotes text from an input: cut short, and with nothing that a terminal would act on or hide.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::from("`");
    for character in text.chars().take(SHOWN) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + if text.chars().nth(SHOWN).is_some() { "…`" } else { "`" }
}

/// Another library's message as one short line. It may quote the input.
pub(crate) fn one_line(message: impl fmt::Display) -> String {
    let message = message.to_string();
    let first = message.lines().next().unwrap_or_default();
    first.chars().take(200).map(|shown| if shown.is_control() { ' ' } else { shown }).collect()
}
