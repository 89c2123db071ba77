//! Where costs come from. A new kind of input is a new [`Source`].

mod compressed;
mod convert;
mod dense;
mod interface;
mod listed;
mod picked;
mod sparsity;
mod twins;
mod view;

pub(crate) use compressed::Compressed;
pub(crate) use interface::{Attempt, Format, Given, Source, SourceLane, Sparse, Storage, Twins};
pub(crate) use listed::Listed;
pub(crate) use view::Dense;
