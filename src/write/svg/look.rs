//! What a picture shows.

use crate::runtime::{Result, refuse};

/// How a tour is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Style {
    /// The line alone.
    Line,
    /// The number of each step alone.
    Numbers,
    /// The line, with the numbers on it.
    Both,
}

/// The options of a picture.
///
/// ```
/// use knightsat::{Format, Look, Printer, Problem, pictures::Style};
///
/// let line_art = Look::default().style(Style::Line).caption(false);
/// let printer = Printer::new(&Problem::board(8, 8).build()?, Format::Svg)?.look(line_art)?;
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Look {
    pub(super) style: Option<Style>,
    pub(super) has_labels: bool,
    pub(super) has_caption: bool,
    pub(super) is_animated: bool,
    pub(super) keeps_places: bool,
    pub(super) is_pdf: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            style: None,
            has_labels: false,
            has_caption: true,
            is_animated: false,
            keeps_places: false,
            is_pdf: false,
        }
    }
}

impl Look {
    /// Sets how tours are shown. The default is both, or the line where cells are too small for
    /// numbers. A style with numbers makes the picture as large as they need.
    pub fn style(self, style: Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Sets whether files and ranks are named beside the board. A box gets its coordinates.
    pub fn labels(self, has_labels: bool) -> Self {
        Self { has_labels, ..self }
    }

    /// Sets whether the title and the caption are shown, as they are by default.
    pub fn caption(self, has_caption: bool) -> Self {
        Self { has_caption, ..self }
    }

    /// Sets whether a browser plays each tour over and over. Other viewers show the whole tour.
    pub fn animate(self, is_animated: bool) -> Self {
        Self { is_animated, ..self }
    }

    /// Sets whether the vertices of a graph without positions stand in the same places in every picture, as a
    /// [`Chart`](crate::pictures::Chart) has them. By default, a single tour runs around the circle.
    pub fn keep_places(self, keeps_places: bool) -> Self {
        Self { keeps_places, ..self }
    }

    pub(crate) fn pdf(self, is_pdf: bool) -> Self {
        Self { is_pdf, ..self }
    }

    /// The look of a text in the cells. By default it has no line, which would give the puzzle away.
    pub(crate) fn for_a_text(self) -> Result<Self> {
        if self.style == Some(Style::Line) {
            refuse!("--style line shows no text: use numbers for the puzzle, or both for its solution");
        }
        Ok(self.style(self.style.unwrap_or(Style::Numbers)))
    }

    pub(super) fn demands_numbers(self) -> bool {
        matches!(self.style, Some(Style::Numbers | Style::Both))
    }
}
