//! Questions that start from the optimum: why not a pair, and which plans come next.
//! Where the pairs are listed, [`rival`] and [`partition`] answer them by solving again.

mod chain;
mod enumeration;
mod frontier;
mod partition;
mod plans;
mod rival;
mod round;
mod tight;

pub(crate) use chain::{Chain, Obstacle, obstacle};
pub(crate) use partition::Partition;
pub(crate) use plans::Plans;
pub(crate) use rival::obstacle_in_list;
