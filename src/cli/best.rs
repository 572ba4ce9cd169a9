//! `best`.

use knightsat::{Best, Format, Limit, Monitor, best};

use super::{
    console::{self, Watched},
    failure::{Failure, Result},
    output::Output,
    request::Request,
    signals,
};

pub(super) fn run(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let problem = request.build()?;
    let printer = settings.printer(&problem)?;
    let watched = Watched::start(settings);
    // Ctrl-C stops the search, but not the writing of its best tour.
    let mut output = Output::open(settings.output.as_deref(), &Monitor::default())?;
    let answer = watched.with_milestones(|options| best(&problem, settings.goal, options))?;
    if answer.limit() == Some(Limit::Interrupted) {
        signals::forgive_interrupt();
    }
    // These formats have no place for what the user must know.
    match (settings.format, &answer) {
        (Format::Matrix | Format::Csv | Format::Moves | Format::Chess, Best::Optimal(record)) => {
            console::note(format_args!("the value {} is optimal", record.value()));
        }
        (Format::Moves | Format::Chess, Best::Impossible(reason)) => {
            console::note(format_args!("No tour exists. {reason}"));
        }
        _ => {}
    }
    // No answer is no reason to replace a file.
    if output.is_stdout() || !matches!(answer, Best::Unknown(_)) {
        output.write(|out| printer.best(&answer, out))?;
        output.finish()?;
    }
    match answer {
        Best::Optimal(_) | Best::Impossible(_) => Ok(()),
        Best::Found(record, limit) => Err(Failure::gave_up(format_args!(
            "the best value is {} and the bound is {} (limit: {limit})",
            record.value(),
            record.bound()
        ))),
        Best::Unknown(limit) => Err(Failure::gave_up(format_args!("no tour was found (limit: {limit})"))),
    }
}
