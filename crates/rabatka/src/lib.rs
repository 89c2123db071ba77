//! Exact, fast solvers for three grid problems.
//!
//! - [`assign`] pairs rows with columns at the least cost; [`garden`] is its contest form.
//! - [`magic`] fills the blanks of a magic square.
//! - [`flip`] inverts rectangles in a grid of bits.
//!
//! ```
//! use rabatka::{Matrix, assign::Problem};
//!
//! let costs = Matrix::from([[4_i64, 1, 3], [2, 0, 5], [3, 2, 2]]);
//! let assignment = Problem::new(&costs).solve()?;
//! assert_eq!(assignment.total(), 5);
//! assert_eq!(assignment.column_of(0), Some(1));
//! # Ok::<(), rabatka::assign::Error>(())
//! ```

pub mod assign;
pub mod flip;
pub mod garden;
pub mod magic;
mod matrix;
// Shared with the other crates of this project, which pin this one's version. They are no interface.
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod sources;

pub use matrix::{Matrix, MatrixView, ShapeError};
pub use memory::OutOfMemory;

#[cfg(doctest)]
#[doc = include_str!("../assignment.md")]
struct Manual;
