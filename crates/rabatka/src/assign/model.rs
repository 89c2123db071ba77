//! Chooses how a problem is solved, and restates it as simpler ones.
//!
//! [`plain`] serves problems in which each row takes one column. With other rules, [`relaxation`]
//! tries whether leaving them out changes anything, and [`flow`] goes on from there on the network.
//! Sets of rows or columns, and aims beyond the worst pair, go to [`listed`].

mod flow;
mod listed;
mod plain;
mod relaxation;

pub(crate) use flow::{Best, Flow, Solved, in_its_width};
pub(crate) use listed::{Listed, Outcome};
pub(crate) use plain::Model;
pub(crate) use relaxation::Relaxation;
