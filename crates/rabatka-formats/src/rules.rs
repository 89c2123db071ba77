//! What is asked of a table, beyond its costs.

pub(crate) mod earlier;
pub(crate) mod file;
pub(crate) mod flags;
pub(crate) mod goal;
pub(crate) mod implied;
mod lasting;
mod names;
mod namesakes;
pub(crate) mod quotas;
pub(crate) mod resolve;
pub(crate) mod saved;
mod sets;
mod unsaid;
