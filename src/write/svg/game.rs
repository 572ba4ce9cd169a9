//! Draws the moves that were played, under the reason why a game is lost.

use itertools::Itertools;
use svg::{Node, node::element::Path};

use super::{
    Style,
    canvas::Canvas,
    ink::{self, INK, stroked},
    key::{Key, Sample},
};
use crate::problem::{Problem, Site};

/// A pale shade of the line's blue.
const PLAYED: &str = "#d3e4f0";
/// The lost moves of more cells than this would be a web.
const MOST_STRANDED: usize = 2;

/// What is drawn of a game. All of it is empty if no move was played.
#[derive(Default)]
pub(super) struct Game {
    pub tint: Option<Path>,
    pub shapes: Vec<Box<dyn Node>>,
}

impl Canvas<'_> {
    /// The cell that the piece has reached, if it has moved from the start.
    pub fn piece(&self) -> Option<Site> {
        let from_the_start = self.problem.pins().iter().enumerate().take_while(|(step, pin)| pin.step == *step);
        let reached = from_the_start.skip(1).last().map(|(_, pin)| pin.site);
        reached.filter(|_| self.problem.stretches().is_some())
    }

    pub fn game(&self) -> Game {
        let played = self.problem.played_moves();
        if played.is_empty() {
            return Game::default();
        }
        let cells = played.iter().flat_map(|&(from, to)| [from, to]).unique();
        let mut shapes = self.line(&played, false, Style::Both, None);
        let ring = |site| ink::disc(self.drawing.centre(site), (0.4 * self.cell).round().max(5.0), "none");
        let ring = self.piece().map(|site| ring(site).set("stroke", INK).set("stroke-width", 1.3 * self.stroke()));
        shapes.extend(ring.map(|ring| ring.set("class", "reached").into()));
        Game { tint: Some(self.cells(cells, PLAYED).set("class", "played")), shapes }
    }

    /// The first rows of the key to any reason.
    pub fn key_of_game(&self) -> Key {
        let mut key = Key::default();
        if !self.problem.played_moves().is_empty() {
            key.add(Sample::Line(self.palette.line, 3.0), "The blue line shows the moves that were played.");
        }
        if let Some(piece) = self.piece() {
            key.add(Sample::Ring, format!("The piece stands in the black ring, on {}.", self.problem.cell(piece)));
        }
        key
    }

    /// The moves that a few cells had, before the game took those neighbours off the `board`.
    pub fn lost_moves(&self, stranded: &[Site], board: &Problem, key: &mut Key) -> Option<Path> {
        let moves = self.moves_from(stranded.iter().copied().filter(|_| stranded.len() <= MOST_STRANDED));
        let outline: String = moves.filter(|&(_, to)| board.is_hole(to)).map(|lost| self.track(lost)).collect();
        (!outline.is_empty()).then(|| {
            let cell = self.problem.layout().nouns().0;
            key.add(
                Sample::Dashes,
                format!("A dashed line is a move that is lost, since it leads to a played {cell}."),
            );
            stroked(outline, INK, 1.0).set("stroke-dasharray", 4).set("class", "lost")
        })
    }
}
