//! What every stage of one solve shares, and the ways in which a stage stops early.

use std::cell::Cell;

use super::vector::Backend;

/// Why a stage gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// A cost is not a number, or is outside the lane's range.
    Unfit,
    /// A row found no column within the lane's range of prices: it may have none at all.
    Stuck,
    Cancelled,
}

/// Roughly the cells read between two questions to the caller: about a millisecond.
const WORK_BETWEEN_POLLS: usize = 1 << 20;

pub(crate) struct Context<'a> {
    pub(crate) backend: Backend,
    /// The most threads to use; 0 is one for each core.
    pub(crate) threads: usize,
    cancelled: Option<&'a dyn Fn() -> bool>,
    work: Cell<usize>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        backend: Backend,
        threads: usize,
        cancelled: Option<&'a dyn Fn() -> bool>,
    ) -> Self {
        Self { backend, threads, cancelled, work: Cell::new(0) }
    }

    /// Counts work done, and now and then asks the caller whether to go on.
    #[inline]
    pub(crate) fn spend(&self, work: usize) -> Result<(), Stop> {
        self.work.set(self.work.get() + work);
        if self.work.get() >= WORK_BETWEEN_POLLS {
            self.work.set(0);
            if self.cancelled.is_some_and(|cancelled| cancelled()) {
                return Err(Stop::Cancelled);
            }
        }
        Ok(())
    }
}
