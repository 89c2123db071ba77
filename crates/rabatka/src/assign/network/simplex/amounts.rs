//! Whole numbers of one length, side by side. Float weights need about three words, and may need seventy.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};

use crate::memory::{self, Grow, OutOfMemory};

/// Each is a slice of words, the lowest first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Amounts {
    words: usize,
    digits: Vec<u64>,
}

impl Amounts {
    /// No amounts yet. They have room for a sign, and for any sum up to `total`.
    pub(crate) fn up_to(total: &BigInt) -> Self {
        Self { words: total.bits() as usize / 64 + 1, digits: Vec::new() }
    }

    /// So many zeros, as long as these amounts.
    pub(crate) fn zeros(&self, len: usize) -> Result<Self, OutOfMemory> {
        let digits = memory::filled(0, len.checked_mul(self.words).ok_or(OutOfMemory)?)?;
        Ok(Self { digits, ..*self })
    }

    pub(crate) fn copy(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { digits: memory::collected(self.digits.iter().copied())?, ..*self })
    }

    pub(crate) fn len(&self) -> usize {
        self.digits.len() / self.words
    }

    pub(crate) fn push(&mut self, amount: &[u64]) -> Result<(), OutOfMemory> {
        self.digits.try_extend(amount.iter().copied())
    }

    pub(crate) fn push_big(&mut self, amount: &BigInt) -> Result<(), OutOfMemory> {
        let end = self.digits.len() + self.words;
        self.digits.try_extend(amount.iter_u64_digits())?;
        self.digits.try_resize(end, 0)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.digits.chunks_exact(self.words)
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> &[u64] {
        &self.digits[index * self.words..][..self.words]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.digits[index * self.words..][..self.words]
    }

    /// The length of each, and the words of all.
    #[inline(always)]
    pub(super) fn as_words(&mut self) -> (usize, &mut [u64]) {
        (self.words, &mut self.digits)
    }
}

#[inline(always)]
pub(crate) fn add(sum: &mut [u64], amount: &[u64]) {
    let mut carry = 0;
    for (word, &other) in sum.iter_mut().zip(amount) {
        let wide = u128::from(*word) + u128::from(other) + carry;
        (*word, carry) = (wide as u64, wide >> 64);
    }
}

/// Adds the size of `times` times an amount. The sum must have room for it.
pub(crate) fn add_product(sum: &mut [u64], times: &BigInt, amount: &[u64]) {
    for (place, digit) in times.iter_u64_digits().enumerate() {
        let mut carry = 0;
        for (at, word) in sum[place..].iter_mut().enumerate() {
            let other = amount.get(at).copied().unwrap_or(0);
            let wide = u128::from(*word) + u128::from(digit) * u128::from(other) + carry;
            (*word, carry) = (wide as u64, wide >> 64);
        }
    }
}

pub(crate) fn to_big(amount: &[u64]) -> BigInt {
    let halves = amount.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
    BigUint::new(halves.collect()).into()
}

/// Below zero, it leaves the two's complement.
#[inline(always)]
pub(crate) fn subtract(rest: &mut [u64], amount: &[u64]) {
    let mut borrow = 0;
    for (word, &other) in rest.iter_mut().zip(amount) {
        let wide = i128::from(*word) - i128::from(other) + borrow;
        (*word, borrow) = (wide as u64, wide >> 64);
    }
}

pub(super) fn negate(amount: &mut [u64]) {
    let mut carry = true;
    for word in amount {
        (*word, carry) = (!*word).overflowing_add(carry.into());
    }
}

pub(super) fn is_negative(amount: &[u64]) -> bool {
    amount.last().is_some_and(|word| word >> 63 == 1)
}

#[inline(always)]
pub(crate) fn is_zero(amount: &[u64]) -> bool {
    amount.iter().all(|&word| word == 0)
}

/// Neither may be negative.
#[inline(always)]
pub(crate) fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.iter().rev().cmp(b.iter().rev())
}
