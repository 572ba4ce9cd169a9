//! `count`.

use knightsat::{Error, Format, Printer, count_report};

use super::{
    args,
    console::Watched,
    failure::{Failure, Result},
    output::Output,
};

pub(super) fn run(args: &args::Count) -> Result<()> {
    let problem = args.problem.build(&args.run)?;
    let options = args.convention.apply(args.run.options()).engine(args.engine).cross_check(args.cross_check);
    let printer = match args.run.format(args.format)? {
        Format::Svg => return Err(Failure::bad_input("a count has no picture: `list` draws the tours")),
        format => Printer::new(&problem, format)?,
    };
    let watched = Watched::start(&args.run, options.threads(args.threads.map_or(0, usize::from)));
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let (count, shortfall) = match watched.with_progress(|options| count_report(&problem, options)) {
        Ok(report) => (Ok(report.answer), report.shortfall),
        Err(error @ Error::GaveUp { limit, .. }) if output.is_stdout() => (Err(limit), Some(error)),
        Err(error) => return Err(error.into()),
    };
    output.write(|out| printer.count(count.as_ref().map_err(|&limit| limit), out))?;
    output.finish()?;
    shortfall.map_or(Ok(()), |shortfall| Err(shortfall.into()))
}
