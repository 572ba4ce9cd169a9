//! Runs microlp within the limits, and within an effort that counts work and not time.

use std::time::Duration;

use microlp::{ComparisonOp, LinearExpr, Solution, SolveOptions, SolveOutcome};

use crate::runtime::{Budget, Result, Work};

/// microlp cannot be interrupted, but it can pause. The limits are looked at in each pause.
const SLICE: Duration = Duration::from_millis(100);
/// For each coefficient: its copies in the program and the solver, and its share of the factors.
const BYTES_PER_TERM: u64 = 1000;
/// In each step, a cell costs about as much as this many coefficients.
const TERMS_PER_CELL: u64 = 6;
/// Adding a row takes about as long as this many steps.
const STEPS_PER_ROW: u64 = 20;

pub(super) enum Solved {
    Optimal(Box<Solution>),
    Infeasible,
    /// The effort ran out, or the arithmetic failed.
    Spent,
}

/// One program, as it grows.
pub(super) struct Simplex<'a> {
    pub budget: &'a Budget,
    effort: u64,
    cells: u64,
    terms: u64,
    added_rows: u64,
    /// The work that the budget knows of.
    noted: u64,
}

impl<'a> Simplex<'a> {
    pub fn new(cells: usize, effort: u64, budget: &'a Budget) -> Self {
        Self { budget, effort, cells: cells as u64, terms: 0, added_rows: 0, noted: 0 }
    }

    /// Solves a program with about that many coefficients.
    pub fn solve(&mut self, program: &microlp::Problem, terms: usize) -> Result<Solved> {
        self.grow(terms)?;
        // Solving takes at least a step for each cell. Noting that work first stops a runner that is sure to
        // lose its race before it begins.
        self.note_work(self.cells * self.terms);
        self.budget.check()?;
        let mut options = SolveOptions::default();
        options.time_limit = Some(SLICE);
        self.finish(program.solve_with(options))
    }

    /// Solves again, with the demand that a sum of that many terms is at least `least`.
    pub fn demand(&mut self, solution: Solution, sum: LinearExpr, terms: usize, least: f64) -> Result<Solved> {
        self.grow(terms)?;
        self.added_rows += 1;
        self.finish(solution.add_constraint(sum, ComparisonOp::Ge, least).map(|(outcome, _)| outcome))
    }

    fn grow(&mut self, terms: usize) -> Result<()> {
        self.terms += terms as u64;
        self.budget.afford(BYTES_PER_TERM * self.terms, "the search for weights")
    }

    /// Pauses come by time and differ between machines, so no work is noted in them.
    fn note_work(&mut self, in_all: u64) {
        self.budget.note(Work::Term, in_all.saturating_sub(self.noted));
        self.noted = self.noted.max(in_all);
    }

    fn finish(&mut self, mut outcome: Result<SolveOutcome, microlp::Error>) -> Result<Solved> {
        let (size, added_rows) = (self.terms + TERMS_PER_CELL * self.cells, self.added_rows);
        let work = |so_far: &SolveOutcome| (so_far.stats().lp_iterations + STEPS_PER_ROW * added_rows) * size;
        loop {
            self.budget.check()?;
            outcome = match outcome {
                Ok(so_far) if work(&so_far) > self.effort => {
                    self.note_work(self.effort);
                    return Ok(Solved::Spent);
                }
                Ok(paused) if !paused.is_optimal() => paused.resume(),
                Ok(done) => {
                    self.note_work(work(&done));
                    return Ok(done.into_solution().map_or(Solved::Spent, |found| Solved::Optimal(found.into())));
                }
                Err(microlp::Error::Infeasible) => return Ok(Solved::Infeasible),
                Err(_) => return Ok(Solved::Spent),
            };
        }
    }
}
