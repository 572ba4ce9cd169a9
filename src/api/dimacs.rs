//! `encode` and `decode`, between which any SAT solver can do the solving.

use std::io::{BufWriter, Read, Write};

use super::cannot_write;
use crate::{
    check,
    cnf::{
        Choices, StepEncoding,
        answer::{self, Answer, NO_MODEL, NO_VERDICT},
        dimacs,
    },
    format::decoder::Decoder,
    graph::Graph,
    problem::{AtMostOne, Budget, Encoding, Engine, Error, Limit, Options, Outcome, Problem, Reason, Result, refuse},
    strategy::Report,
};

/// Writes the step encoding as DIMACS CNF, with comments that say what each variable means.
///
/// ```
/// use knightsat::{Options, Outcome, Problem, decode, encode};
///
/// let (problem, options) = (Problem::board(1, 2).piece("wazir".parse()?).build()?, Options::default());
/// let mut cnf = Vec::new();
/// encode(&problem, &options, &mut cnf)?;
/// assert!(String::from_utf8_lossy(&cnf).contains("c var 2 = cell 0,1 step 0"));
/// let report = decode(&problem, &options, "s SATISFIABLE\nv -1 2 3 -4 0\n".as_bytes())?;
/// assert!(matches!(report.answer, Outcome::Found(_)));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::GaveUp`] at a limit, and [`Error::Io`].
pub fn encode(problem: &Problem, options: &Options, out: impl Write) -> Result<()> {
    refuse_edges(options)?;
    let budget = Budget::new(options);
    let mut out = BufWriter::new(budget.guard(out));
    with_encoding(problem, options.at_most_one, &budget, |encoding| {
        dimacs::write_steps(encoding, &mut out).and_then(|()| out.flush()).map_err(cannot_write)
    })
}

/// Turns a solver's answer to the CNF of [`encode`] into a checked tour, or into an outside claim
/// that there is none. It reads competition output and MiniSat's result file.
///
/// # Errors
///
/// [`Error::Input`] if the text is no such answer, and [`Error::Rejected`] for a wrong model.
pub fn decode(problem: &Problem, options: &Options, answer: impl Read) -> Result<Report> {
    refuse_edges(options)?;
    // The solver that writes into a pipe may take its time, so the clock starts after it.
    let untimed = Budget::new(&Options { time_limit: None, ..options.clone() });
    let Some(answer) = answer::read(Decoder::new(answer, "cannot read the input"), &untimed)? else {
        refuse!("{NO_VERDICT}")
    };
    let budget = Budget::new(options);
    Report::of_result(problem, outcome(problem, answer, options.at_most_one, &budget), &budget)
}

fn refuse_edges(options: &Options) -> Result<()> {
    if options.encoding == Some(Encoding::Edge) {
        refuse!("only the step encoding is complete without a solver in the loop");
    }
    Ok(())
}

fn with_encoding<T>(
    problem: &Problem,
    style: AtMostOne,
    budget: &Budget,
    then: impl FnOnce(&StepEncoding) -> Result<T>,
) -> Result<T> {
    StepEncoding::afford(problem, style, budget)?;
    let graph = Graph::compile(problem, budget)?;
    let encoding = budget.monitor.time("encoding", || StepEncoding::new(&graph, style, Choices::default(), budget))?;
    budget.monitor.add("variables", encoding.formula.variable_count());
    budget.monitor.add("clauses", encoding.formula.clause_count());
    then(&encoding)
}

fn outcome(problem: &Problem, answer: Answer, style: AtMostOne, budget: &Budget) -> Result<Outcome> {
    match answer {
        Answer::Satisfiable(literals) if literals.is_empty() => refuse!("{NO_MODEL}"),
        Answer::Satisfiable(literals) => with_encoding(problem, style, budget, |encoding| {
            let advise =
                |fault| Error::Rejected(format!("{fault}; `decode` needs the same problem and --amo as `encode`"));
            let model = answer::checked_model(&encoding.formula, literals).map_err(advise)?;
            check::accept(problem, encoding.decode(&model)?, Engine::SatStep).map(Outcome::Found)
        }),
        Answer::Unsatisfiable => Ok(Outcome::Impossible(Reason::claimed(problem, Engine::SatStep, "The solver"))),
        Answer::Unknown => Err(Error::gave_up(Limit::Stuck, "the solver gave up")),
    }
}
