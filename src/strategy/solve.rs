//! Finds one tour or shows that there is none: the engine, then the check, then the cross-check.

use std::{fmt::Display, path::Path, time::Duration};

use super::{
    auto,
    engines::{self, Verdict},
};
use crate::{
    check,
    graph::{Circuit, Graph},
    problem::{Budget, Encoding, Engine, Error, Method, Options, Outcome, Problem, ReasonKind, Result, refuse},
    sat::{Effort, proof},
    search::{flow, greedy},
};

/// `auto` cross-checks problems up to this size unasked, within this many search nodes.
const MOST_CELLS_CROSS_CHECKED: usize = 25;
const CROSS_CHECK_NODES: u64 = 1_000_000;
/// Some true reasons have no short resolution proof, so a proof always has a time limit.
const DEFAULT_PROOF_TIME: Duration = Duration::from_secs(10);

/// Finds a tour, or shows that none exists.
///
/// Every tour and every cut, shortage or clue conflict has passed the checker. A limit gives
/// [`Outcome::Unknown`], never [`Outcome::Impossible`].
///
/// ```
/// use knightsat::{Options, Outcome, Problem, ReasonKind, solve};
///
/// let Outcome::Impossible(reason) = solve(&Problem::board(4, 4).build()?, &Options::default())? else {
///     panic!("4x4 has no tour");
/// };
/// assert_eq!((reason.kind(), reason.cells().len()), (ReasonKind::Cut, 4));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if the options do not fit the problem, and [`Error::Internal`] for a bug.
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome> {
    let report = report(problem, options, &Budget::new(options))?;
    Ok(match report.shortfall {
        Some(Error::GaveUp { limit, .. }) => Outcome::Unknown(limit),
        _ => report.outcome,
    })
}

/// An outcome, and how it came about.
pub(crate) struct Report {
    pub outcome: Outcome,
    pub cross_checked: bool,
    /// The verdict "impossible" is only an outside solver's word.
    pub is_outside_claim: bool,
    /// The limit that left the outcome unknown, or that left undone something else that was asked.
    pub shortfall: Option<Error>,
}

impl Report {
    /// The report of work that ended with an outcome or at a limit.
    pub fn of_result(result: Result<Outcome>) -> Result<Self> {
        match result {
            Err(error @ Error::GaveUp { limit, .. }) => {
                Ok(Self { shortfall: Some(error), ..Self::of(Outcome::Unknown(limit)) })
            }
            other => other.map(Self::of),
        }
    }

    fn of(outcome: Outcome) -> Self {
        Self { outcome, cross_checked: false, is_outside_claim: false, shortfall: None }
    }

    /// Turns an outside solver's claim into a verdict of our own.
    fn confirm(&mut self, evidence: &str) {
        if let (Outcome::Impossible(reason), true) = (&mut self.outcome, std::mem::take(&mut self.is_outside_claim)) {
            reason.text = format!("An outside solver found that the CNF has no model, and {evidence} confirms that.");
        }
    }

    /// The error for a second opinion that differs: our bug, unless the verdict was not ours.
    fn contradicted(&self, finding: impl Display) -> Error {
        match &self.outcome {
            Outcome::Impossible(_) if self.is_outside_claim => {
                Error::Input(format!("the outside solver gave a wrong answer: it says unsatisfiable, but {finding}"))
            }
            Outcome::Impossible(reason) => {
                Error::Internal(format!("{} says that there is no tour, but {finding}", reason.engine()))
            }
            _ => Error::Internal(format!("a tour passed the checker, but {finding}")),
        }
    }
}

pub(crate) fn report(problem: &Problem, options: &Options, budget: &Budget) -> Result<Report> {
    let mut report = Report::of_result(checked_outcome(problem, options, budget))?;
    if report.shortfall.is_some() {
        return Ok(report);
    }
    report.is_outside_claim = options.solver.is_some()
        && matches!(&report.outcome, Outcome::Impossible(reason) if reason.kind == ReasonKind::Refutation);
    if options.cross_check || (options.engine == Engine::Auto && problem.cell_count() <= MOST_CELLS_CROSS_CHECKED) {
        match cross_check(problem, &report, options, budget) {
            Ok(()) => {
                report.cross_checked = true;
                report.confirm("backtracking");
            }
            Err(error @ Error::GaveUp { .. }) => {
                report.shortfall = options.cross_check.then(|| error.after("the cross-check did not finish"))
            }
            Err(error) => return Err(error),
        }
    }
    Ok(report)
}

