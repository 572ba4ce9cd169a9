//! Lays puzzles or their solutions out on pages of paper.
//!
//! SVG has no pages. Here they follow one another down a picture as wide as the paper, which a
//! browser cuts at the right places when it prints, and so does the conversion to PDF.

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
    ink,
    paper::{MM, Paper, Slots},
    paragraph::{self, paragraph},
    picture::{self, Picture},
    syllables,
};
use crate::{
    problem::{Difficulty, Problem, Site},
    runtime::{Result, one_line, refuse},
    write::{
        drawing::{Spot, width},
        instruction,
    },
};

const MARGIN: f32 = 14.0 * MM;
const TITLE_FONT: f32 = 7.0 * MM;
const TEXT_FONT: f32 = 3.75 * MM;
/// The room beside a puzzle, and above it for its label.
const SPACING: Spot = Spot::new(7.0 * MM, 11.0 * MM);
/// A label shrinks to the width of its puzzle, but to no less than this.
const SMALLEST_LABEL: f32 = 2.0 * MM;

/// The sides of a printed cell: the least that can be read, and the most that looks right.
const LEGIBLE_CELL: f32 = 4.5 * MM;
const LARGEST_PRINTED_CELL: f32 = 22.0 * MM;

/// The blank puzzles, or their solutions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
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

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub number: usize,
    pub puzzle: Problem,
    pub rule: String,
    pub difficulty: Option<Difficulty>,
    pub solution: Vec<Site>,
    /// The text in the cells, if it is that kind of puzzle.
    pub pieces: Vec<String>,
}

/// One part of a worksheet, as it is laid out.
pub(super) struct Pages<'a> {
    pub paper: Paper,
    pub look: Look,
    pub title: Option<&'a str>,
    pub entries: &'a [Entry],
    pub part: Part,
}

