//! Puzzles on pages of paper, and their key.
//!
//! SVG has no pages. Here they follow one another down a picture as wide as the paper, which a
//! browser cuts at the right places when it prints.

use std::io::Write;

use itertools::Itertools;
use svg::{
    Document,
    node::{
        Blob,
        element::{self, Group},
    },
};

use super::{
    Look, Style,
    canvas::{Canvas, LARGEST_CELL},
    ink, limits,
    paper::{MM, Paper, Slots},
    paragraph::{self, paragraph},
    picture::{self, Picture},
};
use crate::{
    answer::Tour,
    check,
    problem::{Problem, Site},
    runtime::{Error, Result, one_line, refuse},
    write::{drawing::Spot, instruction},
};

const MARGIN: f32 = 14.0 * MM;
const TITLE_FONT: f32 = 7.0 * MM;
const TEXT_FONT: f32 = 3.75 * MM;
/// The room beside a puzzle, and above it for its number.
const SPACING: Spot = Spot::new(7.0 * MM, 11.0 * MM);

/// The sides of a printed cell: the least that can be read, and the most that looks right.
const LEGIBLE_CELL: f32 = 4.5 * MM;
const LARGEST_PRINTED_CELL: f32 = 22.0 * MM;
/// The key has a number in each cell, and viewers stall on more.
const MOST_CELLS: usize = 100_000;

/// The blank puzzles, or their solutions.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Puzzles,
    Key,
}

impl Part {
    /// The most puzzles on a page, and the least cell that they shrink to. A pencil needs more room than the eye.
    fn density(self) -> (usize, f32) {
        match self {
            Self::Puzzles => (6, 8.0 * MM),
            Self::Key => (12, 5.5 * MM),
        }
    }
}

/// Puzzles to print in black and white, under a title and their rule, and the key to them.
///
/// A page takes up to six puzzles, and fewer if their cells would be too small to write in. More
/// pages follow in the same SVG. A puzzle with another rule than the one before begins a new page.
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
    look: Look,
    entries: Vec<Entry>,
    cells: usize,
}

#[derive(Clone, Debug)]
struct Entry {
    number: usize,
    puzzle: Problem,
    rule: String,
    solution: Vec<Site>,
}

