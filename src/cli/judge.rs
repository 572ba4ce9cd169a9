//! `judge`.

use std::{
    collections::HashMap,
    io::{self, Write},
    path::Path,
};

use super::{
    args::{self, Contest},
    console::Watched,
    output::Output,
};
use crate::{
    format::{judge, source},
    problem::{Cell, Options, Outcome, Piece, Problem, Result, Tour},
    strategy,
};

const MOST_INPUT_BYTES: u64 = 64 << 20;

pub(super) fn run(args: &args::Judge) -> Result<()> {
    let cases = judge::cases(&source::read(Path::new("-"), MOST_INPUT_BYTES)?)?;
    let options = args.run.options();
    let watched = Watched::start(&args.run, options);
    let mut output = Output::open(args.run.output.as_deref(), &watched.monitor)?;
    let scrolls_by = output.is_terminal();
    let answer = |options: &Options| answer_all(args.contest, &cases, &mut output, options);
    watched.with_progress_unless(scrolls_by, answer)?;
    output.finish()
}

fn answer_all(contest: Contest, cases: &[(usize, usize)], output: &mut Output, options: &Options) -> Result<()> {
    let mut knight_verdicts = HashMap::new();
    for (case, &(rows, cols)) in (1..).zip(cases) {
        let solve =
            |problem| tour(&problem, options).map_err(|error| error.after(format_args!("case {case} has no verdict")));
        if contest == Contest::Pylons {
            let tour = solve(Problem::board(rows, cols).piece(Piece::PYLONS).build()?)?;
            output.write(|out| write_pylons(case, tour.as_ref(), out))?;
            continue;
        }
        let is_possible = match knight_verdicts.get(&(rows, cols)) {
            Some(&known) => known,
            None => solve(Problem::board(rows, cols).start((0, 0)).build()?)?.is_some(),
        };
        knight_verdicts.insert((rows, cols), is_possible);
        output.write(|out| writeln!(out, "{}", if is_possible { "Possible" } else { "Impossible" }))?;
    }
    Ok(())
}

fn tour(problem: &Problem, options: &Options) -> Result<Option<Tour>> {
    let report = strategy::solve_report(problem, options)?;
    match (report.shortfall, report.answer) {
        (Some(limit), _) => Err(limit),
        (None, Outcome::Found(tour)) => Ok(Some(tour)),
        (None, _) => Ok(None),
    }
}

fn write_pylons(case: usize, tour: Option<&Tour>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Case #{case}: {}", if tour.is_some() { "POSSIBLE" } else { "IMPOSSIBLE" })?;
    for cell in tour.into_iter().flat_map(Tour::cells) {
        if let Cell::Square(row, col) = cell {
            writeln!(out, "{} {}", row + 1, col + 1)?;
        }
    }
    Ok(())
}
