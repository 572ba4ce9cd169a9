//! `verify`.

use knightsat::{verify_answer, verify_proof};

use super::{
    args,
    console::Watched,
    failure::{Failure, Result},
    output::Output,
};

pub(super) fn run(args: &args::Verify) -> Result<()> {
    let problem = args.problem.build(&args.run)?;
    let is_proof = args.answer.is_dir() && args.answer.as_os_str() != "-";
    let answer = (!is_proof).then(|| args.problem.open_answer(&args.answer)).transpose()?;
    let watched = Watched::new(&args.run, args.run.options());
    let finding = watched.with_progress(|options| match answer {
        Some(answer) => verify_answer(&problem, options, answer),
        None => verify_proof(&problem, options, &args.answer).map(|()| "the proof shows that no tour exists".into()),
    });
    let finding = finding.map_err(Failure::in_file(&args.answer))?;
    watched.catch_signals();
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    output.line(format_args!("Valid: {finding} ({problem})."))?;
    output.finish()
}
