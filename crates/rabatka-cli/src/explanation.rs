//! Where `--explain` writes.

use std::io::{self, Write};

/// An explanation that nobody reads must not cost the answer, so a failure to write it is dropped.
pub(crate) fn show(explanation: &str) {
    let _ = io::stderr().write_all(explanation.as_bytes());
}
