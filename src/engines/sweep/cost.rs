//! A rough estimate of the states in a layer: a product, with one factor for each vertex of the frontier.
//!
//! Factors are kept as whole *weights*, which add up where the factors multiply. So the estimates,
//! and the orders that are chosen by them, are the same on every machine.

/// Ten times the natural logarithm of a factor.
pub(super) type Weight = i32;

/// The cost of a frontier with more slots than a pairing has room for.
pub(super) const TOO_WIDE: f64 = 1e30;

/// A vertex's factor is about 1, 2 or 3: the number of values that its digit in the pattern can take,
/// given how many of its neighbours are settled and how many are waiting. An optional vertex may also stay at 0.
#[inline]
pub(super) fn weight(settled: usize, waiting: usize, is_optional: bool) -> Weight {
    match (settled, waiting + usize::from(is_optional)) {
        (0, _) => 0,
        (_, 0) => 1,
        (1, _) | (_, 1) => 7,
        _ => 11,
    }
}

#[inline]
pub(super) fn states(weight: Weight) -> f64 {
    // `exp` may round differently from one machine to the next, and multiplication does not.
    static POWERS: [f64; 600] = {
        let (mut powers, mut index) = ([1.0; 600], 1);
        while index < powers.len() {
            powers[index] = powers[index - 1] * 1.105_170_918;
            index += 1;
        }
        powers
    };
    POWERS[(weight.max(0) as usize).min(POWERS.len() - 1)]
}
