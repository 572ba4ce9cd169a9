//! Solving by SAT: the encodings, the solvers, and the two engines on top of them.

mod by_edges;
pub(crate) mod by_steps;
pub(crate) mod cnf;
pub(super) mod embedded;
mod external;
mod rivals;

pub(crate) use by_edges::{Refinement, Rounds, solve_window};
use embedded::Embedded;
use external::External;
pub(crate) use rivals::Rivals;

use self::cnf::{Formula, Lit, Model};
use crate::runtime::{Attempt, Budget, Options, Result};

/// An incremental SAT solver.
trait Solver {
    /// Sets the phases: the solver first tries to make these literals true, in this order. This
    /// comes before any clause, and is only advice.
    fn prefer(&mut self, literals: &[Lit], variables: usize) -> Result<()>;

    fn add(&mut self, clauses: &Formula) -> Result<()>;

    /// A model of all clauses so far in which the assumptions hold, or `None` if there is none.
    /// The assumptions bind this call only.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Attempt<Option<Model>>>;
}

/// How much searching the embedded solver may do in all its calls together.
///
/// The unit is a byte of its proof trace. Unlike time, that is the same on every machine, so a
/// bounded attempt never makes the output vary.
#[derive(Clone, Copy)]
pub(crate) struct Effort(pub u64);

impl Effort {
    pub const UNBOUNDED: Self = Self(u64::MAX);
}

/// The solver that the options ask for, loaded with a formula, with its figures recorded.
struct Session<'a> {
    solver: Box<dyn Solver + 'a>,
    variables: usize,
    budget: &'a Budget,
}

impl<'a> Session<'a> {
    fn start(
        formula: &Formula,
        first_guesses: &[Lit],
        effort: Effort,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut solver: Box<dyn Solver> = match &options.solver {
            Some(command) => Box::new(External::new(command, budget)),
            None => Box::new(Embedded::new(effort, budget)),
        };
        solver.prefer(first_guesses, formula.variable_count())?;
        let mut session = Self { solver, variables: 0, budget };
        session.add(formula)?;
        Ok(session)
    }

    fn add(&mut self, clauses: &Formula) -> Result<()> {
        self.budget.monitor.add("variables", clauses.variable_count() - self.variables);
        self.variables = clauses.variable_count();
        self.budget.monitor.add("clauses", clauses.clause_count());
        self.budget.monitor.time("loading clauses", || self.solver.add(clauses))
    }

    fn solve(&mut self) -> Result<Attempt<Option<Model>>> {
        self.solve_assuming(&[])
    }

    fn solve_assuming(&mut self, assumptions: &[Lit]) -> Result<Attempt<Option<Model>>> {
        self.budget.monitor.add("SAT calls", 1);
        self.budget.monitor.time("SAT solving", || self.solver.solve(assumptions))
    }
}
