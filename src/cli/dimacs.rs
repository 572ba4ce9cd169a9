//! `encode` and `decode`.

use knightsat::Options;

use super::{
    args,
    console::Watched,
    failure::{Failure, Result},
    output::Output,
    solve::present,
};

fn options(args: &args::Encode) -> Options {
    args.cnf.apply(args.run.options())
}

pub(super) fn encode(args: &args::Encode) -> Result<()> {
    args.run.implied_format()?;
    let problem = args.problem.build(&args.run)?;
    let watched = Watched::start(&args.run, options(args));
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    output.write(|out| knightsat::encode(&problem, &watched.options, out))?;
    output.finish()
}

pub(super) fn decode(args: &args::Decode) -> Result<u8> {
    let args::Encode { problem: stated, run, .. } = &args.encode;
    let style = args.style.resolve(run)?;
    let problem = style.rename(stated.build(run)?);
    let printer = style.printer(&problem)?;
    let (answer, watched) = (stated.open_answer(&args.answer)?, Watched::new(run, options(&args.encode)));
    let report = knightsat::decode(&problem, &watched.options, answer).map_err(Failure::in_file(&args.answer))?;
    watched.catch_signals();
    present(report, style.format, &printer, Output::open(run.output.as_deref(), &watched.monitor)?, args.sat_exit)
}
