//! Where cells and moves lie in a picture.
//!
//! Lengths are in pixels from the top left, with y downwards. A drawing is made for one size of
//! cell, because the room that its captions need does not shrink with the cells.

mod border;
mod layers;
mod plot;
mod ring;
mod rulers;
mod seams;
mod spot;
mod vertex;
mod width;

use std::collections::BTreeSet;

use itertools::iproduct;
use layers::Layers;
use plot::Plot;
use ring::Ring;
pub(crate) use seams::Seam;
pub(crate) use spot::{Segment, Spot};
pub(crate) use width::{is_ideographic, width};

use crate::problem::{Board, Geometry, Shape, Site, Space};

/// The size of a caption's font, and about the width of one of its letters.
pub(crate) const FONT: f32 = 14.0;
pub(crate) const LETTER: f32 = 7.6;
/// The most layers of a box, or vertices of a graph, that a picture can have.
pub(crate) const MOST_CAPTIONS: usize = 5000;
/// The height of an equilateral triangle with sides of 1, and so of a row of hexagons.
const HEX_ROW: f32 = 0.866_025_4;
const SQUARE: [(f32, f32); 4] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];

pub(crate) struct Drawing<'g> {
    geometry: &'g Geometry,
    plan: Plan<'g>,
    /// The distance between the centres of touching cells.
    cell: f32,
    /// The room for the names of rows and columns, if they are wanted.
    gutter: Spot,
}

enum Plan<'g> {
    /// Rectangles of squares: one for a board, and one for each layer of a box.
    Layers(Layers),
    Honeycomb(&'g Board),
    Ring(Ring),
    Plot(Plot),
}

