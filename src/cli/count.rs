//! `count`.

use knightsat::{Error, Format, Options, Printer, count_report};

use super::{
    args,
    console::Watched,
    failure::{Failure, Result},
    many,
    output::Output,
    request::Subject,
};

pub(super) fn run(args: &args::Count) -> Result<()> {
    let options = args.convention.apply(args.run.options()).engine(args.engine).cross_check(args.cross_check);
    let options = args.shard.into_iter().fold(args.threads.apply(options), Options::shard);
    let format = args.run.format(args.format)?;
    if format == Format::Svg {
        return Err(Failure::bad_input("a count has no picture: `list` draws the tours"));
    }
    let printer = |problem: &_| Ok(Printer::new(problem, format)?);
    let request = (&args.problem, &args.run);
    let problem = match args.problem.subject(&args.run)? {
        Subject::One(problem) => problem,
        Subject::Many(graphs) => {
            let total = many::run(request, options, printer, |options, state, out| graphs.count(options, state, out));
            return total.map(|total| many::note_graphs(&args.problem, total));
        }
        Subject::Range(sizes) => {
            return many::run(request, options, printer, |options, state, out| sizes.count(options, state, out));
        }
    };
    let printer = printer(&problem)?;
    let watched = Watched::start(&args.run, options);
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let (count, shortfall) = match watched.with_milestones(|options| count_report(&problem, options)) {
        Ok(report) => (Ok(report.answer), report.shortfall),
        Err(error @ Error::GaveUp { limit, .. }) if output.is_stdout() => (Err(limit), Some(error)),
        Err(error) => return Err(error.into()),
    };
    output.write(|out| printer.count(count.as_ref().map_err(|&limit| limit), out))?;
    output.finish()?;
    shortfall.map_or(Ok(()), |shortfall| Err(shortfall.into()))
}
