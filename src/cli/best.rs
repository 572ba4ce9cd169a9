//! `best`.

use knightsat::{Best, Error, Format, Limit, Monitor, Record, evidence::check_proof_folder};

use super::{
    console::{self, Watched},
    failure::{Failure, Result},
    many,
    output::Output,
    request::{Request, Subject},
    signals,
    target::follow_links,
};

pub(super) fn run(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let problem = match request.subject()? {
        Subject::Range(sizes) => {
            return many::table(request, |options, state, out| sizes.best(&settings.goal, options, state, out));
        }
        subject => request.only(subject)?,
    };
    let printer = settings.printer(&problem)?;
    if let (Some(folder), Some(output)) = (&settings.proof, &settings.output) {
        check_proof_folder(folder, follow_links(output).ok().as_deref())?;
    }
    let watched = Watched::start(settings);
    // Ctrl-C stops the search, but not the writing of its best tour.
    let mut output = Output::open(settings.output.as_deref(), &Monitor::default())?;
    let (answer, shortfall) = watched.with_milestones(|options| settings.best(&problem, options))?;
    if answer.limit() == Some(Limit::Interrupted)
        || matches!(shortfall, Some(Error::GaveUp { limit: Limit::Interrupted, .. }))
    {
        signals::forgive_interrupt();
    }
    match (&settings.proof, &answer) {
        (Some(folder), _) if let Some(bound) = answer.record().and_then(Record::proven_bound) => {
            console::note(format_args!(
                "wrote a checked proof of the bound {bound} to {}, for VeriPB",
                folder.display()
            ));
        }
        (Some(folder), Best::Impossible(reason)) if reason.proof_format().is_some() => {
            console::note(format_args!("wrote a checked proof to {}", folder.display()));
        }
        _ => {}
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
    match shortfall {
        Some(Error::GaveUp { detail, .. }) if answer.limit().is_some() => console::note(detail),
        Some(Error::GaveUp { detail, .. }) => return Err(Failure::gave_up(detail)),
        Some(failure) => return Err(failure.into()),
        None => {}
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
