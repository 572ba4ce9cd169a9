//! Reads a problem from a file, whose content decides its format.

use std::path::Path;

use super::{graph, grid, model, source};
use crate::problem::{Problem, ProblemBuilder, Result, refuse};

pub(super) const MOST_BYTES: u64 = 128 << 20;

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
        read(path.as_ref(), None)
    }
}

/// `free` is the mark of a grid's free cells, if the user named one.
pub(crate) fn read(path: &Path, free: Option<&str>) -> Result<ProblemBuilder> {
    let text = source::read(path, MOST_BYTES)?;
    parse(&text, path.parent().unwrap_or(Path::new("")), free).map_err(|error| error.at(source::name(path)))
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
