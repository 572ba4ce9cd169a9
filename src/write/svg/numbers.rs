//! The numbers in the cells.

use itertools::Itertools;
use svg::{Node, node::element::Group};

use super::{canvas::Canvas, ink, rules::CLEARING};
use crate::problem::Site;

/// A generous width of a digit, in sizes of its font.
const DIGIT: f32 = 0.62;

/// The size of a drawing's numbers, and what they stand on.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    font: f32,
    /// The radius of the white disc that keeps lines away from a number.
    pub disc: Option<f32>,
}

impl Lettering {
    pub fn group(self, class: &str, numbers: impl IntoIterator<Item = Box<dyn Node>>) -> Group {
        ink::group(class, numbers).set("text-anchor", "middle").set("font-size", self.font)
    }
}

impl Canvas<'_> {
    /// Small numbers of up to that many digits, which leave room for lines.
    pub fn on_discs(&self, digits: usize) -> Lettering {
        let radius = (0.15 + 0.06 * digits as f32).clamp(0.27, 0.42);
        let font = (1.8 * radius / (DIGIT * digits as f32)).min(0.32);
        Lettering { font: (font * self.cell).round(), disc: Some((radius * self.cell).round()) }
    }

    /// Numbers as large as a cell holds between its links. They have discs only where a line could strike them out.
    pub fn bare(&self) -> Lettering {
        let disc = self.has_lines_over_cells().then(|| (CLEARING * self.cell).round());
        let room = match disc.is_some() || !self.problem.links().is_empty() {
            _ if self.drawing.needs_edges() => 0.56,
            true => 1.6 * CLEARING,
            false => 0.76,
        };
        Lettering { font: ((room / (DIGIT * self.digits().max(2) as f32)).min(0.46) * self.cell).round(), disc }
    }

    /// The length of the last step's number.
    pub fn digits(&self) -> usize {
        (self.problem.cell_count() - 1 + self.first_step).to_string().len()
    }

    pub fn number(&self, site: Site, text: impl ToString, lettering: Lettering) -> Vec<Box<dyn Node>> {
        let centre = self.drawing.centre(site);
        let disc = lettering.disc.map(|radius| ink::disc(centre, radius, "white").into());
        disc.into_iter().chain([ink::text(text, centre, lettering.font).into()]).collect()
    }

    /// Clues or weights, on discs, if the cells are large enough to read them.
    pub fn notes(&self, notes: impl IntoIterator<Item = (Site, impl ToString)>) -> Group {
        let notes =
            notes.into_iter().filter(|_| self.is_legible()).map(|(site, note)| (site, note.to_string())).collect_vec();
        let lettering = self.on_discs(notes.iter().map(|(_, note)| note.len()).max().unwrap_or(1));
        lettering.group("steps", notes.into_iter().flat_map(|(site, note)| self.number(site, note, lettering)))
    }
}
