//! Checks a pseudo-Boolean proof that is one weighted sum of the constraints, in VeriPB's language.

use std::io::BufRead;

use super::Lines;
use crate::runtime::{Budget, Result, reject};

/// The variables, which are 0 or 1, add up to at least `bound`, or to at most that.
#[derive(Clone, Copy)]
pub(crate) struct Inequality<'a> {
    pub variables: &'a [usize],
    pub bound: u8,
    pub is_upper: bool,
}

/// Accepts the proof if no values satisfy its sum of the constraints, which count from 1.
pub(crate) fn absurd_sum(
    constraints: &[Inequality],
    variables: usize,
    proof: impl BufRead,
    name: &str,
    budget: &Budget,
) -> Result<()> {
    let mut lines = Lines::new(proof, name, budget);
    expect(&mut lines, "pseudo-Boolean proof version 3.0", name)?;
    expect(&mut lines, &format!("f {} ;", constraints.len()), name)?;
    let Some(terms) = lines.next_words(0)?.and_then(terms) else {
        reject!("line 3 of {name} is not a sum of multiples of the constraints");
    };
    // Fewer than 2^60 factors fit in memory, and each is below 2^64, so nothing here overflows.
    let mut factors = vec![0; constraints.len()];
    for (number, factor) in terms {
        let Some(total) = number.checked_sub(1).and_then(|index| factors.get_mut(usize::try_from(index).ok()?)) else {
            reject!("{name} uses constraint {number}, and there is none");
        };
        *total += i128::from(factor);
    }
    let (mut coefficients, mut least) = (vec![0i128; variables], 0);
    for (turn, (constraint, factor)) in constraints.iter().zip(factors).enumerate() {
        budget.poll(turn)?;
        let factor = if constraint.is_upper { -factor } else { factor };
        constraint.variables.iter().for_each(|&variable| coefficients[variable] += factor);
        least += factor * i128::from(constraint.bound);
    }
    let most = coefficients.iter().fold(0, |most: i128, &coefficient| most.saturating_add(coefficient.max(0)));
    if most >= least {
        reject!("the sum in {name} is no contradiction: it asks for {least}, and can reach {most}");
    }
    for line in ["output NONE ;", "conclusion UNSAT : -1 ;", "end pseudo-Boolean proof ;"] {
        expect(&mut lines, line, name)?;
    }
    if lines.next_words(0)?.is_some() {
        reject!("{name} goes on after its end");
    }
    Ok(())
}

fn expect(lines: &mut Lines<impl BufRead>, expected: &str, name: &str) -> Result<()> {
    if !lines.next_words(0)?.is_some_and(|words| words.eq(expected.split(' ').map(str::as_bytes))) {
        reject!("line {} of {name} is not `{expected}`", lines.number);
    }
    Ok(())
}

/// The constraints and their factors in `pol 3 1 * 8 2 * + 9 1 * + ;`.
fn terms<'a>(mut words: impl Iterator<Item = &'a [u8]>) -> Option<Vec<(u64, u64)>> {
    let number = |word: &[u8]| str::from_utf8(word).ok()?.parse().ok();
    words.next().filter(|word| word == b"pol")?;
    let mut terms = Vec::new();
    loop {
        match words.next()? {
            b";" => return words.next().is_none().then_some(terms),
            constraint => terms.push((number(constraint)?, number(words.next()?)?)),
        }
        words.next().filter(|word| word == b"*")?;
        if terms.len() > 1 {
            words.next().filter(|word| word == b"+")?;
        }
    }
}
