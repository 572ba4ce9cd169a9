//! Checks an LRAT refutation (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp).
//!
//! Each line adds a clause and lists the earlier clauses that imply it by unit propagation, so
//! checking takes no search. varisat makes no RAT steps, and none are accepted.

use std::{
    collections::{HashMap, HashSet},
    io::BufRead,
};

use itertools::Itertools;

use crate::problem::{Budget, Error, Result, reject};

/// Checks that `proof` derives the empty clause from `clauses`.
///
/// `drat_line` is given the same proof without its hints, which is its DRAT form.
pub(crate) fn refutation<'a>(
    clauses: impl Iterator<Item = &'a [i32]>,
    proof: impl BufRead,
    budget: &Budget,
    mut drat_line: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut known: HashMap<i32, Box<[i32]>> = HashMap::new();
    for (id, clause) in (1..).zip(clauses) {
        budget.poll(id as usize)?;
        known.insert(id, clause.into());
    }
    let written = |clause: &[i32]| clause.iter().chain(&[0]).join(" ");
    for (index, line) in proof.split(b'\n').enumerate() {
        budget.poll(index)?;
        let line = line.map_err(Error::io("cannot read the LRAT proof"))?;
        let here = |error: Error| error.at(format_args!("proof.lrat, line {}", index + 1));
        match parse(&String::from_utf8_lossy(&line)).map_err(here)? {
            Step::Delete(ids) => {
                for clause in ids.iter().filter_map(|id| known.remove(id)) {
                    drat_line(&format!("d {}", written(&clause)))?;
                }
            }
            Step::Add { id, clause, hints } => {
                propagate(&known, &clause, &hints).map_err(here)?;
                drat_line(&written(&clause))?;
                if clause.is_empty() {
                    return Ok(());
                }
                known.insert(id, clause.into());
            }
        }
    }
    reject!("proof.lrat ends before it derives the empty clause")
}

enum Step {
    Add { id: i32, clause: Vec<i32>, hints: Vec<i32> },
    Delete(Vec<i32>),
}

fn parse(line: &str) -> Result<Step> {
    let is_deletion = line.split_ascii_whitespace().nth(1) == Some("d");
    let words = line.split_ascii_whitespace().enumerate().filter(|&(index, _)| !(is_deletion && index == 1));
    let numbers = words.map(|(_, word)| word.parse().ok().filter(|&number| number != i32::MIN));
    let Some(numbers) = numbers.collect::<Option<Vec<i32>>>() else { reject!("this is not a proof step") };
    let Some((&id, rest)) = numbers.split_first() else { return Ok(Step::Delete(Vec::new())) };
    match rest.split(|&number| number == 0).collect_vec()[..] {
        [ids, []] if is_deletion => Ok(Step::Delete(ids.to_vec())),
        [clause, hints, []] if !is_deletion => Ok(Step::Add { id, clause: clause.to_vec(), hints: hints.to_vec() }),
        _ => reject!("the step is incomplete"),
    }
}

/// Assumes the clause false, and follows the hints to a conflict.
fn propagate(known: &HashMap<i32, Box<[i32]>>, clause: &[i32], hints: &[i32]) -> Result<()> {
    let mut false_literals: HashSet<i32> = clause.iter().copied().collect();
    for hint in hints {
        let Some(hinted) = known.get(hint) else { reject!("there is no clause {hint}") };
        let mut open = hinted.iter().filter(|literal| !false_literals.contains(literal));
        let Some(&unit) = open.next() else { return Ok(()) };
        if open.any(|&other| other != unit) {
            reject!("clause {hint} forces no literal");
        }
        false_literals.insert(-unit);
    }
    reject!("the hints lead to no conflict")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL_FOUR: [&[i32]; 4] = [&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];

    fn drat_of(proof: &str) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        refutation(ALL_FOUR.into_iter(), proof.as_bytes(), &Budget::unlimited(), |line| {
            lines.push(line.to_owned());
            Ok(())
        })?;
        Ok(lines)
    }

    #[test]
    fn a_refutation_is_accepted_and_restated() {
        assert_eq!(drat_of("5 1 0 1 2 0\n5 d 1 0\n6 0 5 3 4 0\n").unwrap(), ["1 0", "d 1 2 0", "0"]);
    }

    #[test]
    fn each_kind_of_fault_is_named() {
        for (proof, fault) in [
            ("", "ends before"),
            ("5 1 0 1 2 0\n", "ends before"),
            ("5 0 0\n", "no conflict"),
            ("5 0 1 2 0\n", "forces no literal"),
            ("4 d 1 0\n5 1 0 1 2 0\n", "no clause 1"),
            ("5 1 0 -1 2 0\n", "no clause -1"),
            ("5 1 0 1 2", "incomplete"),
            ("5 x 0 0\n", "not a proof step"),
        ] {
            let message = drat_of(proof).unwrap_err().to_string();
            assert!(message.contains(fault), "{proof:?}: {message}");
        }
    }
}
