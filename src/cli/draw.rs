//! `draw`.

use std::path::Path;

use knightsat::Format;

use super::{
    args,
    console::Watched,
    failure::{Failure, Result},
    output::Output,
    style::Style,
};

pub(super) fn run(args: &args::Draw) -> Result<()> {
    if args.run.implied_format()?.is_some_and(|format| format != Format::Svg) {
        return Err(Failure::bad_input("draw writes SVG only: name a file that ends in .svg"));
    }
    if args.answer.as_deref().is_some_and(is_proof) {
        return Err(Failure::bad_input(
            "a proof has no picture: `verify` checks it, and `solve -o FILE.svg` draws any readable reason",
        ));
    }
    let style = Style::new(Format::Svg, &args.numbering, &args.picture, &args.run)?;
    let printer = style.printer(&style.rename(args.problem.build(&args.run)?))?;
    let watched = Watched::new(&args.run, args.run.options());
    // The picture waits in memory, so that a failure to read is not reported as one to write.
    let mut picture = Vec::new();
    match &args.answer {
        Some(path) => {
            let answer = args.problem.open_answer(path)?;
            watched
                .with_progress(|options| printer.draw_stored(options, answer, &mut picture))
                .map_err(Failure::in_file(path))?;
        }
        None => printer.problem(&mut picture)?,
    }
    watched.catch_signals();
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    output.line(String::from_utf8_lossy(&picture).trim_end())?;
    output.finish()
}

fn is_proof(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    (path.is_dir() && path != Path::new("-")) || extension.ends_with("lrat") || extension == "drat"
}
