//! Puzzles to print, and their key.

use std::io::Write;

use super::{
    Look, limits,
    pages::{Entry, Pages, Part},
    paper::Paper,
};
use crate::{
    answer::{Puzzle, Tour},
    check,
    problem::{Difficulty, Problem},
    runtime::{Error, Result, refuse},
    write::{instruction, syllables},
};

/// The key has a number in each cell, and viewers stall on more.
const MOST_CELLS: usize = 100_000;

/// Puzzles to print in black and white, under a title and their rule, and the key to them.
///
/// A page takes up to six puzzles, and fewer if their cells would be too small to write in. A puzzle with another
/// rule than the one before begins a new page. The foot of each page has a number that the puzzles and their key share.
///
/// ```
/// use knightsat::{Options, Outcome, Problem, Worksheet, solve, pictures::Paper};
///
/// let puzzle = Problem::read("models/hidato.toml")?.build()?;
/// let Outcome::Found(solution) = solve(&puzzle, &Options::default())? else { panic!("no solution") };
/// let mut worksheet = Worksheet::new(Paper::A4).title("Friday's puzzle");
/// worksheet.add(&puzzle, &solution)?;
/// let (mut puzzles, mut key) = (Vec::new(), Vec::new());
/// worksheet.write_puzzles(&mut puzzles)?;
/// worksheet.write_key(&mut key)?;
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Worksheet {
    paper: Paper,
    title: Option<String>,
    text: Option<String>,
    look: Look,
    entries: Vec<Entry>,
    cells: usize,
}

impl Worksheet {
    /// Begins a worksheet with no puzzles.
    pub fn new(paper: Paper) -> Self {
        Self { paper, title: None, text: None, look: Look::default(), entries: Vec::new(), cells: 0 }
    }

    /// Sets the heading of each page. The default is the title of its puzzles, or the name of its kind.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the labels, whether the title and the rule are shown, and the style of the key. That is
    /// numbers by default, or a line for waypoints. Paper has no animation.
    pub fn look(self, look: Look) -> Self {
        Self { look: look.animate(false).pdf(self.look.is_pdf), ..self }
    }

    /// Sets whether it is written as PDF, with a sheet of paper for each page, and not as SVG.
    pub fn pdf(self, is_pdf: bool) -> Self {
        Self { look: self.look.pdf(is_pdf), ..self }
    }

    /// Fills the cells of each puzzle that is added with this text, along its solution, as
    /// [`Printer::text`](crate::Printer::text) does. The key then adds the line.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    pub(crate) fn has_text(&self) -> bool {
        self.text.is_some()
    }

    /// Says whether that many more puzzles of this problem's size can be added, before any is made.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if one or its rule is too large to read on a page, all would be too many to open, or a text does not fit.
    pub fn admits(&self, problem: &Problem, puzzles: usize) -> Result<()> {
        limits::capacity(problem, self.look)?;
        if let Some(text) = &self.text {
            self.look.for_a_text().map(drop)?;
            if !problem.has_optional_cells() {
                syllables::split(text, problem.cell_count())?;
            }
        }
        let empty = Pages { entries: &[], ..self.pages(Part::Key) };
        empty.admit(problem, &instruction::sentence(problem, self.has_text()))?;
        if problem.layout().site_count().saturating_mul(puzzles) > MOST_CELLS - self.cells {
            refuse!(
                "the worksheet would be too large to open (the limit is {MOST_CELLS} cells in all): choose fewer puzzles"
            );
        }
        Ok(())
    }

    /// Adds a puzzle with its solution.
    ///
    /// # Errors
    ///
    /// As for [`admits`](Self::admits), and [`Error::Rejected`] if the tour does not solve the puzzle.
    pub fn add(&mut self, puzzle: &Problem, solution: &Tour) -> Result<()> {
        self.enter(puzzle, solution, None)
    }

    /// Adds a puzzle that was generated, under its difficulty.
    ///
    /// # Errors
    ///
    /// As for [`admits`](Self::admits).
    pub fn add_puzzle(&mut self, puzzle: &Puzzle) -> Result<()> {
        self.enter(puzzle.problem(), puzzle.solution(), Some(puzzle.difficulty()))
    }

    pub(crate) fn enter(&mut self, puzzle: &Problem, solution: &Tour, difficulty: Option<Difficulty>) -> Result<()> {
        self.admits(puzzle, 1)?;
        if solution.layout != *puzzle.layout() {
            refuse!("the solution is for the {}, and the puzzle for the {}", solution.layout, puzzle.layout());
        }
        check::tour(puzzle, &solution.sites)?;
        self.entries.push(Entry {
            number: self.entries.len() + 1,
            puzzle: puzzle.as_puzzle(),
            rule: instruction::sentence(puzzle, self.has_text()),
            difficulty,
            solution: solution.sites.clone(),
            pieces: self.text.as_ref().map_or(Ok(Vec::new()), |text| syllables::split(text, solution.sites.len()))?,
        });
        self.cells += puzzle.layout().site_count();
        Ok(())
    }

    /// Writes the blank puzzles.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if there are none, and [`Error::Io`].
    pub fn write_puzzles(&self, out: impl Write) -> Result<()> {
        self.write(Part::Puzzles, out)
    }

    /// Writes the solutions, under the numbers of their puzzles and up to twelve on a page.
    ///
    /// # Errors
    ///
    /// As for [`write_puzzles`](Self::write_puzzles).
    pub fn write_key(&self, out: impl Write) -> Result<()> {
        self.write(Part::Key, out)
    }

    fn write(&self, part: Part, mut out: impl Write) -> Result<()> {
        if self.entries.is_empty() {
            refuse!("the worksheet has no puzzles");
        }
        self.pages(part).picture(&self.number()).write(&mut out).map_err(Error::io("cannot write the worksheet"))
    }

    fn pages(&self, part: Part) -> Pages<'_> {
        Pages { paper: self.paper, look: self.look, title: self.title.as_deref(), entries: &self.entries, part }
    }

    /// A hash (FNV-1a) of the solutions and their texts, so that a key that is printed another day has the number of its sheet.
    fn number(&self) -> String {
        let parts = self.entries.iter().flat_map(|entry| {
            entry.solution.iter().copied().chain(entry.pieces.iter().flat_map(|piece| piece.chars().map(u32::from)))
        });
        let hash =
            parts.fold(0xcbf2_9ce4_8422_2325, |hash, part| (hash ^ u64::from(part)).wrapping_mul(0x100_0000_01b3));
        format!("{:03}-{:03}", hash / 1000 % 1000, hash % 1000)
    }
}
