//! `generate`.

use std::path::Path;

use knightsat::{Design, Format, Look, Printer, Problem, Worksheet, generate};

use super::{
    args,
    console::{self, Watched},
    failure::{Failure, Result},
    output::Output,
};

pub(super) fn run(args: &args::Generate) -> Result<()> {
    let format = args.run.format(args.format)?;
    let key_format = args.key.as_deref().map(|key| key_format(key, args)).transpose()?;
    let problem = args.problem.build_blank(&args.run)?;
    let mut worksheet = worksheet(args, &problem, format == Format::Svg || key_format == Some(Format::Svg))?;
    let design = Design::default().difficulty(args.difficulty).waypoints(args.problem.waypoints);
    let design = args.pattern.into_iter().fold(design, Design::pattern);
    if !args.problem.via.is_empty() && format != Format::Svg {
        console::note("the numbers of a grid are waypoints: read it with --waypoints in place of --via");
    }
    let printer = |format| Ok::<_, Failure>(Printer::new(&problem, format)?.steps_from_one(true));
    let text_printer = (format != Format::Svg).then(|| printer(format)).transpose()?;

    let watched = Watched::start(&args.run, args.threads.apply(args.run.options()).seed(args.seed));
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let key = args.key.as_deref().map(|path| Output::open(Some(path), &watched.monitor)).transpose()?;
    let mut solutions = Vec::new();
    watched.with_progress_unless(output.is_terminal() && text_printer.is_some(), |options| {
        for (number, puzzle) in (1..=args.limit.get()).zip(generate(&problem, design, options)) {
            let puzzle = puzzle?;
            if let Some(printer) = &text_printer {
                output.write(|out| printer.puzzle(number, &puzzle, out))?;
            }
            if let Some(worksheet) = &mut worksheet {
                worksheet.add(puzzle.problem(), puzzle.solution())?;
            }
            solutions.extend(key.is_some().then(|| Ok(puzzle.solution().clone())));
        }
        Ok::<_, Failure>(())
    })?;

    if let Some(worksheet) = worksheet.as_ref().filter(|_| format == Format::Svg) {
        output.write(|out| worksheet.write_puzzles(out))?;
    }
    // Both files are written before either is put in place.
    let Some((mut key, key_format)) = key.zip(key_format) else { return output.finish() };
    if key.is_stdout() && output.is_stdout() {
        output.line("")?;
    }
    match worksheet.filter(|_| key_format == Format::Svg) {
        Some(worksheet) => key.write(|out| worksheet.write_key(out))?,
        None => printer(key_format).and_then(|printer| key.write(|out| printer.list(solutions, out).map(drop)))?,
    }
    output.finish()?;
    key.finish()
}

fn key_format(key: &Path, args: &args::Generate) -> Result<Format> {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if args.run.output.as_deref().is_some_and(|output| resolved(output) == resolved(key)) {
        return Err(Failure::bad_input("--key and -o name the same file"));
    }
    Ok(Format::of_file(key)?.unwrap_or(Format::Text))
}

/// An empty worksheet with room for the puzzles, if one is wanted.
fn worksheet(args: &args::Generate, problem: &Problem, is_wanted: bool) -> Result<Option<Worksheet>> {
    let args::Sheet { paper, title, labels, no_caption } = &args.sheet;
    if !is_wanted && (paper.is_some() || title.is_some() || *labels || *no_caption) {
        return Err(Failure::bad_input(
            "--paper, --title, --labels and --no-caption are for worksheets: add -o FILE.svg or --format svg",
        ));
    }
    let worksheet =
        Worksheet::new(paper.unwrap_or_default()).look(Look::default().labels(*labels).caption(!no_caption));
    let worksheet = title.iter().fold(worksheet, Worksheet::title);
    Ok(is_wanted.then(|| worksheet.admits(problem, args.limit.get()).map(|()| worksheet)).transpose()?)
}
