//! Where an answer goes: to standard output, or to the file of `-o`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::input::Input;
use crate::staged::{Staged, is_same};

#[derive(clap::Args)]
pub(crate) struct Output {
    /// Write to this file, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// `None` for standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// Refuses, before any work, files that cannot be written or that would replace another.
    pub(crate) fn check(&self, input: &Input, picture: Option<&Path>) -> Result<(), Failure> {
        if let Some(path) =
            picture.filter(|picture| self.path().is_some_and(|path| is_same(path, picture)))
        {
            return Err(Failure::invalid(path.display(), "the picture needs a file of its own"));
        }
        for path in self.path().into_iter().chain(picture) {
            if input.is_file(path) {
                let problem = "this is the input, which would be lost; name another file";
                return Err(Failure::invalid(path.display(), problem));
            }
            Staged::check(path)?;
        }
        Ok(())
    }

    /// Writes the answer. No file is replaced, the picture included, unless all went well.
    pub(crate) fn write(
        &self,
        picture: Option<Staged<'_>>,
        answer: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match self.path() {
            Some(path) => Staged::write(path, answer)?.commit()?,
            None => print_with(answer)?,
        }
        picture.map_or(Ok(()), Staged::commit)
    }
}

/// Writes to standard output, where `print!` would panic on a closed pipe or a full disk.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    print_with(|output| output.write_all(text.as_ref()))
}

fn print_with(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    printed(content(&mut output).and_then(|()| output.flush()))
}

/// What the outcome of a write to standard output means for the command.
pub(crate) fn printed(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        // Whoever reads the output has stopped, which is no fault.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| Failure::invalid("standard output", error)),
    }
}
