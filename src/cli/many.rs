//! `solve` and `count` on a file of many graphs, or on a range of sizes.

use std::io::Write;

use knightsat::{Error, Options, Printer, Problem, ProblemBuilder};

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
    let mut output = Output::open(run.output.as_deref(), &watched.monitor)?;
    let scrolls = output.is_terminal();
    let total =
        output.write(|out| match watched.with_progress_unless(scrolls, |options| answer(options, &state, out)) {
            Err(Error::Input(cause)) if !problem.is_a_range() => {
                Err(Error::Input(format!("{}: {cause}", file_name(&problem.problem))))
            }
            result => result,
        })?;
    output.finish().map(|()| total)
}

pub(super) fn note_graphs(problem: &args::Problem, total: usize) {
    console::note(format_args!("read {}: {total} graphs", file_name(&problem.problem)));
}
