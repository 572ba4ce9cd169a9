//! Checks a pseudo-Boolean proof in a small part of VeriPB's language.
//!
//! | Line | Meaning |
//! |---|---|
//! | `pbc LOSS >= B : subproof` | Assume that the loss is below B, until `qed` |
//! | `pol 3 1 * 8 2 * + ;` | A sum of multiples of earlier constraints |
//! | `rup +1 x5 +1 ~x9 >= 1 : -1 ;` | A clause, since the last sum cannot hold if all its literals are false |
//!
//! The last sum must be absurd with no such assumption. Each line adds a constraint, and those count from 1.

use std::io::BufRead;

use itertools::Itertools;

use super::{Form, Lines, Program, Row};
use crate::{
    problem::Relation,
    runtime::{Budget, Result, reject},
};

const BYTES_PER_TERM: u64 = 16;
const BYTES_PER_CONSTRAINT: u64 = 64;

/// Each row with the sign that makes it a lower bound. VeriPB reads an equation as a lower and then an upper one.
pub(crate) fn inequalities(rows: &[Row]) -> impl Iterator<Item = (usize, i64)> {
    rows.iter()
        .enumerate()
        .flat_map(|(index, row)| [(index, 1), (index, -1)].into_iter().filter(|term| row.admits(term.1)))
}

/// Accepts the proof if it shows that the program's loss is at least `bound`, or without one that its rows have no solution.
pub(crate) fn pb_proof(
    program: &Program,
    bound: Option<i64>,
    proof: impl BufRead,
    name: &str,
    budget: &Budget,
) -> Result<()> {
    let (mut lines, given) = (Lines::new(proof, name, budget), inequalities(&program.rows).collect_vec());
    expect(&mut lines, "pseudo-Boolean proof version 3.0", name)?;
    expect(&mut lines, &format!("f {} ;", given.len()), name)?;
    let mut known = Known { program, given, derived: Vec::new(), sum: None };
    if let Some(bound) = bound {
        let Form { terms, constant } = &program.loss;
        let Some(least) = bound.checked_sub(*constant).filter(|&least| least > i64::MIN) else {
            reject!("the bound is out of range")
        };
        expect(&mut lines, &format!("pbc {}>= {least} : subproof", opb_terms(terms, 1)), name)?;
        known.derived.push(Some(Row::new(
            terms.iter().map(|&(variable, weight)| (variable, -weight)),
            Relation::AtLeast,
            1 - least,
        )));
    }
    let (after_the_sums, mut memory) = (if bound.is_some() { "qed : -1 ;" } else { "output NONE ;" }, 0);
    loop {
        let number = lines.number + 1;
        let words = lines
            .next_words(memory)?
            .into_iter()
            .flatten()
            .map(|word| str::from_utf8(word).unwrap_or("?"))
            .collect_vec();
        memory += BYTES_PER_CONSTRAINT;
        budget.check().and_then(|()| budget.afford(memory, name))?;
        match &words[..] {
            ["pol", sum @ .., ";"] if let Some(sum) = multiples(sum) => {
                known.sum = Some(sum);
                known.derived.push(None);
            }
            ["rup", clause @ .., ">=", "1", ":", "-1", ";"]
                if let Some(literals) = literals(clause, program.variables.len()) =>
            {
                known.refute(&literals).map_err(|error| error.at(format_args!("line {number} of {name}")))?;
                let negated = literals.iter().filter(|&&(_, falsifier)| falsifier).count() as i64;
                let terms = literals.iter().map(|&(variable, falsifier)| (variable, if falsifier { -1 } else { 1 }));
                known.derived.push(Some(Row::new(terms, Relation::AtLeast, 1 - negated)));
                memory += BYTES_PER_TERM * literals.len() as u64;
            }
            _ if known.sum.is_some() && words.join(" ") == after_the_sums => break,
            _ => reject!(
                "line {number} of {name} is not a sum of multiples of the constraints, a clause, or `{after_the_sums}`"
            ),
        }
    }
    known.refute(&[]).map_err(|error| error.at(format_args!("the last sum of {name}")))?;
    match bound {
        Some(bound) => ["output NONE ;", &format!("conclusion BOUNDS {bound} : -1 INF ;")]
            .iter()
            .try_for_each(|line| expect(&mut lines, line, name))?,
        None => expect(&mut lines, "conclusion UNSAT : -1 ;", name)?,
    }
    expect(&mut lines, "end pseudo-Boolean proof ;", name)?;
    if lines.next_words(0)?.is_some() {
        reject!("{name} goes on after its end");
    }
    Ok(())
}

