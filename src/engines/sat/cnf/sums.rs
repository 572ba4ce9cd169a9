//! Sums of numbers, by adders on their binary digits (Warners; Eén and Sörensson).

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

/// Adds up each column of digits as on paper, with its carries into the next. `column` gives the digits of a
/// place, and `then` is shown each digit of the sum as it is made, or `None` where that is 0.
fn add_up<Column: IntoIterator<Item = Lit>>(
    formula: &mut Formula,
    column: impl Fn(usize) -> Column,
    mut then: impl FnMut(&mut Formula, usize, Option<Lit>),
) {
    let mut digits = VecDeque::new();
    for place in 0..u64::BITS as usize {
        digits.extend(column(place));
        let mut carries = VecDeque::new();
        while digits.len() > 1 {
            let terms = digits.drain(..digits.len().min(3)).collect_vec();
            digits.push_back(formula.parity(&terms));
            carries.push_back(carry(formula, &terms));
        }
        then(formula, place, digits.pop_front());
        digits = carries;
    }
}

fn column_of(numbers: &[&[Lit]], place: usize) -> Vec<Lit> {
    numbers.iter().filter_map(|digits| digits.get(place).copied()).collect()
}

pub(super) fn add_up_to(formula: &mut Formula, numbers: &[&[Lit]], sum: u64) {
    add_up(
        formula,
        |place| column_of(numbers, place),
        |formula, place, digit| match (digit, sum >> place & 1 == 1) {
            (digit, true) => formula.add(digit),
            (Some(digit), false) => formula.add([-digit]),
            (None, false) => {}
        },
    );
}

/// Adds that all these lists of numbers have one sum.
pub(super) fn add_up_alike(formula: &mut Formula, lists: &[Vec<&[Lit]>]) {
    let sum = formula.new_variables(u64::BITS as usize);
    for numbers in lists {
        add_up(
            formula,
            |place| column_of(numbers, place),
            |formula, place, digit| {
                formula.add([-sum[place]].into_iter().chain(digit));
                digit.into_iter().for_each(|digit| formula.add([-digit, sum[place]]));
            },
        );
    }
}

/// Adds that the weights of the true literals add up to no more than the limit.
pub(super) fn at_most(formula: &mut Formula, terms: &[(Lit, u64)], limit: u64) {
    let column = |place: usize| terms.iter().filter(move |term| term.1 >> place & 1 == 1).map(|term| term.0);
    let mut sum = Vec::new();
    add_up(formula, column, |_, _, digit| sum.push(digit));
    // The sum is too large if it has a 1 where the limit has a 0, and all the limit's higher 1s too.
    for place in (0..sum.len()).filter(|place| limit >> place & 1 == 0) {
        let ones = (place..sum.len()).filter(|&higher| higher == place || limit >> higher & 1 == 1);
        if let Some(ones) = ones.map(|place| sum[place]).collect::<Option<Vec<_>>>() {
            formula.add(ones.into_iter().map(|digit| -digit));
        }
    }
}

/// A new variable that is true just if at least two of these two or three literals are.
pub(super) fn carry(formula: &mut Formula, terms: &[Lit]) -> Lit {
    let carry = formula.new_variable();
    terms.iter().array_combinations().for_each(|[a, b]| formula.add([-a, -b, carry]));
    terms.iter().copied().combinations(terms.len() - 1).for_each(|rest| formula.add(rest.into_iter().chain([-carry])));
    carry
}
