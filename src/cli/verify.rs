//! `verify`.

use knightsat::{verify_answer, verify_lrat, verify_proof};

use super::{
    args,
    console::Watched,
    failure::{Failure, Result},
    output::Output,
};

pub(super) fn run(args: &args::Verify) -> Result<()> {
    args.run.implied_format()?;
    let problem = args.problem.build(&args.run)?;
    if extension(args) == "drat" && args.answer.is_file() {
        return Err(Failure::bad_input(
            "verify takes LRAT proofs: convert this one by `rate problem.cnf proof.drat --lrat proof.lrat`",
        ));
    }
    let is_proof = args.answer.is_dir() && args.answer.as_os_str() != "-";
    let answer = (!is_proof).then(|| args.problem.open_answer(&args.answer)).transpose()?;
    let watched = Watched::new(&args.run, args.cnf.apply(args.run.options()));
    let refuted = |()| "the proof shows that no tour exists".into();
    let finding = watched.with_progress(|options| match answer {
        Some(proof) if is_lrat(args) => verify_lrat(&problem, options, proof).map(refuted),
        Some(answer) => verify_answer(&problem, options, answer),
        None => verify_proof(&problem, options, &args.answer).map(refuted),
    });
    let finding = finding.map_err(Failure::in_file(&args.answer))?;
    watched.catch_signals();
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    output.line(format_args!("Valid: {finding} ({problem})."))?;
    output.finish()
}

/// Whether the answer is a proof about the CNF of `encode`: by its name, or by an option of that CNF.
fn is_lrat(args: &args::Verify) -> bool {
    extension(args).ends_with("lrat") || args.cnf.encoding.is_some() || args.cnf.amo.is_some()
}

fn extension(args: &args::Verify) -> String {
    args.answer.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
