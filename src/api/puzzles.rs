//! Writes generated puzzles as text, JSON or models.

use std::io::Write;

use super::{Format, Printer, cannot_write};
use crate::{
    answer::Puzzle,
    runtime::{Result, refuse},
    write::{json, matrix::Columns, puzzle},
};

impl Printer {
    /// Writes the puzzle with that number, from 1. An empty line parts it from the one before, except in JSON.
    ///
    /// Text, a matrix and CSV are the grid that [`problem`](Self::problem) writes. A box or a graph has no grid,
    /// and its text is the options that state its clues, walls and links. So is that of a puzzle whose
    /// [chosen](crate::Design::walls) walls or links no grid can hold. JSON is one line, which has the solution too.
    /// A model holds all of one puzzle.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for another format, and for a wall or a link that the grid cannot hold.
    /// A [`Worksheet`](crate::Worksheet) draws puzzles.
    pub fn puzzle(&self, number: usize, puzzle: &Puzzle, mut out: impl Write) -> Result<()> {
        let problem = puzzle.problem();
        self.refuse_foreign(problem.layout())?;
        let mut text = if number > 1 && self.format != Format::Json { b"\n".to_vec() } else { Vec::new() };
        let is_beyond_a_grid = || puzzle.has_chosen_moves && puzzle::grid(problem, Columns::Aligned).is_err();
        match self.format {
            Format::Text if puzzle::has_numbered_grid(problem).is_err() || is_beyond_a_grid() => {
                text.write_all(puzzle::options(problem).as_bytes())
            }
            Format::Text | Format::Matrix | Format::Csv => {
                text.write_all(puzzle::grid(problem, self.columns())?.as_bytes())
            }
            Format::Model if number > 1 => refuse!("a model holds one puzzle"),
            Format::Model => write!(text, "# Difficulty: {}\n{}", puzzle.difficulty(), problem.model()?),
            Format::Json => json::write_puzzle(
                number,
                puzzle,
                &puzzle::grid(problem, Columns::Aligned).unwrap_or_default(),
                &mut text,
            ),
            Format::Moves | Format::Svg | Format::Pdf | Format::None | Format::Chess => {
                refuse!("a puzzle is written as text, a matrix, CSV, JSON or a model, and drawn by a worksheet")
            }
        }
        .and_then(|()| out.write_all(&text))
        .and_then(|()| out.flush())
        .map_err(cannot_write)
    }
}
