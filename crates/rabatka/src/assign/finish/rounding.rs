//! The slack beyond which an edge is in no true optimum. `docs/exactness.md` has the argument.

use crate::assign::lane::{Lane, greatest};

pub(crate) struct Rounding {
    /// No price, held value or least value is larger in size.
    magnitude: f64,
    /// The sum over the rows of how far their least value lies below the one that they hold.
    deficit: f64,
    rows: usize,
}

impl Rounding {
    #[inline(always)]
    pub(crate) fn new<L: Lane>(prices: &[L]) -> Self {
        Self { magnitude: greatest(prices).to_f64(), deficit: 0.0, rows: 0 }
    }

    /// Takes a row whose computed values are all at least `held_value − deficit`.
    #[inline(always)]
    pub(crate) fn add_row<L: Lane>(&mut self, held_value: L, deficit: L) {
        self.magnitude = self.magnitude.greater(held_value.to_f64().abs() + deficit.to_f64());
        self.deficit += deficit.to_f64();
        self.rows += 1;
    }

    #[inline(always)]
    pub(crate) fn tolerance<L: Lane>(&self) -> L {
        let error_of_a_value = 3.0 * f64::EPSILON * self.magnitude + f64::MIN_POSITIVE;
        L::from_f64(2.0 * (self.deficit + 2.0 * self.rows as f64 * error_of_a_value))
    }
}
