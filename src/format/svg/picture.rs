//! A drawing with its title and caption, as a document.

use std::io::{self, Write};

use svg::{
    Document,
    node::element::{Group, Rectangle, Text, Title},
};

use crate::problem::{
    Problem,
    drawing::{FONT, LETTER},
    one_line,
};

pub(super) const MARGIN: f32 = 16.0;
pub(super) const LINE_HEIGHT: f32 = 20.0;
const NARROWEST: f32 = 400.0;

pub(crate) struct Picture(Document);

impl Picture {
    /// The drawing between the problem's title and a caption.
    pub(super) fn new(problem: &Problem, drawing: Group, (width, height): (f32, f32), caption: &str) -> Self {
        let inner = width.max(NARROWEST);
        let title = problem.title().map(one_line);
        let (heading, top) = paragraph(title.as_deref().unwrap_or(""), inner / 1.15, MARGIN);
        let top = top + if title.is_some() { 8.0 } else { 0.0 };
        let (below, bottom) = paragraph(caption, inner, top + height + 4.0);
        let (full_width, full_height) = ((inner + 2.0 * MARGIN).ceil(), (bottom + MARGIN).ceil());
        let document = Document::new()
            .set("viewBox", (0, 0, full_width, full_height))
            .set("width", full_width)
            .set("height", full_height)
            .set("font-family", "sans-serif")
            .set("font-size", FONT)
            .add(Title::new(title.unwrap_or_else(|| problem.to_string())))
            .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"))
            .add(heading.set("font-weight", "bold"))
            .add(moved(drawing, MARGIN + (inner - width) / 2.0, top))
            .add(below);
        Self(document)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.0)
    }
}

pub(super) fn moved(group: Group, x: f32, y: f32) -> Group {
    group.set("transform", format!("translate({x} {y})"))
}

/// Text wrapped to a width, and where it ends.
fn paragraph(text: &str, width: f32, top: f32) -> (Group, f32) {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if (line.chars().count() + 1 + word.chars().count()) as f32 * LETTER <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.into_iter().fold((Group::new(), top), |(group, y), line| {
        (group.add(Text::new(line).set("x", MARGIN).set("y", y + LINE_HEIGHT)), y + LINE_HEIGHT)
    })
}
