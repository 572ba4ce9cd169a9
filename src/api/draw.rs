//! Shows a problem without its answer, or with a stored one.

use std::io::{Read, Write};

use itertools::Itertools;

use super::{Format, Printer, cannot_write, stored_reason::retold, verify::read_answers};
use crate::{
    answer::Reason,
    problem::Cell,
    read::answer::Answer,
    runtime::{Budget, Options, Result, plural, refuse},
    write::{puzzle, svg::Chart},
};

impl Printer {
    /// Writes the problem itself: as a blank picture, as a [model](crate::Problem::model), or for text, a matrix and CSV as a grid in the
    /// standard spelling, which a [`Reader`](crate::Reader) reads back.
    ///
    /// A grid has the holes, the walls, and the clues or the waypoints. The piece, the shape and the other rules
    /// must be given to its reader again, and so must the fact that its numbers are waypoints.
    ///
    /// ```
    /// use knightsat::{Format, Printer, Problem};
    ///
    /// let puzzle = Problem::board(2, 3).piece("king".parse()?).hole((1, 1)).clue((0, 0), 1).clue((1, 2), 5).build()?;
    /// let mut grid = Vec::new();
    /// Printer::new(&puzzle, Format::Text)?.problem(&mut grid)?;
    /// assert_eq!(grid, b"1 . .\n. # 5\n");
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for another format, and for what no grid can state: a
    /// box, a graph, a link, a wall that it cannot draw, or waypoints with clues or with other ends than the first and the last.
    pub fn problem(&self, mut out: impl Write) -> Result<()> {
        match self.format {
            Format::Svg | Format::Pdf => self.artist().blank()?.write(&mut out),
            Format::Text | Format::Matrix | Format::Csv => {
                out.write_all(puzzle::grid(&self.problem, self.columns())?.as_bytes())
            }
            Format::Model => out.write_all(self.problem.model()?.as_bytes()),
            Format::Moves | Format::Json | Format::None | Format::Chess => {
                refuse!("a problem is written as text, a matrix, CSV, a model or a picture")
            }
        }
        .map_err(cannot_write)
    }

    /// Where the cells are in the picture that [`problem`](Self::problem) draws. Its clues may make
    /// that larger than the picture of an answer.
    ///
    /// # Errors
    ///
    /// Those of drawing it: the picture is too large, or past the memory limit.
    pub fn problem_chart(&self) -> Result<Chart<'_>> {
        self.artist().blank_chart()
    }

    /// Where the cells are in the picture of one tour or of a reason. For a tour of a graph without positions, the
    /// look must [keep the places](crate::Look::keep_places).
    ///
    /// # Errors
    ///
    /// As for [`problem_chart`](Self::problem_chart).
    pub fn answer_chart(&self) -> Result<Chart<'_>> {
        self.artist().answer_chart()
    }

    /// Where the cells are in the heat map of a [count](Self::count).
    ///
    /// # Errors
    ///
    /// As for [`problem_chart`](Self::problem_chart).
    pub fn heat_chart(&self) -> Result<Chart<'_>> {
        self.artist().heat_chart()
    }

    /// The key to the picture of a reason, for a program that shows the picture without its caption. A row is a sample
    /// of a mark, as an SVG document, and the sentence that says what it means.
    ///
    /// # Errors
    ///
    /// As for [`problem_chart`](Self::problem_chart), and [`Error::Input`](crate::Error::Input) for the
    /// reason of another problem.
    pub fn legend(&self, reason: &Reason) -> Result<Vec<(String, String)>> {
        self.refuse_foreign(&reason.layout)?;
        self.artist().legend(reason)
    }

    /// Draws a path that is given by its cells, whatever the printer's format. It may leave cells out and break rules.
    ///
    /// ```
    /// use knightsat::{Cell::Square, Format, Printer, Problem};
    ///
    /// let (printer, mut picture) = (Printer::new(&Problem::board(3, 3).build()?, Format::Svg)?, Vec::new());
    /// printer.draw_path(&[Square(0, 0), Square(1, 2), Square(2, 0)], &mut picture)?;
    /// assert!(printer.draw_path(&[Square(0, 0), Square(0, 1)], &mut picture).is_err());
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless the cells differ and moves join them, in a cycle if the problem is closed.
    pub fn draw_path(&self, cells: &[Cell], mut out: impl Write) -> Result<()> {
        let problem = &self.problem;
        let is_joined = || problem.moves_along(cells).all(|(a, b)| problem.has_move(a, b));
        let sites = cells.iter().map(|&cell| problem.layout().site(cell).filter(|_| problem.has_cell(cell)));
        match sites.collect::<Option<Vec<_>>>() {
            Some(sites) if !sites.is_empty() && sites.iter().all_unique() && is_joined() => {
                self.artist().tour(&sites)?.write(&mut out).map_err(cannot_write)
            }
            _ => refuse!(
                "these cells are no {} of the {}",
                if problem.is_closed() { "cycle" } else { "path" },
                problem.layout()
            ),
        }
    }

    /// Checks an answer as [`verify_answer`](crate::evidence::verify_answer) does, and draws it, whatever the
    /// printer's format. Several tours make a contact sheet, and of several reasons the first is drawn.
    ///
    /// ```
    /// use knightsat::{Format, Options, Printer, Problem};
    ///
    /// let printer = Printer::new(&Problem::board(2, 2).piece("wazir".parse()?).build()?, Format::Svg)?;
    /// let mut picture = Vec::new();
    /// printer.draw_stored(&Options::default(), "a1 a2 b2 b1".as_bytes(), &mut picture)?;
    /// assert!(printer.draw_stored(&Options::default(), "a1 b2 a2 b1".as_bytes(), &mut picture).is_err());
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`verify_answer`](crate::evidence::verify_answer), and then nothing is written.
    pub fn draw_stored(&self, options: &Options, answer: impl Read, mut out: impl Write) -> Result<()> {
        let artist = self.artist();
        let capacity = artist.capacity()?;
        let (mut tours, mut reason) = (Vec::new(), None);
        read_answers(&self.problem, options, answer, |answer| match answer {
            Answer::Tour { sites, .. } | Answer::Record { sites, .. } if tours.len() <= capacity => {
                tours.push((sites, format!("Tour {}", tours.len() + 1)))
            }
            Answer::Impossible(kind, sites, weights) if reason.is_none() => reason = Some((kind, sites, weights)),
            _ => {}
        })?;
        let picture = match (reason, &tours[..]) {
            (Some((kind, sites, weights)), _) => {
                artist.reason(&retold(&self.problem, kind, sites, weights, &Budget::new(options))?)
            }
            (None, [(sites, _)]) => artist.tour(sites),
            _ if tours.len() <= capacity => artist.contact_sheet(&tours),
            _ => refuse!(
                "a picture of more than {} of this problem would be too large to open: store fewer",
                plural(capacity, "tour")
            ),
        };
        picture?.write(&mut out).map_err(cannot_write)
    }
}
