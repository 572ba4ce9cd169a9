//! States a problem in the words of the command line.

use super::ProblemBuilder;
use crate::problem::{Cell, Result, quoted, refuse};

impl ProblemBuilder {
    /// Applies an option as the command line spells it: `piece`, `shape`, `start`, `end`, `hole`,
    /// `clue`, `begin`, `link`, `wall`, `via`, `symmetry` or `magic`. It also takes a `title`, and the flags `closed` and
    /// `uncrossed`, whose value is empty, `true` or `false`.
    ///
    /// ```
    /// use knightsat::{Options, Problem, count};
    ///
    /// let problem = Problem::board(6, 6).closed(true).set("symmetry", "half")?.set("wall", "c3-e4")?.build()?;
    /// assert!(count(&problem, &Options::default())?.to_u128() < Some(78));
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for another option, or a value that it does not take.
    pub fn set(self, option: &str, value: &str) -> Result<Self> {
        let flag = || match value {
            "" | "true" => Ok(true),
            "false" => Ok(false),
            _ => refuse!("`{option}` takes no value, or `true` or `false`"),
        };
        match option {
            "title" => Ok(self.title(value)),
            "closed" => Ok(self.closed(flag()?)),
            "uncrossed" => Ok(self.uncrossed(flag()?)),
            "piece" => Ok(self.piece(value.parse()?)),
            "shape" => Ok(self.shape(value.parse()?)),
            "symmetry" => Ok(self.symmetry(value.parse()?)),
            "magic" => Ok(self.magic(value.parse()?)),
            "clue" => match value.rsplit_once('=').and_then(|(cell, number)| Some((cell, number.trim().parse().ok()?)))
            {
                Some((name, number)) => self.parse_cell(name).map(|cell| self.spelled_as(name).clue(cell, number)),
                None => refuse!("{} is not a clue: write CELL=NUMBER", quoted(value)),
            },
            "start" | "end" | "hole" | "via" => self.set_list(option, &[value]),
            "begin" | "link" | "wall" => {
                self.layout.check_size()?;
                self.layout.parse_cells(value).and_then(|cells| self.spelled_as(value).set_cells(option, &cells))
            }
            _ => refuse!("{} is not an option of a problem", quoted(option)),
        }
    }

    /// [`set`](Self::set), for cells that are already apart, so that no name of a vertex is taken for two.
    ///
    /// ```
    /// let played = knightsat::Problem::board(8, 8).set_list("begin", &["a1", "5,1"])?.build()?;
    /// assert!(played.to_string().ends_with("from a1, 1 move played"));
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a text that is no cell, or an option that does not take that many.
    pub fn set_list(self, option: &str, names: &[impl AsRef<str>]) -> Result<Self> {
        let cells = names.iter().map(|name| self.parse_cell(name.as_ref())).collect::<Result<Vec<_>>>()?;
        names.iter().fold(self, |builder, name| builder.spelled_as(name.as_ref())).set_cells(option, &cells)
    }

    /// Applies an option whose value is cells.
    pub(crate) fn set_cells(self, option: &str, cells: &[Cell]) -> Result<Self> {
        Ok(match (option, cells) {
            ("start", &[cell]) => self.start(cell),
            ("end", &[cell]) => self.end(cell),
            ("hole", &[cell]) => self.hole(cell),
            ("via", &[cell]) => self.via(cell),
            ("link", &[a, b]) => self.link(a, b),
            ("wall", &[a, b]) => self.wall(a, b),
            ("begin", _) => self.begin(cells.iter().copied()),
            ("link" | "wall", _) => refuse!("a {option} joins two cells, as in A-B, and this has {}", cells.len()),
            _ => refuse!("expected one cell, but found {}", cells.len()),
        })
    }
}
