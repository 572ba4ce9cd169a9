//! `count`.

use knightsat::{Error, count_report};

use super::{
    console::Watched,
    failure::Result,
    many,
    output::Output,
    request::{Request, Subject},
};

pub(super) fn run(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let problem = match request.subject()? {
        Subject::One(problem) => problem,
        Subject::Many(graphs) => return many::graphs(request, |options, state, out| graphs.count(options, state, out)),
        Subject::Range(sizes) => return many::table(request, |options, state, out| sizes.count(options, state, out)),
    };
    let printer = settings.printer(&problem)?;
    let watched = Watched::start(settings);
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    let (count, shortfall) = match watched.with_milestones(|options| count_report(&problem, options)) {
        Ok(report) => (Ok(report.answer), report.shortfall),
        Err(error @ Error::GaveUp { limit, .. }) if output.is_stdout() => (Err(limit), Some(error)),
        Err(error) => return Err(error.into()),
    };
    output.write(|out| printer.count(count.as_ref().map_err(|&limit| limit), out))?;
    output.finish()?;
    shortfall.map_or(Ok(()), |shortfall| Err(shortfall.into()))
}
