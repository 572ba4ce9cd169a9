//! Puts a user's own puzzles on a worksheet.

use crate::{
    answer::{Outcome, Verdict},
    jobs::{Detail, explain, solve},
    problem::Problem,
    runtime::{Options, Result, refuse},
    write::svg::Worksheet,
};

impl Worksheet {
    /// Solves and grades a puzzle, and adds it. It says whether the puzzle is fit to print, which it is if it has only
    /// one solution. For a [text](Self::text), any tour will do.
    ///
    /// # Errors
    ///
    /// As for [`admits`](Self::admits), [`Error::Input`](crate::Error::Input) if it has no solution, and
    /// [`Error::GaveUp`](crate::Error::GaveUp) at a limit.
    pub fn add_problem(&mut self, puzzle: &Problem, options: &Options) -> Result<bool> {
        self.admits(puzzle, 1)?;
        if self.has_text() {
            return match solve(puzzle, options)? {
                Outcome::Found(tour) => self.enter(puzzle, &tour, None).map(|()| true),
                Outcome::Impossible(_) => refuse!("it has no tour for the text; `solve` says why"),
                Outcome::Unknown(stop) => Err(stop.into()),
            };
        }
        match explain(puzzle, Detail::HINT.limit(0), options)?.verdict() {
            Verdict::Unique(way) => self.enter(puzzle, way.solution(), Some(way.difficulty())).map(|()| true),
            Verdict::Many([one, _]) => self.enter(puzzle, one, None).map(|()| false),
            Verdict::Impossible(conflict, _) => refuse!("it has no solution. {conflict}"),
        }
    }
}
