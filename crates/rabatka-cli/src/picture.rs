//! The file argument of `--picture`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

/// Refuses a name that promises another format. One with no extension, such as a pipe's, passes.
pub(crate) fn path_ending_in(extension: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match path.extension() {
        Some(found) if !found.eq_ignore_ascii_case(extension) => {
            Err(format!("this picture is a .{extension} file"))
        }
        _ => Ok(path),
    })
}
