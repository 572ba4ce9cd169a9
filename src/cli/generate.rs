//! `generate`.

use knightsat::{Format, Printer, Problem, generate};

use super::{
    console::{self, Watched},
    failure::{Failure, Result},
    output::Output,
    request::Request,
    worksheet::refuse_one_file_for_both,
};

pub(super) fn run(request: &Request) -> Result<()> {
    let settings = &request.settings;
    let (format, key_format, limit) = (settings.format, settings.key_format()?, settings.limit.unwrap_or(1));
    refuse_one_file_for_both(settings)?;
    if format == Format::Model && limit > 1 {
        return Err(Failure::bad_input("a model holds one puzzle: leave out --limit, and give each its own --seed"));
    }
    let problem = blank(request)?;
    let mut worksheet =
        (format.is_picture() || key_format.is_some_and(Format::is_picture)).then(|| settings.worksheet());
    worksheet.iter().try_for_each(|worksheet| worksheet.admits(&problem, limit))?;
    let states_every_rule = format.is_picture() || format == Format::Model;
    if settings.has("via") && !states_every_rule {
        console::note("the numbers of a grid are waypoints: read it with --waypoints in place of --via");
    }
    // Like the piece, these rules hold for the whole tour, and the one solution may depend on them.
    for rule in ["closed", "symmetry", "magic", "uncrossed"] {
        if settings.has(rule) && !states_every_rule {
            console::note(format_args!("the puzzle does not state --{rule}: give it again to solve it"));
        }
    }
    let printer = |format| Ok::<_, Failure>(Printer::new(&problem, format)?.steps_from_one(true));
    let text_printer = (!format.is_picture()).then(|| printer(format)).transpose()?;

    let watched = Watched::start(settings);
    let mut output = Output::open_for_parts(settings.output.as_deref(), &watched.monitor)?;
    let key = settings.key.as_deref().map(|path| Output::open_for_parts(Some(path), &watched.monitor)).transpose()?;
    let mut solutions = Vec::new();
    let mut finished = 0;
    let stop = watched.with_progress_unless(output.is_terminal() && text_printer.is_some(), |options| {
        for (number, puzzle) in (1..=limit).zip(generate(&problem, settings.design, options)) {
            let puzzle = puzzle?;
            if let Some(printer) = &text_printer {
                output.write(|out| printer.puzzle(number, &puzzle, out))?;
            }
            if let Some(worksheet) = &mut worksheet {
                worksheet.add_puzzle(&puzzle)?;
            }
            solutions.extend(key.is_some().then(|| Ok(puzzle.solution().clone())));
            finished += 1;
        }
        Ok::<_, Failure>(())
    });
    if stop.as_ref().is_err_and(|failure| finished == 0 || !failure.is_early_stop()) {
        return stop;
    }

    if let Some(worksheet) = worksheet.as_ref().filter(|_| format.is_picture()) {
        output.write(|out| worksheet.write_puzzles(out))?;
    }
    // Both files are written before either is put in place.
    let Some((mut key, key_format)) = key.zip(key_format) else { return output.finish_part(stop.is_ok()).and(stop) };
    if key.is_stdout() && output.is_stdout() {
        output.line("")?;
    }
    match worksheet.filter(|_| key_format.is_picture()) {
        Some(worksheet) => key.write(|out| worksheet.pdf(key_format == Format::Pdf).write_key(out))?,
        None => printer(key_format).and_then(|printer| key.write(|out| printer.list(solutions, out).map(drop)))?,
    }
    output.finish_part(stop.is_ok())?;
    key.finish_part(stop.is_ok()).and(stop)
}

/// The problem to make puzzles for, where `--waypoints` needs no numbers yet. A grid that has some keeps
/// them as waypoints, if it is a file and so can be read twice.
fn blank(request: &Request) -> Result<Problem> {
    let numbered = (request.settings.has("waypoints") && request.problem.is_file()).then(|| request.build().ok());
    let mut request = request.clone();
    request.settings.reader = request.settings.reader.waypoints(false);
    numbered.flatten().map_or_else(|| request.build(), Ok)
}
