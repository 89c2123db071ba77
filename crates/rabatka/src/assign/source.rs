//! Where costs come from. A new kind of input is a new [`Source`].

mod cloud;
mod compressed;
mod convert;
mod dense;
mod distances;
mod interface;
mod listed;
mod picked;
mod sparsity;
mod twins;
mod view;

pub(crate) use cloud::Cloud;
pub(crate) use compressed::Compressed;
pub(crate) use distances::{Distances, Measure};
pub(crate) use interface::{Attempt, Format, Given, Source, SourceLane, Sparse, Storage, Twins};
pub(crate) use listed::Listed;
pub(crate) use view::Dense;
