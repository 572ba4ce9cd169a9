//! The rows of the table that state a problem.

use super::{Kind::*, Need::Without, Row, Value, names, row};
use crate::{
    problem::{Magic, ProblemBuilder as Builder, Shape, Symmetry},
    runtime::{Result, quoted, refuse},
};

#[rustfmt::skip]
pub(crate) const BOARD: &[Row<Builder>] = &[
    row("open", Switch, "The tour need not close, whatever the file says", |b: Builder, v| Ok(b.closed(!v.switch()?))).needs(&[Without("closed")]),
    row("closed", Switch, "The last cell is one move from the first", |b: Builder, v| Ok(b.closed(v.switch()?))).key("closed"),
    row("piece", Piece, "knight (default), king, wazir, camel, zebra, giraffe, pylons, a leap A,B, or a sum such as 0,3+2,2", |b: Builder, v| Ok(b.piece(v.parse()?))).key("piece"),
    row("shape", Name(names::<Shape>), "The board's surface, flat by default; hex has hexagons", |b: Builder, v| Ok(b.shape(v.parse()?))).key("shape"),
    row("start", Cell, "The first cell: ROW,COL from 0,0 at the top left, a chess square, or a vertex", |b, v| v.cell(b, Builder::start)).key("start"),
    row("end", Cell, "The last cell", |b, v| v.cell(b, Builder::end)).key("end"),
    row("hole", Cell, "Remove a cell or a vertex", |b, v| v.cell(b, Builder::hole)).key("holes").repeated(),
    row("title", Text("TEXT"), "The heading of pictures", |b: Builder, v| Ok(b.title(v.text()?))).key("title").of(&[]),
];

#[rustfmt::skip]
pub(crate) const RULES: &[Row<Builder>] = &[
    row("clue", Clue, "This cell is the Nth, from 1", |b, v| v.clue(b, Builder::clue)).key("clues").repeated(),
    row("begin", Cells, "The first cells as played so far, such as 'a1 b3 d4'", |b, v| v.cells(b, Builder::begin)).key("begin"),
    row("link", Move, "The tour uses this move", |b, v| v.pair(b, Builder::link)).key("links").repeated(),
    row("wall", Move, "The tour does not use this move", |b, v| v.pair(b, Builder::wall)).key("walls").repeated(),
    row("via", Cell, "A waypoint; the tour meets them in the order given", |b, v| v.cell(b, Builder::via)).key("via").repeated().needs(&[Without("waypoints")]),
    row("symmetry", Name(names::<Symmetry>), "This maps the tour's moves to themselves", |b: Builder, v| Ok(b.symmetry(v.parse()?))).key("symmetry"),
    row("magic", Name(names::<Magic>), "These lines of the order matrix have equal sums", |b: Builder, v| Ok(b.magic(v.parse()?))).key("magic"),
    row("uncrossed", Switch, "No two moves cross", |b: Builder, v| Ok(b.uncrossed(v.switch()?))).key("uncrossed"),
    row("require", Requirement, REQUIRE, |b: Builder, v| Ok(b.require(v.text()?))).key("require").repeated(),
    row("optional", Region, "The tour may leave these out: '*' for all, or cells and rectangles such as 'a1:d4 h8'", |b, v| v.region(b, Builder::optional, Builder::optional_cells)).key("optional").repeated(),
];

const REQUIRE: &str = "Compare two sums by <=, = or >=, as in 'straight(*) = 0' or 'move(c3-e4) <= turn(e4)'. \
    A sum adds whole numbers and counts, each with any factor: move(A-B), crossings, and visit, end, inside, border, \
    turn, acute, right, obtuse or straight of cells as for --optional";

/// All those rows, in the order in which they are applied.
pub(crate) fn rules() -> impl Iterator<Item = &'static Row<Builder>> + Clone {
    BOARD.iter().chain(RULES)
}

impl Builder {
    /// Applies an option that states a problem, as the command line spells it. It also takes a `title`.
    /// The value of a switch such as `closed` is empty, `true` or `false`.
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
        match rules().find(|row| row.keyword.name == option) {
            Some(row) => (row.apply)(self, &Value::from(value)),
            None => refuse!("{} is not an option of a problem", quoted(option)),
        }
    }
}
