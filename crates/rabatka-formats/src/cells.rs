//! Many decimals, stored compactly, and their exact conversion to integers of one unit.

use std::borrow::Cow;

use num_bigint::BigInt;
use num_traits::CheckedMul;

use crate::decimal::{Decimal, Digits};

/// Whether `text` is a dash, or an infinity that forbids. The other one would be the best of costs.
pub(crate) fn forbids(text: &[u8], maximize: bool) -> bool {
    let word =
        text.strip_prefix(b"+").or(text.strip_prefix(b"-").filter(|_| maximize)).unwrap_or(text);
    let is_one_of = |text: &[u8], words: &[&str]| {
        words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
    };
    is_one_of(text, &["-", "–", "—", "−"]) || is_one_of(word, &["inf", "infinity", "∞"])
}

/// Costs in row order. A forbidden pair is stored as a zero.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// Zero where the digits are in `long`.
    short: Vec<i64>,
    exponents: Vec<i16>,
    /// By rising index.
    long: Vec<(usize, BigInt)>,
    forbidden: Vec<bool>,
}

impl Cells {
    pub(crate) fn len(&self) -> usize {
        self.short.len()
    }

    /// `None` forbids the pair.
    #[inline]
    pub(crate) fn push(&mut self, cell: Option<Decimal>) {
        self.forbidden.push(cell.is_none());
        let Decimal { digits, exponent } = cell.unwrap_or(0.into());
        self.exponents.push(exponent);
        match digits {
            Digits::Short(digits) => self.short.push(digits),
            Digits::Long(digits) => {
                self.long.push((self.len(), digits));
                self.short.push(0);
            }
        }
    }

    /// `None` for a forbidden pair.
    pub(crate) fn get(&self, index: usize) -> Option<Decimal> {
        let digits = match self.long.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(place) => Digits::Long(self.long[place].1.clone()),
            Err(_) => Digits::Short(self.short[index]),
        };
        (!self.forbidden[index]).then_some(Decimal { digits, exponent: self.exponents[index] })
    }

    /// The mask of forbidden pairs, if there are any.
    pub(crate) fn forbidden(&self) -> Option<&[bool]> {
        self.forbidden.contains(&true).then_some(&self.forbidden)
    }

    /// An exponent, at most 0, such that every cell is a whole multiple of 10^unit.
    pub(crate) fn unit(&self) -> i16 {
        self.exponents.iter().copied().fold(0, i16::min)
    }

    /// The cells in multiples of 10^unit, if `i64` holds them all.
    pub(crate) fn narrow(&self, unit: i16) -> Option<Cow<'_, [i64]>> {
        if self.long.is_empty() && self.exponents.iter().all(|&exponent| exponent == unit) {
            return Some(Cow::Borrowed(&self.short));
        }
        self.in_units(unit).map(Cow::Owned)
    }

    /// The cells in multiples of 10^unit, if `T` holds them all.
    pub(crate) fn in_units<T>(&self, unit: i16) -> Option<Vec<T>>
    where
        T: From<i64> + TryFrom<BigInt> + CheckedMul + Clone,
    {
        let widest =
            usize::from(self.exponents.iter().copied().fold(unit, i16::max).abs_diff(unit));
        let powers: Vec<T> =
            std::iter::successors(Some(T::from(1)), |power| power.checked_mul(&T::from(10)))
                .take(widest + 1)
                .collect();
        let power = |index: usize| powers.get(usize::from(self.exponents[index].abs_diff(unit)));
        let mut units = Vec::with_capacity(self.len());
        for (index, &digits) in self.short.iter().enumerate() {
            units.push(if digits == 0 {
                T::from(0)
            } else {
                T::from(digits).checked_mul(power(index)?)?
            });
        }
        for (index, digits) in &self.long {
            units[*index] = T::try_from(digits.clone()).ok()?.checked_mul(power(*index)?)?;
        }
        Some(units)
    }
}
