//! Output files, which are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A file's new content, complete on disk but not yet under its name. Dropping it discards it.
#[must_use]
pub(crate) struct Staged<'a> {
    path: &'a Path,
    /// `None` for a device or a pipe, which can only be written in place.
    replacement: Option<(NamedTempFile, PathBuf)>,
}

impl<'a> Staged<'a> {
    pub(crate) fn write(
        path: &'a Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Failure> {
        let replacement =
            stage(path, content).map_err(|error| Failure::invalid(path.display(), error))?;
        Ok(Self { path, replacement })
    }

    pub(crate) fn commit(self) -> Result<(), Failure> {
        let Some((file, target)) = self.replacement else { return Ok(()) };
        file.persist(target)
            .map(drop)
            .map_err(|error| Failure::invalid(self.path.display(), error.error))
    }
}

fn stage(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let write = |file: &File| {
        let mut output = BufWriter::new(file);
        content(&mut output).and_then(|()| output.flush())
    };
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        // A rename would replace even a file that may not be written.
        let file = File::options().write(true).open(path)?;
        if !existing.is_file() {
            return write(&file).map(|()| None);
        }
    }
    // A link stays a link: it is the file behind it that is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let file = tempfile::Builder::new()
        .prefix(".rabatka-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    write(file.as_file())?;
    file.as_file().sync_all()?;
    Ok(Some((file, target)))
}
