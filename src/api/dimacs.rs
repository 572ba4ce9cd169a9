//! The CNF for any SAT solver, and the two ways back: from its model, and from its proof.

use std::io::{self, BufReader, BufWriter, Read, Write};

use super::cannot_write;
use crate::{
    answer::{Outcome, Reason},
    check,
    constraints::{Circuit, Constraints, Graph},
    engines::sat::cnf::{
        Choices, EdgeEncoding, Formula, Model, StepEncoding,
        answer::{self, Answer, NO_MODEL, NO_VERDICT},
        dimacs,
    },
    problem::{Problem, Site},
    read::decoder::{CANNOT_READ_INPUT, Decoder},
    runtime::{AtMostOne, Budget, Encoding, Engine, Error, Limit, Options, Result, refuse},
};

/// Writes a DIMACS CNF whose models are the tours, with comments that say what each variable means.
///
/// It is the step encoding, unless [`Options::encoding`] names the other.
///
/// ```
/// use knightsat::{Options, Outcome, Problem, cnf::{decode, encode}};
///
/// let (problem, options) = (Problem::board(1, 2).piece("wazir".parse()?).build()?, Options::default());
/// let mut cnf = Vec::new();
/// encode(&problem, &options, &mut cnf)?;
/// assert!(String::from_utf8_lossy(&cnf).contains("c var 2 = cell 0,1 step 0"));
/// let outcome = decode(&problem, &options, "s SATISFIABLE\nv -1 2 3 -4 0\n".as_bytes())?;
/// assert!(matches!(outcome, Outcome::Found(_)));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] for a rule that the encoding cannot state, [`Error::GaveUp`] at a limit, and [`Error::Io`].
pub fn encode(problem: &Problem, options: &Options, out: impl Write) -> Result<()> {
    // Programs read the comments, so they keep to coordinates.
    let (problem, budget) = (&problem.clone().chess_names(false), export_budget(options));
    let mut out = BufWriter::new(budget.guard(out));
    with_cnf(problem, options, &budget, |cnf| cnf.write(&mut out).and_then(|()| out.flush()).map_err(cannot_write))
}

/// Turns a solver's answer to the CNF of [`encode`] into a checked tour, or into an outside claim
/// that there is none. It reads competition output and MiniSat's result file, and takes the first
/// of several models.
///
/// # Errors
///
/// [`Error::Input`] if the text is no such answer, and [`Error::Rejected`] for a wrong model.
pub fn decode(problem: &Problem, options: &Options, answer: impl Read) -> Result<Outcome> {
    let engine = engine(problem, options)?;
    // The solver that writes into a pipe may take its time, so the clock starts after it.
    let untimed = Budget::new(&Options { time_limit: None, ..options.clone() });
    let Some(answer) = answer::read(Decoder::new(answer, CANNOT_READ_INPUT), &untimed)? else {
        refuse!("{NO_VERDICT}")
    };
    let budget = export_budget(options);
    let outcome = match answer {
        Answer::Satisfiable(literals) if literals.is_empty() => refuse!("{NO_MODEL}"),
        Answer::Satisfiable(literals) => with_cnf(problem, options, &budget, |cnf| {
            let model = answer::checked_model(cnf.formula(), literals).map_err(advise)?;
            check::accept(problem, cnf.decode(&model)?, engine).map(Outcome::Found)
        }),
        Answer::Unsatisfiable => Ok(Outcome::Impossible(Reason::claimed(problem, engine, "The solver"))),
        Answer::Unknown => Err(Error::gave_up(Limit::Stuck, "the solver gave up")),
    };
    Outcome::of(outcome)
}

/// Checks any solver's LRAT proof, as text or in binary, that the CNF of [`encode`] has no model.
///
/// ```
/// use knightsat::{Options, Problem, cnf::verify_lrat};
///
/// let problem = Problem::board(3, 4).build()?;
/// let fault = verify_lrat(&problem, &Options::default(), "9999 0 1 0\n".as_bytes()).unwrap_err();
/// assert!(fault.to_string().contains("line 1"));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Rejected`] with the first fault, and the errors of [`encode`].
pub fn verify_lrat(problem: &Problem, options: &Options, proof: impl Read) -> Result<()> {
    let budget = Budget::new(options);
    with_cnf(problem, options, &budget, |cnf| {
        check::refutation(cnf.formula().clauses(), BufReader::new(proof), "the proof", &budget, |_, _| Ok(()))
            .map_err(advise)
    })
}

/// Adds the likeliest cause to a rejection.
fn advise(error: Error) -> Error {
    match error {
        Error::Rejected(fault) => {
            Error::Rejected(format!("{fault}; the problem, --encoding and --amo must be those of `encode`"))
        }
        other => other,
    }
}

/// No solver loads the CNF here. The edge encoding keeps that allowance all the same, since its estimates leave
/// out graphs and tables that take as much.
fn export_budget(options: &Options) -> Budget {
    let budget = Budget::new(options);
    if options.encoding == Some(Encoding::Edge) { budget } else { budget.without_solver() }
}

/// The engine whose encoding the options name. A single cell has no move to give a variable to.
fn engine(problem: &Problem, options: &Options) -> Result<Engine> {
    if options.encoding != Some(Encoding::Edge) || problem.cell_count() == 1 {
        return Ok(Engine::SatStep);
    }
    EdgeEncoding::refuse_unfit(&*Constraints::of(problem, &Budget::new(options))?).map(|()| Engine::SatEdge)
}

enum Cnf<'a> {
    Steps(StepEncoding<'a>, AtMostOne),
    Edges(EdgeEncoding<'a>, &'a Graph),
}

/// Builds the CNF and lends it to `then`. It borrows the graph that is built here, so it cannot be returned.
fn with_cnf<T>(
    problem: &Problem,
    options: &Options,
    budget: &Budget,
    then: impl FnOnce(&Cnf) -> Result<T>,
) -> Result<T> {
    let (by_steps, style) = (engine(problem, options)? == Engine::SatStep, options.at_most_one);
    let constraints = Constraints::of(problem, budget)?;
    if by_steps {
        StepEncoding::afford(problem, &constraints, style, &Choices::default(), budget)?;
    }
    let graph = Graph::new(problem, constraints, budget)?;
    let circuit = (!by_steps).then(|| Circuit::of(&graph));
    let cnf = budget.monitor.time("encoding", || match &circuit {
        None => StepEncoding::new(&graph, style, Choices::default(), budget).map(|steps| Cnf::Steps(steps, style)),
        Some(circuit) => {
            let edges = EdgeEncoding::new(circuit, Choices::default(), budget)?.with_constraints(&graph, budget)?;
            Ok(Cnf::Edges(edges.completed(&graph, budget)?, &graph))
        }
    })?;
    budget.monitor.add("variables", cnf.formula().variable_count());
    budget.monitor.add("clauses", cnf.formula().clause_count());
    then(&cnf)
}

impl Cnf<'_> {
    fn formula(&self) -> &Formula {
        match self {
            Self::Steps(steps, _) => &steps.formula,
            Self::Edges(edges, _) => &edges.formula,
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Steps(steps, style) => dimacs::write_steps(steps, *style, out),
            Self::Edges(edges, graph) => dimacs::write_edges(edges, graph, out),
        }
    }

    fn decode(&self, model: &Model) -> Result<Vec<Site>> {
        match self {
            Self::Steps(steps, _) => steps.decode(model),
            Self::Edges(edges, graph) => Ok(edges.circuit.tour(graph, &edges.decode(model))),
        }
    }
}
