//! Draws the weights of a reason.

use svg::node::element::Group;

use super::{
    canvas::Canvas,
    ink::{GREEN, ORANGE, SKY},
    key::{Key, Sample},
};
use crate::{answer::Weights, write::weights::Labels};

impl Canvas<'_> {
    pub fn weights(&self, weights: &Weights, key: &mut Key) -> Group {
        let of_sign = |sign| weights.cells.iter().filter(move |cell| cell.1.signum() == sign).map(|cell| cell.0);
        let grouped = weights.groups.iter().flat_map(|group| group.sites.iter().copied());
        let fills = [self.cells(grouped, GREEN), self.cells(of_sign(1), ORANGE), self.cells(of_sign(-1), SKY)];
        let cell = self.problem.layout().nouns().0;
        key.add(Sample::Fills(vec![ORANGE, SKY]), format!("An orange {cell} weighs more than 0, and a blue one less."));
        if !weights.groups.is_empty() {
            key.add(Sample::Fills(vec![GREEN]), format!("A green {cell} weighs 0 and is in a group."));
        }
        let (labels, meaning) = match Labels::of(weights).filter(|_| self.is_legible()) {
            Some(labels) => (labels.of_cells, labels.key),
            None => (Default::default(), "The text and JSON formats list the weights.".into()),
        };
        key.add(Sample::Number, meaning);
        self.coloured(fills, Vec::new(), labels)
    }
}