impl Worksheet {
    /// Begins a worksheet with no puzzles.
    pub fn new(paper: Paper) -> Self {
        Self { paper, title: None, look: Look::default(), entries: Vec::new(), cells: 0 }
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

    /// Says whether that many more puzzles of this problem's size can be added, before any is made.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if one or its rule is too large to read on a page, or all would be too many to open.
    pub fn admits(&self, problem: &Problem, puzzles: usize) -> Result<()> {
        limits::capacity(problem, self.look)?;
        let area = self.area(self.heading(problem, &instruction::sentence(problem), Part::Key).1);
        if area.y < self.paper.size().y / 3.0 {
            refuse!("the title and the rule would fill most of the page: leave them out by --no-caption");
        }
        let scale = Slots::fitting(area, self.canvas(problem).size(), SPACING, 1, 0.0).scale;
        if scale * f32::from(LARGEST_CELL) < LEGIBLE_CELL {
            refuse!(
                "the {} is too large to read on one page of {}: `draw` makes a picture of any size",
                problem.layout(),
                self.paper
            );
        }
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
        self.admits(puzzle, 1)?;
        if solution.layout != *puzzle.layout() {
            refuse!("the solution is for the {}, and the puzzle for the {}", solution.layout, puzzle.layout());
        }
        check::tour(puzzle, &solution.sites)?;
        let (number, rule) = (self.entries.len() + 1, instruction::sentence(puzzle));
        self.entries.push(Entry { number, puzzle: puzzle.as_puzzle(), rule, solution: solution.sites.clone() });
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
        let Some(first) = self.entries.first() else { refuse!("the worksheet has no puzzles") };
        let pages =
            self.entries.chunk_by(|a, b| a.rule == b.rule).flat_map(|alike| self.pages(alike, part)).collect_vec();
        let (paper, total) = (self.paper.size(), pages.len());
        let size = Spot::new(paper.x, paper.y * total as f32).rounded();
        let document = picture::document(&self.name(&first.puzzle, part), size)
            .set("width", format!("{}mm", size.x / MM))
            .set("height", format!("{}mm", size.y / MM))
            .add(element::Style::new(format!("@page {{ size: {}; margin: 0 }}", self.paper)));
        let placed = pages.into_iter().enumerate().map(|(index, page)| {
            let footer = ink::text(
                format!("Page {} of {total}", index + 1),
                Spot::new(paper.x / 2.0, paper.y - 0.8 * MARGIN),
                TEXT_FONT,
            );
            let footer = footer.set("class", "caption").set("text-anchor", "middle").set("font-size", 0.8 * TEXT_FONT);
            ink::moved(if total > 1 { page.add(footer) } else { page }, Spot::new(0.0, paper.y * index as f32))
        });
        let picture = Picture { document: placed.fold(document, Document::add), is_pdf: self.look.is_pdf };
 picture.write(&mut out).map_err(Error::io("cannot write the worksheet"))
    }

    /// The pages of some puzzles with one rule.
    fn pages(&self, entries: &[Entry], part: Part) -> Vec<Group> {
        let (heading, top) = self.heading(&entries[0].puzzle, &entries[0].rule, part);
        let sizes = entries.iter().map(|entry| self.canvas(&entry.puzzle).size());
        let largest = sizes.fold(Spot::ZERO, |a, b| Spot::new(a.x.max(b.x), a.y.max(b.y)));
        let ((most, least_cell), area, cell) = (part.density(), self.area(top), f32::from(LARGEST_CELL));
        let slots = Slots::fitting(area, largest, SPACING, most.min(entries.len()), least_cell / cell);
        let scale = slots.scale.min(LARGEST_PRINTED_CELL / cell);
        let pitch = Spot::new(
            area.x / slots.across as f32,
            (area.y / slots.down as f32).min(largest.y * scale + 2.0 * SPACING.y),
        );
        let panel = |(index, entry): (usize, &Entry)| {
            let (col, row) = ((index % slots.across) as f32, (index / slots.across) as f32);
            let left = (self.paper.size().x - area.x) / 2.0 + (col + 0.5) * pitch.x;
            let panel = ink::moved(self.panel(entry, part, scale), Spot::new(left, top + row * pitch.y + SPACING.y));
            // As text, a panel takes a small part of the memory that its elements take.
            Blob::new(panel.to_string())
        };
        let page = |entries: &[Entry]| ink::group("page", entries.iter().enumerate().map(panel)).add(heading.clone());
        entries.chunks(slots.count().min(most)).map(page).collect()
    }

    /// One puzzle, which hangs from the middle of its top edge, under its number.
    fn panel(&self, entry: &Entry, part: Part, scale: f32) -> Group {
        let canvas = self.canvas(&entry.puzzle);
        let drawing = if part == Part::Key { canvas.tour(&entry.solution) } else { canvas.blank() };
        let left = -canvas.size().x * scale / 2.0;
        let drawing = drawing.set("transform", format!("translate({left:.1} 0) scale({scale:.4})"));
        let label = ink::text(format!("Puzzle {}", entry.number), Spot::new(left, -0.9 * TEXT_FONT), TEXT_FONT);
        let label = label.set("class", "caption").set("font-size", TEXT_FONT).set("font-weight", "bold");
        (self.entries.len() > 1).then_some(label).into_iter().fold(ink::group("puzzle", [drawing]), Group::add)
    }

    fn canvas<'p>(&self, puzzle: &'p Problem) -> Canvas<'p> {
        let usual = if instruction::asks_for_a_line(puzzle) { Style::Line } else { Style::Numbers };
        let look = self.look.style(self.look.style.unwrap_or(usual));
        Canvas { palette: &ink::PRINT, ..Canvas::with_cell(puzzle, 1, look, LARGEST_CELL) }
    }

    /// The title and the rule, and where they end.
    fn heading(&self, first: &Problem, rule: &str, part: Part) -> (Group, f32) {
        if !self.look.has_caption {
            return (Group::new(), MARGIN);
        }
        let width = self.paper.size().x - 2.0 * MARGIN;
        let (title, end) = paragraph::heading(
            &self.name(first, part),
            TITLE_FONT,
            width,
            Spot::new(MARGIN, MARGIN - TITLE_FONT / 2.0),
        );
        let (rule, end) = paragraph("rule", rule, TEXT_FONT, width, Spot::new(MARGIN, end + 2.0 * MM));
        (Group::new().add(title).add(rule), end + MM)
    }

    fn name(&self, first: &Problem, part: Part) -> String {
        let kind = if first.geometry().knights_rectangle().is_some() { "Knight's tour" } else { "Number path" };
        let title = one_line(self.title.as_deref().or(first.title()).unwrap_or(kind));
        format!("{title}{}", if part == Part::Key { ": answers" } else { "" })
    }

    /// The room for puzzles below a heading. The spacing of the outer ones lies in the margins.
    fn area(&self, top: f32) -> Spot {
        self.paper.size() - Spot::new(2.0 * MARGIN - SPACING.x, top + MARGIN + TEXT_FONT)
    }
}
