//! Judges an output by the rules of its task.

mod flip;
mod garden;
mod magic;

use std::io::Read;

use super::task::Task;
use crate::error::ReadError;

/// What an output is worth. Each variant holds one line for its author.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is a right answer.
    Right(String),
    /// It has the shape of an answer, and this is its first fault.
    Wrong(String),
    /// It is not the numbers that an answer consists of.
    Malformed(String),
}

/// One input, ready to judge any number of outputs. It needs no model answer.
#[derive(Debug)]
pub struct Checker(Rules);

#[derive(Debug)]
enum Rules {
    Garden(garden::Rules),
    Magic(magic::Rules),
    Flip(flip::Rules),
}

impl Checker {
    /// Reads the input, which may be past the task's limits.
    ///
    /// # Errors
    /// If it is malformed, or is a magic square of the contest's pattern with no completion.
    pub fn read(task: Task, input: impl Read) -> Result<Self, ReadError> {
        Ok(Self(match task {
            Task::Garden => Rules::Garden(garden::Rules::read(input)?),
            Task::Magic => Rules::Magic(magic::Rules::read(input)?),
            Task::Flip => Rules::Flip(flip::Rules::read(input)?),
        }))
    }

    /// Judges `output`, in which any white space separates numbers.
    ///
    /// # Errors
    /// Only those of `output` itself, or a lack of memory: whatever text it holds gets a verdict.
    pub fn check(&self, output: impl Read) -> Result<Verdict, ReadError> {
        let verdict = match &self.0 {
            Rules::Garden(rules) => rules.check(output),
            Rules::Magic(rules) => rules.check(output),
            Rules::Flip(rules) => rules.check(output),
        };
        match verdict {
            Err(error) if error.is_in_content() => Ok(Verdict::Malformed(error.to_string())),
            verdict => verdict,
        }
    }
}
