//! The `sat-edge` engine: ask for a cover by cycles, merge them, and forbid those that remain.
//!
//! This is counterexample-guided refinement with cut-set clauses, after Ohashi, Soh and others
//! (SAT 2025). It is complete: each round forbids its cover, and there are finitely many.

use super::{Effort, Session};
use crate::{
    cnf::{EdgeEncoding, Formula},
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
    let encoding = budget.monitor.time("encoding", || EdgeEncoding::new(circuit, budget))?;
    let mut session = Session::start(&encoding.formula, &encoding.first_guesses(guess), effort, options, budget)?;
    let (mut refinement, mut rounds) = (Refinement::default(), 0);
    while let Some(model) = session.solve()? {
        let mut merger = Merger::new(circuit, encoding.decode(&model));
        merger.merge_all(budget)?;
        if merger.cycle_count() == 1 {
            return Ok(Finding::Cycle(merger.cover));
        }
        let mut clauses = Formula::after(session.variables);
        for side in sides(&merger.cover) {
            encoding.add_cut(&side, &mut clauses);
            refinement.cuts.push(side);
        }
        rounds += 1;
        if rounds == ROUNDS_BEFORE_CONTRACTION {
            encoding.add_contraction(&mut clauses, budget)?;
            refinement.is_contracted = true;
        }
        session.add(&clauses)?;
    }
    Ok(Finding::Refuted(refinement))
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
