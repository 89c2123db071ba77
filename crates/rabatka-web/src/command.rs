//! The command line that gives the page's plan.

use rabatka_formats::{Declared, Options, for_shell};
use serde::Deserialize;
use tsify::Tsify;

/// The table's file, and each other one with the flag that takes it.
#[derive(Deserialize, Tsify)]
pub struct FileNames {
    table: String,
    others: Vec<(String, String)>,
}

pub(crate) fn command(files: &FileNames, options: &Options) -> String {
    // A name that starts with a dash would be taken for a flag.
    let path = |name: &str| {
        for_shell(&if name.starts_with('-') { format!("./{name}") } else { name.into() })
    };
    let mut words = vec!["rabatka assign".into(), path(&files.table)];
    words.extend(options.settings().iter().map(ToString::to_string));
    words.extend(files.others.iter().map(|(flag, name)| format!("--{flag} {}", path(name))));
    words.join(" ")
}
