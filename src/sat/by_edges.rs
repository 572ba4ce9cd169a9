//! The `sat-edge` engine: ask for a cover by cycles, merge them, and forbid those that remain.
//!
//! This is counterexample-guided refinement with cut-set clauses, after Ohashi, Soh and others
//! (SAT 2025). It is complete: each round forbids its cover, and there are finitely many.

use std::collections::HashSet;

use super::{Effort, Session};
use crate::{
    cnf::{EdgeEncoding, Formula, Lit},
    graph::Cover,
    problem::{Attempt, Budget, Options, Result, Vertex, answered},
    search::Merger,
};

/// Cuts settle most graphs in fewer rounds than this, and contraction would slow those down.
const ROUNDS_BEFORE_CONTRACTION: usize = 50;

/// What the rounds have added to the encoding.
#[derive(Default)]
pub(crate) struct Refinement {
    /// Each is a sorted set of vertices.
    pub cuts: Vec<Vec<Vertex>>,
    pub is_contracted: bool,
}

/// A solver that finds the Hamiltonian cycles of a circuit, one after another.
pub(crate) struct Rounds<'a> {
    encoding: EdgeEncoding<'a>,
    session: Session<'a>,
    pub refinement: Refinement,
    count: usize,
    excluded: HashSet<Vec<Lit>>,
}

impl<'a> Rounds<'a> {
    /// The search begins near `guess`, whose links need not be edges of the circuit.
    pub fn start(
        encoding: EdgeEncoding<'a>,
        guess: &Cover,
        effort: Effort,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self> {
        let session = Session::start(&encoding.formula, &encoding.literals_of(guess), effort, options, budget)?;
        Ok(Self { encoding, session, refinement: Refinement::default(), count: 0, excluded: HashSet::new() })
    }

    /// A cycle that has not been excluded, or `None` if there is none.
    ///
    /// Merging cycles can break a rule that the clauses state, so a merged cycle must pass `obeys`.
    pub fn next_cycle(&mut self, obeys: impl Fn(&Cover) -> bool) -> Result<Attempt<Option<Cover>>> {
        while let Some(model) = answered!(self.session.solve()?) {
            let mut merger = Merger::new(self.encoding.circuit, self.encoding.decode(&model));
            let is_merged = merger.cycle_count() > 1;
            merger.merge_all(self.session.budget)?;
            let is_excluded =
                || !self.excluded.is_empty() && self.excluded.contains(&self.encoding.literals_of(&merger.cover));
            if merger.cycle_count() > 1 {
                self.forbid(&merger.cover)?;
            } else if is_merged && (is_excluded() || !obeys(&merger.cover)) {
                self.forbid(&self.encoding.decode(&model))?;
            } else {
                return Ok(Attempt::Answered(Some(merger.cover)));
            }
        }
        Ok(Attempt::Answered(None))
    }

    /// Adds a cut for each cycle of the cover.
    fn forbid(&mut self, cover: &Cover) -> Result<()> {
        let mut clauses = Formula::after(self.session.variables);
        for side in sides(cover) {
            self.encoding.add_cut(&side, &mut clauses);
            self.refinement.cuts.push(side);
        }
        self.count += 1;
        if self.count == ROUNDS_BEFORE_CONTRACTION {
            self.encoding.add_contraction(&mut clauses, self.session.budget)?;
            self.refinement.is_contracted = true;
        }
        self.session.add(&clauses)
    }

    pub fn exclude(&mut self, cycle: &Cover) -> Result<()> {
        let (mut clause, literals) = (Formula::after(self.session.variables), self.encoding.literals_of(cycle));
        clause.add(literals.iter().map(|literal| -literal));
        self.excluded.insert(literals);
        self.session.add(&clause)
    }
}

/// The vertices of each cycle, sorted. Two cycles have the same border, so the shorter stands for both.
fn sides(cover: &Cover) -> Vec<Vec<Vertex>> {
    let mut cycles = cover.cycles();
    cycles.sort_by_key(Vec::len);
    if cycles.len() == 2 {
        cycles.pop();
    }
    cycles.iter_mut().for_each(|cycle| cycle.sort_unstable());
    cycles
}
