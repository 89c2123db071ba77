//! The flags that settle how a table is read.

use rabatka_formats::{self as formats, ReadOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a table (detected unless given)")]
pub(super) struct Reading {
    /// The workbook's sheet, by name or by number from 1
    #[arg(long)]
    sheet: Option<String>,
    /// Which sides have names
    #[arg(long)]
    names: Option<Names>,
    /// What separates a number's fraction
    #[arg(long)]
    decimal: Option<Mark>,
    /// What separates the cells of a text
    #[arg(long)]
    delimiter: Option<Delimiter>,
    /// A text's encoding, such as utf-16 or windows-1250
    #[arg(long)]
    encoding: Option<String>,
    /// How many lines or sheet rows stand above the table
    #[arg(long, value_name = "N")]
    skip_rows: Option<u64>,
    /// The table's last line or sheet row
    #[arg(long, value_name = "N")]
    last_row: Option<u64>,
    /// Pair a row or column named like "Total", "minimum" or "demand" as any other
    #[arg(long)]
    keep_totals: bool,
    /// Columns to leave out, by their letters
    #[arg(long, value_name = "F,...", value_delimiter = ',')]
    skip_columns: Vec<String>,
    /// Tell repeated names apart as "Ola" and "Ola (2)"
    #[arg(long)]
    number_repeats: bool,
    /// What a row or column of empty cells is, on a side without names
    #[arg(long)]
    empty_lines: Option<EmptyLines>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EmptyLines {
    /// A spacer, which has no index
    Skip,
    /// Part of the table, with every pair forbidden
    Keep,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Names {
    /// In the first column and the first row
    Both,
    /// Only the rows, in the first column
    Rows,
    /// Only the columns, in the first row
    Columns,
    /// Every cell is a cost
    None,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mark {
    #[value(alias = ".", alias = "dot")]
    Point,
    #[value(alias = ",")]
    Comma,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Delimiter {
    #[value(alias = ",")]
    Comma,
    #[value(alias = ";")]
    Semicolon,
    #[value(alias = "\t")]
    Tab,
    #[value(alias = "|")]
    Pipe,
    #[value(alias = " ")]
    Space,
}

impl Reading {
    pub(super) fn options(&self, maximize: bool) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.maximize, options.number_repeats) = (maximize, self.number_repeats);
        (options.sheet, options.encoding) = (self.sheet.clone(), self.encoding.clone());
        (options.skip_rows, options.skip_columns) = (self.skip_rows, self.skip_columns.clone());
        (options.last_row, options.keep_totals) = (self.last_row, self.keep_totals);
        options.names = self.names.map(|names| match names {
            Names::Both => formats::Names::Both,
            Names::Rows => formats::Names::Rows,
            Names::Columns => formats::Names::Columns,
            Names::None => formats::Names::None,
        });
        options.decimal = self.decimal.map(|mark| match mark {
            Mark::Point => formats::DecimalMark::Point,
            Mark::Comma => formats::DecimalMark::Comma,
        });
        options.delimiter = self.delimiter.map(|delimiter| match delimiter {
            Delimiter::Comma => formats::Delimiter::Comma,
            Delimiter::Semicolon => formats::Delimiter::Semicolon,
            Delimiter::Tab => formats::Delimiter::Tab,
            Delimiter::Pipe => formats::Delimiter::Pipe,
            Delimiter::Space => formats::Delimiter::Space,
        });
        options.empty_lines = self.empty_lines.map(|lines| match lines {
            EmptyLines::Skip => formats::EmptyLines::Skip,
            EmptyLines::Keep => formats::EmptyLines::Keep,
        });
        options
    }
}
