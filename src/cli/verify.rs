//! `verify`.

use knightsat::{Encoding, Options, verify_answer, verify_file, verify_lrat};

use super::{
    args,
    console::Watched,
    failure::{Failure, Result},
    output::Output,
};

pub(super) fn run(args: &args::Verify) -> Result<()> {
    args.run.implied_format()?;
    let problem = args.problem.build(&args.run)?;
    // An option of the CNF says that the answer is a proof about it.
    let encoding = args.cnf.encoding.or(args.cnf.amo.map(|_| Encoding::Step));
    let watched =
        Watched::new(&args.run, encoding.into_iter().fold(args.cnf.apply(args.run.options()), Options::encoding));
    let finding = if args.answer.as_os_str() == "-" {
        let answer = args.problem.open_answer(&args.answer)?;
        let finding = watched.with_progress(|options| match encoding {
            Some(_) => verify_lrat(&problem, options, answer).map(|()| "the proof shows that no tour exists".into()),
            None => verify_answer(&problem, options, answer),
        });
        finding.map_err(Failure::in_file(&args.answer))?
    } else {
        watched.with_progress(|options| verify_file(&problem, options, &args.answer))?
    };
    watched.catch_signals();
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    output.line(format_args!("Valid: {finding} ({problem})."))?;
    output.finish()
}
