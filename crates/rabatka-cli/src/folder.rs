//! A folder that is filled whole or left as it was.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use crate::failure::Failure;

/// Takes a file's relative path, with `/` between names, and its content.
type Store<'a> = dyn FnMut(&str, &[u8]) -> io::Result<()> + 'a;

/// Makes `folder`, unless it is there and empty, and lets `content` store its files.
///
/// One with files is refused: someone's edits would be lost, or old files mixed with the new.
pub(crate) fn fill(
    folder: &Path,
    content: impl FnOnce(&mut Store<'_>) -> io::Result<()>,
) -> Result<(), Failure> {
    let failure = |error: io::Error| Failure::invalid(folder.display(), error);
    let is_new = !folder.exists();
    fs::create_dir_all(folder).map_err(failure)?;
    if fs::read_dir(folder).map_err(failure)?.next().is_some() {
        let problem = "this folder is not empty; name a new one, or remove it first";
        return Err(Failure::invalid(folder.display(), problem));
    }

    let mut entries = BTreeSet::new();
    let filled = content(&mut |path, bytes| {
        entries.extend(path.split('/').next().map(|name| folder.join(name)));
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)
    });
    if filled.is_err() {
        // The first error is the one to tell, so those of clearing up are dropped.
        for entry in entries {
            let _ = fs::remove_file(&entry).or_else(|_| fs::remove_dir_all(&entry));
        }
        if is_new {
            let _ = fs::remove_dir(folder);
        }
    }
    filled.map_err(failure)
}
