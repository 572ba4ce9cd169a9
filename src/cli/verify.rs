//! `verify`.

use knightsat::{
    cnf::verify_lrat,
    evidence::{verify_answer, verify_file},
};

use super::{
    console::Watched,
    failure::{Failure, Result},
    output::Output,
    request::Request,
};

pub(super) fn run(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let problem = request.build()?;
    // An option of the CNF says that the answer is a proof about it.
    let is_proof = settings.has("encoding") || settings.has("amo");
    if is_proof && request.answer().is_dir() {
        return Err(Failure::bad_input("--encoding and --amo are for a lone LRAT proof: a folder states its own"));
    }
    if is_proof && settings.has("answer-input") {
        return Err(Failure::bad_input("--answer-input is for tours, and --encoding and --amo are for a proof"));
    }
    let watched = Watched::new(settings);
    let finding = if request.answer().as_os_str() == "-" {
        let answer = request.open_answer()?;
        let finding = watched.with_progress(|options| match is_proof {
            true => verify_lrat(&problem, options, answer).map(|()| "the proof shows that no tour exists".into()),
            false => verify_answer(&problem, options, answer),
        });
        finding.map_err(Failure::in_file(request.answer()))?
    } else {
        watched.with_progress(|options| verify_file(&problem, options, request.answer()))?
    };
    watched.catch_signals();
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    output.line(format_args!("Valid: {finding} ({problem})."))?;
    output.finish()
}
