//! One drawing of a problem: its scale, and the shapes of its cells and moves. The geometry says
//! where everything lies.

use itertools::Itertools;
use svg::node::element::Path;

use super::{
    Look,
    ink::{self, Palette, SCREEN, filled, stroked},
};
use crate::{
    problem::{Pin, Problem, Site},
    write::drawing::{Drawing, Spot},
};

pub(super) const LARGEST_CELL: u8 = 48;
pub(super) const SMALLEST_CELL: u8 = 6;
/// The least cell where numbers must be shown.
pub(super) const NUMBERED_CELL: u8 = 32;
const PREFERRED_SIDE: f32 = 1200.0;
/// A cell smaller than this has no room for a number.
const LEGIBLE_CELL: f32 = 26.0;

pub(super) type Move = (Site, Site);

pub(super) struct Canvas<'p> {
    pub problem: &'p Problem,
    pub drawing: Drawing<'p>,
    pub first_step: usize,
    pub look: Look,
    pub palette: &'static Palette,
    /// The pieces of a text that a tour shows in place of its numbers, if there are any.
    pub pieces: &'p [String],
    /// The side of a cell.
    pub cell: f32,
}

impl<'p> Canvas<'p> {
    /// A canvas for a screen, with the largest cells that fit one.
    pub fn new(problem: &'p Problem, first_step: usize, look: Look) -> Self {
        let smallest = if look.demands_numbers() { NUMBERED_CELL } else { SMALLEST_CELL };
        let fits = |&cell: &u8| {
            let size = Drawing::new(problem.geometry(), cell.into(), false).size();
            size.x.max(size.y) <= PREFERRED_SIDE
        };
        Self::with_cell(problem, first_step, look, (smallest..=LARGEST_CELL).rev().find(fits).unwrap_or(smallest))
    }

    pub fn with_cell(problem: &'p Problem, first_step: usize, look: Look, cell: u8) -> Self {
        let drawing = Drawing::new(problem.geometry(), cell.into(), look.has_labels);
        Self { problem, first_step, look, palette: &SCREEN, pieces: &[], cell: drawing.cell(), drawing }
    }

    pub fn size(&self) -> Spot {
        let size = self.drawing.size() + self.margin();
        Spot::new(size.x.ceil(), size.y.ceil())
    }

    pub fn is_legible(&self) -> bool {
        self.cell >= LEGIBLE_CELL
    }

    /// The width of a tour's line.
    pub fn stroke(&self) -> f32 {
        (self.cell / 16.0).max(1.2)
    }

    pub fn cells(&self, sites: impl IntoIterator<Item = Site>, colour: &str) -> Path {
        filled(ink::polygons(&self.drawing.outline(), sites.into_iter().map(|site| self.drawing.centre(site))), colour)
    }

    pub fn moves_from(&self, sites: impl Iterator<Item = Site>) -> impl Iterator<Item = Move> {
        sites.flat_map(|from| {
            let mut moves = Vec::new();
            self.problem.for_each_neighbour(from, |to| moves.push((from, to)));
            moves
        })
    }

    pub fn leaves_surface(&self, (from, to): Move) -> bool {
        self.drawing.segments(from, to).is_empty()
    }

    /// The start, the control point and the end of the arc of a move that leaves the surface. It
    /// bends towards the middle of the picture, so that it runs between the rows and not along one.
    pub fn arc(&self, (from, to): Move) -> [Spot; 3] {
        let (start, end) = (self.drawing.centre(from.min(to)), self.drawing.centre(from.max(to)));
        let bend = (end - start).across().unit() * self.cell;
        let off_middle = |control: &Spot| (*control - self.drawing.size() * 0.5).length();
        let [one, other] = [1.0, -1.0].map(|side| (start + end) * 0.5 + bend * side);
        [start, if off_middle(&one) <= off_middle(&other) { one } else { other }, end]
    }

    /// The outline of a move: straight if it can be, and else an arc.
    pub fn track(&self, (from, to): Move) -> String {
        if self.leaves_surface((from, to)) {
            let [start, control, end] = self.arc((from, to));
            return format!("M{start}Q{control} {end}");
        }
        ink::joined(self.drawing.segments(from, to))
    }

    /// Those of the moves that leave the surface, as light lines.
    pub fn arcs(&self, moves: impl Iterator<Item = Move>, most_whole: usize, colour: &str, width: f32) -> Option<Path> {
        let moves = moves.filter(|&step| self.leaves_surface(step)).collect_vec();
        let stubs = |&step: &Move| {
            let [start, control, end] = self.arc(step);
            [start, end].map(|end| format!("M{end}l{}", (control - end).unit() * (0.5 * self.cell))).concat()
        };
        let outline = match moves.len() {
            0 => return None,
            count if count <= most_whole => moves.iter().map(|&step| self.track(step)).collect(),
            _ => moves.iter().map(stubs).collect(),
        };
        Some(stroked(outline, colour, width).set("stroke-opacity", 0.75).set("class", "arcs"))
    }

    /// The cells whose steps are given, with their numbers.
    pub fn clues(&self) -> impl Iterator<Item = (Site, usize)> {
        self.problem.pins().iter().map(|pin| (pin.site, pin.step + self.first_step))
    }

    /// Whether more than the ends of the tour is given, or its users speak of clues.
    pub fn has_clues(&self) -> bool {
        let is_played =
            |pin: &Pin| pin.step > 0 && (self.problem.has_optional_cells() || Some(pin.site) != self.problem.last());
        !self.problem.runs_between_its_waypoints()
            && (self.problem.is_puzzle() || self.problem.pins().iter().any(is_played))
    }

    /// The colour of the cells with clues, if there are any.
    pub fn clue_cells(&self) -> Option<Path> {
        self.has_clues().then(|| self.cells(self.clues().map(|clue| clue.0), self.palette.clue).set("class", "clues"))
    }
}
