//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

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
    AtomicWriteFile::open(destination(path)?)
}

/// Whether writing to both paths would write one file, which need not exist yet.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one == other
        || destination(one).is_ok_and(|one| destination(other).is_ok_and(|other| one == other))
}

/// The file behind any links, existing or not. That is what is replaced, so a link stays a link.
fn destination(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        found => return found,
    }
    let text = path.as_os_str().as_encoded_bytes();
    let name = path.file_name().filter(|name| text.ends_with(name.as_encoded_bytes()));
    let name = name.ok_or_else(|| io::Error::other("expected the name of a file, not a folder"))?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = fs::canonicalize(folder.unwrap_or(Path::new(".")))?;
    // A loop of links is another error than "not found", so this ends.
    fs::read_link(path).map_or(Ok(folder.join(name)), |target| destination(&folder.join(target)))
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