/// Terms times a sign, as OPB has them. Each is followed by a space.
pub(crate) fn opb_terms(terms: &[(usize, i64)], sign: i64) -> String {
    let (mut text, mut number) = (String::new(), itoa::Buffer::new());
    for &(variable, coefficient) in terms {
        text.extend([if sign * coefficient < 0 { "" } else { "+" }, number.format(sign * coefficient), " x"]);
        text.extend([number.format(variable + 1), " "]);
    }
    text
}

/// The constraints so far.
struct Known<'a> {
    program: &'a Program,
    given: Vec<(usize, i64)>,
    /// A sum is not kept, since only the next line may use it.
    derived: Vec<Option<Row>>,
    /// The constraints and the factors of the last line, if that is a sum.
    sum: Option<Vec<(usize, i64)>>,
}

impl Known<'_> {
    /// Checks that the last sum cannot hold where some variables have these values.
    fn refute(&mut self, fixed: &[(usize, bool)]) -> Result<()> {
        let Some(sum) = self.sum.take() else { reject!("no sum comes before it") };
        let multiple = |(number, factor): (usize, i64)| {
            let given =
                self.given.get(number.wrapping_sub(1)).map(|&(row, sign)| (&self.program.rows[row], sign * factor));
            let derived = || Some((self.derived.get(number.checked_sub(self.given.len() + 1)?)?.as_ref()?, factor));
            let Some(multiple) = given.or_else(derived) else {
                reject!("it uses constraint {number}, and there is none")
            };
            Ok(multiple)
        };
        let multiples: Vec<_> = sum.into_iter().map(multiple).try_collect()?;
        match Form::default().bound(self.program.variables.len(), 1, multiples, fixed)? {
            1.. => Ok(()),
            short => reject!("the sum is no contradiction: it can be met with {} to spare", -short),
        }
    }
}

fn expect(lines: &mut Lines<impl BufRead>, expected: &str, name: &str) -> Result<()> {
    if !lines.next_words(0)?.is_some_and(|words| words.eq(expected.split(' ').map(str::as_bytes))) {
        reject!("line {} of {name} is not {}", lines.number, crate::runtime::quoted(expected));
    }
    Ok(())
}

/// The constraints and their factors in `3 1 * 8 2 * + 9 1 * +`.
fn multiples(words: &[&str]) -> Option<Vec<(usize, i64)>> {
    let (first, rest) = words.split_at_checked(3)?;
    let later = rest.chunks(4).map(|term| term.strip_suffix(&["+"]));
    let multiple = |term: Option<&[&str]>| match term? {
        [constraint, factor, "*"] => {
            Some((constraint.parse().ok()?, factor.parse().ok().filter(|&factor| factor > 0)?))
        }
        _ => None,
    };
    [Some(first)].into_iter().chain(later).map(multiple).collect()
}

/// The variables in `+1 x5 +1 ~x9`, each with the value that makes its literal false.
fn literals(words: &[&str], variables: usize) -> Option<Vec<(usize, bool)>> {
    let literal = |term: &[&str]| {
        let ["+1", literal] = term else { return None };
        let variable = literal.strip_prefix('~').unwrap_or(literal).strip_prefix('x')?.parse::<usize>().ok()?;
        (1..=variables).contains(&variable).then(|| (variable - 1, literal.starts_with('~')))
    };
    words.chunks(2).map(literal).collect()
}
