//! The reasoning behind the answers to the contest tasks, as text for people.
//!
//! Each explanation is a few dozen lines at most, whatever the input. The wording may change.

mod flip;
mod garden;
mod magic;
mod notes;

pub use flip::Flips;
pub use garden::garden;
pub use magic::Magic;
