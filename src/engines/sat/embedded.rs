//! The embedded solver. This is the only file that knows varisat.
//!
//! varisat 0.2.2 has no API for decision order, phases or interrupts, so these rest on its
//! internals, which the tests below pin down:
//!
//! - It first decides the first variable mentioned, then the rest from the last mentioned back.
//! - It tries false first, so a variable that should be tried true is handed over negated.
//! - It stops when writing its proof fails, and is unusable afterwards.

use std::{
    cell::RefCell,
    io::{self, Write},
    rc::Rc,
    time::Duration,
};

use varisat::{ExtendFormula, ProofFormat, config::SolverConfigUpdate, solver::SolverError};

use super::{
    Effort, Solver,
    cnf::{Formula, Lit, Model},
};
use crate::runtime::{Attempt, Budget, Error, Meter, Result, Work, host::Instant};

/// Slower than the default of 0.95, which takes up to twice as long on clue puzzles.
const ACTIVITY_DECAY: f32 = 0.99;
/// A large solver propagates more for each clause that it learns. With so many variables, it is half as fast.
const VARIABLES_TO_SLOW_DOWN: u64 = 15_000;
/// Stopping takes up to this share of the time that loading took, by measurement.
const WIND_DOWN_SHARE: f64 = 0.5;
const TOLERATED_DELAY: Duration = Duration::from_millis(300);
/// Generous bounds on the memory that varisat takes for a variable, a literal and a byte of its trace.
const MOST_BYTES_PER_VARIABLE: usize = 512;
const MOST_BYTES_PER_LITERAL: usize = 64;
const MOST_BYTES_PER_TRACE_BYTE: usize = 8;

pub(super) struct Embedded<'a> {
    solver: varisat::Solver<'a>,
    is_negated: Vec<bool>,
    has_assumptions: bool,
    /// Handed to the watchdog at the first call of `solve`, so that loading clauses costs none.
    effort: Option<Effort>,
    watchdog: Watchdog,
}

impl<'a> Embedded<'a> {
    pub fn new(effort: Effort, budget: &Budget) -> Self {
        let watchdog = Watchdog::new(budget);
        let mut solver = varisat::Solver::new();
        let config = SolverConfigUpdate { vsids_decay: Some(ACTIVITY_DECAY), ..SolverConfigUpdate::new() };
        solver.config(&config).expect("the decay is within varisat's range");
        // Its own format is the only one that allows clauses after a solve.
        solver.write_proof(watchdog.clone(), ProofFormat::Varisat);
        Self { solver, is_negated: vec![false], has_assumptions: false, effort: Some(effort), watchdog }
    }

    fn literal(&self, literal: Lit) -> varisat::Lit {
        let variable = literal.unsigned_abs() as usize;
        varisat::Lit::from_index(variable - 1, (literal > 0) != self.is_negated[variable])
    }

    fn make_room(&mut self, variables: usize) {
        self.is_negated.resize(self.is_negated.len().max(variables + 1), false);
    }

    fn explain<T>(&self, error: SolverError) -> Result<Attempt<T>> {
        match (self.watchdog.0.borrow_mut().stop.take(), error) {
            (Some(Stop::Effort), _) => Ok(Attempt::Spent("the SAT solver's effort is spent".into())),
            (Some(Stop::Limit(limit)), _) => Err(limit),
            (None, SolverError::ProofProcessorError { cause }) => {
                Err(Error::io("cannot write the proof")(io::Error::other(cause)))
            }
            (None, other) => Err(Error::Internal(format!("varisat failed: {other}"))),
        }
    }
}

