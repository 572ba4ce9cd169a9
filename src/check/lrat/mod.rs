//! Checks an LRAT refutation (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp).
//!
//! Each step adds a clause and lists the earlier clauses that imply it by unit propagation, so
//! checking takes no search.
//!
//! A *RAT* step adds a clause that need not be implied. Its first literal is the *pivot*, and the
//! step shows that each resolvent on the pivot is implied. A model that breaks the new clause can
//! then flip the pivot and break no other, so the formula stays satisfiable if it was.
//!
//! The proof is streamed. Only the clauses that it has not yet deleted stay in memory.

mod known;
mod steps;

use std::{collections::HashSet, io::BufRead};

use known::Known;
use steps::{Id, Step, Steps};

use crate::runtime::{Budget, Result, reject};

/// Checks that `proof`, which messages call `name`, derives the empty clause from `clauses`.
///
/// `drat_step` is given each clause that is added, or with `true` deleted, which is the proof's DRAT form.
pub(crate) fn refutation<'a>(
    clauses: impl Iterator<Item = &'a [i32]>,
    proof: impl BufRead,
    name: &str,
    budget: &Budget,
    mut drat_step: impl FnMut(bool, &[i32]) -> Result<()>,
) -> Result<()> {
    let mut known = Known::new(clauses, budget)?;
    let mut steps = Steps::new(proof, name, known.given_count(), budget)?;
    let mut assumed = Assumed::default();
    let mut follow_steps = || {
        while let Some(step) = steps.next(known.bytes())? {
            match step {
                Step::Delete(ids) => {
                    ids.iter().filter_map(|&id| known.remove(id)).try_for_each(|clause| drat_step(true, &clause))?
                }
                Step::Add { id, clause, hints } => {
                    justify(&mut known, clause, hints, &mut assumed, budget)?;
                    drat_step(false, clause)?;
                    if clause.is_empty() {
                        return Ok(true);
                    }
                    known.insert(id, clause, budget)?;
                }
            }
        }
        Ok(false)
    };
    match follow_steps() {
        Ok(true) => Ok(()),
        Ok(false) => reject!("{name} ends before it derives the empty clause"),
        Err(fault) => Err(steps.locate(fault)),
    }
}

/// Checks that the clause may be added. A negative hint names a clause to resolve with, and the
/// hints after it are for that resolvent.
fn justify(known: &mut Known, clause: &[i32], hints: &[Id], assumed: &mut Assumed, budget: &Budget) -> Result<()> {
    let (shared, by_partner) = hints.split_at(hints.iter().take_while(|&&hint| hint > 0).count());
    assumed.start_afresh();
    if assumed.refutes(clause.iter().copied(), shared, known)? {
        return Ok(());
    }
    let Some(&pivot) = clause.first() else { reject!("the hints lead to no conflict") };
    let is_other = |literal: &i32| *literal != -pivot;
    let (level, mut partners, mut resolved) = (assumed.trail.len(), HashSet::new(), 0);
    for (turn, hints) in by_partner.chunk_by(|_, &next| next > 0).enumerate() {
        budget.poll(turn)?;
        let id = -hints[0];
        let Some(partner) = known.get(id) else { reject!("there is no clause {id}") };
        if !assumed.refutes(partner.iter().copied().filter(is_other), &hints[1..], known)? {
            reject!("the hints for the resolvent with clause {id} lead to no conflict");
        }
        assumed.go_back(level);
        if partners.insert(id) {
            resolved += partner.iter().filter(|&&literal| literal == -pivot).count();
        }
    }
    if resolved == known.occurrences(-pivot, budget)? {
        return Ok(());
    }
    // A proof may leave out a partner that the assumptions satisfy without the pivot.
    budget.check()?;
    let is_satisfied = |partner: &[i32]| partner.iter().copied().filter(is_other).any(|other| assumed.is_true(other));
    let left_out = known.all().filter(|(id, partner)| partner.contains(&-pivot) && !partners.contains(id));
    match left_out.filter(|(_, partner)| !is_satisfied(partner)).map(|(id, _)| id).min() {
        Some(id) => reject!("the hints lead to no conflict, and as a RAT step this leaves out clause {id}"),
        None => Ok(()),
    }
}

/// The literals that are false while one step is checked.
#[derive(Default)]
struct Assumed {
    false_literals: HashSet<i32>,
    /// The same, in the order in which they became false.
    trail: Vec<i32>,
}

impl Assumed {
    fn start_afresh(&mut self) {
        self.trail.clear();
        self.false_literals.clear();
        // Clearing takes time in proportion to the room, so one huge step must not leave it huge.
        self.false_literals.shrink_to(1 << 12);
    }

    fn go_back(&mut self, level: usize) {
        for literal in self.trail.drain(level..) {
            self.false_literals.remove(&literal);
        }
    }

    fn is_true(&self, literal: i32) -> bool {
        self.false_literals.contains(&-literal)
    }

    fn falsify(&mut self, literal: i32) {
        if self.false_literals.insert(literal) {
            self.trail.push(literal);
        }
    }

    /// Assumes the literals false, and tells whether the hints then lead to a conflict.
    fn refutes(&mut self, literals: impl Iterator<Item = i32>, hints: &[Id], known: &Known) -> Result<bool> {
        for literal in literals {
            if self.is_true(literal) {
                return Ok(true);
            }
            self.falsify(literal);
        }
        for &hint in hints {
            let Some(hinted) = known.get(hint) else { reject!("there is no clause {hint}") };
            let mut open = hinted.iter().filter(|literal| !self.false_literals.contains(literal));
            let Some(&unit) = open.next() else { return Ok(true) };
            if open.any(|&other| other != unit) {
                reject!("clause {hint} forces no literal");
            }
            self.falsify(-unit);
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests;
