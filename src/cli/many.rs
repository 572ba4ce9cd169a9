//! `solve` and `count` on a file of many graphs, or on a range of sizes.

use std::io::Write;

use knightsat::{Error, Monitor, Options, Printer, Problem, ProblemBuilder};

use super::{
    args,
    console::{self, Watched},
    failure::{Failure, Result, file_name},
    output::Output,
};

type State<'a> = &'a (dyn Fn(ProblemBuilder) -> std::result::Result<Printer, Error> + Sync);

/// `answer` calls the library, with a function that states each problem.
pub(super) fn run<T>(
    (problem, run): (&args::Problem, &args::Run),
    options: Options,
    printer: impl Fn(&Problem) -> Result<Printer> + Sync,
    answer: impl FnOnce(&Options, State, &mut dyn Write) -> std::result::Result<T, Error>,
) -> Result<T> {
    let state = |each| problem.apply(each).and_then(|each| printer(&each.build()?)).map_err(Failure::into_error);
    let watched = Watched::start(run, options);
    // A signal stops the work, but not the writing of the rows that are finished.
    let mut output = Output::open(run.output.as_deref(), &Monitor::default())?;
    let scrolls = output.is_terminal();
    let total = output.write(|out| match watched.with_progress_unless(scrolls, |options| answer(options, &state, out)) {
        Err(Error::Input(cause)) if !problem.is_a_range() => {
            Ok(Err(Failure::bad_input(format_args!("{}: {cause}", file_name(&problem.problem)))))
        }
        Err(stop @ (Error::Input(_) | Error::GaveUp { .. })) => Ok(Err(stop.into())),
        result => result.map(Ok),
    })?;
    match (&total, &run.output) {
        (Err(_), Some(path)) => output.keep_rows(path)?,
        _ => output.finish()?,
    }
    total
}

pub(super) fn note_graphs(problem: &args::Problem, total: usize) {
    console::note(format_args!("read {}: {total} graphs", file_name(&problem.problem)));
}
