//! The engine's messages in the page's words.

/// Only the table can forbid a pair that the user has not, and one setting allows most such pairs.
const NOT_IN_TABLE: &str = "is not chosen, empty or forbidden in the table. To allow the first two \
    kinds, give “Empty or not chosen” a cost, under “Costs for words and empty cells”";

const PHRASES: [(&str, &str); 9] = [
    ("no allowed column", "no job to take"),
    ("no allowed row", "nobody to take it"),
    ("the rows want", "the people want"),
    ("take no row", "take nobody"),
    ("no row can fill", "nobody can fill"),
    ("the fixed pair of", "the pinned pair of"),
    (" fixed to ", " pinned to "),
    (" and fixed pairs ", " and pins "),
    ("the demand of ", "the number of jobs for "),
];

pub(crate) fn plain(message: String) -> String {
    PHRASES.iter().fold(message, |message, (engine, page)| message.replace(engine, page))
}

/// For a message that ends by calling a pair forbidden, where the user has not forbidden it.
pub(crate) fn blaming_the_table(message: String) -> String {
    match message.trim_end_matches('.').strip_suffix("is forbidden") {
        Some(start) => format!("{start}{NOT_IN_TABLE}."),
        None => message,
    }
}
