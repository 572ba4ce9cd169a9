//! `count`.

use std::io::Write;

use super::{
    args::{self, Format},
    console::Watched,
    output::Output,
};
use crate::{
    format::json,
    problem::{Error, Result, refuse},
    strategy,
};

pub(super) fn run(args: &args::Count) -> Result<()> {
    let problem = args.problem.build()?;
    let options = args
        .convention
        .apply(args.run.options())
        .engine(args.engine)
        .cross_check(args.cross_check)
        .threads(args.threads.map_or(0, usize::from));
    let format = args.run.format(args.format)?;
    if format == Format::Svg {
        refuse!("a count has no picture: `list` draws the tours");
    }
    let watched = Watched::start(&args.run, options);
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let report = match watched.with_progress(|options| strategy::count_report(&problem, options)) {
        Err(error @ Error::GaveUp { limit, .. }) if format == Format::Json && output.is_stdout() => {
            return output.write(|out| json::write_unknown(limit, out)).and(output.finish()).and(Err(error));
        }
        report => report?,
    };
    let count = report.answer;
    output.write(|out| {
        if format == Format::Json { json::write_count(&count.to_string(), out) } else { writeln!(out, "{count}") }
    })?;
    output.finish()?;
    report.shortfall.map_or(Ok(()), Err)
}
