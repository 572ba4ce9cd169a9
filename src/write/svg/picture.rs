//! A drawing with its title and caption, as a document.

use std::io::{self, Write};

use svg::{
    Document,
    node::element::{Group, Title},
};

use super::{
    Look,
    ink::{self, INK},
    key::Key,
    paragraph::{self, paragraph},
};
use crate::{
    problem::Problem,
    runtime::one_line,
    write::{
        drawing::{FONT, Spot},
        pdf,
    },
};

pub(super) const MARGIN: f32 = 16.0;
const TITLE_FONT: f32 = 18.0;
const NARROWEST: f32 = 460.0;

pub(crate) struct Picture {
    pub(super) document: Document,
    pub(super) is_pdf: bool,
}

impl Picture {
    /// The drawing between the problem's title and a caption, or alone if the look has no caption.
    pub(super) fn new(problem: &Problem, look: Look, drawing: Group, size: Spot, caption: &str) -> Self {
        Self::with_key(problem, look, drawing, size, caption, &Key::default())
    }

    /// The same, with a key below the caption.
    pub(super) fn with_key(
        problem: &Problem,
        look: Look,
        drawing: Group,
        size: Spot,
        caption: &str,
        key: &Key,
    ) -> Self {
        let (caption, inner) = (if look.has_caption { caption } else { "" }, inner_width(look, size));
        let (above, origin) = heading(problem, look, size);
        let (below, bottom) =
            paragraph("caption", caption, FONT, inner, Spot::new(MARGIN, origin.y + size.y + gap(caption) / 2.0));
        let (key, bottom) = if look.has_caption { key.draw(inner, Spot::new(MARGIN, bottom)) } else { (None, bottom) };
        let full = Spot::new((inner + 2.0 * MARGIN).ceil(), (bottom + MARGIN).ceil());
        let parts = [above, ink::moved(drawing, origin), below];
        let name = problem.title().map_or_else(|| problem.to_string(), one_line);
        Self { document: parts.into_iter().chain(key).fold(document(&name, full), Document::add), is_pdf: look.is_pdf }
    }

    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        if !self.is_pdf {
            return writeln!(out, "{}", self.document);
        }
        let svg = { self.document }.to_string();
        out.write_all(&pdf::to_pdf(&svg).map_err(io::Error::other)?)
    }
}

/// The title above a drawing of that size, and the top left corner of the drawing.
pub(super) fn heading(problem: &Problem, look: Look, size: Spot) -> (Group, Spot) {
    let title = problem.title().filter(|_| look.has_caption).map(one_line).unwrap_or_default();
    let inner = inner_width(look, size);
    let (above, end) = paragraph::heading(&title, TITLE_FONT, inner, Spot::new(MARGIN, MARGIN - gap(&title) / 2.0));
    (above, Spot::new(MARGIN + (inner - size.x) / 2.0, end + gap(&title)))
}

fn inner_width(look: Look, size: Spot) -> f32 {
    if look.has_caption { size.x.max(NARROWEST) } else { size.x }
}

/// The space between a drawing and a text.
fn gap(text: &str) -> f32 {
    if text.is_empty() { 0.0 } else { 10.0 }
}

/// White paper. A screen reader speaks its name.
pub(super) fn document(name: &str, size: Spot) -> Document {
    Document::new()
        .set("class", "knightsat")
        .set("viewBox", (0, 0, size.x, size.y))
        .set("width", size.x)
        .set("height", size.y)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", FONT)
        .set("fill", INK)
        .add(Title::new(name))
        .add(ink::rectangle(Spot::ZERO, size, "white").set("class", "paper"))
}
