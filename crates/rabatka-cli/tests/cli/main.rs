//! Drives the real binary.

mod assign;
mod public_data;
mod run;
mod tasks;
