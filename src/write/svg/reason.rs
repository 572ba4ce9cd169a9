//! Draws a reason why there is no tour.

use itertools::Itertools;
use svg::node::element::{Group, Path};

use super::{
    canvas::{Canvas, Move},
    ground::Squares,
    ink::{self, BLUE, GREEN, GREY, INK, LIGHT, ORANGE, PURPLE, SKY, VERMILION, YELLOW, stroked},
    rules::Scene,
};
use crate::{
    answer::{Reason, ReasonKind},
    check,
    constraints::Graph,
    problem::{Problem, Site},
    runtime::{Budget, Result},
    write::drawing::Spot,
};

const PARTS: [&str; 7] = [ORANGE, SKY, GREEN, YELLOW, PURPLE, VERMILION, BLUE];

const MOST_ARCS_OF_REASON: usize = 24;
/// A reason with more moves than this is clearer without them.
const MOST_MOVES_OF_REASON: usize = 20_000;

impl Canvas<'_> {
    /// A cut's cells are crossed out, and each remaining part has a colour and its moves drawn.
    /// The cells of any other reason are coloured, with their moves if it counts those.
    pub fn reason(&self, reason: &Reason, budget: &Budget) -> Result<Group> {
        let (is_cut, board) = (reason.is_cut(), reason.board(self.problem));
        if reason.colour.is_some() {
            return self.two_colours(&board, budget);
        }
        let coloured = self.sites_by_colour(reason, budget)?;
        let has_moves = self.is_legible() && !matches!(reason.kind, ReasonKind::Clues | ReasonKind::Symmetry);
        let is_shown = |&(from, to): &Move| !is_cut || (from < to && reason.sites.binary_search(&to).is_err());
        let moves = self.moves_from(coloured.iter().flatten().copied().filter(|_| has_moves)).filter(is_shown);
        let moves = moves.filter(|&(_, to)| !board.is_hole(to));
        let mut moves = moves.take(MOST_MOVES_OF_REASON + 1).collect_vec();
        if moves.len() > MOST_MOVES_OF_REASON {
            moves.clear();
        }
        let lines = moves.iter().map(|&(from, to)| ink::joined(self.drawing.segments(from, to))).collect();
        let arm = self.cell * 0.3;
        let cross = |&site: &Site| {
            let Spot { x, y } = self.drawing.centre(site);
            format!("M{} {}l{span} {span}m0 -{span}l-{span} {span}", x - arm, y - arm, span = 2.0 * arm)
        };
        let crosses = reason.sites.iter().filter(|_| is_cut).map(cross).collect();
        let parts = coloured.into_iter().zip(PARTS).filter(|(sites, _)| !sites.is_empty());
        let parts = parts.map(|(sites, colour)| self.cells(sites, colour));
        let mut lines = vec![stroked(lines, INK, 1.0).set("class", "moves")];
        lines.extend(self.arcs(moves.into_iter(), MOST_ARCS_OF_REASON, INK, 0.5));
        let crosses =
            stroked(crosses, INK, (self.cell / 12.0).max(1.0)).set("stroke-linecap", "round").set("class", "cut");
        Ok(self.coloured(parts, lines, self.clues()).add(crosses))
    }

    /// The board with some cells in colour, some lines on it, and a note in some cells.
    pub fn coloured(
        &self,
        parts: impl IntoIterator<Item = Path>,
        lines: Vec<Path>,
        notes: impl IntoIterator<Item = (Site, impl ToString)>,
    ) -> Group {
        let marks = self.marks(Scene::Reason);
        let ground = self.ground(Squares::Chequered, parts.into_iter().map(|part| part.set("class", "part")));
        let shapes = [ground.into()].into_iter().chain(marks.under).chain(lines.into_iter().map(Into::into));
        ink::group("reason", shapes.chain([self.notes(notes).into()]).chain(marks.over))
    }

    /// The colours of a colour count: light and dark where the squares' own alternate, or else red and blue.
    fn two_colours(&self, board: &Problem, budget: &Budget) -> Result<Group> {
        let sites = board.sites();
        let ((second, first), inks): ((Vec<_>, Vec<_>), _) = match self.problem.geometry().chequering() {
            Some(is_dark) => (sites.partition(|&site| is_dark(site)), [LIGHT, GREY]),
            None => {
                let graph = Graph::compile(board, budget)?;
                let colouring = graph.colouring(budget)?;
                let is_blue = |&site: &Site| colouring.colours().is_some_and(|of| of[graph.vertex(site) as usize]);
                (sites.partition(is_blue), [VERMILION, BLUE])
            }
        };
        Ok(self.coloured([self.cells(first, inks[0]), self.cells(second, inks[1])], Vec::new(), self.clues()))
    }

    /// The cells of a reason that take each of the colours.
    fn sites_by_colour(&self, reason: &Reason, budget: &Budget) -> Result<Vec<Vec<Site>>> {
        let mut coloured = vec![Vec::new(); PARTS.len()];
        if !reason.is_cut() {
            coloured[0].extend(&reason.sites);
            return Ok(coloured);
        }
        let mut parts: Vec<Vec<Site>> = Vec::new();
        check::parts(&reason.board(self.problem), &reason.sites, budget, |site, part| {
            parts.resize_with(part + 1, Vec::new);
            parts[part].push(site);
        })?;
        // When the colours run out, a part of one cell shares with others of its kind.
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        let kept = parts.iter().filter(|part| part.len() > 1).count().min(PARTS.len() - 2);
        let colours = (0..kept).chain((kept..PARTS.len()).cycle());
        parts.into_iter().zip(colours).for_each(|(part, colour)| coloured[colour].extend(part));
        Ok(coloured)
    }
}
