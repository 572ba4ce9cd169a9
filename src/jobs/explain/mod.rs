//! Explains a puzzle: whether it has one solution, and then the way to it, a second one, or a conflict.

mod conflict;
mod game;
mod probe;
mod spare;

pub(super) use self::conflict::with_conflict;
use super::{
    job::{Job, checked_tour},
    rival::another_tour,
    solve::decide::decide,
};
use crate::{
    answer::{Explanation, Outcome, Tour, Verdict, Walkthrough},
    engines::deduce::walk_through,
    problem::Problem,
    runtime::{Budget, Engine, Options, Result},
};

/// How much to [`explain`] of a puzzle with one solution. The default is every step, and the spare clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Detail {
    limit: Option<usize>,
    seeks_spare: bool,
}

impl Default for Detail {
    fn default() -> Self {
        Self { limit: None, seeks_spare: true }
    }
}

impl Detail {
    /// The first step alone, without the search for spare clues.
    pub const HINT: Self = Self { limit: Some(1), seeks_spare: false };

    /// Stops after this many steps. The written explanation then does not show the solution.
    pub fn limit(self, steps: usize) -> Self {
        Self { limit: Some(steps), ..self }
    }

    /// Sets whether the spare clues are sought, which takes a search for each clue.
    pub fn spare(self, seeks_spare: bool) -> Self {
        Self { seeks_spare, ..self }
    }
}

/// Says whether a puzzle has one solution, and explains that as a person would.
///
/// Its sentences name a board's cells as chess squares. For a hint, state what the player has entered as more
/// clues, or in a puzzle with waypoints as links. A wrong entry then shows up in a conflict.
///
/// ```
/// use knightsat::{Cell, Options, Problem, explain, explanation::{Detail, Fact, Verdict}};
///
/// let puzzle = Problem::board(2, 3).piece("wazir".parse()?).clue((0, 0), 1).clue((0, 2), 3);
/// let entered = puzzle.clue((0, 1), 2).build()?;
/// let explanation = explain(&entered, Detail::HINT, &Options::default())?;
/// let Verdict::Unique(hint) = explanation.verdict() else { panic!("the entry is right") };
/// assert_eq!(hint.steps()[0].fact(), Fact::Number(Cell::Square(1, 2), 4));
/// assert_eq!(hint.steps()[0].to_string(), "4 must be at c1, the only free cell that shares a side with 3.");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::GaveUp`](crate::Error::GaveUp) at a limit. Of the options, only the limits and the threads count.
pub fn explain(problem: &Problem, detail: Detail, options: &Options) -> Result<Explanation> {
    let problem = &problem.clone().chess_names(true);
    let mut job = Job::new(problem, options, &Budget::new(options))?.for_engine(Engine::Auto);
    let verdict = match decide(&mut job)? {
        Outcome::Found(tour) => of_a_tour(&mut job, tour, detail)?,
        Outcome::Impossible(reason) => conflict::verdict(&job, reason)?,
        Outcome::Unknown(stop) => return Err(stop.into()),
    };
    Ok(Explanation { layout: problem.layout().clone(), game: game::next_moves(&job, &verdict)?, verdict })
}

fn of_a_tour(job: &mut Job, solution: Tour, detail: Detail) -> Result<Verdict> {
    let monitor = job.budget.monitor.clone();
    if let Some((other, engine)) = monitor.time("seeking second solutions", || another_tour(job, &solution.sites))? {
        return Ok(Verdict::Many([solution, checked_tour(&job.problem, other, engine)?]));
    }
    let (graph, limit) = (job.graph()?, detail.limit.unwrap_or(usize::MAX));
    let (difficulty, steps) = monitor.time("deducing", || walk_through(&graph, &solution.sites, limit, &job.budget))?;
    let spare = || monitor.time("seeking spare clues", || spare::givens(job, &solution.sites));
    let spare = detail.seeks_spare.then(spare).transpose()?;
    Ok(Verdict::Unique(Walkthrough { difficulty, steps, is_limited: detail.limit.is_some(), spare, solution }))
}
