//! `count`.

use knightsat::{Error, count};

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
        Subject::Many(graphs) => {
            return many::file(request, "graphs", |options, state, out| graphs.count(options, state, out));
        }
        Subject::Grids(grids) => {
            return many::file(request, "grids", |options, state, out| grids.count(options, state, out));
        }
        Subject::Range(sizes) => return many::table(request, |options, state, out| sizes.count(options, state, out)),
    };
    let printer = settings.printer(&problem)?;
    let watched = Watched::start(settings);
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    let (shortfall, count) = match watched.with_milestones(|options| count(&problem, options)) {
        Ok(count) => (count.cross_check().stop().cloned().map(Error::from), Ok(count)),
        Err(error @ Error::GaveUp { limit, .. }) if output.is_stdout() => (Some(error), Err(limit)),
        Err(error) => return Err(error.into()),
    };
    output.write(|out| printer.count(count.as_ref().map_err(|&limit| limit), out))?;
    output.finish()?;
    shortfall.map_or(Ok(()), |shortfall| Err(shortfall.into()))
}
