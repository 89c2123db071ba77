//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::failure::Failure;

/// A file's new content, complete on disk but not yet under its name. Dropping it discards it.
///
/// On Linux the content has no name until then, so not even a signal leaves anything behind.
#[must_use]
pub(crate) struct Staged<'a> {
    path: &'a Path,
    /// `None` for a stream, which can only be written in place.
    replacement: Option<AtomicWriteFile>,
}

impl<'a> Staged<'a> {
    /// Fails now, ahead of long work, if writing to `path` is bound to fail later.
    pub(crate) fn check(path: &Path) -> Result<(), Failure> {
        if is_stream(path) {
            return Ok(());
        }
        replacement(path).map(drop).map_err(|error| Failure::invalid(path.display(), error))
    }

    pub(crate) fn write(
        path: &'a Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Failure> {
        let replacement = match stage(path, content) {
            // Whoever reads a stream may stop early.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => None,
            staged => staged.map_err(|error| Failure::invalid(path.display(), error))?,
        };
        Ok(Self { path, replacement })
    }

    pub(crate) fn commit(self) -> Result<(), Failure> {
        let committed = self.replacement.map_or(Ok(()), AtomicWriteFile::commit);
        committed.map_err(|error| Failure::invalid(self.path.display(), error))
    }
}

/// A device, a pipe, or a file that the caller has opened, perhaps for appending.
fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.exists() {
        // A rename would replace even a file that may not be written.
        File::options().write(true).open(path)?;
    }
    // A link stays a link: it is the file behind it that is replaced.
    AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))
}

fn stage(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<AtomicWriteFile>> {
    let write = |file: &File| {
        let mut output = BufWriter::new(file);
        content(&mut output).and_then(|()| output.flush())
    };
    if is_stream(path) {
        return write(&File::options().append(true).open(path)?).map(|()| None);
    }
    let file = replacement(path)?;
    write(&file)?;
    // Some file systems tell of a full disk only now.
    file.sync_all()?;
    Ok(Some(file))
}
