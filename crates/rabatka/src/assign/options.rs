//! What a caller asks for, apart from the costs.

use std::borrow::Cow;

use super::limit::Limit;
use super::order::Ties;

/// Every option of a [`Problem`](super::Problem) in one value, for a program that gathers them
/// before it has the costs. The methods of the same names there have their meanings.
///
/// ```
/// use rabatka::{Matrix, assign::{Limit, Options, Problem}};
///
/// let mut options = Options::default();
/// options.limit = Limit::ratio(7, 10);
/// // The float 0.7 is a little less than seven tenths, so its pair pays.
/// let costs = Matrix::from([[0.7, 0.9], [0.8, 0.9]]);
/// assert_eq!(Problem::new(&costs).options(options).solve()?.total(), 0.7);
/// # Ok::<(), rabatka::assign::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Seek the greatest total.
    pub maximize: bool,
    /// Make as many pairs as possible.
    pub partial: bool,
    /// Make only the pairs that pay against this limit.
    pub limit: Option<Limit>,
    /// How many rows each column takes.
    pub capacity: Option<Cow<'a, [usize]>>,
    /// Whom a tie favours.
    pub ties: Ties<'a>,
    /// The most threads to use; 0 is one for each core.
    pub threads: usize,
}

impl Options<'_> {
    /// The same options, without a copy of their lists.
    pub fn borrowed(&self) -> Options<'_> {
        Options {
            limit: self.limit.clone(),
            capacity: self.capacity.as_deref().map(Cow::Borrowed),
            ..*self
        }
    }
}
