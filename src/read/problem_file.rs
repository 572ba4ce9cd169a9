//! Reads a problem from a file or a text.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    choice::{self, Stated},
    input::Input,
    source::{self, Files, MOST_PROBLEM_BYTES},
};
use crate::{
    problem::{Problem, ProblemBuilder, Shape},
    runtime::{Budget, Options, Result, refuse},
};

impl Problem {
    /// Begins the problem in a file: a TOML model, a grid, or a graph in any [`Input`] format.
    /// What is set on the builder afterwards overrides the file.
    ///
    /// ```
    /// use knightsat::Problem;
    ///
    /// let problem = Problem::read("models/petersen.toml")?.closed(false).build()?;
    /// assert_eq!(problem.cell_count(), 10);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Io`](crate::Error::Io), or [`Error::Input`](crate::Error::Input) with the line and
    /// column of the fault. A text with two plausible readings is refused.
    pub fn read(path: impl AsRef<Path>) -> Result<ProblemBuilder> {
        Reader::default().read(path)
    }
}

/// Reads problems as [`Problem::read`] does, with options, and from text as well as files.
///
/// ```
/// use knightsat::Reader;
///
/// let problem = Reader::default().free("x").parse("s.x\nxxx\n")?.piece("wazir".parse()?).build()?;
/// assert_eq!(problem.cell_count(), 5);
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    input: Option<Input>,
    heading: Option<bool>,
    is_board: bool,
    free: Option<String>,
    hole_mark: Option<String>,
    shape: Shape,
    is_waypoints: bool,
    attached: Vec<(PathBuf, String)>,
    limits: Options,
}

impl Reader {
    /// States the format, where the content leaves a doubt.
    pub fn input(self, input: Input) -> Self {
        Self { input: Some(input), ..self }
    }

    /// States whether a table's first line is a heading or a size, and not data.
    pub fn heading(self, has_heading: bool) -> Self {
        Self { heading: Some(has_heading), ..self }
    }

    /// Says that the problem will get a piece or holes, so that a grid is never taken for a graph.
    pub fn board(self, is_board: bool) -> Self {
        Self { is_board, ..self }
    }

    /// Names the mark of a grid's free cells. Its other marks are then holes.
    pub fn free(self, mark: impl Into<String>) -> Self {
        Self { free: Some(mark.into()), ..self }
    }

    /// Names the mark of a grid's holes. If the free mark is named too, any other mark but `#` is an error.
    pub fn hole_mark(self, mark: impl Into<String>) -> Self {
        Self { hole_mark: Some(mark.into()), ..self }
    }

    /// Says which shape the board will get, so that a grid of hexagons may be drawn as a honeycomb.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Sets whether a grid's numbers give only an order, from the start to the end, as in the Zip puzzle.
    pub fn waypoints(self, is_waypoints: bool) -> Self {
        Self { is_waypoints, ..self }
    }

    /// Gives the text of a file that a model names by this path, for where there are no files, as in a browser.
    ///
    /// ```
    /// use knightsat::Reader;
    ///
    /// let reader = Reader::default().attach("ring.dot", "graph { a -- b -- c -- a }");
    /// assert_eq!(reader.parse("graph = 'ring.dot'")?.build()?.cell_count(), 3);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn attach(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.attached.push((path.into(), text.into()));
        self
    }

    /// Reads within the memory limit of these options.
    pub fn limits(self, options: &Options) -> Self {
        Self { limits: Options { memory_limit: options.memory_limit, ..Options::default() }, ..self }
    }

    /// Begins the problem in a file.
    ///
    /// # Errors
    ///
    /// As for [`Problem::read`], and [`Error::GaveUp`](crate::Error::GaveUp) at the memory limit.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<ProblemBuilder> {
        let (file, length) = source::open(path.as_ref())?;
        only(self.read_file(file, length, path.as_ref())?).map_err(|error| error.at(path.as_ref().display()))
    }

    pub(crate) fn read_file(&self, file: impl Read, length: u64, path: &Path) -> Result<Vec<ProblemBuilder>> {
        let budget = self.budget();
        let text = source::read_file(file, length, path, MOST_PROBLEM_BYTES, &budget)?;
        choice::parse(&text, Some(path), self.stated(), self.files(path.parent()), self.options(&budget))
            .map_err(|error| error.at(path.display()))
    }

    /// Begins the problem in a stream. A path in a model is relative to the current folder.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_from(&self, input: impl Read) -> Result<ProblemBuilder> {
        only(self.read_stream(input)?)
    }

    pub(crate) fn read_stream(&self, input: impl Read) -> Result<Vec<ProblemBuilder>> {
        let budget = self.budget();
        let text = source::read_from(input, MOST_PROBLEM_BYTES, &budget)?;
        choice::parse(&text, None, self.stated(), self.files(None), self.options(&budget))
    }

    /// Begins the problem in a text.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn parse(&self, text: &str) -> Result<ProblemBuilder> {
        let budget = self.budget();
        let text = source::of_text(text, MOST_PROBLEM_BYTES, &budget)?;
        only(choice::parse(&text, None, self.stated(), self.files(None), self.options(&budget))?)
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(&self.limits)
    }

    pub(crate) fn allows_graph6(&self) -> bool {
        self.heading.is_none()
            && self.free.is_none()
            && self.hole_mark.is_none()
            && matches!(self.stated(), Stated::Nothing | Stated::Format(Input::Graph6))
    }

    fn files<'a>(&'a self, folder: Option<&'a Path>) -> Files<'a> {
        Files { folder: folder.unwrap_or(Path::new("")), attached: &self.attached }
    }

    fn stated(&self) -> Stated {
        let has_marks = self.free.is_some() || self.hole_mark.is_some();
        let is_board = self.is_board || has_marks || self.is_waypoints || self.shape != Shape::Flat;
        self.input.map_or(if is_board { Stated::Board } else { Stated::Nothing }, Stated::Format)
    }

    fn options<'a>(&'a self, budget: &'a Budget) -> super::Options<'a> {
        let (free, hole_mark) = (self.free.as_deref(), self.hole_mark.as_deref());
        let (heading, is_waypoints) = (self.heading, self.is_waypoints);
        super::Options { heading, free, hole_mark, is_hex: self.shape == Shape::Hex, is_waypoints, budget }
    }
}

fn only(mut problems: Vec<ProblemBuilder>) -> Result<ProblemBuilder> {
    match problems.len() {
        1 => Ok(problems.remove(0)),
        grids => refuse!("this text has {grids} grids, and one problem is wanted"),
    }
}
