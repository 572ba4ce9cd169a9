//! Draws a problem with nothing on it but what is given.

use svg::{Node, node::element::Group};

use super::{Style, canvas::Canvas, ink, rules::Scene};

impl Canvas<'_> {
    pub fn blank(&self) -> Group {
        let marks = self.marks(Scene::Blank);
        let ground = self.ground(self.usual_squares(), self.clue_cells().into_iter().chain(marks.tint));
        let given = if self.problem.is_puzzle() && self.has_clues() {
            // With optional cells the end has no number, so its marker must show it.
            let end = self.problem.last().filter(|_| self.problem.has_optional_cells());
            end.map(|site| self.end(site, Style::Numbers)).into_iter().chain([self.clue_numbers().into()]).collect()
        } else {
            self.position()
        };
        ink::group("blank", [ground.into()].into_iter().chain(marks.under).chain(given).chain(marks.over))
    }

    fn clue_numbers(&self) -> Group {
        let lettering = self.bare();
        let numbers = self.clues().flat_map(|(site, number)| self.number(site, number, lettering));
        lettering.group("steps", [ink::group("clue", numbers).set("font-weight", "bold").into()])
    }

    /// The given ends, and the moves that were played, as they would look in a tour.
    fn position(&self) -> Vec<Box<dyn Node>> {
        let played = self.problem.played_moves();
        let style = if self.has_clues() { Style::Both } else { Style::Line };
        let mut shapes = if self.has_clues() { self.line(&played, false, style, None) } else { Vec::new() };
        shapes.extend(self.problem.last().map(|site| self.end(site, style)));
        shapes.extend(self.problem.pinned_at(0).map(|site| self.start(site, style)));
        shapes.extend(self.has_clues().then(|| self.notes(self.clues()).into()));
        shapes
    }
}