impl Pages<'_> {
    /// Fails if a page has no room for this puzzle under its heading.
    pub fn admit(&self, puzzle: &Problem, rule: &str) -> Result<()> {
        let area = self.area(self.heading(&self.name(puzzle.title(), puzzle), rule).1);
        if area.y < self.paper.size().y / 3.0 {
            refuse!("the title and the rule would fill most of the page: leave them out by --no-caption");
        }
        let scale = Slots::fitting(area, self.canvas(puzzle, &[]).size(), SPACING, 1, 0.0).scale;
        if scale * f32::from(LARGEST_CELL) < LEGIBLE_CELL {
            refuse!(
                "the {} is too large to read on one page of {}: `draw` alone makes a picture of any size",
                puzzle.layout(),
                self.paper
            );
        }
        Ok(())
    }

    /// There must be an entry.
    pub fn picture(&self, sheet_number: &str) -> Picture {
        let pages = self.entries.chunk_by(|a, b| a.rule == b.rule).flat_map(|alike| self.pages(alike)).collect_vec();
        let (paper, total) = (self.paper.size(), pages.len());
        let size = Spot::new(paper.x, paper.y * total as f32).rounded();
        let document = picture::document(&self.name(common_title(self.entries), &self.entries[0].puzzle), size)
            .set("width", format!("{}mm", size.x / MM))
            .set("height", format!("{}mm", size.y / MM))
            .add(element::Style::new(format!("@page {{ size: {}; margin: 0 }}", self.paper)));
        let sheet = if self.part == Part::Key { "Key to sheet" } else { "Sheet" };
        let placed = pages.into_iter().enumerate().map(|(index, page)| {
            let place = if total > 1 { format!(" · Page {} of {total}", index + 1) } else { String::new() };
            let foot = Spot::new(paper.x / 2.0, paper.y - 0.8 * MARGIN);
            let footer = ink::text(format!("{sheet} {sheet_number}{place}"), foot, TEXT_FONT);
            let footer = footer.set("class", "caption").set("text-anchor", "middle").set("font-size", 0.8 * TEXT_FONT);
            ink::moved(page.add(footer), Spot::new(0.0, paper.y * index as f32))
        });
        Picture { document: placed.fold(document, Document::add), is_pdf: self.look.is_pdf }
    }

    /// The pages of some puzzles with one rule.
    fn pages(&self, entries: &[Entry]) -> Vec<Group> {
        let name = self.name(common_title(entries), &entries[0].puzzle);
        let (heading, top) = self.heading(&name, &entries[0].rule);
        let sizes = entries.iter().map(|entry| self.canvas(&entry.puzzle, &entry.pieces).size());
        let largest = sizes.fold(Spot::ZERO, |a, b| Spot::new(a.x.max(b.x), a.y.max(b.y)));
        let ((most, least_cell), area, cell) = (self.part.density(), self.area(top), f32::from(LARGEST_CELL));
        let least_cell = least_cell * f32::from(syllables::cell_for(&entries[0].pieces)) / cell;
        let slots = Slots::fitting(area, largest, SPACING, most.min(entries.len()), least_cell / cell);
        let scale = slots.scale.min(LARGEST_PRINTED_CELL / cell);
        let pitch = Spot::new(
            area.x / slots.across as f32,
            (area.y / slots.down as f32).min(largest.y * scale + 2.0 * SPACING.y),
        );
        let is_titled = self.title.is_some() || common_title(entries).is_none();
        let panel = |(index, entry): (usize, &Entry)| {
            let (col, row) = ((index % slots.across) as f32, (index / slots.across) as f32);
            let left = (self.paper.size().x - area.x) / 2.0 + (col + 0.5) * pitch.x;
            let panel = self.panel(entry, &self.label(entry, is_titled), scale, pitch.x);
            // As text, a panel takes a small part of the memory that its elements take.
            Blob::new(ink::moved(panel, Spot::new(left, top + row * pitch.y + SPACING.y)).to_string())
        };
        let page = |entries: &[Entry]| ink::group("page", entries.iter().enumerate().map(panel)).add(heading.clone());
        entries.chunks(slots.count().min(most)).map(page).collect()
    }

    /// A puzzle's number, its own title unless that heads the page, and its difficulty.
    fn label(&self, entry: &Entry, is_titled: bool) -> String {
        let title =
            entry.puzzle.title().filter(|&title| is_titled && self.look.has_caption && Some(title) != self.title);
        let number = format!("Puzzle {}", entry.number);
        let number = (self.entries.len() > 1 && title != Some(&number)).then_some(number);
        let difficulty = entry.difficulty.filter(|_| self.look.has_caption).map(|difficulty| difficulty.to_string());
        [number, title.map(one_line), difficulty].into_iter().flatten().join(" · ")
    }

    /// One puzzle, which hangs from the middle of its top edge, under its label.
    fn panel(&self, entry: &Entry, label: &str, scale: f32, pitch: f32) -> Group {
        let canvas = self.canvas(&entry.puzzle, &entry.pieces);
        let is_blank = self.part == Part::Puzzles && entry.pieces.is_empty();
        let drawing = if is_blank { canvas.blank() } else { canvas.tour(&entry.solution) };
        let left = -canvas.size().x * scale / 2.0;
        let drawing = drawing.set("transform", format!("translate({left:.1} 0) scale({scale:.4})"));

        let room = (pitch - SPACING.x) / 2.0 - left;
        let font = (room / width(label)).clamp(SMALLEST_LABEL, TEXT_FONT).floor();
        let label = (!label.is_empty()).then(|| {
            let label = ink::text(abridged(label, room / font), Spot::new(left, -0.9 * TEXT_FONT), font);
            label.set("class", "caption").set("font-size", font).set("font-weight", "bold")
        });
        label.into_iter().fold(ink::group("puzzle", [drawing]), Group::add)
    }

    fn canvas<'p>(&self, puzzle: &'p Problem, pieces: &'p [String]) -> Canvas<'p> {
        let style = match (pieces, self.part) {
            ([], _) if instruction::asks_for_a_line(puzzle) => self.look.style.unwrap_or(Style::Line),
            ([], _) => self.look.style.unwrap_or(Style::Numbers),
            (_, Part::Puzzles) => Style::Numbers,
            (_, Part::Key) => self.look.style.unwrap_or(Style::Both),
        };
        Canvas { palette: &ink::PRINT, pieces, ..Canvas::with_cell(puzzle, 1, self.look.style(style), LARGEST_CELL) }
    }

    /// The title and the rule, and where they end.
    fn heading(&self, name: &str, rule: &str) -> (Group, f32) {
        if !self.look.has_caption {
            return (Group::new(), MARGIN);
        }
        let room = self.paper.size().x - 2.0 * MARGIN;
        let (title, end) = paragraph::heading(name, TITLE_FONT, room, Spot::new(MARGIN, MARGIN - TITLE_FONT / 2.0));
        let (rule, end) = paragraph("rule", rule, TEXT_FONT, room, Spot::new(MARGIN, end + 2.0 * MM));
        (Group::new().add(title).add(rule), end + MM)
    }

    /// The worksheet's title, or else the `own` one of some puzzles, or else the kind of the first.
    fn name(&self, own: Option<&str>, first: &Problem) -> String {
        let kind = match first.geometry().knights_rectangle() {
            Some(_) => "Knight's tour",
            None if self.entries.iter().any(|entry| !entry.pieces.is_empty()) => "Word path",
            None => "Number path",
        };
        format!(
            "{}{}",
            one_line(self.title.or(own).unwrap_or(kind)),
            if self.part == Part::Key { ": answers" } else { "" }
        )
    }

    /// The room for puzzles below a heading. The spacing of the outer ones lies in the margins.
    fn area(&self, top: f32) -> Spot {
        self.paper.size() - Spot::new(2.0 * MARGIN - SPACING.x, top + MARGIN + TEXT_FONT)
    }
}

/// The title of the first puzzle, if no other has another. A file's title stands above its first grid.
fn common_title(entries: &[Entry]) -> Option<&str> {
    let mut titles = entries.iter().filter_map(|entry| entry.puzzle.title());
    entries[0].puzzle.title().filter(|&first| titles.all(|title| title == first))
}

/// The text, with an ellipsis for its middle if it is wider than the room, which is in sizes of its font.
fn abridged(text: &str, room: f32) -> String {
    if width(text) <= room {
        return text.into();
    }
    let half = (room - width("…")) / 2.0;
    let starts = || text.char_indices().map(|(at, _)| at);
    let head = starts().take_while(|&at| width(&text[..at]) <= half).last().unwrap_or(0);
    let tail = starts().rev().take_while(|&at| width(&text[at..]) <= half).last().unwrap_or(text.len());
    format!("{}…{}", &text[..head], &text[tail..])
}
