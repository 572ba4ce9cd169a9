//! The marks that show a problem's rules, whatever else is drawn.

use svg::{
    Node,
    node::element::{Group, Path},
};

use super::{
    Style,
    canvas::{Canvas, Move},
    ink::{self, INK, filled, stroked},
};
use crate::{
    problem::{Magic, Rule, Site, Symmetry},
    write::drawing::{FONT, LETTER, Segment, Spot},
};

/// The space between a board and its sums.
const TICK: f32 = 10.0;
/// How far a link stays from the centres of its cells where they hold bare numbers, in cells.
pub(super) const CLEARING: f32 = 0.36;

/// What the marks are drawn on.
#[derive(Clone, Copy)]
pub(super) enum Scene<'a> {
    Tour(&'a [Site], Style),
    Reason,
    Blank,
}

/// The colour of some cells, what lies under the moves, and what lies over everything.
#[derive(Default)]
pub(super) struct Marks {
    pub tint: Option<Path>,
    pub under: Vec<Box<dyn Node>>,
    pub over: Vec<Box<dyn Node>>,
}

impl Canvas<'_> {
    pub fn marks(&self, scene: Scene) -> Marks {
        let (mut marks, links) = (Marks::default(), self.problem.links());
        for rule in self.problem.rules() {
            match rule {
                // A sum has no mark, unless it is a link.
                Rule::Require(_) if links.is_empty() => {}
                Rule::Require(_) => {
                    let width = 1.6 * self.stroke()
                        + if let Scene::Tour(_, style) = scene { self.line_width(style) } else { self.stroke() };
                    // A number without a disc needs the middle of its cell, even one that is still to be written.
                    let is_short = matches!(scene, Scene::Blank | Scene::Tour(_, Style::Numbers));
                    let gap = if is_short { CLEARING * self.cell } else { 0.0 };
                    let straight = links.iter().flat_map(|&(a, b)| shortened(self.drawing.segments(a, b), gap));
                    marks.under.push(
                        stroked(ink::joined(straight), self.palette.line, width)
                            .set("stroke-linecap", if is_short { "butt" } else { "round" })
                            .set("class", "links")
                            .into(),
                    );
                    marks.under.extend(
                        self.arcs(links.iter().copied(), usize::MAX, self.palette.arc, 1.5 * self.stroke())
                            .map(Into::into),
                    );
                }
                Rule::OneWay(arcs) => {
                    let all = self.problem.sites().flat_map(|from| arcs.of(from).iter().map(move |&to| (from, to)));
                    let all = all.filter(|&(_, to)| !self.problem.is_hole(to));
                    marks
                        .under
                        .push(filled(self.arrowheads(all, 0.2), self.palette.grid).set("class", "directions").into());
                }
                Rule::Via(waypoints) => {
                    let gives_way = match scene {
                        Scene::Tour(_, style) => style != Style::Line,
                        Scene::Reason => true,
                        Scene::Blank => self.has_clues(),
                    };
                    let is_tinted = gives_way || !self.is_legible();
                    marks.tint = is_tinted
                        .then(|| self.cells(waypoints.iter().copied(), self.palette.clue).set("class", "clues"));
                    marks.over.extend(self.is_legible().then(|| self.badges(waypoints, gives_way).into()));
                }
                Rule::Symmetry(symmetry) => self.mark_symmetry(*symmetry, &mut marks),
                Rule::Magic(magic) => {
                    if let (Scene::Tour(sites, Style::Numbers | Style::Both), []) = (scene, self.pieces) {
                        marks.over.push(self.sums(*magic, sites).into());
                    }
                }
            }
        }
        marks.under.extend((!self.problem.geometry().walls().is_empty()).then(|| self.walls().into()));
        marks
    }

    /// Whether the line of a link or a wall could run over the number of another cell.
    pub fn has_lines_over_cells(&self) -> bool {
        let is_long = |&(a, b): &Move| {
            let segments = self.drawing.segments(a, b);
            segments.is_empty()
                || segments.iter().map(|&[start, end]| (end - start).length()).sum::<f32>() > 1.5 * self.cell
        };
        self.problem.links().iter().any(is_long)
            || self.problem.geometry().walls().iter().any(|&(a, b)| self.drawing.shared_sides(a, b).is_empty())
    }

    /// The room that marks need to the right of the drawing, and below it.
    pub fn margin(&self) -> Spot {
        let digits = (self.problem.cell_count() as f32).log10() * 2.0 + 1.0;
        let has_sums = self.is_legible() && self.look.style != Some(Style::Line) && self.problem.magic().is_some();
        if has_sums { Spot::new(TICK + digits.floor() * LETTER, TICK + FONT) } else { Spot::ZERO }
    }

    /// A head for each move, just short of its last cell. The length is in cells.
    pub fn arrowheads(&self, moves: impl IntoIterator<Item = Move>, length: f32) -> String {
        let head = |(from, to): Move| {
            let end = self.drawing.centre(to);
            let direction = (end - self.drawing.centre(from)).unit();
            ink::arrowhead(end - direction * (0.42 * self.cell), direction, length * self.cell)
        };
        moves.into_iter().map(head).collect()
    }

    /// Each waypoint's place in their order, from 1, on a dark disc. It moves to the top right of its
    /// cell if it `gives_way` to another number.
    fn badges(&self, waypoints: &[Site], gives_way: bool) -> Group {
        let (radius, shift) = if gives_way { (0.18, 0.3) } else { (0.34, 0.0) };
        let font = (self.cell * radius * if waypoints.len() < 100 { 1.2 } else { 0.92 }).round();
        let group = Group::new().set("class", "waypoints").set("text-anchor", "middle").set("font-size", font);
        waypoints.iter().zip(1..).fold(group.set("font-weight", "bold"), |group, (&site, place)| {
            let centre = self.drawing.centre(site) + Spot::new(shift, -shift) * self.cell;
            group
                .add(ink::disc(centre, (radius * self.cell).round(), INK))
                .add(ink::text(place, centre, font).set("fill", "white"))
        })
    }

    /// A mirror's line, or a ring around the centre of a turn with an arrowhead for each image.
    /// The line would strike numbers out, so it lies under them.
    fn mark_symmetry(&self, symmetry: Symmetry, marks: &mut Marks) {
        let [low, high] = self.drawing.bounds();
        let (centre, width) = ((low + high) * 0.5, (0.8 * self.stroke()).max(2.0));
        let mirror = |line: Segment| {
            let line = stroked(ink::joined([line]), self.palette.mark, width).set("stroke-dasharray", "12 4 3 4");
            line.set("class", "symmetry").into()
        };
        let turn = |images: u8| {
            let radius = (0.36 * self.cell).round().max(12.0);
            let head = |image| {
                let out = Spot::on_dial(f32::from(image) / f32::from(images));
                ink::arrowhead(centre + (out + out.across() * 0.4) * radius, out.across(), 0.7 * radius)
            };
            let ring = ink::disc(centre, radius, "none").set("stroke", self.palette.mark).set("stroke-width", width);
            Group::new()
                .set("class", "symmetry")
                .add(ring)
                .add(filled((0..images).map(head).collect(), self.palette.mark))
                .into()
        };
        match symmetry {
            Symmetry::Half => marks.over.push(turn(2)),
            Symmetry::Quarter => marks.over.push(turn(4)),
            Symmetry::LeftRight => marks.under.push(mirror([low.y, high.y].map(|y| Spot::new(centre.x, y)))),
            Symmetry::TopBottom => marks.under.push(mirror([low.x, high.x].map(|x| Spot::new(x, centre.y)))),
            Symmetry::Diagonal => marks.under.push(mirror([low, high])),
        }
    }

    /// The sum of the numbers on each line, where the line runs into the right or the bottom margin.
    fn sums(&self, magic: Magic, sites: &[Site]) -> Group {
        let mut numbers = vec![0; self.problem.layout().site_count()];
        sites.iter().zip(self.first_step..).for_each(|(&site, number)| numbers[site as usize] = number);
        let (size, font) = (self.drawing.far_corner(), (0.28 * self.cell).round());
        let mut group = Group::new().set("class", "sums").set("font-size", font).set("font-weight", "bold");
        for line in self.problem.geometry().magic_lines(magic).into_iter().flat_map(|family| family.lines) {
            let [first, last] = line.ends.map(|site| self.drawing.centre(site));
            let (edge, out, anchor) = match (last.x - first.x, last.y - first.y) {
                (_, 0.0) => (Spot::new(size.x, last.y), Spot::new(1.0, 0.0), "start"),
                (0.0, _) => (Spot::new(last.x, size.y), Spot::new(0.0, 1.0), "middle"),
                (0.0.., _) => (size, Spot::new(1.0, 1.0), "start"),
                _ => (Spot::new(size.x, 0.0), Spot::new(1.0, -0.6), "start"),
            };
            let sum: usize = line.sites.iter().map(|&site| numbers[site as usize]).sum();
            let at = edge + out * TICK + Spot::new(0.0, out.y.max(0.0) * font / 2.0);
            group = group
                .add(stroked(ink::joined([[edge, edge + out * (0.6 * TICK)]]), INK, 1.0))
                .add(ink::text(sum, at, font).set("text-anchor", anchor));
        }
        group
    }

    /// A thick bar between touching cells. Any other move is a dashed line with a bar across it.
    fn walls(&self) -> Group {
        let (mut sides, mut leaps) = (Vec::new(), Vec::new());
        for &(from, to) in self.problem.geometry().walls() {
            let shared = self.drawing.shared_sides(from, to);
            leaps.extend(shared.is_empty().then_some((from, to)));
            sides.extend(shared);
        }
        let bar = |&leap: &Move| {
            let [start, end] = self.middle_of(leap);
            [-0.13, 0.13].map(|out| (start + end) * 0.5 + (end - start).unit().across() * (out * self.cell))
        };
        let bars = |bars: String, width| stroked(bars, INK, width * self.stroke()).set("stroke-linecap", "round");
        let dashed = stroked(leaps.iter().map(|&leap| self.track(leap)).collect(), INK, 0.45 * self.stroke());
        Group::new()
            .set("class", "walls")
            .add(bars(ink::joined(sides), 2.2))
            .add(dashed.set("stroke-dasharray", self.stroke()))
            .add(bars(ink::joined(leaps.iter().map(bar)), 1.3))
    }

    /// A segment whose middle lies on a move and runs along it.
    fn middle_of(&self, step: Move) -> Segment {
        let length = |[start, end]: &Segment| (*end - *start).length();
        let longest = self.drawing.segments(step.0, step.1).into_iter().max_by(|a, b| length(a).total_cmp(&length(b)));
        longest.unwrap_or_else(|| {
            let [start, control, end] = self.arc(step);
            [(start + control) * 0.5, (control + end) * 0.5]
        })
    }
}

/// The parts of a move, without that much at either end of it.
fn shortened(mut segments: Vec<Segment>, gap: f32) -> Vec<Segment> {
    let retreat =
        |tip: &mut Spot, towards: Spot| *tip = *tip + (towards - *tip).unit() * gap.min((towards - *tip).length());
    segments.first_mut().into_iter().for_each(|[start, end]| retreat(start, *end));
    segments.last_mut().into_iter().for_each(|[start, end]| retreat(end, *start));
    segments
}
