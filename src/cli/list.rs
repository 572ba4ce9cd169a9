//! `list`.

use knightsat::{Error, Format, Options, Problem, Tour, keywords::Settings, tours};

use super::{
    console::{self, Watched},
    failure::Result,
    output::Output,
    request::Request,
};

pub(super) fn run(request: &Request) -> Result<()> {
    let problem = request.build()?;
    write(&request.settings, &problem, usize::MAX, |options| tours(&problem, options))
}

/// Writes tours as they come, up to the limit that was given, or else the default.
pub(super) fn write<I: Iterator<Item = std::result::Result<Tour, Error>>>(
    settings: &Settings,
    problem: &Problem,
    default_limit: usize,
    tours: impl FnOnce(&Options) -> I,
) -> Result<()> {
    let (printer, format, limit) =
        (settings.printer(problem)?, settings.format, settings.limit.unwrap_or(default_limit));
    let watched = Watched::start(settings);
    let mut output = Output::open_for_parts(settings.output.as_deref(), &watched.monitor)?;
    let scrolls_by = output.is_terminal() && format != Format::None;
    let total = watched
        .with_progress_unless(scrolls_by, |options| output.write(|out| printer.list(tours(options).take(limit), out)));
    match total {
        Ok(0) if format != Format::None && limit > 0 => console::note("there is no tour; `solve` says why"),
        Err(failure) if !failure.is_early_stop() => return Err(failure),
        _ => {}
    }
    output.finish_part(total.is_ok())?;
    total.map(drop)
}
