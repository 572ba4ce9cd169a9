//! `solve`, and how its answer is shown.

use knightsat::{
    Error, Format, Limit, Outcome, Printer,
    evidence::{ProofFormat, check_proof_folder},
    keywords::Settings,
};

use super::{
    console::{self, Watched},
    failure::Result,
    many,
    output::Output,
    request::{Request, Subject},
    target::follow_links,
};

pub(super) fn run(request: &Request) -> Result<u8> {
    let settings = &request.settings;
    let problem = match request.subject()? {
        Subject::One(problem) => problem,
        Subject::Many(graphs) => {
            return many::file(request, "graphs", |options, state, out| graphs.solve(options, state, out)).map(|()| 0);
        }
        Subject::Grids(grids) => {
            return many::file(request, "grids", |options, state, out| grids.solve(options, state, out)).map(|()| 0);
        }
        Subject::Range(sizes) => {
            return many::table(request, |options, state, out| sizes.solve(options, state, out)).map(|()| 0);
        }
    };
    let printer = settings.printer(&problem)?;
    if let (Some(folder), Some(output)) = (&settings.proof, &settings.output) {
        check_proof_folder(folder, follow_links(output).ok().as_deref())?;
    }
    let watched = Watched::start(settings);
    let output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    let (outcome, shortfall) = watched.with_progress(|options| settings.solve(&problem, options))?;
    match (&settings.proof, &outcome) {
        (Some(folder), Outcome::Impossible(reason)) if let Some(format) = reason.proof_format() => {
            let checker = if format == ProofFormat::Pb { ", for VeriPB" } else { "" };
            console::note(format_args!("wrote a checked proof to {}{checker}", folder.display()));
        }
        (Some(_), Outcome::Found(_)) => console::note("there is a tour, so no proof was written"),
        _ => {}
    }
    present(outcome, shortfall, settings, &printer, output)
}

/// Writes the answer, and gives the exit code.
pub(super) fn present(
    outcome: Outcome,
    shortfall: Option<Error>,
    settings: &Settings,
    printer: &Printer,
    mut output: Output,
) -> Result<u8> {
    if let Some(interrupt @ Error::GaveUp { limit: Limit::Interrupted, .. }) = shortfall {
        return Err(interrupt.into());
    }
    // These formats have no place for what the user must know.
    match (settings.format, &outcome) {
        (Format::Matrix | Format::Csv, Outcome::Impossible(reason)) if reason.is_outside_claim() => {
            console::note(reason)
        }
        (Format::Moves | Format::Chess, Outcome::Impossible(reason)) => {
            console::note(format_args!("No tour exists. {reason}"))
        }
        _ => {}
    }
    // No answer is no reason to replace a file.
    if output.is_stdout() || !matches!(outcome, Outcome::Unknown(_)) {
        output.write(|out| printer.answer(&outcome, out))?;
        output.finish()?;
    }
    match (shortfall, outcome) {
        (Some(shortfall), _) => Err(shortfall.into()),
        (None, _) if !settings.has_sat_exit => Ok(0),
        (None, Outcome::Found(_)) => Ok(10),
        (None, _) => Ok(20),
    }
}
