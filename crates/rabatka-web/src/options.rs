//! [`ReadOptions`] as plain data, which the page can keep, change and undo.

use rabatka_formats::{self as formats, Decimal, JobList, ReadOptions};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The value of a word that forbids its pair.
pub(crate) const FORBIDS: &str = "-";

/// Repeats enums of [`formats`], each variant as the word that its flag takes.
macro_rules! mirror {
    ($($name:ident: $($variant:ident)|+;)+) => {$(
        #[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($variant),+ }

        impl From<$name> for formats::$name {
            fn from(own: $name) -> Self {
                match own { $($name::$variant => Self::$variant),+ }
            }
        }

        impl $name {
            pub(crate) fn of(theirs: formats::$name) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|&own| theirs == own.into())
            }
        }
    )+};
}

mirror! {
    Layout: Grid | Pairs | Choices;
    Delimiter: Comma | Semicolon | Tab | Pipe | Space;
    DecimalMark: Point | Comma;
    Names: Both | Rows | Columns | None;
    EmptyLines: Skip | Keep;
    HashLines: Skip | Keep;
    Repeats: First | Last;
}

/// Each field is named after its flag, which `command` relies on.
#[derive(Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    layout: Option<Layout>,
    sheet: Option<String>,
    /// A sheet. A file of limits comes apart from the options, and goes before it.
    pub(crate) limits: Option<String>,
    name_column: Option<String>,
    cost_columns: Vec<String>,
    skip_columns: Vec<String>,
    demand_column: Option<String>,
    pub(crate) values: Vec<Value>,
    unlisted: Option<String>,
    pub(crate) maximize: bool,
    repeats: Option<Repeats>,
    number_repeats: bool,
    names: Option<Names>,
    delimiter: Option<Delimiter>,
    decimal: Option<DecimalMark>,
    encoding: Option<String>,
    skip_rows: Option<u64>,
    last_row: Option<u64>,
    capacity_row: Option<u64>,
    minimum_row: Option<u64>,
    keep_totals: bool,
    keep_spellings: bool,
    empty_lines: Option<EmptyLines>,
    hash_lines: Option<HashLines>,
}

/// What a word among the costs stands for. Costs cross over as text, so that they stay exact.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Value {
    pub(crate) word: String,
    pub(crate) cost: String,
}

pub(crate) fn decimal(text: &str, what: &str) -> Result<Decimal, String> {
    text.trim().parse().map_err(|_| format!("found `{text}` as {what}, expected a number"))
}

impl Options {
    pub(crate) fn for_reader(&self, limits_file: Option<Vec<u8>>) -> Result<ReadOptions, String> {
        let (own, mut options) = (self.clone(), ReadOptions::default());
        options.layout = own.layout.map(Into::into);
        options.sheet = own.sheet;
        options.limits = limits_file.map(JobList::File).or(own.limits.map(JobList::Sheet));
        options.name_column = own.name_column;
        options.cost_columns = own.cost_columns;
        options.skip_columns = own.skip_columns;
        options.demand_column = own.demand_column;
        for Value { word, cost } in own.values {
            let cost = (cost != FORBIDS).then(|| decimal(&cost, &format!("the cost of `{word}`")));
            options.values.push((word, cost.transpose()?));
        }
        options.unlisted =
            own.unlisted.map(|cost| decimal(&cost, "the cost of an empty cell")).transpose()?;
        options.maximize = own.maximize;
        options.repeats = own.repeats.map(Into::into);
        options.number_repeats = own.number_repeats;
        options.names = own.names.map(Into::into);
        options.delimiter = own.delimiter.map(Into::into);
        options.decimal = own.decimal.map(Into::into);
        options.encoding = own.encoding;
        (options.skip_rows, options.last_row) = (own.skip_rows, own.last_row);
        (options.capacity_row, options.minimum_row) = (own.capacity_row, own.minimum_row);
        (options.keep_totals, options.keep_spellings) = (own.keep_totals, own.keep_spellings);
        options.empty_lines = own.empty_lines.map(Into::into);
        options.hash_lines = own.hash_lines.map(Into::into);
        Ok(options)
    }
}

impl From<ReadOptions> for Options {
    fn from(options: ReadOptions) -> Self {
        let value = |(word, cost): (String, Option<Decimal>)| Value {
            word,
            cost: cost.map_or(FORBIDS.into(), |cost| cost.to_string()),
        };
        Self {
            layout: options.layout.and_then(Layout::of),
            sheet: options.sheet,
            limits: match options.limits {
                Some(JobList::Sheet(name)) => Some(name),
                _ => None,
            },
            name_column: options.name_column,
            cost_columns: options.cost_columns,
            skip_columns: options.skip_columns,
            demand_column: options.demand_column,
            values: options.values.into_iter().map(value).collect(),
            unlisted: options.unlisted.map(|cost| cost.to_string()),
            maximize: options.maximize,
            repeats: options.repeats.and_then(Repeats::of),
            number_repeats: options.number_repeats,
            names: options.names.and_then(Names::of),
            delimiter: options.delimiter.and_then(Delimiter::of),
            decimal: options.decimal.and_then(DecimalMark::of),
            encoding: options.encoding,
            skip_rows: options.skip_rows,
            last_row: options.last_row,
            capacity_row: options.capacity_row,
            minimum_row: options.minimum_row,
            keep_totals: options.keep_totals,
            keep_spellings: options.keep_spellings,
            empty_lines: options.empty_lines.and_then(EmptyLines::of),
            hash_lines: options.hash_lines.and_then(HashLines::of),
        }
    }
}
