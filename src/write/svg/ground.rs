//! The board or the graph, on which everything else is drawn.

use itertools::Itertools;
use svg::node::element::{Group, Path};

use super::{
    canvas::Canvas,
    ink::{self, INK, filled, stroked},
};
use crate::write::drawing::{Seam, Spot};

/// How the squares are told apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Squares {
    Chequered,
    Ruled,
}

impl Canvas<'_> {
    /// A leaper's board is chequered, as in chess. The puzzles of touching cells are played on squared paper.
    pub fn usual_squares(&self) -> Squares {
        if self.problem.geometry().has_short_moves() { Squares::Ruled } else { Squares::Chequered }
    }

    /// The cells, some with a `tint`, and the edges, seams and names around them. Holes are left out.
    pub fn ground(&self, squares: Squares, tints: impl IntoIterator<Item = Path>) -> Group {
        let (geometry, palette) = (self.problem.geometry(), self.palette);
        let lines =
            |cells: Path, width: f32| cells.set("class", "grid").set("stroke", palette.grid).set("stroke-width", width);
        let mut paths = Vec::new();
        // A gap among hexagons has the very shape of a cell, so it is always filled.
        let hole = palette.hole.or(self.drawing.has_hexagons().then_some(ink::HOLE));
        paths.extend(hole.map(|colour| self.cells(self.drawing.enclosed_holes(), colour).set("class", "holes")));
        if self.drawing.needs_edges() {
            let edges = self.moves_from(self.problem.sites()).filter(|(from, to)| from < to);
            paths.push(stroked(edges.map(|edge| self.track(edge)).collect(), palette.grid, 1.5).set("class", "edges"));
        }
        if self.drawing.has_squares() {
            let border: String =
                self.drawing.borders().iter().map(|corners| ink::polygons(corners, [Spot::ZERO].into_iter())).collect();
            let dark_squares = |colour| self.cells(self.problem.sites().filter(|&site| geometry.is_dark(site)), colour);
            let dark = palette.dark.filter(|_| squares == Squares::Chequered);
            paths.push(filled(border.clone(), palette.light).set("class", "board"));
            paths.extend(dark.map(|colour| dark_squares(colour).set("class", "dark")));
            paths.extend(tints);
            // Each line between two squares is a side of a dark one.
            paths.extend(dark.is_none().then(|| lines(dark_squares("none"), self.stroke() / 3.0)));
            paths.push(stroked(border, INK, (0.7 * self.stroke()).max(1.0)).set("class", "border"));
        } else {
            paths.push(self.cells(self.problem.sites(), palette.light).set("class", "board"));
            paths.extend(tints);
            paths.push(lines(self.cells(self.problem.sites(), "none"), self.stroke() / 2.0));
            if self.drawing.has_hexagons() && self.is_legible() {
                let border = stroked(ink::joined(self.drawing.outer_sides()), INK, 0.7 * self.stroke());
                paths.push(border.set("stroke-linecap", "round").set("class", "border"));
            }
        }
        paths.extend(self.optional_cells());
        let names = self.drawing.captions().map(|name| ink::caption(name).set("font-weight", "bold")).collect_vec();
        let labels = self.drawing.rulers(self.margin().y).into_iter().map(ink::caption).collect_vec();
        let texts = [("names", names), ("labels", labels)].into_iter().filter(|(_, texts)| !texts.is_empty());
        let around = self.drawing.seams().into_iter().map(|seam| self.seam(seam));
        let around = around.chain(texts.map(|(class, texts)| ink::group(class, texts)));
        around.fold(ink::group("ground", paths), Group::add)
    }

    /// A line beside a joined edge, with its arrowheads in the middle.
    fn seam(&self, Seam { arrow: [start, end], heads }: Seam) -> Group {
        const HEAD: f32 = 14.0;
        let colour = if heads == 1 { self.palette.mark } else { self.palette.arc };
        let tip = |head| (start + end) * 0.5 + (end - start).unit() * (HEAD * (heads as f32 / 2.0 - head as f32));
        let arrowheads = (0..heads).map(|head| ink::arrowhead(tip(head), end - start, HEAD)).collect();
        Group::new()
            .set("class", "seam")
            .add(stroked(ink::joined([[start, end]]), colour, 2.5))
            .add(filled(arrowheads, colour))
    }
}
