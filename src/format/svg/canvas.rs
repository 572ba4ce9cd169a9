//! Draws a tour or a reason on its board or graph. The geometry says where everything lies.

use itertools::Itertools;
use svg::node::element::{Group, Path};

use super::ink::{self, BLUE, DARK, GREEN, INK, LIGHT, ORANGE, PURPLE, VERMILION, YELLOW, filled, stroked};
use crate::problem::{
    Pin, Problem, Site, Tour,
    drawing::{Drawing, Seam, Spot, Tone},
};

const LARGEST_CELL: u8 = 48;
pub(super) const SMALLEST_CELL: u8 = 6;
const PREFERRED_SIDE: f32 = 1200.0;
/// A cell smaller than this has no room for a number.
const LEGIBLE_CELL: f32 = 26.0;
/// More arcs between layers would hide the layers, so only their ends are drawn.
const MOST_ARCS_OF_TOUR: usize = 100;

pub(super) type Move = (Site, Site);

pub(super) struct Canvas<'p> {
    pub problem: &'p Problem,
    pub drawing: Drawing<'p>,
    pub first_step: usize,
    /// The side of a cell.
    pub cell: f32,
}

impl<'p> Canvas<'p> {
    pub fn new(problem: &'p Problem, first_step: usize) -> Self {
        let drawing = |cell: u8| Drawing::new(problem.geometry(), cell.into());
        let fits = |drawing: &Drawing| drawing.size().x.max(drawing.size().y) <= PREFERRED_SIDE;
        let largest = (SMALLEST_CELL..=LARGEST_CELL).rev().map(drawing).find(fits);
        let drawing = largest.unwrap_or_else(|| drawing(SMALLEST_CELL));
        Self { problem, first_step, cell: drawing.cell(), drawing }
    }

    pub fn size(&self) -> (f32, f32) {
        let size = self.drawing.size() + self.margin();
        (size.x.ceil(), size.y.ceil())
    }

    pub fn is_legible(&self) -> bool {
        self.cell >= LEGIBLE_CELL
    }

    /// The width of a tour's line.
    pub fn stroke(&self) -> f32 {
        (self.cell / 16.0).max(1.2)
    }

    /// The cells and the holes, with a graph's edges and the arrows of the seams.
    pub fn ground(&self) -> Group {
        let frames = self.drawing.frames().into_iter();
        let frames = frames.map(|(corner, size)| ink::rectangle(corner, size, LIGHT).set("stroke", INK));
        let mut group = frames.fold(Group::new(), Group::add);
        if self.drawing.needs_edges() {
            let edges = self.moves_from(self.problem.sites()).filter(|(from, to)| from < to);
            group = group.add(stroked(edges.map(|edge| self.track(edge)).collect(), DARK, 1.5));
        }
        let toned =
            |tone| (0..self.problem.layout().site_count() as Site).filter(move |&site| self.drawing.tone(site) == tone);
        let group = group.add(self.cells(toned(Tone::Dark), DARK)).add(self.cells(toned(Tone::Hole), INK));
        let outlined = toned(Tone::Outlined).next().map(|_| self.cells(toned(Tone::Outlined), LIGHT));
        let outlined = outlined.map(|cells| cells.set("stroke", DARK).set("stroke-width", self.stroke() / 1.5));
        let group = outlined.into_iter().fold(group, Group::add);
        self.drawing.seams().iter().map(seam).fold(group, Group::add)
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

    fn leaves_surface(&self, (from, to): Move) -> bool {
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

    /// Numbers on discs, if the cells are large enough to read them, and the drawing's captions.
    pub fn labels(&self, labels: impl IntoIterator<Item = (Site, impl ToString)>) -> Group {
        let (font, radius) = if self.problem.cell_count() >= 100 { (0.3, 0.33) } else { (0.32, 0.27) };
        let (font, radius) = ((self.cell * font).round(), (self.cell * radius).round());
        let mut group = Group::new().set("text-anchor", "middle").set("font-size", font);
        for (site, number) in labels.into_iter().filter(|_| self.is_legible()) {
            let centre = self.drawing.centre(site);
            group = group.add(ink::disc(centre, radius, "white")).add(ink::text(number, centre, font));
        }
        self.drawing.captions().map(|caption| ink::caption(caption).set("font-weight", "bold")).fold(group, Group::add)
    }

    pub fn clues(&self) -> impl Iterator<Item = (Site, usize)> {
        self.problem.pins().iter().map(|pin| (pin.site, pin.step + self.first_step))
    }

    /// The start is a green circle and the end a vermilion square, so shape alone tells them apart.
    pub fn tour(&self, tour: &Tour) -> Group {
        let (first, last) = (tour.sites[0], tour.sites[tour.sites.len() - 1]);
        let moves = || tour.sites.iter().copied().tuple_windows();
        let (width, radius) = (self.stroke(), (self.cell * 0.42).round().max(6.0));
        let is_played = |pin: &Pin| pin.step > 0 && pin.step < tour.sites.len() - 1;
        let has_clues = self.problem.is_puzzle() || self.problem.pins().iter().any(is_played);
        let clues = self.cells(self.clues().map(|clue| clue.0).filter(|_| has_clues), YELLOW);
        let line = ink::joined(moves().flat_map(|(from, to)| self.drawing.segments(from, to)));
        let closing = self.problem.is_closed().then(|| stroked(self.track((last, first)), VERMILION, width));
        let paths = [
            self.arcs(moves(), MOST_ARCS_OF_TOUR, ORANGE, width / 2.0),
            Some(stroked(line, BLUE, width)),
            closing.map(|path| path.set("stroke-dasharray", 2.0 * width)),
        ];
        // The square of the end shrinks where its corners would stick out of a rounder cell.
        let reach = if self.drawing.tone(last) == Tone::Outlined { (0.85 * radius).round() } else { radius };
        let reach = Spot::new(reach, reach);
        let marks = self.marks(Some(tour));
        let group = marks.under.into_iter().fold(self.ground().add(clues), Group::add);
        let group = paths
            .into_iter()
            .flatten()
            .fold(group, Group::add)
            .add(ink::rectangle(self.drawing.centre(last) - reach, reach * 2.0, VERMILION))
            .add(ink::disc(self.drawing.centre(first), radius, GREEN))
            .add(self.labels(tour.sites.iter().copied().zip(self.first_step..)));
        marks.over.into_iter().fold(group, Group::add)
    }
}

/// A line beside a joined edge, with its arrowheads in the middle.
fn seam(&Seam { arrow: [start, end], heads }: &Seam) -> Group {
    const HEAD: f32 = 14.0;
    let colour = if heads == 1 { PURPLE } else { ORANGE };
    let tip = |head| (start + end) * 0.5 + (end - start).unit() * (HEAD * (heads as f32 / 2.0 - head as f32));
    let arrowheads = (0..heads).map(|head| ink::arrowhead(tip(head), end - start, HEAD)).collect();
    Group::new()
        .set("class", "seam")
        .add(stroked(ink::joined([[start, end]]), colour, 2.5))
        .add(filled(arrowheads, colour))
}
