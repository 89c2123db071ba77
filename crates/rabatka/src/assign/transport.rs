//! Weights in, amounts out.
//!
//! [`balance`] makes the weights whole. [`approach`] runs the network's simplex in floats, on the pairs
//! that the [`supplier`] lists, from the plan of a coarser problem of [`clusters`]. [`finish`] runs it in
//! integers, or where floats saw too little, in floats again from a new [`origin`]. [`ties`] makes the plan
//! canonical. Where there is none, a minimum [`cut`] has the blame, unless the [`leeway`] covers it.

mod approach;
pub(crate) mod balance;
mod clusters;
mod cut;
pub(crate) mod duals;
pub(crate) mod error;
pub(crate) mod finish;
mod leeway;
mod level;
mod origin;
mod scanner;
pub(crate) mod solve;
mod supplier;
mod ties;
pub(crate) mod weights;
