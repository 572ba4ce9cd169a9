//! `explain`.

use knightsat::{Error, Limit, explain};

use super::{console::Watched, failure::Result, output::Output, request::Request};

pub(super) fn run(request: &Request) -> Result<()> {
    let (settings, problem) = (&request.settings, request.build()?);
    let printer = settings.printer(&problem)?;
    let watched = Watched::start(settings);
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    let explanation = watched.with_progress(|options| explain(&problem, settings.detail(), options));
    let shown = match &explanation {
        Ok(explanation) => Ok(explanation),
        // No answer is no reason to replace a file.
        Err(Error::GaveUp { limit, .. }) if *limit != Limit::Interrupted && output.is_stdout() => Err(*limit),
        Err(_) => return Ok(explanation.map(drop)?),
    };
    output.write(|out| printer.explanation(shown, out))?;
    output.finish()?;
    Ok(explanation.map(drop)?)
}
