//! `encode` and `decode`.

use super::{
    console::Watched,
    failure::{Failure, Result},
    output::Output,
    request::Request,
    solve::present,
};

pub(super) fn encode(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let problem = request.build()?;
    let watched = Watched::start(settings);
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    output.write(|out| knightsat::cnf::encode(&problem, &watched.options, out))?;
    output.finish()
}

pub(super) fn decode(request: &Request) -> Result<u8> {
    let settings = &request.settings;
    let problem = request.build()?;
    let printer = settings.printer(&problem)?;
    let (answer, watched) = (request.open_answer()?, Watched::new(settings));
    let outcome =
        knightsat::cnf::decode(&problem, &watched.options, answer).map_err(Failure::in_file(request.answer()))?;
    watched.catch_signals();
    let shortfall = outcome.stop().cloned().map(Into::into);
    present(outcome, shortfall, settings, &printer, Output::open(settings.output.as_deref(), &watched.monitor)?)
}
