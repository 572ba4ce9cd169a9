//! `list`.

use knightsat::{Error, Format, Options, Printer, Tour, tours};

use super::{
    args,
    console::{self, Watched},
    failure::Result,
    output::Output,
};

pub(super) fn run(args: &args::List) -> Result<()> {
    let style = args.style.resolve(&args.run)?;
    let problem = style.rename(args.problem.build(&args.run)?);
    let printer = style.printer(&problem)?;
    let options = args.convention.apply(args.run.options());
    let options = options.engine(args.engine).seed(args.seed).mark_symmetry(args.mark_symmetry);
    let limit = args.limit.unwrap_or(usize::MAX);
    write(&args.run, options, (&printer, style.format), limit, |options| tours(&problem, options))
}

/// Writes tours as they come, up to the limit.
pub(super) fn write<I: Iterator<Item = std::result::Result<Tour, Error>>>(
    run: &args::Run,
    options: Options,
    (printer, format): (&Printer, Format),
    limit: usize,
    tours: impl FnOnce(&Options) -> I,
) -> Result<()> {
    let watched = Watched::start(run, options);
    let mut output = Output::open(run.output.as_deref(), &watched.monitor)?;
    let scrolls_by = output.is_terminal() && format != Format::None;
    let total = watched.with_progress_unless(scrolls_by, |options| {
        output.write(|out| printer.list(tours(options).take(limit), out))
    })?;
    if total == 0 && format != Format::None && limit > 0 {
        console::note("there is no tour; `solve` says why");
    }
    output.finish()
}
