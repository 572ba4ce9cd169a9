//! `list`.

use knightsat::{Format, tours};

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
    let watched =
        Watched::start(&args.run, options.engine(args.engine).seed(args.seed).mark_symmetry(args.mark_symmetry));
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let scrolls_by = output.is_terminal() && style.format != Format::None;
    let total = watched.with_progress_unless(scrolls_by, |options| {
        let tours = tours(&problem, options).take(args.limit.unwrap_or(usize::MAX));
        output.write(|out| printer.list(tours, out))
    })?;
    if total == 0 && style.format != Format::None && args.limit != Some(0) {
        console::note("there is no tour; `solve` says why");
    }
    output.finish()
}
