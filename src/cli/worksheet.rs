//! `draw` for a user's own puzzles: a worksheet, and its key.

use std::path::Path;

use knightsat::{Format, Problem, keywords::Settings};

use super::{
    console::{self, Watched},
    failure::{Failure, Result, file_name},
    output::Output,
    request::{Request, Subject},
    target::follow_links,
};

/// The options that only a worksheet has.
pub(super) const OPTIONS: [&str; 3] = ["key", "title", "paper"];

pub(super) fn run(request: &Request, subject: Subject) -> Result<()> {
    let settings = &request.settings;
    refuse_one_file_for_both(settings)?;
    let key_format = settings.key_format()?;
    if key_format.is_some_and(|format| !format.is_picture()) {
        return Err(Failure::bad_input(
            "--key: name a file that ends in .svg or .pdf; `solve` writes the solutions as text",
        ));
    }
    let puzzles = puzzles(request, subject)?;
    let place = |index: usize| format!("{}: puzzle {}", file_name(&request.problem), index + 1);
    let mut worksheet = settings.worksheet();
    let smallest = puzzles.iter().min_by_key(|puzzle| puzzle.cell_count());
    smallest.into_iter().try_for_each(|puzzle| worksheet.admits(puzzle, puzzles.len()))?;
    let watched = Watched::start(settings);
    let mut output = Output::open(settings.output.as_deref(), &watched.monitor)?;
    let key = settings.key.as_deref().map(|path| Output::open(Some(path), &watched.monitor)).transpose()?;
    let are_fit = watched.with_progress(|options| {
        let add = |(index, puzzle)| worksheet.add_problem(puzzle, options).map_err(Failure::at(place(index)));
        puzzles.iter().enumerate().map(add).collect::<Result<Vec<_>>>()
    })?;
    for (index, _) in are_fit.iter().enumerate().filter(|(_, is_fit)| !**is_fit) {
        console::note(format_args!("{} has more than one solution", place(index)));
    }

    // Both files are written before either is put in place.
    output.write(|out| worksheet.write_puzzles(out))?;
    let Some(mut key) = key else { return output.finish() };
    key.write(|out| worksheet.pdf(key_format == Some(Format::Pdf)).write_key(out))?;
    output.finish()?;
    key.finish()
}

fn puzzles(request: &Request, subject: Subject) -> Result<Vec<Problem>> {
    let Subject::Grids(grids) = subject else { return request.only(subject).map(|puzzle| vec![puzzle]) };
    let name = file_name(&request.problem);
    let build = |(grid, number)| request.settings.build(grid).map_err(Failure::at(format!("{name}: grid {number}")));
    let puzzles: Vec<_> = grids.into_iter().zip(1..).map(build).collect::<Result<_>>()?;
    console::note(format_args!("read {name}: {} grids", puzzles.len()));
    Ok(puzzles)
}

pub(super) fn refuse_one_file_for_both(settings: &Settings) -> Result<()> {
    let resolved = |path: Option<&Path>| follow_links(path?).ok();
    match resolved(settings.key.as_deref()) {
        key @ Some(_) if key == resolved(settings.output.as_deref()) => {
            Err(Failure::bad_input("--key and -o name the same file"))
        }
        _ => Ok(()),
    }
}
