//! Asks one solver, again and again, whether a puzzle has a second solution once a clue is gone.
//!
//! The clues in doubt are assumptions, so all that the solver learns holds for the next question too. The
//! puzzle had one solution before, so a second must put the missing clue's number elsewhere.

use itertools::Itertools;

use super::{
    Effort, Session,
    cnf::{Choices, Formula, Lit, StepEncoding},
};
use crate::{
    constraints::Graph,
    problem::Site,
    runtime::{Budget, Error, Options, Result},
};

pub(crate) struct Rivals<'a> {
    session: Session<'a>,
    /// For each step: it is where the solution has it.
    as_solved: Vec<Lit>,
}

impl<'a> Rivals<'a> {
    /// `graph` is the puzzle with only the clues that are sure to stay.
    pub fn new(graph: &Graph, solution: &[Site], options: &'a Options, budget: &'a Budget) -> Result<Self> {
        let encode = || StepEncoding::new(graph, options.at_most_one, Choices::default(), budget);
        let encoding = budget.monitor.time("encoding", encode)?;
        let as_solved = solution.iter().enumerate().map(|(step, &site)| encoding.has_step(site, step));
        let as_solved = as_solved.collect::<Option<Vec<_>>>();
        let as_solved = as_solved.ok_or_else(|| Error::Internal("the step encoding rules out a tour".into()))?;
        // The second solutions that are hard to find are unlike the first, so that is no guide.
        let session = Session::start(&encoding.formula, &[], Effort::UNBOUNDED, options, budget)?;
        Ok(Self { session, as_solved })
    }

    /// Whether a tour has the `shown` steps where the solution has them, and one of the `hidden` elsewhere.
    pub fn exist(&mut self, shown: impl Iterator<Item = usize>, hidden: &[usize]) -> Result<bool> {
        let mut assumptions = shown.map(|step| self.as_solved[step]).collect_vec();
        for is_here in hidden.iter().map(|&step| self.as_solved[step]) {
            if self.session.solve_assuming(&[&assumptions[..], &[-is_here]].concat())?.or_give_up()?.is_some() {
                return Ok(true);
            }
            assumptions.push(is_here);
        }
        Ok(false)
    }

    /// Makes clues of these steps for good.
    pub fn keep(&mut self, steps: &[usize]) -> Result<()> {
        let mut units = Formula::after(self.session.variables);
        steps.iter().for_each(|&step| units.add([self.as_solved[step]]));
        self.session.add(&units)
    }
}
