//! Drives the real binary.

mod assign;
mod assign_files;
mod public_data;
mod run;
mod tables;
mod tasks;
