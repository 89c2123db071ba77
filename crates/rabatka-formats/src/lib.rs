//! From a file to a table of costs for the [`rabatka`] solvers, and from a plan to a file.
//!
//! - [`Table`] holds costs as exact decimals, and a [`Plan`] is its answer. Two [`PointSet`]s make a
//!   table of distances.
//! - A [`ReadError`] with a [`Remedy`] is a doubt, which [`ReadOptions`] can settle.
//! - [`squares`] reads magic squares as people type them.
//! - [`limits`] lists the most that any of them reads.
//!
//! ```
//! use rabatka_formats::{Goal, PlanFormat, ReadOptions, Table};
//!
//! let table = Table::read("0.1 0.3\n0.0 0.2\n".as_bytes(), &ReadOptions::default())?;
//! let mut csv = Vec::new();
//! table.solve(&Goal::default())?.write(PlanFormat::Csv, &mut csv)?;
//! assert_eq!(csv, b"row,column,cost\n0,0,0.1\n1,1,0.2\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decimal;
mod error;
mod file;
pub mod limits;
mod options;
mod plan;
mod reading;
mod remedy;
mod rules;
mod setting;
mod spelling;
pub mod squares;
mod table;
mod text;
mod weighing;
mod words;

pub use decimal::{Decimal, DecimalError};
pub use error::ReadError;
pub use options::{DecimalMark, Delimiter, Job, JobList, Keep, Layout, Names, ReadOptions};
pub use plan::Plan;
pub use plan::write::PlanFormat;
pub use remedy::Remedy;
pub use rules::goal::{Goal, Ties};
pub use setting::Setting;
pub use table::Table;
pub use table::points::PointSet;
// Shared with the other crates of this project, which pin this one's version. They are no interface.
#[doc(hidden)]
pub use {
    error::Position,
    file::bytes::read_all,
    file::tokens::Tokens,
    options::PointOptions,
    plan::Placement,
    plan::changes::{Change, ChangeKind},
    plan::flows::{Flows, NoFlows},
    plan::mps::Export,
    plan::no_plan::NoPlan,
    plan::pictures::{write_matrix_svg, write_plan_svg},
    plan::progress::Progress,
    plan::solve::Watcher,
    plan::why_not::WhyNot,
    reading::preview::Preview,
    reading::record::{Column, ColumnRole, Line, Notice, Reading, RowRole},
    rules::earlier::Earlier,
    rules::flags::{Aim, Options, Rules, TieRule},
    rules::quotas::Quotas,
    rules::saved::Saved,
    setting::{ANY_COST, Declared},
    squares::sized::read_square,
    table::lookup::Lookup,
    text::{for_shell, for_terminal, quoted, telling_parts},
    weighing::TransportOptions,
    words::degree_axes,
};

/// The path under `src` and the text of each file that `rabatka-contest` puts into a solution for a
/// judge. A published crate cannot read another's files.
#[doc(hidden)]
pub const CONTEST_SOURCES: &[(&str, &str)] = &[
    ("file/tokens.rs", include_str!("file/tokens.rs")),
    ("limits.rs", include_str!("limits.rs")),
    ("squares/sized.rs", include_str!("squares/sized.rs")),
];

#[cfg(doctest)]
#[doc = include_str!("../points.md")]
struct Manual;
