//! `best`.

use knightsat::{Best, Format, Limit, Monitor, best};

use super::{
    args,
    console::{self, Watched},
    failure::{Failure, Result},
    output::Output,
    signals,
};

pub(super) fn run(args: &args::Best) -> Result<()> {
    let style = args.style.resolve(&args.run)?;
    let problem = style.rename(args.problem.build(&args.run)?);
    let printer = style.printer(&problem)?;
    let watched = Watched::start(&args.run, args.run.options().engine(args.engine).seed(args.seed));
    // Ctrl-C stops the search, but not the writing of its best tour.
    let mut output = Output::open(args.run.output.as_deref(), &Monitor::default())?;
    let answer = watched.with_milestones(|options| best(&problem, args.goal, options))?;
    if answer.limit() == Some(Limit::Interrupted) {
        signals::forgive_interrupt();
    }
    // These formats have no place for what the user must know.
    match (style.format, &answer) {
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