impl Solver for Embedded<'_> {
    fn prefer(&mut self, literals: &[Lit], variables: usize) -> Result<()> {
        self.make_room(variables);
        let mut is_named = vec![false; variables + 1];
        for &literal in literals {
            let variable = literal.unsigned_abs() as usize;
            (is_named[variable], self.is_negated[variable]) = (true, literal > 0);
        }
        let Some((&first, rest)) = literals.split_first() else { return Ok(()) };
        let others = (1..=variables as Lit).filter(|&variable| !is_named[variable as usize]);
        for (turn, literal) in [first].into_iter().chain(others).chain(rest.iter().rev().copied()).enumerate() {
            let mut watch = self.watchdog.0.borrow_mut();
            watch.budget.poll(turn)?;
            watch.note_clause(literal.unsigned_abs() as usize, 0)?;
            drop(watch);
            // A clause that is always true only mentions the variable.
            let literal = self.literal(literal);
            self.solver.add_clause(&[literal, !literal]);
        }
        Ok(())
    }

    fn add(&mut self, clauses: &Formula) -> Result<()> {
        self.make_room(clauses.variable_count());
        let (mut literals, mut since) = (Vec::new(), Instant::now());
        for (turn, clause) in clauses.clauses().enumerate() {
            if turn % 1024 == 0 {
                self.watchdog.0.borrow_mut().note_loading(std::mem::replace(&mut since, Instant::now()).elapsed())?;
            }
            let variables = clause.iter().map(|literal| literal.unsigned_abs() as usize).max().unwrap_or(0);
            self.watchdog.0.borrow_mut().note_clause(variables, clause.len())?;
            literals.clear();
            literals.extend(clause.iter().map(|&literal| self.literal(literal)));
            self.solver.add_clause(&literals);
        }
        Ok(())
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Attempt<Option<Model>>> {
        self.watchdog.0.borrow().check_time()?;
        if let Some(effort) = self.effort.take() {
            self.watchdog.0.borrow_mut().effort_left = effort.0;
        }
        if !assumptions.is_empty() || self.has_assumptions {
            self.solver.assume(&assumptions.iter().map(|&literal| self.literal(literal)).collect::<Vec<_>>());
            self.has_assumptions = !assumptions.is_empty();
        }
        if let Err(error) = self.solver.solve() {
            return self.explain(error);
        }
        let variables = self.is_negated.len() - 1;
        let is_true = |literal: &varisat::Lit| literal.is_positive() != self.is_negated[literal.index() + 1];
        let model = |literals: Vec<_>| {
            Model::new(variables, literals.into_iter().filter(is_true).map(|literal| literal.index() as Lit + 1))
        };
        Ok(Attempt::Answered(self.solver.model().map(model)))
    }
}

/// Solves exactly `formula` in one go, and writes an LRAT proof if it has no model.
///
/// A proof from a solver with negated variables, assumptions or later clauses would be invalid.
pub(crate) fn refute(formula: &Formula, lrat: impl Write, budget: &Budget) -> Result<bool> {
    let mut writer = varisat_lrat::WriteLrat::new(lrat, false);
    let mut embedded = Embedded::new(Effort::UNBOUNDED, budget);
    embedded.solver.add_proof_processor(&mut writer);
    embedded.add(formula)?;
    let is_refuted = matches!(embedded.solve(&[])?, Attempt::Answered(None));
    drop(embedded);
    writer.flush().map_err(|cause| Error::io("cannot write the proof")(io::Error::other(cause)))?;
    Ok(is_refuted)
}

/// Receives the solver's proof trace. It stops the solver by refusing to take more.
#[derive(Clone)]
struct Watchdog(Rc<RefCell<Watch>>);

struct Watch {
    budget: Budget,
    effort_left: u64,
    /// The time spent on loading clauses, which stands for the size of the solver.
    loading: Duration,
    variables: usize,
    memory: Meter,
    stop: Option<Stop>,
}

enum Stop {
    Effort,
    Limit(Error),
}

impl Watchdog {
    fn new(budget: &Budget) -> Self {
        Self(Rc::new(RefCell::new(Watch {
            budget: budget.clone(),
            effort_left: u64::MAX,
            loading: Duration::ZERO,
            variables: 0,
            memory: Meter::default(),
            stop: None,
        })))
    }
}

