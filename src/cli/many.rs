//! An answer for each problem in a file of many graphs or grids, or in a range of sizes.

use std::io::Write;

use knightsat::{Error, Monitor, Options, Printer, ProblemBuilder};

use super::{
    console::{self, Watched},
    failure::{Failure, Result, file_name},
    output::Output,
    request::Request,
};

type State<'a> = &'a (dyn Fn(ProblemBuilder) -> std::result::Result<Printer, Error> + Sync);

/// `answer` calls the library for a file of graphs or grids, and gives their number.
pub(super) fn file(
    request: &Request,
    kind: &str,
    answer: impl FnOnce(&Options, State, &mut dyn Write) -> std::result::Result<usize, Error>,
) -> Result<()> {
    let name = file_name(&request.problem);
    let total = table(request, |options, state, out| match answer(options, state, out) {
        Err(Error::Input(cause)) => Err(Error::Input(format!("{name}: {cause}"))),
        result => result,
    })?;
    console::note(format_args!("read {name}: {total} {kind}"));
    Ok(())
}

/// `answer` calls the library, with a function that states each problem.
pub(super) fn table<T>(
    Request { settings, .. }: &Request,
    answer: impl FnOnce(&Options, State, &mut dyn Write) -> std::result::Result<T, Error>,
) -> Result<T> {
    let state = |each| settings.printer(&settings.build(each)?);
    let watched = Watched::start(settings);
    // A signal stops the work, but not the writing of the rows that are finished.
    let mut output = Output::open(settings.output.as_deref(), &Monitor::default())?;
    let scrolls = output.is_terminal();
    let total =
        output.write(|out| match watched.with_progress_unless(scrolls, |options| answer(options, &state, out)) {
            Err(stop @ (Error::Input(_) | Error::GaveUp { .. })) => Ok(Err(Failure::from(stop))),
            result => result.map(Ok),
        })?;
    output.finish_part(total.is_ok())?;
    total
}
