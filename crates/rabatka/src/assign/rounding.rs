//! The slack beyond which an edge is in no true optimum. `docs/exactness.md` has the argument.

use super::lane::Lane;

#[derive(Default)]
pub(crate) struct Rounding {
    /// No price, held value or least value is larger in size.
    magnitude: f64,
    /// The sum over the rows of how far their least value lies below the one that they hold.
    deficit: f64,
    rows: usize,
}

impl Rounding {
    /// Takes a row whose computed values are all at least `held_value − deficit`, and the price of
    /// its column. A column without a holder is at the floor, so no price is missed.
    #[inline(always)]
    pub(crate) fn add_row<L: Lane>(&mut self, held_value: L, price: L, deficit: L) {
        let size = (held_value.to_f64().abs() + deficit.to_f64()).greater(price.to_f64());
        self.magnitude = self.magnitude.greater(size);
        self.deficit += deficit.to_f64();
        self.rows += 1;
    }

    /// Gives every row a deficit that a search seldom exceeds, and returns it.
    #[inline(always)]
    pub(crate) fn allow_likely_deficits<L: Lane>(&mut self) -> L {
        let each = if L::ROUNDS { 32.0 * f64::EPSILON * self.magnitude } else { 0.0 };
        (self.magnitude, self.deficit) =
            (self.magnitude + each, self.deficit + self.rows as f64 * each);
        L::from_f64(each)
    }

    #[inline(always)]
    pub(crate) fn tolerance<L: Lane>(&self) -> L {
        let error_of_a_value = 3.0 * f64::EPSILON * self.magnitude + f64::MIN_POSITIVE;
        L::from_f64(2.0 * (self.deficit + 2.0 * self.rows as f64 * error_of_a_value))
    }
}
