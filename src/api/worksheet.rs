//! Puts a user's own puzzles on a worksheet.

use crate::{
    jobs::tours,
    problem::Problem,
    runtime::{Options, Result, refuse},
    write::svg::Worksheet,
};

impl Worksheet {
    /// Solves a puzzle and adds it, and says whether it is fit to print, which it is if it has only that solution.
    /// For a [text](Self::text), any tour will do.
    ///
    /// # Errors
    ///
    /// As for [`admits`](Self::admits), [`Error::Input`](crate::Error::Input) if it has no solution, and
    /// [`Error::GaveUp`](crate::Error::GaveUp) at a limit.
    pub fn add_problem(&mut self, puzzle: &Problem, options: &Options) -> Result<bool> {
        self.admits(puzzle, 1)?;
        let found: Vec<_> = tours(puzzle, options).take(2).collect::<Result<_>>()?;
        let Some(solution) = found.first() else { refuse!("it has no solution; `explain` says why") };
        self.enter(puzzle, solution, None).map(|()| found.len() == 1 || self.has_text())
    }
}
