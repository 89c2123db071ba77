//! Reads and writes the files of the [`rabatka`] solvers.
//!
//! - [`tasks`] has the text formats of the three contest tasks.
//! - [`judge`] checks, validates and generates those texts, and [`explain`] words the reasoning.
//! - [`Table`] holds costs as exact decimals, and a [`Plan`] is its answer. Two
//!   [`PointSet`]s make a table of distances.
//! - A [`Reading`] says what a table's rows and columns were taken for, and a [`Remedy`] settles a
//!   doubt about that. A [`Preview`] has the cells that both speak of.
//! - [`squares`] reads magic squares as people type them, and [`pictures`] draws answers.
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

mod cells;
mod decimal;
mod earlier;
mod error;
pub mod explain;
mod goal;
pub mod judge;
pub mod limits;
mod lines;
mod lookup;
mod matrix_market;
mod npy;
mod options;
pub mod pictures;
mod plain;
mod plan;
mod points;
mod preview;
mod quotas;
mod read;
mod reading;
mod remedy;
mod sheet;
mod shell;
mod solve;
mod spelling;
pub mod squares;
mod table;
pub mod tasks;
mod tokens;
mod why_not;

pub use decimal::{Decimal, DecimalError};
pub use error::ReadError;
pub use goal::{Goal, Ties};
pub use lookup::Lookup;
pub use options::{
    DecimalMark, Delimiter, EmptyLines, HashLines, JobList, Names, ReadOptions, Repeats,
};
pub use plan::{Placement, Plan, PlanFormat};
pub use points::PointSet;
pub use preview::Preview;
pub use quotas::Quotas;
pub use reading::{Column, ColumnRole, Layout, Line, Notice, Reading, RowRole};
pub use remedy::{Meaning, Remedy, Setting};
// Shared by our own front ends, and no part of the interface.
#[doc(hidden)]
pub use shell::for_shell;
pub use table::Table;
pub use why_not::WhyNot;

#[cfg(doctest)]
#[doc = include_str!("../points.md")]
struct Manual;