/// A tour or a reason that the checker has accepted. A limit is an error here.
pub(super) fn checked_outcome(problem: &Problem, options: &Options, budget: &Budget) -> Result<Outcome> {
    if options.encoding == Some(Encoding::Edge) && problem.rule_beyond(Circuit::states).is_some() {
        refuse!("the edge encoding cannot state clues: use the step encoding");
    }
    budget.check()?;
    let verdict = from_the_corner(problem, |problem| decide(problem, options, budget))?;
    budget.monitor.time("checking", || match verdict {
        Verdict::Tour(order, method) => {
            check::accept(problem, order, method).map(Outcome::Found).map_err(|error| error.blame(method.name()))
        }
        Verdict::Impossible(reason) if reason.method == Method::Reason => {
            check::reason(problem, reason.kind, &reason.sites, budget)
                .map_err(|error| error.blame("the search for a reason"))?;
            Ok(Outcome::Impossible(reason))
        }
        Verdict::Impossible(reason) => Ok(Outcome::Impossible(reason)),
    })
}

/// A knight on a bare rectangle starts at 0,0. But "impossible" must hold for every start.
fn from_the_corner(problem: &Problem, decide: impl Fn(&Problem) -> Result<Verdict>) -> Result<Verdict> {
    let is_bare = problem.geometry().knights_rectangle().is_some() && problem.geometry().holes().next().is_none();
    if is_bare
        && !problem.is_closed()
        && problem.pins().is_empty()
        && let tour @ Verdict::Tour(..) = decide(&problem.starting_at(0))?
    {
        return Ok(tour);
    }
    decide(problem)
}

fn decide(problem: &Problem, options: &Options, budget: &Budget) -> Result<Verdict> {
    match options.engine {
        Engine::Auto => auto::decide(problem, options, budget),
        Engine::Sat => by_sat(&Graph::compile(problem, budget)?, options, budget),
        Engine::Backtrack => engines::by_backtracking(Graph::compile(problem, budget)?, u64::MAX, options, budget),
        Engine::Greedy => Ok(Verdict::Tour(greedy::solve(problem, options.seed, budget)?, Method::Greedy)),
        Engine::Permutations => engines::by_permutations(problem, budget),
    }
}

fn by_sat(graph: &Graph, options: &Options, budget: &Budget) -> Result<Verdict> {
    if auto::encoding_for(&graph.problem, options) == Encoding::Step {
        return engines::by_steps(graph, Effort::UNBOUNDED, options, budget);
    }
    let circuit = Circuit::of(graph);
    engines::by_edges(
        graph,
        &circuit,
        &flow::largest_cover(&circuit, options.seed, budget)?,
        Effort::UNBOUNDED,
        options,
        budget,
    )
}

/// Decides again by backtracking, or by SAT if backtracking gave the first answer.
fn cross_check(problem: &Problem, report: &Report, options: &Options, budget: &Budget) -> Result<()> {
    let (is_found, method) = match &report.outcome {
        Outcome::Found(tour) => (true, tour.method),
        Outcome::Impossible(reason) => (false, reason.method),
        Outcome::Unknown(_) => return Ok(()),
    };
    let (nodes, plain) = (if options.cross_check { u64::MAX } else { CROSS_CHECK_NODES }, Options::default());
    let second = from_the_corner(problem, |problem| match Graph::compile(problem, budget)? {
        graph if method == Method::Backtrack => by_sat(&graph, &plain, budget),
        graph => engines::by_backtracking(graph, nodes, &plain, budget),
    })?;
    match second {
        Verdict::Tour(order, second) if !is_found => {
            check::tour(problem, &order).map_err(|error| error.blame(second.name()))?;
            Err(report.contradicted(format_args!("{} found a tour", second.name())))
        }
        Verdict::Impossible(reason) if is_found => {
            Err(report.contradicted(format_args!("{} finds no tour", reason.engine())))
        }
        _ => Ok(()),
    }
}

/// Writes a proof folder for a report that says "impossible".
pub(crate) fn prove(
    problem: &Problem,
    report: &mut Report,
    options: &Options,
    folder: &Path,
    budget: &Budget,
) -> Result<()> {
    let (encoding, budget) = (auto::encoding_for(problem, options), budget.or_within(DEFAULT_PROOF_TIME));
    match proof::write(problem, encoding, options.at_most_one, folder, &budget) {
        Err(Error::Rejected(finding)) => Err(report.contradicted(finding)),
        written => written.map(|()| report.confirm("a checked proof")),
    }
}
