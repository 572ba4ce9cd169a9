//! "Exactly one of these" and "exactly two of these" as clauses.

use itertools::Itertools;

use super::{Choices, Formula, Lit};
use crate::runtime::AtMostOne;

pub(super) fn exactly_one(formula: &mut Formula, literals: &[Lit], style: AtMostOne) {
    formula.add(literals.iter().copied());
    at_most_one(formula, literals, style);
}

/// About how many literals [`exactly_one`] writes.
pub(super) fn exactly_one_size(literals: u64, style: AtMostOne) -> u64 {
    match style {
        AtMostOne::Pairwise => literals.saturating_mul(literals),
        AtMostOne::Sequential => 7 * literals,
        AtMostOne::Product => 6 * literals,
    }
}

fn at_most_one(formula: &mut Formula, literals: &[Lit], style: AtMostOne) {
    match style {
        AtMostOne::Sequential if literals.len() > formula.choices.few_for_one => sequential(formula, literals),
        AtMostOne::Product if literals.len() > formula.choices.few_for_one => product(formula, literals),
        _ => literals.iter().array_combinations().for_each(|[a, b]| formula.add([-a, -b])),
    }
}

/// Sinz's chain: `earlier` says that one of the literals before this one is true.
fn sequential(formula: &mut Formula, literals: &[Lit]) {
    let mut earlier = literals[0];
    for &literal in &literals[1..] {
        let so_far = formula.new_variable();
        formula.add([-earlier, -literal]);
        formula.add([-earlier, so_far]);
        formula.add([-literal, so_far]);
        earlier = so_far;
    }
}

/// Chen's grid: a literal lights its row and its column, and only one of each may be lit.
fn product(formula: &mut Formula, literals: &[Lit]) {
    let cols = formula.new_variables((literals.len() - 1).isqrt() + 1);
    let rows = formula.new_variables(literals.len().div_ceil(cols.len()));
    for (literal, (&row, &col)) in literals.iter().zip(rows.iter().cartesian_product(&cols)) {
        formula.add([-literal, row]);
        formula.add([-literal, col]);
    }
    at_most_one(formula, &rows, AtMostOne::Product);
    at_most_one(formula, &cols, AtMostOne::Product);
}

/// At most two of the literals are true, and exactly two unless `unless` is true.
pub(super) fn exactly_two(formula: &mut Formula, literals: &[Lit], unless: Option<Lit>) {
    if literals.len() > formula.choices.few_for_two {
        let two = counted_two(formula, literals);
        return formula.add([two].into_iter().chain(unless));
    }
    at_least_two(formula, literals, unless.as_slice());
    literals.iter().array_combinations().for_each(|[a, b, c]| formula.add([-a, -b, -c]));
}

/// About how many literals [`exactly_two`] writes.
pub(super) fn exactly_two_size(literals: usize, choices: &Choices) -> u64 {
    (if literals > choices.few_for_two { 17 * literals } else { literals.pow(3) / 2 }) as u64
}

/// Whichever literal is left out, one of the rest is true, or else one of `unless` is.
pub(super) fn at_least_two(formula: &mut Formula, literals: &[Lit], unless: &[Lit]) {
    for left_out in 0..literals.len().max(1) {
        let rest = literals.iter().enumerate().filter(|&(index, _)| index != left_out).map(|(_, literal)| literal);
        formula.add(rest.chain(unless).copied());
    }
}

/// A running count: `one` and `two` say that at least so many of the literals so far are true.
/// It forbids a third, and returns the last `two`.
fn counted_two(formula: &mut Formula, literals: &[Lit]) -> Lit {
    let (mut one, mut two) = (literals[0], formula.new_variable());
    formula.add([-two]);
    for &literal in &literals[1..] {
        let (next_one, next_two) = (formula.new_variable(), formula.new_variable());
        formula.add([-two, -literal]);
        formula.add([-one, next_one]);
        formula.add([-literal, next_one]);
        formula.add([-next_one, one, literal]);
        formula.add([-two, next_two]);
        formula.add([-one, -literal, next_two]);
        formula.add([-next_two, two, literal]);
        formula.add([-next_two, one]);
        (one, two) = (next_one, next_two);
    }
    two
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the helper variables can be set so that exactly the literals in `chosen` are true.
    fn allows(formula: &Formula, literals: &[Lit], chosen: u32) -> bool {
        let mut formula = formula.clone();
        for (index, &literal) in literals.iter().enumerate() {
            formula.add([if chosen >> index & 1 == 1 { literal } else { -literal }]);
        }
        // These encodings are complete under unit propagation with the rest set false.
        let mut known: Vec<Lit> = Vec::new();
        loop {
            let mut undecided =
                formula.clauses().filter(|clause| !clause.iter().any(|literal| known.contains(literal)));
            let open =
                |clause: &[Lit]| clause.iter().copied().filter(|literal| !known.contains(&-literal)).collect_vec();
            match undecided.by_ref().map(open).find(|open| open.len() < 2).as_deref() {
                Some(&[unit]) => known.push(unit),
                Some(_) => return false,
                None => return true,
            }
        }
    }

    fn assert_counts(wanted: u32, encode: impl Fn(&mut Formula, &[Lit])) {
        for size in [0, 1, 2, 3, 6, 7, 10] {
            let mut formula = Formula::default();
            let literals = formula.new_variables(size);
            encode(&mut formula, &literals);
            for chosen in (0..1u32 << size).filter(|chosen| chosen.count_ones() <= 4) {
                assert_eq!(allows(&formula, &literals, chosen), chosen.count_ones() == wanted, "{size}: {chosen:b}");
            }
        }
    }

    #[test]
    fn each_style_allows_exactly_one() {
        for style in [AtMostOne::Pairwise, AtMostOne::Sequential, AtMostOne::Product] {
            assert_counts(1, |formula, literals| exactly_one(formula, literals, style));
        }
    }

    #[test]
    fn both_forms_allow_exactly_two() {
        assert_counts(2, |formula, literals| exactly_two(formula, literals, None));
    }
}
