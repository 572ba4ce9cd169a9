//! A word of 256 bits, with only the operations that a state needs.
//!
//! The crates for this also compare their type with the built-in integers, which breaks type inference in every
//! program that links them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Shl, Shr};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct U256 {
    pub high: u128,
    pub low: u128,
}

impl U256 {
    pub const ZERO: Self = Self { high: 0, low: 0 };
    pub const ONE: Self = Self { high: 0, low: 1 };
}

impl From<u64> for U256 {
    #[inline]
    fn from(low: u64) -> Self {
        Self { high: 0, low: low.into() }
    }
}

impl Not for U256 {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { high: !self.high, low: !self.low }
    }
}

impl BitAnd for U256 {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self { high: self.high & other.high, low: self.low & other.low }
    }
}

impl BitOr for U256 {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { high: self.high | other.high, low: self.low | other.low }
    }
}

impl BitOrAssign for U256 {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Shl<u8> for U256 {
    type Output = Self;

    #[inline]
    fn shl(self, by: u8) -> Self {
        match by.checked_sub(128) {
            Some(rest) => Self { high: self.low << rest, low: 0 },
            None => Self { high: self.high << by | self.low >> 1 >> (127 - by), low: self.low << by },
        }
    }
}

impl Shr<u8> for U256 {
    type Output = Self;

    #[inline]
    fn shr(self, by: u8) -> Self {
        match by.checked_sub(128) {
            Some(rest) => Self { high: 0, low: self.high >> rest },
            None => Self { high: self.high >> by, low: self.low >> by | self.high << 1 << (127 - by) },
        }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;

    #[test]
    fn shifts_are_those_of_a_big_number() {
        let big = |word: U256| BigUint::from(word.high) << 128 | BigUint::from(word.low);
        let word = U256 { high: u128::MAX / 7, low: u128::MAX / 11 };
        for by in 0..=u8::MAX {
            assert_eq!((big(word << by), big(word >> by)), ((big(word) << by) & big(!U256::ZERO), big(word) >> by));
        }
    }
}
