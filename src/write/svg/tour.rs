//! Draws a tour: its line, its ends and its numbers.

use itertools::Itertools;
use svg::{Node, node::element::Group};

use super::{
    Style,
    animation::{Timeline, from_step},
    canvas::{Canvas, Move},
    ink::{self, stroked},
    rules::Scene,
};
use crate::{problem::Site, write::drawing::Spot};

/// More arcs between layers would hide the layers, so only their ends are drawn.
const MOST_ARCS: usize = 100;

type Shapes = Vec<Box<dyn Node>>;

impl Canvas<'_> {
    pub fn tour(&self, sites: &[Site]) -> Group {
        let style = self.look.style.unwrap_or(if self.is_legible() { Style::Both } else { Style::Line });
        let is_closed = self.problem.is_closed();
        let moves = self.problem.moves_along(sites).collect_vec();
        let timeline = self.look.is_animated.then(|| Timeline::new(self, &moves));
        let timeline = timeline.as_ref();
        // Without numbers or a given cell, a closed tour is a loop that begins nowhere.
        let is_loop =
            is_closed && style == Style::Line && self.problem.pins().is_empty() && self.problem.last().is_none();

        let marks = self.marks(Scene::Tour(sites, style));
        // A marker would run through a piece of text, so a shade shows where that begins.
        let has_text = !self.pieces.is_empty();
        let shaded = has_text.then(|| self.cells([sites[0]], self.palette.clue).set("class", "clues"));
        let tints = [shaded.or_else(|| self.clue_cells()), marks.tint, self.left_out(sites)].into_iter().flatten();
        let mut shapes: Shapes = vec![self.ground(self.usual_squares(), tints).into()];
        shapes.extend(marks.under);
        if style != Style::Numbers {
            shapes.extend(self.line(&moves, is_closed && !is_loop, style, timeline));
        }
        if !is_loop && !has_text {
            shapes.extend(from_step(timeline, sites.len() - 1, vec![self.end(sites[sites.len() - 1], style)]));
            shapes.push(self.start(sites[0], style));
        }
        if style != Style::Line {
            let steps = if has_text { Self::syllables } else { Self::steps };
            shapes.push(steps(self, sites, style, timeline).into());
        }
        if style != Style::Numbers && self.problem.arcs().is_some() {
            for (step, &made) in (1..).zip(&moves) {
                let colour = if step == sites.len() && !is_loop { self.palette.end } else { self.palette.line };
                let head = ink::filled(self.arrowheads([made], 0.28), colour).set("class", "head");
                shapes.extend(from_step(timeline, step, vec![head.into()]));
            }
        }
        ink::group("tour", shapes.into_iter().chain(marks.over))
    }

    /// The moves, of which the last is dashed if it `closes` the tour.
    pub fn line(&self, moves: &[Move], closes: bool, style: Style, timeline: Option<&Timeline>) -> Shapes {
        let width = self.line_width(style);
        let (solid, closing) = moves.split_at(moves.len() - usize::from(closes));
        let draw = |segments| stroked(ink::joined(segments), self.palette.line, width).set("class", "line");
        let most_whole =
            if solid.iter().filter(|&&made| self.leaves_surface(made)).count() > MOST_ARCS { 0 } else { MOST_ARCS };
        let arcs = |moves: &[Move]| self.arcs(moves.iter().copied(), most_whole, self.palette.arc, self.stroke() / 2.0);
        let mut shapes = Shapes::new();
        if let Some(timeline) = timeline {
            let arcs = (1..).zip(solid.chunks(1)).filter_map(|(step, made)| Some((step, arcs(made)?)));
            shapes.extend(arcs.map(|(step, arc)| timeline.reveal([arc.into()], step)));
            shapes.extend(timeline.trace(self, solid, draw));
        } else {
            let segments = solid.iter().flat_map(|&(from, to)| self.drawing.segments(from, to)).collect();
            shapes
                .extend(arcs(solid).into_iter().chain([draw(segments).set("stroke-linecap", "round")]).map(Into::into));
        }
        for &made in closing {
            let dashed =
                stroked(self.track(made), self.palette.end, self.stroke()).set("stroke-dasharray", 2.0 * self.stroke());
            shapes.extend(from_step(timeline, moves.len(), vec![dashed.set("class", "closing").into()]));
        }
        shapes
    }

    /// A line that stands alone is bolder, and more so where it never runs over other cells.
    pub fn line_width(&self, style: Style) -> f32 {
        match style {
            Style::Line if self.problem.geometry().has_short_moves() => (self.cell / 6.0).max(2.0),
            Style::Line => (self.cell / 12.0).max(self.stroke()),
            Style::Numbers | Style::Both => self.stroke(),
        }
    }

    /// The start is a circle and the end a square, so shape alone tells them apart.
    pub fn start(&self, site: Site, style: Style) -> Box<dyn Node> {
        let disc = ink::disc(self.drawing.centre(site), self.marker_radius(style), self.palette.start);
        self.marker(disc.set("class", "start").into(), self.palette.start, style)
    }

    pub fn end(&self, site: Site, style: Style) -> Box<dyn Node> {
        // The square shrinks where its corners would stick out of a rounder cell.
        let reach = (self.marker_radius(style) * if self.drawing.has_squares() { 0.95 } else { 0.85 }).round();
        let square = ink::rectangle(
            self.drawing.centre(site) - Spot::new(reach, reach),
            Spot::new(reach, reach) * 2.0,
            self.palette.end,
        );
        self.marker(square.set("class", "end").set("rx", (reach / 5.0).round()).into(), self.palette.end, style)
    }

    fn marker_radius(&self, style: Style) -> f32 {
        let share = match style {
            Style::Line => 0.24,
            Style::Numbers => 0.42,
            Style::Both => (self.on_discs(self.digits()).disc.unwrap_or(0.0) / self.cell + 0.11).min(0.48),
        };
        (share * self.cell).round().max(5.0)
    }

    /// Around a bare number, a marker is only an outline.
    fn marker(&self, mut shape: Box<dyn Node>, colour: &str, style: Style) -> Box<dyn Node> {
        if let Some(attributes) = shape.get_attributes_mut().filter(|_| style == Style::Numbers) {
            let outline =
                [("fill", "none".into()), ("stroke", colour.into()), ("stroke-width", (0.8 * self.stroke()).into())];
            attributes.extend(outline.map(|(name, value)| (name.to_owned(), value)));
        }
        shape
    }

    /// The number of each step. Those of clues are bold, and are there from the beginning.
    fn steps(&self, sites: &[Site], style: Style, timeline: Option<&Timeline>) -> Group {
        let lettering = if style == Style::Both { self.on_discs(self.digits()) } else { self.bare() };
        let has_clues = self.has_clues();
        let number = |(step, &site): (usize, &Site)| {
            let number = self.number(site, step + self.first_step, lettering);
            match has_clues && self.problem.pinned_at(step).is_some() {
                true => vec![ink::group("clue", number).set("font-weight", "bold").into()],
                false => from_step(timeline, step, number),
            }
        };
        lettering.group("steps", sites.iter().enumerate().flat_map(number))
    }
}
