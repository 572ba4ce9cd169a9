//! `show`.

use super::{console::Watched, failure::Result, output::Output, request::Request};

pub(super) fn run(request: &Request) -> Result<()> {
    let printer = request.settings.printer(&request.build()?)?;
    let watched = Watched::start(&request.settings);
    let mut output = Output::open(request.settings.output.as_deref(), &watched.monitor)?;
    output.write(|out| printer.problem(out))?;
    output.finish()
}
