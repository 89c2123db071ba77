//! Converts between the page's data and that of [`rabatka_formats`], in WebAssembly.
//!
//! No rule about tables or plans stands here. The build derives the page's TypeScript types from
//! the structs that cross over. A fault in the user's input is data, and an exception is a failure
//! such as a lack of memory.

mod allocation;
mod answer;
mod cells;
mod command;
mod outcome;
mod reading;
mod refusal;
mod said;
mod tasks;

pub use allocation::Allocation;
pub use cells::{Cells, correct_cell, split_cells, telling_parts};
pub use said::{apply_settings, open_saved};
pub use tasks::{Solved, generate_task, solve_task, task_kinds};
