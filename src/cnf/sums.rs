//! "These numbers add up to that", by adders on their binary digits (Warners; Eén and Sörensson).

use std::collections::VecDeque;

use itertools::Itertools;

use super::{Formula, Lit};

/// The binary digits, lowest first, of a number that has exactly one of these values.
pub(super) fn digits(formula: &mut Formula, values: &[(u64, Lit)]) -> Vec<Lit> {
    let width = values.iter().map(|(value, _)| value.ilog2() + 1).max().unwrap_or(0);
    let digits = formula.new_variables(width as usize);
    for (&(value, has_value), (place, &digit)) in values.iter().cartesian_product(digits.iter().enumerate()) {
        formula.add([-has_value, if value >> place & 1 == 1 { digit } else { -digit }]);
    }
    digits
}

/// Adds up each column of digits as on paper, with its carries into the next.
pub(super) fn add_up_to<'a>(formula: &mut Formula, numbers: impl Iterator<Item = &'a [Lit]> + Clone, sum: u64) {
    let mut column = VecDeque::new();
    for place in 0..u64::BITS as usize {
        column.extend(numbers.clone().filter_map(|digits| digits.get(place)));
        let mut carries = VecDeque::new();
        while column.len() > 1 {
            let terms = column.drain(..column.len().min(3)).collect_vec();
            column.push_back(formula.parity(&terms));
            carries.push_back(carry(formula, &terms));
        }
        match (column.pop_front(), sum >> place & 1 == 1) {
            (digit, true) => formula.add(digit),
            (Some(digit), false) => formula.add([-digit]),
            (None, false) => {}
        }
        column = carries;
    }
}

/// A new variable that is true just if at least two of these two or three literals are.
pub(super) fn carry(formula: &mut Formula, terms: &[Lit]) -> Lit {
    let carry = formula.new_variable();
    terms.iter().array_combinations().for_each(|[a, b]| formula.add([-a, -b, carry]));
    terms.iter().copied().combinations(terms.len() - 1).for_each(|rest| formula.add(rest.into_iter().chain([-carry])));
    carry
}
