//! The `sat-edge` engine: ask for a cover by cycles, merge them, and forbid those that remain.
//!
//! This is counterexample-guided refinement with cut-set clauses, after Ohashi, Soh and others
//! (SAT 2025). It is complete: each round forbids its cover, and there are finitely many.

use std::collections::HashSet;

use super::{
    Effort, Session,
    cnf::{Choices, EdgeEncoding, Formula, Lit},
};
use crate::{
    constraints::{Circuit, Cover},
    engines::cover::Merger,
    problem::Vertex,
    runtime::{Attempt, Budget, Options, Result, answered},
};

/// Cuts settle most graphs in fewer rounds than this, and contraction would slow those down.
const ROUNDS_BEFORE_CONTRACTION: usize = 50;

/// What SAT may spend on each vertex of a window of the merge engine.
const EFFORT_PER_WINDOW_VERTEX: u64 = 2000;

/// A brief try at a small circuit, for the merge engine.
pub(crate) fn solve_window(
    circuit: &Circuit,
    guess: &Cover,
    options: &Options,
    budget: &Budget,
) -> Result<Option<Cover>> {
    let effort = Effort(EFFORT_PER_WINDOW_VERTEX * circuit.len() as u64);
    let encoding = EdgeEncoding::new(circuit, Choices::default(), budget)?;
    Ok(Rounds::start(encoding, guess, effort, options, budget)?.next_cycle(|_| true)?.answer().flatten())
}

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
    /// Present if the cuts are directed.
    colours: Option<Vec<bool>>,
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
        Ok(Self {
            encoding,
            session,
            refinement: Refinement::default(),
            colours: None,
            count: 0,
            excluded: HashSet::new(),
        })
    }

    /// Takes the stronger, directed cuts if the circuit has two colours. A proof folder cannot state those.
    pub fn with_directed_cuts(self) -> Self {
        Self { colours: self.encoding.circuit.colours(), ..self }
    }

    /// A cycle that has not been excluded, or `None` if there is none.
    ///
    /// Merging cycles can break a constraint that the clauses state, and so can leaving some out. A cycle that is
    /// not a model itself must therefore pass `obeys`.
    pub fn next_cycle(&mut self, obeys: impl Fn(&Cover) -> bool) -> Result<Attempt<Option<Cover>>> {
        while let Some(model) = answered!(self.session.solve()?) {
            let (circuit, cover) = (self.encoding.circuit, self.encoding.decode(&model));
            let cycles = cover.cycles();
            if cycles.len() == 1 {
                return Ok(Attempt::Answered(Some(cover)));
            }
            let is_tour = |cycle: &Cover| {
                (self.excluded.is_empty() || !self.excluded.contains(&self.encoding.literals_of(cycle))) && obeys(cycle)
            };
            let mut merger = Merger::new(circuit, cover);
            merger.merge_all(self.session.budget)?;
            if merger.cycle_count() == 1 && is_tour(&merger.cover) {
                return Ok(Attempt::Answered(Some(merger.cover)));
            }
            // A cycle that has every required vertex may be a tour without the others.
            let required = |cycle: &[Vertex]| cycle.iter().filter(|&&vertex| !circuit.is_optional(vertex)).count();
            let all = cycles.iter().map(|cycle| required(cycle)).sum::<usize>();
            let whole = cycles.iter().filter(|cycle| required(cycle) == all);
            if let Some(cycle) = whole.map(|cycle| Cover::of_cycle(circuit.len(), cycle)).find(is_tour) {
                return Ok(Attempt::Answered(Some(cycle)));
            }
            // Cuts around the merged cycles are the stronger, unless merging has broken what the clauses say.
            let may_merge = merger.cycle_count() > 1 && !self.encoding.has_side_constraints;
            self.forbid(if may_merge { merger.cover.cycles() } else { cycles })?;
        }
        Ok(Attempt::Answered(None))
    }

    /// Adds a cut for each cycle of a cover.
    fn forbid(&mut self, mut cycles: Vec<Vec<Vertex>>) -> Result<()> {
        let mut clauses = Formula::after(self.session.variables);
        cycles.sort_by_key(Vec::len);
        // Two cycles through all vertices have the same border, so the shorter stands for both.
        if cycles.len() == 2 && !self.encoding.circuit.has_skips() {
            cycles.pop();
        }
        for mut side in cycles {
            side.sort_unstable();
            match &self.colours {
                Some(colours) => self.encoding.add_directed_cut(&side, colours, &mut clauses),
                None => self.encoding.add_cut(&side, &mut clauses),
            }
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
