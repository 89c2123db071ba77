//! Drives the real binary.

mod assign;
mod assign_files;
mod flip;
mod magic;
mod public_data;
mod run;
mod tables;
mod tasks;
