//! `solve`, and how its answer is shown.

use knightsat::{Engine, Error, Format, Limit, Options, Outcome, Printer, ProofFormat, Report, solve_report};

use super::{
    args,
    console::{self, Watched},
    failure::{Failure, Result},
    many,
    output::Output,
    request::Subject,
};

pub(super) fn run(args: &args::Solve) -> Result<u8> {
    let (options, style) = (options(args)?, args.style.resolve(&args.run)?);
    let (request, printer) = ((&args.problem, &args.run), |problem: &_| style.printer(problem));
    let problem = match args.problem.subject(&args.run)? {
        Subject::One(problem) => style.rename(problem),
        _ if args.proof.is_some() || args.sat_exit => {
            return Err(args.problem.many("--proof and --sat-exit are for one"));
        }
        Subject::Many(graphs) => {
            let total = many::run(request, options, printer, |options, state, out| graphs.solve(options, state, out))?;
            many::note_graphs(&args.problem, total);
            return Ok(0);
        }
        Subject::Range(sizes) => {
            return many::run(request, options, printer, |options, state, out| sizes.solve(options, state, out))
                .map(|()| 0);
        }
    };
    let printer = style.printer(&problem)?;
    if let Some(folder) = &args.proof {
        let output = args.run.output.as_deref().and_then(|path| super::target::follow_links(path).ok());
        knightsat::check_proof_folder(folder, output.as_deref())?;
    }
    let watched = Watched::start(&args.run, options);
    let output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let mut report = watched.with_progress(|options| solve_report(&problem, options))?;
    match (&args.proof, &report.answer) {
        (Some(folder), Outcome::Impossible(_)) => {
            match watched.with_progress(|options| report.prove(options, folder)) {
                Ok(()) => {
                    let format = if report.proof_format == Some(ProofFormat::Pb) { ", for VeriPB" } else { "" };
                    console::note(format_args!("wrote a checked proof to {}{format}", folder.display()));
                }
                // The answer stands without its proof, unless the failure casts doubt on it.
                Err(error @ (Error::GaveUp { .. } | Error::Io { .. })) => report.shortfall = Some(error),
                Err(error) => return Err(error.into()),
            }
        }
        (Some(_), Outcome::Found(_)) => console::note("there is a tour, so no proof was written"),
        _ => {}
    }
    present(report, style.format, &printer, output, args.sat_exit)
}

fn options(args: &args::Solve) -> Result<Options> {
    let uses_sat = matches!(args.engine, Engine::Auto | Engine::Sat | Engine::SatStep | Engine::SatEdge);
    if !uses_sat && (args.solver.is_some() || (args.cnf.encoding.is_some() && args.proof.is_none())) {
        return Err(Failure::bad_input("--solver and --encoding need --engine sat or auto"));
    }
    let mut options = args.threads.apply(args.cnf.apply(args.run.options()));
    options = args.proof_format.into_iter().fold(options, Options::proof_format);
    if let Some(command) = &args.solver {
        let Some(words) = shlex::split(command).filter(|words| !words.is_empty()) else {
            let command = console::one_line(command);
            return Err(Failure::bad_input(format_args!(
                "--solver needs a command with balanced quotes, and got `{command}`"
            )));
        };
        options = options.solver(words);
    }
    Ok(options.engine(args.engine).cross_check(args.cross_check).seed(args.seed))
}

/// Writes the answer, and gives the exit code.
pub(super) fn present(
    report: Report,
    format: Format,
    printer: &Printer,
    mut output: Output,
    sat_exit: bool,
) -> Result<u8> {
    if let Some(interrupt @ Error::GaveUp { limit: Limit::Interrupted, .. }) = report.shortfall {
        return Err(interrupt.into());
    }
    // These formats have no place for what the user must know.
    match (format, &report.answer) {
        (Format::Matrix | Format::Csv, Outcome::Impossible(reason)) if reason.is_outside_claim() => {
            console::note(reason)
        }
        (Format::Moves | Format::Chess, Outcome::Impossible(reason)) => {
            console::note(format_args!("No tour exists. {reason}"))
        }
        _ => {}
    }
    // No answer is no reason to replace a file.
    if output.is_stdout() || !matches!(report.answer, Outcome::Unknown(_)) {
        output.write(|out| printer.answer(&report, out))?;
        output.finish()?;
    }
    match (report.shortfall, report.answer) {
        (Some(shortfall), _) => Err(shortfall.into()),
        (None, _) if !sat_exit => Ok(0),
        (None, Outcome::Found(_)) => Ok(10),
        (None, _) => Ok(20),
    }
}
