//! Words the remedies for a doubt about a table as flags.

use std::fmt::Debug;

use rabatka_formats::{Meaning, ReadError, Remedy, Setting, for_shell};

/// The error, and below it a line for each remedy.
pub(crate) fn with_remedies(error: &ReadError, sentence: &dyn Fn(&Remedy) -> String) -> String {
    let remedies = error.remedies().iter().map(|remedy| format!("\n  {}", sentence(remedy)));
    error.to_string() + &remedies.collect::<String>()
}

pub(crate) fn sentence(remedy: &Remedy) -> String {
    sentence_with(remedy, flag)
}

/// It ends with the flags, so that no full stop is copied with them.
pub(crate) fn sentence_with(remedy: &Remedy, flag: impl Fn(&Setting) -> String) -> String {
    let flags: Vec<String> = remedy.settings.iter().map(flag).collect();
    format!("If {}, pass {}", remedy.when, flags.join(" "))
}

pub(crate) fn flag(setting: &Setting) -> String {
    let word = |variant: &dyn Debug| format!("{variant:?}").to_lowercase();
    let (name, value) = match setting {
        Setting::Maximize => return "--maximize".into(),
        Setting::KeepTotals => return "--keep-totals".into(),
        Setting::NumberRepeats => return "--number-repeats".into(),
        Setting::KeepSpellings => return "--keep-spellings".into(),
        Setting::Sheet(name) => ("sheet", name.clone()),
        Setting::Limits(name) => ("limits", name.clone()),
        Setting::Delimiter(delimiter) => ("delimiter", word(delimiter)),
        Setting::Decimal(mark) => ("decimal", word(mark)),
        Setting::Encoding(label) => ("encoding", label.to_lowercase()),
        Setting::Names(names) => ("names", word(names)),
        Setting::EmptyLines(lines) => ("empty-lines", word(lines)),
        Setting::HashLines(lines) => ("hash-lines", word(lines)),
        Setting::Layout(layout) => ("layout", word(layout)),
        Setting::Repeats(repeats) => ("repeats", word(repeats)),
        Setting::SkipRows(count) => ("skip-rows", count.to_string()),
        Setting::LastRow(number) => ("last-row", number.to_string()),
        Setting::CapacityRow(number) => ("capacity-row", number.to_string()),
        Setting::MinimumRow(number) => ("minimum-row", number.to_string()),
        Setting::NameColumn(column) => ("name-column", column.clone()),
        Setting::DemandColumn(column) => ("demand-column", column.clone()),
        Setting::SkipColumns(columns) => ("skip-columns", columns.join(",")),
        Setting::CostColumns(columns) => ("cost-columns", columns.join(",")),
        Setting::Values(words) => ("values", words.iter().map(value).collect::<Vec<_>>().join(",")),
        other => return format!("{other:?}"),
    };
    let link = if value.starts_with('-') && name != "values" { '=' } else { ' ' };
    format!("--{name}{link}{}", for_shell(&value))
}

fn value((word, meaning): &(String, Meaning)) -> String {
    match meaning {
        Meaning::Cost(cost) => format!("{word}={cost}"),
        Meaning::Forbidden => format!("{word}=-"),
        _ => format!("{word}=COST"),
    }
}
