//! `solve`, and how its answer is shown.

use std::io::{self, Write};

use itertools::Itertools;

use super::{
    args::{self, Format},
    console::{self, Watched},
    output::Output,
    request::Style,
};
use crate::{
    format::{json, matrix, svg},
    problem::{Budget, Engine, Error, Limit, Options, Outcome, Problem, Result, Tour, plural, quoted, refuse},
    strategy::{self, Report},
};

/// A larger board does not fit on a screen, so its reason is not drawn.
const MOST_DRAWN: (usize, usize) = (40, 40);

pub(super) fn run(args: &args::Solve) -> Result<u8> {
    let options = options(args)?;
    let problem = args.problem.build()?;
    let style = args.style.resolve(&args.run, &problem)?;
    if let Some(file) = args.proof.as_ref().filter(|folder| folder.exists() && !folder.is_dir()) {
        refuse!("--proof needs a folder, and {} is a file", file.display());
    }
    let watched = Watched::start(&args.run, options);
    let output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let mut report = watched.with_progress(|options| strategy::solve_report(&problem, options))?;
    match (&args.proof, &report.answer) {
        (Some(folder), Outcome::Impossible(_)) => {
            match watched.with_progress(|options| report.prove(options, folder)) {
                Ok(()) => console::note(format_args!("wrote a checked proof to {}", folder.display())),
                Err(error @ Error::GaveUp { .. }) => report.shortfall = Some(error),
                // The answer stands without its proof, unless the failure casts doubt on it.
                Err(error @ Error::Io { .. }) => report.shortfall = Some(error),
                Err(error) => return Err(error),
            }
        }
        (Some(_), Outcome::Found(_)) => console::note("there is a tour, so no proof was written"),
        _ => {}
    }
    present(&problem, report, style, output, args.sat_exit)
}

fn options(args: &args::Solve) -> Result<Options> {
    let solver = args.solver.as_deref().map(|command| match shlex::split(command) {
        Some(words) if !words.is_empty() => Ok(words),
        _ => refuse!("--solver needs a command with balanced quotes, and got {}", quoted(command)),
    });
    let uses_sat = matches!(args.engine, Engine::Auto | Engine::Sat | Engine::SatStep | Engine::SatEdge);
    if !uses_sat && (solver.is_some() || (args.encoding.is_some() && args.proof.is_none())) {
        refuse!("--solver and --encoding need --engine sat or auto");
    }
    let options = Options { encoding: args.encoding, solver: solver.transpose()?, ..args.run.options() };
    Ok(options.engine(args.engine).at_most_one(args.amo.amo).cross_check(args.cross_check).seed(args.seed))
}

/// Writes the answer, and gives the exit code.
pub(super) fn present(
    problem: &Problem,
    report: Report,
    style: Style,
    mut output: Output,
    sat_exit: bool,
) -> Result<u8> {
    if let Some(interrupt @ Error::GaveUp { limit: Limit::Interrupted, .. }) = report.shortfall {
        return Err(interrupt);
    }
    let outcome = &report.answer;
    // No answer is no reason to replace a file.
    if output.is_stdout() || !matches!(outcome, Outcome::Unknown(_)) {
        match (style.format, outcome) {
            (Format::Json, _) => output.write(|out| json::write_outcome(outcome, report.is_cross_checked, out))?,
            (Format::Text | Format::None, _) => output.write(|out| write_text(problem, &report, style, out))?,
            (_, Outcome::Unknown(_)) => {}
            (Format::Svg, _) => {
                let picture = svg::outcome(problem, outcome, style.first_step, &Budget::unlimited())?;
                output.write(|out| picture.write(out))?;
            }
            (Format::Matrix, Outcome::Found(tour)) => {
                output.write(|out| matrix::write_steps(problem, Some(tour), style.first_step, out))?
            }
            (Format::Matrix, Outcome::Impossible(reason)) => {
                if reason.is_outside_claim {
                    console::note(reason);
                }
                output.write(|out| matrix::write_steps(problem, None, 0, out))?;
            }
            (Format::Moves, Outcome::Found(tour)) => output.write(|out| matrix::write_moves(tour, out))?,
            (Format::Moves, Outcome::Impossible(reason)) => console::note(format_args!("No tour exists. {reason}")),
        }
        output.finish()?;
    }
    match (report.shortfall, outcome) {
        (Some(shortfall), _) => Err(shortfall),
        (None, _) if !sat_exit => Ok(0),
        (None, Outcome::Found(_)) => Ok(10),
        (None, _) => Ok(20),
    }
}

fn write_text(problem: &Problem, report: &Report, style: Style, out: &mut impl Write) -> io::Result<()> {
    let cross_checked = if report.is_cross_checked { ", cross-checked" } else { "" };
    let is_brief = style.format == Format::None;
    match &report.answer {
        Outcome::Found(tour) => {
            let kind = if problem.is_closed() { "closed tour" } else { "tour" };
            writeln!(
                out,
                "Found a {kind} of {} (engine: {}{cross_checked}).",
                plural(problem.cell_count(), "cell"),
                tour.engine()
            )?;
            if is_brief { Ok(()) } else { write_tour(problem, tour, style.first_step, out) }
        }
        Outcome::Impossible(reason) => {
            let verdict = if reason.is_outside_claim {
                "No tour exists, by an outside solver's unverified claim"
            } else {
                "No tour exists"
            };
            writeln!(out, "{verdict} (engine: {}{cross_checked}).", reason.engine())?;
            if is_brief {
                return Ok(());
            }
            writeln!(out, "{}", reason.text.replace(". ", ".\n"))?;
            let (rows, cols) = problem.layout().matrix_size();
            if problem.layout().is_board() && !reason.sites.is_empty() && rows <= MOST_DRAWN.0 && cols <= MOST_DRAWN.1 {
                writeln!(out)?;
                matrix::write_marks(problem, reason, out)?;
            }
            Ok(())
        }
        Outcome::Unknown(limit) => writeln!(out, "Unknown (limit: {limit})."),
    }
}

/// A board's tour reads best as its order matrix, and a graph's as its vertices in order.
pub(super) fn write_tour(problem: &Problem, tour: &Tour, first_step: usize, out: &mut impl Write) -> io::Result<()> {
    match problem.layout().is_board() {
        true => matrix::write_steps(problem, Some(tour), first_step, out),
        false => writeln!(out, "{}", tour.cells().format(" ")),
    }
}
