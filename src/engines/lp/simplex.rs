//! Runs microlp within the limits, and counts its work.

use std::time::Duration;

use microlp::{ComparisonOp, LinearExpr, Solution, SolveOptions, SolveOutcome};

use crate::{
    problem::Relation,
    runtime::{Budget, Result, Work},
};

/// microlp cannot be interrupted, but it can pause, and the limits are looked at in each pause. A pause may change
/// which of several equally good solutions it finds, so a small program should meet none.
const SLICE: Duration = Duration::from_millis(400);
/// For each coefficient: its copies in the program and the solver, and its share of the factors.
const BYTES_PER_TERM: u64 = 1000;
/// In each step, a row costs about as much as this many coefficients.
const TERMS_PER_ROW: u64 = 6;
/// Adding a row takes about as long as this many steps.
const STEPS_PER_ADDED_ROW: u64 = 20;

pub(crate) enum Solved {
    Optimal(Optimum),
    Infeasible,
    /// The effort ran out, or the arithmetic failed.
    Spent,
}

/// A solved program, which can take more rows.
#[derive(Clone)]
pub(crate) struct Optimum {
    pub solution: Box<Solution>,
    pub size: Size,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub rows: u64,
    pub terms: u64,
}

impl Size {
    pub fn add_row(&mut self, terms: usize) {
        (self.rows, self.terms) = (self.rows + 1, self.terms + terms as u64);
    }

    /// The [terms](Work::Term) of one step of the simplex method.
    pub fn step(self) -> u64 {
        self.terms + TERMS_PER_ROW * self.rows
    }

    pub fn bytes(self) -> u64 {
        BYTES_PER_TERM * self.terms
    }
}

pub(crate) struct Simplex {
    pub budget: Budget,
    /// In [terms](Work::Term): the most that it may do, and what it has done.
    effort: u64,
    pub work: u64,
}

impl Simplex {
    pub fn new(effort: u64, budget: &Budget) -> Self {
        Self { budget: budget.clone(), effort, work: 0 }
    }

    pub fn solve(&mut self, program: &microlp::Problem, size: Size) -> Result<Solved> {
        // Solving takes about a step for each row. Noting a part of that first stops a runner that is sure to lose its
        // race before it begins.
        let advance = size.rows / 2;
        self.begin(advance, size)?;
        let mut options = SolveOptions::default();
        options.time_limit = Some(self.budget.time_left().map_or(SLICE, |left| left.clamp(SLICE / 20, SLICE)));
        self.finish(program.solve_with(options), advance, size)
    }

    /// Solves again, with the demand that a sum of that many terms is at least `least`.
    pub fn demand(&mut self, before: Optimum, sum: LinearExpr, terms: usize, least: f64) -> Result<Solved> {
        let Optimum { solution, mut size } = before;
        size.add_row(terms);
        self.begin(STEPS_PER_ADDED_ROW, size)?;
        let steps = solution.stats().lp_iterations;
        self.finish(solution.add_constraint(sum, ComparisonOp::Ge, least).map(|(outcome, _)| outcome), steps, size)
    }

    fn begin(&mut self, steps: u64, size: Size) -> Result<()> {
        self.budget.afford(size.bytes(), "the simplex method")?;
        self.note(steps * size.step());
        self.budget.check()
    }

    pub fn note(&mut self, work: u64) {
        self.budget.note(Work::Term, work);
        self.work += work;
    }

    /// `counted` of the solver's steps have been noted. Pauses come by time and differ between machines, so no work is
    /// noted in them.
    fn finish(
        &mut self,
        mut outcome: Result<SolveOutcome, microlp::Error>,
        counted: u64,
        size: Size,
    ) -> Result<Solved> {
        let work = |so_far: &SolveOutcome| so_far.stats().lp_iterations.saturating_sub(counted) * size.step();
        loop {
            self.budget.check()?;
            outcome = match outcome {
                Ok(so_far) if self.work + work(&so_far) > self.effort => {
                    self.note(self.effort.saturating_sub(self.work));
                    return Ok(Solved::Spent);
                }
                Ok(paused) if !paused.is_optimal() => paused.resume(),
                Ok(done) => {
                    self.note(work(&done));
                    let optimum = |solution: Solution| Solved::Optimal(Optimum { solution: solution.into(), size });
                    return Ok(done.into_solution().map_or(Solved::Spent, optimum));
                }
                Err(microlp::Error::Infeasible) => return Ok(Solved::Infeasible),
                Err(_) => return Ok(Solved::Spent),
            };
        }
    }
}

pub(crate) fn comparison(relation: Relation) -> ComparisonOp {
    match relation {
        Relation::AtMost => ComparisonOp::Le,
        Relation::Equal => ComparisonOp::Eq,
        Relation::AtLeast => ComparisonOp::Ge,
    }
}
