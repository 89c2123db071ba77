//! What a caller can say about how to read a table.

/// Settles what a file leaves open. By default everything is detected, and what cannot be is an
/// error that names the command line's flag for the field here.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Whether the greatest total will be sought, in which case `-inf` forbids a pair too.
    pub maximize: bool,
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// What separates the cells of a text.
    pub delimiter: Option<Delimiter>,
    /// What separates a number's fraction.
    pub decimal: Option<DecimalMark>,
    /// A text's encoding, such as `windows-1250`.
    pub encoding: Option<String>,
    /// Which sides have names.
    pub names: Option<Names>,
    /// The lines or sheet rows above the table.
    pub skip_rows: Option<u64>,
    /// The table's last line or sheet row, from 1.
    pub last_row: Option<u64>,
    /// Pair a row or column named like "Total" as any other.
    pub keep_totals: bool,
    /// The letters of columns that are no part of the table, such as one of remarks.
    pub skip_columns: Vec<String>,
    /// Tell repeated names apart as "Ola" and "Ola (2)".
    pub number_repeats: bool,
    /// What a row or column of empty cells is, on a side without names.
    pub empty_lines: Option<EmptyLines>,
}

/// What separates the cells of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delimiter {
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// One tab.
    Tab,
    /// `|`
    Pipe,
    /// Any run of white space.
    Space,
}

/// What separates a number's fraction. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// Which sides of a table have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Names {
    /// The first column names the rows, and the first row the columns.
    Both,
    /// The first column names the rows.
    Rows,
    /// The first row names the columns.
    Columns,
    /// Every cell is a cost.
    None,
}

/// What a row or column of empty cells is, on a side without names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EmptyLines {
    /// A spacer, which has no index.
    Skip,
    /// Part of the table, with every pair forbidden.
    Keep,
}
