//! Reads a problem from a file, whose content decides its format.

use std::{io::Read, path::Path};

use super::{
    graph, grid, model,
    source::{self, MOST_PROBLEM_BYTES},
};
use crate::problem::{Budget, Options, Problem, ProblemBuilder, Result, refuse};

impl Problem {
    /// Begins the problem in a file: a TOML model, a grid, or a TSPLIB or DIMACS graph.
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
    /// column of the fault. A grid with two plausible readings is refused.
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
    free: Option<String>,
    limits: Options,
}

impl Reader {
    /// Names the mark of a grid's free cells. Its other marks are then holes.
    pub fn free(self, mark: impl Into<String>) -> Self {
        Self { free: Some(mark.into()), ..self }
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
        let path = path.as_ref();
        let text = source::read(path, MOST_PROBLEM_BYTES, &Budget::new(&self.limits))?;
        parse(&text, path.parent().unwrap_or(Path::new("")), self.free.as_deref())
            .map_err(|error| error.at(path.display()))
    }

    /// Begins the problem in a stream. A path in a model is relative to the current folder.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_from(&self, input: impl Read) -> Result<ProblemBuilder> {
        let text = source::read_from(input, MOST_PROBLEM_BYTES, &Budget::new(&self.limits))?;
        parse(&text, Path::new(""), self.free.as_deref())
    }

    /// Begins the problem in a text.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn parse(&self, text: &str) -> Result<ProblemBuilder> {
        self.read_from(text.as_bytes())
    }
}

pub(super) fn parse(text: &str, folder: &Path, free: Option<&str>) -> Result<ProblemBuilder> {
    if text.trim().is_empty() {
        refuse!("the file is empty");
    }
    if model::is_model(text) && !grid::is_named_list(text) {
        return model::parse(text, folder, free);
    }
    graph::parse(text).unwrap_or_else(|| grid::parse_plain(text, free))
}