impl Watch {
    /// A huge solver is slow to notice a stop and to free its memory, so it is stopped that much earlier.
    fn check_time(&self) -> Result<()> {
        self.budget.check_ahead(self.loading.mul_f64(WIND_DOWN_SHARE).saturating_sub(TOLERATED_DELAY))
    }

    fn note_loading(&mut self, time: Duration) -> Result<()> {
        self.loading += time;
        self.check_time()
    }

    fn note_clause(&mut self, highest_variable: usize, literals: usize) -> Result<()> {
        let new_variables = highest_variable.saturating_sub(self.variables);
        self.variables += new_variables;
        self.grow(new_variables * MOST_BYTES_PER_VARIABLE + literals * MOST_BYTES_PER_LITERAL)
    }

    fn grow(&mut self, at_most: usize) -> Result<()> {
        self.memory.grow(at_most as u64, "the SAT solver", &self.budget)
    }

    fn spend(&mut self, effort: u64) -> Result<(), Stop> {
        self.budget.note(Work::TraceByte, effort + effort * self.variables as u64 / VARIABLES_TO_SLOW_DOWN);
        self.check_time().and_then(|()| self.grow(effort as usize * MOST_BYTES_PER_TRACE_BYTE)).map_err(Stop::Limit)?;
        self.effort_left = self.effort_left.checked_sub(effort).ok_or(Stop::Effort)?;
        Ok(())
    }
}

impl Write for Watchdog {
    fn write(&mut self, trace: &[u8]) -> io::Result<usize> {
        let mut watch = self.0.borrow_mut();
        if watch.stop.is_none() {
            watch.stop = watch.spend(trace.len() as u64).err();
        }
        if watch.stop.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(trace.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn guesses_are_tried_true_in_their_order() {
        let budget = Budget::unlimited();
        let mut formula = Formula::default();
        let variables = formula.new_variables(5);
        variables.iter().array_combinations().for_each(|[a, b, c]| formula.add([-a, -b, -c]));
        for guesses in variables.iter().copied().permutations(4) {
            let mut solver = Embedded::new(Effort::UNBOUNDED, &budget);
            solver.prefer(&guesses, 5).unwrap();
            solver.add(&formula).unwrap();
            let model = solver.solve(&[]).unwrap().answer().unwrap().unwrap();
            assert_eq!(guesses.iter().map(|&guess| model.holds(guess)).collect_vec(), [true, true, false, false]);
        }
    }

    #[test]
    fn assumptions_bind_one_call_only() {
        let mut formula = Formula::default();
        let [a, b] = [formula.new_variable(), formula.new_variable()];
        formula.add([a, b]);
        let mut solver = Embedded::new(Effort::UNBOUNDED, &Budget::unlimited());
        solver.prefer(&[-b, a], 2).unwrap();
        solver.add(&formula).unwrap();
        let mut solve = |assumptions: &[Lit]| {
            solver.solve(assumptions).unwrap().answer().unwrap().map(|model| [model.holds(a), model.holds(b)])
        };
        assert_eq!([solve(&[]), solve(&[-a]), solve(&[-a, -b])], [Some([true, false]), Some([false, true]), None]);
        assert!(solve(&[]).is_some());
    }

    #[test]
    fn a_hard_formula_stops_when_the_effort_is_spent() {
        let mut formula = Formula::default();
        let pigeons = (0..14).map(|_| formula.new_variables(13)).collect_vec();
        pigeons.iter().for_each(|holes| formula.add(holes.iter().copied()));
        for [one, other] in pigeons.iter().array_combinations() {
            one.iter().zip(other).for_each(|(a, b)| formula.add([-a, -b]));
        }
        let budget = Budget::unlimited();
        let mut solver = Embedded::new(Effort(100_000), &budget);
        solver.add(&formula).unwrap();
        assert!(matches!(solver.solve(&[]), Ok(Attempt::Spent(_))));
    }
}
