//! The public interface: a problem, its costs, and the answers to it.

pub(crate) mod answer;
pub(crate) mod certificate;
pub(crate) mod costs;
pub(crate) mod export;
mod listed;
pub(crate) mod points;
pub(crate) mod prices;
pub(crate) mod problem;
pub(crate) mod ranked;
pub(crate) mod shipments;
pub(crate) mod small;
mod solve;
pub(crate) mod sparse;
pub(crate) mod transport;
pub(crate) mod why_not;
