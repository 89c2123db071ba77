//! Puts rows, columns and counts into the words of a message.

/// What a front end calls the things that a message speaks of.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub(crate) row: &'static str,
    pub(crate) rows: &'static str,
    pub(crate) no_row: &'static str,
    pub(crate) column: &'static str,
    pub(crate) fixed: &'static str,
    pub(crate) demand_of: &'static str,
}

impl Terms {
    /// Those of the options.
    pub const MATRIX: Self = Self {
        row: "row",
        rows: "rows",
        no_row: "no row",
        column: "column",
        fixed: "fixed",
        demand_of: "the demand of",
    };
    /// Those of a coordinator.
    pub const PEOPLE: Self = Self {
        row: "person",
        rows: "people",
        no_row: "nobody",
        column: "job",
        fixed: "pinned",
        demand_of: "the number of jobs for",
    };
}

/// "Ola, Jan and Ewa", cut short where the list is long.
fn listed(indices: &[usize], name: impl Fn(usize) -> String) -> String {
    const SHOWN: usize = 10;
    let mut names: Vec<String> = indices.iter().take(SHOWN).map(|&index| name(index)).collect();
    if indices.len() > SHOWN {
        names.push(format!("{} more", indices.len() - SHOWN));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

pub(crate) fn by_count<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// "1 place", "2 places".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", by_count(count, "", "s"))
}

/// "Ola and Jan" or, without names, "rows 0 and 1".
pub(crate) fn named(noun: &str, indices: &[usize], names: &[impl AsRef<str>]) -> String {
    if indices.iter().all(|&index| index < names.len()) {
        return listed(indices, |index| names[index].as_ref().to_string());
    }
    let plural = by_count(indices.len(), "", "s");
    format!("{noun}{plural} {}", listed(indices, |index| index.to_string()))
}

/// For a side that goes by its indices.
pub(crate) const NO_NAMES: &[&str] = &[];
