//! Reads a problem from options with their values, which a form or a web address can hold and edit.

use super::graph;
use crate::{
    problem::{Problem, ProblemBuilder},
    runtime::{Budget, Result, refuse},
};

impl Problem {
    /// Begins a problem from options and their values.
    ///
    /// There must be one `size`, or one `graph` whose value is the text of a DOT file. The others are
    /// those of [`ProblemBuilder::set`].
    ///
    /// ```
    /// use knightsat::Problem;
    ///
    /// let problem = Problem::of_statement(&[("size", "5x5"), ("hole", "c3"), ("closed", "")])?.build()?;
    /// assert_eq!(problem.to_string(), "5x5 board, 24 cells, knight, closed");
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for another option, or a value that an option does not take.
    pub fn of_statement(statement: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<ProblemBuilder> {
        let statement = statement.iter().map(|(option, value)| (option.as_ref(), value.as_ref()));
        let (grounds, others): (Vec<_>, Vec<_>) = statement.partition(|(option, _)| ["size", "graph"].contains(option));
        let builder = match grounds[..] {
            [("size", size)] => Self::of_size(size)?,
            [(_, dot)] => graph::of_dot(dot, &Budget::unlimited())?,
            _ => refuse!("a problem has exactly one `size` or `graph`"),
        };
        others.into_iter().try_fold(builder, |builder, (option, value)| builder.set(option, value))
    }
}
