//! Checks an LRAT refutation (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp).
//!
//! Each line adds a clause and lists the earlier clauses that imply it by unit propagation, so
//! checking takes no search. varisat makes no RAT steps, and none are accepted.
//!
//! The proof is streamed. Only the clauses that it has not yet deleted stay in memory.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    io::BufRead,
};

use super::Lines;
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
    let mut known = Known::new(clauses, budget)?;
    let mut lines = Lines::new(proof, "proof.lrat", budget);
    let (mut numbers, mut false_literals, mut text) = (Vec::new(), HashSet::new(), String::new());
    loop {
        let line = lines.number + 1;
        let Some(words) = lines.next_words(known.bytes())? else { break };
        let here = |error: Error| error.at(format_args!("proof.lrat, line {line}"));
        match parse(words, &mut numbers).map_err(here)? {
            Step::Delete(ids) => {
                for clause in ids.iter().filter_map(|&id| known.remove(id)) {
                    drat_line(written("d ", &clause, &mut text))?;
                }
            }
            Step::Add { id, clause, hints } => {
                propagate(&known, clause, hints, &mut false_literals).map_err(here)?;
                drat_line(written("", clause, &mut text))?;
                if clause.is_empty() {
                    return Ok(());
                }
                known.insert(id, clause, budget)?;
            }
        }
    }
    reject!("proof.lrat ends before it derives the empty clause")
}

fn written<'t>(prefix: &str, clause: &[i32], text: &'t mut String) -> &'t str {
    text.replace_range(.., prefix);
    for &literal in clause {
        text.extend([itoa::Buffer::new().format(literal), " "]);
    }
    text.push('0');
    text
}

/// The clauses that are not deleted, by their numbers.
struct Known<'a> {
    /// The formula's own clauses, which are numbered from 1.
    given: Vec<Option<&'a [i32]>>,
    derived: HashMap<i32, Box<[i32]>>,
    /// The memory of all but the table of `derived`.
    clause_bytes: u64,
    /// The memory of that table, which never shrinks.
    table_bytes: u64,
}

impl<'a> Known<'a> {
    const PURPOSE: &'static str = "checking the proof";
    /// What the table takes for each clause that it has room for.
    const ENTRY_BYTES: u64 = 29;

    fn new(clauses: impl Iterator<Item = &'a [i32]>, budget: &Budget) -> Result<Self> {
        let mut known = Self { given: Vec::new(), derived: HashMap::new(), clause_bytes: 0, table_bytes: 0 };
        for clause in clauses {
            budget.poll(known.given.len())?;
            known.clause_bytes += bytes_of(clause);
            budget.afford(known.bytes(), Self::PURPOSE)?;
            known.given.push(Some(clause));
        }
        Ok(known)
    }

    fn bytes(&self) -> u64 {
        self.clause_bytes + self.table_bytes
    }

    fn get(&self, id: i32) -> Option<&[i32]> {
        let given = index(id).and_then(|index| *self.given.get(index)?);
        given.or_else(|| self.derived.get(&id).map(Box::as_ref))
    }

    fn remove(&mut self, id: i32) -> Option<Cow<'a, [i32]>> {
        if let Some(given) = index(id).and_then(|index| self.given.get_mut(index)?.take()) {
            return Some(given.into());
        }
        let derived = self.derived.remove(&id)?;
        self.clause_bytes -= bytes_of(&derived);
        Some(derived.into_vec().into())
    }

    fn insert(&mut self, id: i32, clause: &[i32], budget: &Budget) -> Result<()> {
        self.remove(id);
        self.clause_bytes += bytes_of(clause);
        // A full table is copied into one of twice its size.
        let next_table = if self.derived.len() == self.derived.capacity() { 2 * self.table_bytes } else { 0 };
        budget.afford(self.bytes() + next_table, Self::PURPOSE)?;
        self.derived.insert(id, clause.into());
        self.table_bytes = self.table_bytes.max(Self::ENTRY_BYTES * self.derived.capacity() as u64);
        Ok(())
    }
}

fn index(id: i32) -> Option<usize> {
    usize::try_from(id).ok()?.checked_sub(1)
}

/// The literals, and the allocator's header or the reference that goes with them.
fn bytes_of(clause: &[i32]) -> u64 {
    size_of_val(clause) as u64 + 24
}

enum Step<'a> {
    Add { id: i32, clause: &'a [i32], hints: &'a [i32] },
    Delete(&'a [i32]),
}

/// Reads `ID LITERALS 0 HINTS 0` or `ID d IDS 0`. The step borrows its lists from `numbers`.
fn parse<'a, 'w>(words: impl Iterator<Item = &'w [u8]>, numbers: &'a mut Vec<i32>) -> Result<Step<'a>> {
    numbers.clear();
    let mut is_deletion = false;
    for (index, word) in words.enumerate() {
        match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
            Some(number) if number != i32::MIN => numbers.push(number),
            _ if index == 1 && word == b"d" => is_deletion = true,
            _ => reject!("this is not a proof step"),
        }
    }
    let Some((&id, rest)) = numbers.split_first() else { return Ok(Step::Delete(&[])) };
    let mut lists = rest.split(|&number| number == 0);
    match std::array::from_fn(|_| lists.next()) {
        [Some(ids), Some([]), None, _] if is_deletion => Ok(Step::Delete(ids)),
        [Some(clause), Some(hints), Some([]), None] if !is_deletion => Ok(Step::Add { id, clause, hints }),
        _ => reject!("the step is incomplete"),
    }
}

/// Assumes the clause false, and follows the hints to a conflict.
fn propagate(known: &Known, clause: &[i32], hints: &[i32], false_literals: &mut HashSet<i32>) -> Result<()> {
    false_literals.clear();
    // Clearing takes time in proportion to the room, so one huge step must not leave it huge.
    false_literals.shrink_to(1 << 12);
    false_literals.extend(clause);
    for &hint in hints {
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
    use std::io::{self, BufReader};

    use super::*;
    use crate::problem::{Limit, Options};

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

    fn within_a_megabyte(proof: impl BufRead) -> Result<()> {
        refutation(ALL_FOUR.into_iter(), proof, &Budget::new(&Options::default().memory_limit(1 << 20)), |_| Ok(()))
    }

    #[test]
    fn only_the_clauses_that_are_kept_are_charged() {
        let proof = |step: fn(i32) -> String| (5..50_000).map(step).collect::<String>() + "1 1 0 1 2 0\n2 0 1 3 4 0";
        within_a_megabyte(proof(|id| format!("{id} 1 0 1 2 0\n{id} d {id} 0\n")).as_bytes()).unwrap();
        within_a_megabyte(proof(|_| "5 1 0 1 2 0\n".into()).as_bytes()).unwrap();
        let hoarding = within_a_megabyte(proof(|id| format!("{id} 1 0 1 2 0\n")).as_bytes());
        assert!(matches!(hoarding, Err(Error::GaveUp { limit: Limit::Memory, .. })), "{hoarding:?}");
    }

    #[test]
    fn a_line_is_read_as_far_as_memory_allows() {
        within_a_megabyte(format!("5 {}0 1 2 0\n6 0 5 3 4 0", "1 ".repeat(20_000)).as_bytes()).unwrap();
        let endless = within_a_megabyte(BufReader::new(io::repeat(b'1')));
        assert!(matches!(endless, Err(Error::GaveUp { limit: Limit::Memory, .. })), "{endless:?}");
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
