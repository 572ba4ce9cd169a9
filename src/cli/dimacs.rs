//! `encode` and `decode`, between which any SAT solver can do the solving.

use super::{args, console::Watched, output::Output, solve::present};
use crate::{
    check,
    cnf::{
        StepEncoding,
        dimacs::{self, Answer},
    },
    format::source,
    graph::Graph,
    problem::{AtMostOne, Budget, Engine, Error, Limit, Outcome, Problem, Reason, Result},
    strategy::Report,
};

fn with_encoding<T>(
    problem: &Problem,
    style: AtMostOne,
    budget: &Budget,
    then: impl FnOnce(&StepEncoding) -> Result<T>,
) -> Result<T> {
    StepEncoding::afford(problem, style, budget)?;
    let graph = Graph::compile(problem, budget)?;
    let encoding = budget.monitor.time("encoding", || StepEncoding::new(&graph, style, budget))?;
    budget.monitor.add("variables", encoding.formula.variable_count());
    budget.monitor.add("clauses", encoding.formula.clause_count());
    then(&encoding)
}

pub(super) fn encode(args: &args::Encode) -> Result<()> {
    let problem = args.problem.build()?;
    let watched = Watched::start(&args.run, args.run.options());
    let budget = &Budget::new(&watched.options);
    let mut output = Output::open(args.run.output.as_deref(), &budget.monitor)?;
    with_encoding(&problem, args.amo.amo, budget, |encoding| {
        output.write(|out| dimacs::write_steps(encoding, &mut budget.guard(out)))
    })?;
    output.finish()
}

pub(super) fn decode(args: &args::Decode) -> Result<u8> {
    let args::Encode { problem: stated, run, amo, .. } = &args.encode;
    let problem = stated.build()?;
    let style = args.style.resolve(run, &problem)?;
    let text = stated.read_answer(&args.answer, run)?;
    let answer = dimacs::read_answer(&text).map_err(|error| error.at(source::name(&args.answer)))?;
    let watched = Watched::start(run, run.options());
    let output = Output::open(run.output.as_deref(), &watched.monitor)?;
    let budget = &Budget::new(&watched.options);
    let report = Report::of_result(&problem, outcome(&problem, answer, amo.amo, budget), budget)?;
    present(&problem, report, style, output, args.sat_exit)
}

fn outcome(problem: &Problem, answer: Answer, style: AtMostOne, budget: &Budget) -> Result<Outcome> {
    match answer {
        Answer::Satisfiable(literals) => with_encoding(problem, style, budget, |encoding| {
            let advise =
                |fault| Error::Rejected(format!("{fault}; `decode` needs the same problem and --amo as `encode`"));
            let model = dimacs::checked_model(&encoding.formula, literals).map_err(advise)?;
            check::accept(problem, encoding.decode(&model)?, Engine::SatStep).map(Outcome::Found)
        }),
        Answer::Unsatisfiable => Ok(Outcome::Impossible(Reason::claimed(problem, Engine::SatStep, "The solver"))),
        Answer::Unknown => Err(Error::gave_up(Limit::Stuck, "the solver gave up")),
    }
}
