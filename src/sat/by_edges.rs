//! The `sat-edge` engine: ask for a cover by cycles, merge them, and forbid those that remain.
//!
//! This is counterexample-guided refinement with cut-set clauses, after Ohashi, Soh and others
//! (SAT 2025). It is complete: each round forbids its cover, and there are finitely many.

use std::collections::HashSet;

use super::{Effort, Session};
use crate::{
    cnf::{EdgeEncoding, Formula, Lit},
    graph::{Circuit, Cover},
    problem::{Budget, Options, Result, Vertex},
    search::Merger,
};

/// Cuts settle most graphs in fewer rounds than this, and contraction would slow those down.
const ROUNDS_BEFORE_CONTRACTION: usize = 50;

pub(crate) enum Finding {
    Cycle(Cover),
    /// With these additions the encoding has no model.
    Refuted(Refinement),
}

#[derive(Default)]
pub(crate) struct Refinement {
    /// Each is a sorted set of vertices.
    pub cuts: Vec<Vec<Vertex>>,
    pub is_contracted: bool,
}

impl Finding {
    pub fn cycle(self) -> Option<Cover> {
        match self {
            Self::Cycle(cycle) => Some(cycle),
            Self::Refuted(_) => None,
        }
    }
}

/// Decides the circuit. The search begins near `guess`, whose links need not be edges of it.
pub(crate) fn solve(
    circuit: &Circuit,
    guess: &Cover,
    effort: Effort,
    options: &Options,
    budget: &Budget,
) -> Result<Finding> {
    let mut rounds = Rounds::start(circuit, guess, effort, options, budget)?;
    Ok(rounds.next_cycle()?.map_or(Finding::Refuted(rounds.refinement), Finding::Cycle))
}

/// Shows `wants_more` each Hamiltonian cycle but the `known`.
pub(crate) fn enumerate(
    circuit: &Circuit,
    known: &[Cover],
    budget: &Budget,
    mut wants_more: impl FnMut(&Cover) -> bool,
) -> Result<()> {
    let (options, no_guess) = (Options::default(), Cover::empty(circuit.len()));
    let mut rounds = Rounds::start(circuit, known.last().unwrap_or(&no_guess), Effort::UNBOUNDED, &options, budget)?;
    known.iter().try_for_each(|cycle| rounds.exclude(cycle))?;
    while let Some(cycle) = rounds.next_cycle()?.filter(|cycle| wants_more(cycle)) {
        rounds.exclude(&cycle)?;
    }
    Ok(())
}

struct Rounds<'a> {
    circuit: &'a Circuit,
    encoding: EdgeEncoding<'a>,
    session: Session<'a>,
    refinement: Refinement,
    count: usize,
    excluded: HashSet<Vec<Lit>>,
}

impl<'a> Rounds<'a> {
    fn start(
        circuit: &'a Circuit,
        guess: &Cover,
        effort: Effort,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self> {
        let encoding = budget.monitor.time("encoding", || EdgeEncoding::new(circuit, budget))?;
        let session = Session::start(&encoding.formula, &encoding.literals_of(guess), effort, options, budget)?;
        Ok(Self { circuit, encoding, session, refinement: Refinement::default(), count: 0, excluded: HashSet::new() })
    }

    fn next_cycle(&mut self) -> Result<Option<Cover>> {
        while let Some(model) = self.session.solve()? {
            let mut merger = Merger::new(self.circuit, self.encoding.decode(&model));
            merger.merge_all(self.session.budget)?;
            if merger.cycle_count() > 1 {
                self.forbid(&merger.cover)?;
            } else if !self.excluded.is_empty() && self.excluded.contains(&self.encoding.literals_of(&merger.cover)) {
                self.forbid(&self.encoding.decode(&model))?;
            } else {
                return Ok(Some(merger.cover));
            }
        }
        Ok(None)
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

    fn exclude(&mut self, cycle: &Cover) -> Result<()> {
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
