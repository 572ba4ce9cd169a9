//! The clauses that a proof has not deleted, within the memory limit.

use std::{borrow::Cow, collections::HashMap};

use super::steps::Id;
use crate::runtime::{Budget, Result};

const PURPOSE: &str = "checking the proof";
/// What a table takes for each entry that it has room for.
const ENTRY_BYTES: u64 = 29;

#[derive(Default)]
pub(super) struct Known<'a> {
    /// The formula's own clauses, which are numbered from 1.
    given: Vec<Option<&'a [i32]>>,
    derived: HashMap<Id, Box<[i32]>>,
    /// How often each literal occurs. Only RAT steps ask, so it is counted from the first of them on.
    occurrences: Option<HashMap<i32, usize>>,
    /// The memory of all but the two tables.
    clause_bytes: u64,
    /// The memory of the tables, which never shrink.
    table_bytes: u64,
}

impl<'a> Known<'a> {
    pub fn new(clauses: impl Iterator<Item = &'a [i32]>, budget: &Budget) -> Result<Self> {
        let mut known = Self::default();
        for clause in clauses {
            budget.poll(known.given.len())?;
            known.clause_bytes += bytes_of(clause);
            budget.afford(known.bytes(), PURPOSE)?;
            known.given.push(Some(clause));
        }
        Ok(known)
    }

    pub fn given_count(&self) -> usize {
        self.given.len()
    }

    pub fn bytes(&self) -> u64 {
        self.clause_bytes + self.table_bytes
    }

    pub fn get(&self, id: Id) -> Option<&[i32]> {
        let given = index(id).and_then(|index| *self.given.get(index)?);
        given.or_else(|| self.derived.get(&id).map(Box::as_ref))
    }

    pub fn all(&self) -> impl Iterator<Item = (Id, &[i32])> {
        let given = (1..).zip(&self.given).filter_map(|(id, &clause)| Some((id, clause?)));
        given.chain(self.derived.iter().map(|(&id, clause)| (id, &**clause)))
    }

    pub fn occurrences(&mut self, literal: i32, budget: &Budget) -> Result<usize> {
        if self.occurrences.is_none() {
            let mut counts = HashMap::new();
            for (turn, (_, clause)) in self.all().enumerate() {
                budget.poll(turn)?;
                budget.afford(self.bytes() + ENTRY_BYTES * counts.capacity() as u64, PURPOSE)?;
                clause.iter().for_each(|&literal| *counts.entry(literal).or_default() += 1);
            }
            self.occurrences = Some(counts);
        }
        Ok(self.occurrences.as_ref().and_then(|counts| counts.get(&literal).copied()).unwrap_or(0))
    }

    pub fn remove(&mut self, id: Id) -> Option<Cow<'a, [i32]>> {
        let clause: Cow<[i32]> = match index(id).and_then(|index| self.given.get_mut(index)?.take()) {
            Some(given) => given.into(),
            None => self.derived.remove(&id).inspect(|clause| self.clause_bytes -= bytes_of(clause))?.into_vec().into(),
        };
        if let Some(counts) = &mut self.occurrences {
            clause.iter().for_each(|&literal| *counts.entry(literal).or_default() -= 1);
        }
        Some(clause)
    }

    pub fn insert(&mut self, id: Id, clause: &[i32], budget: &Budget) -> Result<()> {
        self.remove(id);
        self.clause_bytes += bytes_of(clause);
        // A full table is copied into one of twice its size.
        let next_table = if self.derived.len() == self.derived.capacity() { 2 * self.table_bytes } else { 0 };
        budget.afford(self.bytes() + next_table, PURPOSE)?;
        self.derived.insert(id, clause.into());
        if let Some(counts) = &mut self.occurrences {
            clause.iter().for_each(|&literal| *counts.entry(literal).or_default() += 1);
        }
        let room = self.derived.capacity() + self.occurrences.as_ref().map_or(0, HashMap::capacity);
        self.table_bytes = self.table_bytes.max(ENTRY_BYTES * room as u64);
        Ok(())
    }
}

fn index(id: Id) -> Option<usize> {
    usize::try_from(id).ok()?.checked_sub(1)
}

/// The literals, and the allocator's header or the reference that goes with them.
fn bytes_of(clause: &[i32]) -> u64 {
    size_of_val(clause) as u64 + 24
}
