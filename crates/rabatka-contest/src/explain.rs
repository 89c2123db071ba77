//! The reasoning behind the answers to the contest tasks, as text for people.
//!
//! Each explanation is cut short, so its length is bounded whatever the input. The wording may change.

pub(crate) mod backtracking;
mod flip;
mod garden;
mod impossible;
mod magic;
mod moves;
mod notes;
mod tree;

pub use flip::Flips;
pub use garden::garden;
pub use impossible::impossible;
pub use magic::Magic;
pub use moves::{Action, Move};
pub use tree::SearchTree;
