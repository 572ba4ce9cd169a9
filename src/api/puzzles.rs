//! Writes generated puzzles as text or JSON.

use std::io::Write;

use super::{Format, Printer, cannot_write};
use crate::{
    format::{json, matrix::Columns, puzzle},
    problem::{Puzzle, Result, refuse},
};

impl Printer {
    /// Writes the puzzle with that number, from 1. An empty line parts it from the one before, except in JSON.
    ///
    /// Text, a matrix and CSV are the grid that [`problem`](Self::problem) writes. A box or a graph has no grid,
    /// and its text is the options that state its clues. JSON is one line, which has the solution too.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for another format. A [`Worksheet`](crate::Worksheet) draws puzzles.
    pub fn puzzle(&self, number: usize, puzzle: &Puzzle, mut out: impl Write) -> Result<()> {
        let problem = puzzle.problem();
        self.refuse_foreign(problem.layout())?;
        let mut text = if number > 1 && self.format != Format::Json { b"\n".to_vec() } else { Vec::new() };
        match (self.format, puzzle::numbers(problem)) {
            (Format::Text, Err(_)) => puzzle::write_options(problem, &mut text),
            (Format::Text | Format::Matrix | Format::Csv, numbers) => {
                puzzle::write_grid(problem, &numbers?, self.columns(), &mut text)
            }
            (Format::Json, numbers) => {
                let mut grid = Vec::new();
                let written = numbers
                    .map_or(Ok(()), |numbers| puzzle::write_grid(problem, &numbers, Columns::Aligned, &mut grid));
                written.and_then(|()| json::write_puzzle(number, puzzle, &String::from_utf8_lossy(&grid), &mut text))
            }
            (Format::Moves | Format::Svg | Format::None | Format::Chess, _) => {
                refuse!("a puzzle is written as text, a matrix, CSV or JSON, and drawn by a worksheet")
            }
        }
        .and_then(|()| out.write_all(&text))
        .and_then(|()| out.flush())
        .map_err(cannot_write)
    }
}
