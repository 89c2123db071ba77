//! Drives the real binary.

mod assign;
mod assign_files;
mod check;
mod explain;
mod flip;
mod garden;
mod help;
mod inputs;
mod magic;
mod public_data;
mod run;
mod tables;
mod tasks;
