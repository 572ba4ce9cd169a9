//! Draws the weights of a reason.

use svg::node::element::Group;

use super::{
    canvas::Canvas,
    ink::{GREEN, ORANGE, SKY},
};
use crate::{answer::Weights, write::weights::Labels};

const COLOURS: &str = "An orange cell weighs more than 0, and a blue one less. A green one weighs 0 and is in a group.";

impl Canvas<'_> {
    /// The drawing, and the sentences that explain it.
    pub fn weights(&self, weights: &Weights) -> (Group, String) {
        let of_sign = |sign| weights.cells.iter().filter(move |cell| cell.1.signum() == sign).map(|cell| cell.0);
        let grouped = weights.groups.iter().flat_map(|group| group.sites.iter().copied());
        let fills = [self.cells(grouped, GREEN), self.cells(of_sign(1), ORANGE), self.cells(of_sign(-1), SKY)];
        let (labels, key) = match Labels::of(weights).filter(|_| self.is_legible()) {
            Some(labels) => (labels.of_cells, labels.key),
            None => (Default::default(), "The text and JSON formats list the weights.".into()),
        };
        (self.coloured(fills, Vec::new(), labels), format!("{COLOURS} {key}"))
    }
}