/// The name of a layer, a row, a column or a vertex.
pub(crate) struct Caption {
    pub text: String,
    /// The point at half the height of the text where it starts, ends or has its middle.
    pub at: Spot,
    pub anchor: Anchor,
    /// Clockwise, about that point.
    pub degrees: f32,
    pub font: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl<'g> Drawing<'g> {
    pub fn new(geometry: &'g Geometry, cell: f32, has_rulers: bool) -> Self {
        let gutter = if has_rulers { rulers::gutter(geometry.layout()) } else { Spot::ZERO };
        let layers = |rim| Plan::Layers(Layers::new(geometry.layout().sides(), cell, rim, gutter));
        let plan = match geometry.space() {
            Space::Board(board) if board.shape == Shape::Hex => Plan::Honeycomb(board),
            Space::Board(board) => layers(seams::rim(board.shape)),
            Space::Solid(_) => layers(Spot::ZERO),
            Space::Graph(graph) => (graph.len() <= MOST_CAPTIONS)
                .then(|| Plot::new(geometry, cell))
                .flatten()
                .map_or_else(|| Plan::Ring(Ring::new(geometry.layout(), cell)), Plan::Plot),
        };
        Self { geometry, plan, cell, gutter }
    }

    /// Lets a tour run around the circle, if the vertices stand on one.
    pub fn follow(&mut self, tour: &[Site]) {
        if let Plan::Ring(ring) = &mut self.plan {
            ring.follow(tour);
        }
    }

    pub fn cell(&self) -> f32 {
        self.cell
    }

    /// The width and the height, with the captions and the marks of seams.
    pub fn size(&self) -> Spot {
        match &self.plan {
            Plan::Layers(layers) => layers.size(),
            Plan::Honeycomb(board) => {
                let shift = if board.rows > 1 { 0.5 } else { 0.0 };
                Spot::new(board.cols as f32 + shift, (board.rows as f32 + 1.0 / 3.0) * HEX_ROW) * self.cell
                    + self.gutter
            }
            Plan::Ring(ring) => ring.size(),
            Plan::Plot(plot) => plot.size(),
        }
    }

    /// The bottom right corner, above any names of the columns.
    pub fn far_corner(&self) -> Spot {
        self.size() - Spot::new(0.0, self.gutter.y)
    }

    pub fn centre(&self, site: Site) -> Spot {
        match &self.plan {
            Plan::Layers(layers) => layers.centre(site),
            Plan::Honeycomb(board) => {
                let (row, col) = board.square(site);
                Spot::new(col as f32 + 0.5 * (1 + row % 2) as f32, (row as f32 + 2.0 / 3.0) * HEX_ROW) * self.cell
                    + Spot::new(self.gutter.x, 0.0)
            }
            Plan::Ring(ring) => ring.centre(site),
            Plan::Plot(plot) => plot.centre(site),
        }
    }

    /// The corners of any cell, clockwise, as seen from its centre.
    pub fn outline(&self) -> Vec<Spot> {
        let polygon = |corners: u8, radius: f32| {
            let corner = |index| Spot::on_dial(f32::from(index) / f32::from(corners)) * (radius * self.cell);
            (0..corners).map(corner).collect()
        };
        match self.plan {
            Plan::Layers(_) => SQUARE.map(|(x, y)| Spot::new(x, y) * self.cell).to_vec(),
            Plan::Honeycomb(_) => polygon(6, 0.5 / HEX_ROW),
            Plan::Ring(_) | Plan::Plot(_) => polygon(16, vertex::RADIUS),
        }
    }

    /// The top left and bottom right corners of what a symmetry maps to itself: the cells, or the
    /// whole grid if it has seams.
    pub fn bounds(&self) -> Segment {
        let has_seams = self.geometry.shape().joins_columns();
        let sites =
            (0..self.geometry.layout().site_count() as Site).filter(|&site| has_seams || !self.geometry.is_hole(site));
        let reach = Spot::new(0.5, 0.5) * self.cell;
        sites.map(|site| self.centre(site)).fold([self.size(), Spot::ZERO], |[low, high], centre| {
            let (near, far) = (centre - reach, centre + reach);
            [Spot::new(low.x.min(near.x), low.y.min(near.y)), Spot::new(high.x.max(far.x), high.y.max(far.y))]
        })
    }

    /// About how many times the text of a flat board's square it takes to draw a cell with its move.
    pub fn detail(&self) -> usize {
        match (&self.plan, self.geometry.space()) {
            (Plan::Ring(_) | Plan::Plot(_), _) => 1,
            (Plan::Layers(_), Space::Board(board)) => 1 + seams::usual_crossings(board),
            _ => 2,
        }
    }

    /// Whether the cells are squares. Any others each have an outline of their own.
    pub fn has_squares(&self) -> bool {
        matches!(self.plan, Plan::Layers(_))
    }

    /// The corners of each closed line around the squares that are cells.
    pub fn borders(&self) -> Vec<Vec<Spot>> {
        let Plan::Layers(layers) = &self.plan else { return Vec::new() };
        layers.borders(|site| self.geometry.is_hole(site))
    }

    pub fn has_hexagons(&self) -> bool {
        matches!(self.plan, Plan::Honeycomb(_))
    }

    /// The sides between a hexagon that is a cell and a hole or the outside.
    pub fn outer_sides(&self) -> Vec<Segment> {
        let (Plan::Honeycomb(board), corners) = (&self.plan, self.outline()) else { return Vec::new() };
        let mut sides = Vec::new();
        for site in self.geometry.sites() {
            let ((row, col), centre) = (board.square(site), self.centre(site));
            // Clockwise from the top right, as the corners go. Odd rows lie half a cell to the right.
            let shift = (row % 2) as i32;
            let steps = [(-1, shift), (0, 1), (1, shift), (1, shift - 1), (0, -1), (-1, shift - 1)];
            for (side, (down, right)) in steps.into_iter().enumerate() {
                let row = row.checked_add_signed(down).filter(|&row| row < board.rows);
                let col = col.checked_add_signed(right).filter(|&col| col < board.cols);
                if row.zip(col).is_none_or(|(row, col)| self.geometry.is_hole(row * board.cols + col)) {
                    sides.push([centre + corners[side], centre + corners[(side + 1) % 6]]);
                }
            }
        }
        sides
    }

    /// The holes from which no way over touching holes leads to the edge of the grid.
    pub fn enclosed_holes(&self) -> Vec<Site> {
        let [.., rows, cols] = self.geometry.layout().sides()[..] else { return Vec::new() };
        let (rows, cols) = (rows as Site, cols as Site);
        let is_at_edge =
            |&site: &Site| [0, rows - 1].contains(&(site / cols % rows)) || [0, cols - 1].contains(&(site % cols));
        let (mut open, inner): (Vec<_>, Vec<_>) = self.geometry.holes().partition(is_at_edge);
        let mut enclosed = BTreeSet::from_iter(inner);
        while let Some(site) = open.pop() {
            let around = iproduct!(-1..=1, -1..=1)
                .filter_map(|(down, right)| site.checked_add_signed(down * cols as i32 + right));
            let touches = |&other: &Site| (self.centre(other) - self.centre(site)).length() < 1.1 * self.cell;
            open.extend(around.filter(|other| enclosed.contains(other) && touches(other) && enclosed.remove(other)));
        }
        enclosed.into_iter().collect()
    }

    /// Half the width and half the height of a cell.
    fn reach(&self) -> Spot {
        self.outline().iter().fold(Spot::ZERO, |reach, corner| Spot::new(reach.x.max(corner.x), reach.y.max(corner.y)))
    }

    pub fn caption_count(&self) -> usize {
        match &self.plan {
            Plan::Layers(layers) => layers.caption_count(),
            Plan::Honeycomb(_) => 0,
            Plan::Ring(_) | Plan::Plot(_) => self.geometry.layout().site_count(),
        }
    }

    pub fn captions(&self) -> impl Iterator<Item = Caption> {
        (0..self.caption_count()).filter_map(|index| match &self.plan {
            Plan::Layers(layers) => Some(layers.caption(index)),
            Plan::Honeycomb(_) => None,
            _ if self.geometry.is_hole(index as Site) => None,
            Plan::Ring(ring) => Some(ring.caption(self.geometry.layout(), index as Site)),
            Plan::Plot(plot) => Some(plot.caption(self.geometry, index as Site)),
        })
    }

    /// Whether the places of the cells say nothing of the moves, so that all must be drawn.
    pub fn needs_edges(&self) -> bool {
        matches!(self.plan, Plan::Ring(_) | Plan::Plot(_))
    }

    /// The arrows beside the edges that are joined.
    pub fn seams(&self) -> Vec<Seam> {
        let Plan::Layers(layers) = &self.plan else { return Vec::new() };
        seams::arrows(self.geometry.shape(), (layers.corner(0), layers.extent()))
    }

    /// The straight parts of a move, in order. There are none if it leaves the surface: if it goes
    /// to another layer, or winds round the board too often to be followed.
    pub fn segments(&self, from: Site, to: Site) -> Vec<Segment> {
        match (&self.plan, self.geometry.space()) {
            (Plan::Layers(layers), Space::Board(board)) if board.shape.joins_columns() => {
                let place = |spot: Spot| layers.corner(0) + spot * self.cell;
                seams::segments(board, from, to).into_iter().map(|segment| segment.map(place)).collect()
            }
            (Plan::Layers(layers), _) if layers.layer_of(from) != layers.layer_of(to) => Vec::new(),
            _ => vec![[self.centre(from), self.centre(to)]],
        }
    }

    /// The side that a move crosses between two touching cells. Across a seam it shows twice.
    pub fn shared_sides(&self, from: Site, to: Site) -> Vec<Segment> {
        let segments = self.segments(from, to);
        let length: f32 = segments.iter().map(|&[start, end]| (end - start).length()).sum();
        if self.needs_edges() || (length / self.cell - 1.0).abs() > 0.01 {
            return Vec::new();
        }
        let outline = self.outline();
        let half_side = (outline[1] - outline[0]).length() / 2.0;
        let side = |centre: Spot, towards: Spot| {
            let out = (towards - centre).unit();
            [-half_side, half_side].map(|along| centre + out * (self.cell / 2.0) + out.across() * along)
        };
        let ([start, leaves], [enters, end]) = (segments[0], segments[segments.len() - 1]);
        [side(start, leaves), side(end, enters)].into_iter().take(segments.len()).collect()
    }
}
