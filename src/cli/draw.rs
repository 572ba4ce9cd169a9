//! `draw`.

use std::path::Path;

use knightsat::keywords::Need;

use super::{
    console::Watched,
    failure::{Failure, Result},
    output::Output,
    request::{Request, Subject},
    worksheet,
};

pub(super) fn run(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let of_a_worksheet = worksheet::OPTIONS.into_iter().find(|option| settings.has(option));
    match (&request.answer, of_a_worksheet) {
        (None, _) => settings.rule_out(Need::Tours)?,
        (Some(_), None) => {}
        (Some(_), Some(option)) => {
            return Err(Failure::bad_input(format_args!("--{option} is for a worksheet, which takes no answer")));
        }
    }
    if request.answer.as_deref().is_some_and(is_proof) {
        return Err(Failure::bad_input(
            "a proof has no picture: `verify` checks it, and `solve -o FILE.svg` draws any readable reason",
        ));
    }
    if settings.has("answer-input") && request.answer.is_none() {
        return Err(Failure::bad_input("--answer-input needs an answer to read"));
    }
    let subject = request.subject()?;
    let is_a_worksheet = of_a_worksheet.is_some() || settings.has("text") || matches!(subject, Subject::Grids(_));
    if is_a_worksheet && request.answer.is_none() {
        if settings.has("first-step") {
            return Err(Failure::bad_input("--first-step is not for a worksheet, whose numbers count from 1"));
        }
        return worksheet::run(request, subject);
    }
    let printer = settings.printer(&request.only(subject)?)?;
    let watched = Watched::new(settings);
    // The picture waits in memory, so that a failure to read is not reported as one to write.
    let mut picture = Vec::new();
    match &request.answer {
        Some(path) => {
            let answer = request.open_answer()?;
            watched
                .with_progress(|options| printer.draw_stored(options, answer, &mut picture))
                .map_err(Failure::in_file(path))?;
        }
        None => printer.problem(&mut picture)?,
    }
    watched.catch_signals();
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    output.bytes(&picture)?;
    output.finish()
}

fn is_proof(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    (path.is_dir() && path != Path::new("-")) || extension.ends_with("lrat") || extension == "drat"
}
