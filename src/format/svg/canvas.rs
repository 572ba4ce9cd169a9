//! Draws one board, or one graph with its vertices on a circle.

use std::f32::consts::TAU;

use itertools::Itertools;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};

use crate::{
    check,
    problem::{Budget, Problem, Reason, ReasonKind, Result, Site, Tour},
};

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const BLUE: &str = "#0072b2";
const GREEN: &str = "#009e73";
const VERMILION: &str = "#d55e00";
const YELLOW: &str = "#f0e442";
const PIECES: [&str; 7] = ["#e69f00", "#56b4e9", GREEN, YELLOW, "#cc79a7", VERMILION, BLUE];
const LIGHT: &str = "#f6f3ea";
const DARK: &str = "#d8d2c2";
const INK: &str = "#222222";

const LARGEST_CELL: f32 = 48.0;
const SMALLEST_CELL: f32 = 6.0;
const PREFERRED_SIDE: f32 = 1200.0;
/// A cell smaller than this has no room for a number.
const LEGIBLE_CELL: f32 = 26.0;

pub(super) struct Canvas<'p> {
    problem: &'p Problem,
    first_step: usize,
    /// The side of a cell.
    cell: f32,
}

impl<'p> Canvas<'p> {
    pub fn new(problem: &'p Problem, first_step: usize) -> Self {
        let in_cells = Self { problem, first_step, cell: 1.0 }.size();
        Self {
            problem,
            first_step,
            cell: (PREFERRED_SIDE / in_cells.0.max(in_cells.1)).floor().clamp(SMALLEST_CELL, LARGEST_CELL),
        }
    }

    pub fn size(&self) -> (f32, f32) {
        let diameter = (self.problem.cell_count() as f32 / 3.0 + 4.0).ceil();
        let (rows, cols) = self.problem.layout().matrix_size();
        let (width, height) =
            if self.problem.layout().is_board() { (cols as f32, rows as f32) } else { (diameter, diameter) };
        (width * self.cell, height * self.cell)
    }

    fn centre(&self, site: Site) -> (f32, f32) {
        if self.problem.layout().is_board() {
            let cols = self.problem.layout().matrix_size().1 as Site;
            let (row, col) = (site / cols, site % cols);
            return ((col as f32 + 0.5) * self.cell, (row as f32 + 0.5) * self.cell);
        }
        let (middle, angle) = (self.size().0 / 2.0, TAU * site as f32 / self.problem.cell_count() as f32);
        let radius = middle - self.cell / 2.0;
        ((middle + radius * angle.sin()).round(), (middle - radius * angle.cos()).round())
    }

    /// The chequered board with its holes, or the graph's edges.
    fn ground(&self) -> Group {
        if !self.problem.layout().is_board() {
            let mut edges = String::new();
            for from in self.problem.sites() {
                self.problem.for_each_neighbour(from, |to| edges.extend((from < to).then(|| self.line([from, to]))));
            }
            return Group::new().add(stroked(edges, DARK, 1.5));
        }
        let is_dark = |&site: &Site| self.problem.geometry().is_dark(site);
        let (width, height) = self.size();
        Group::new()
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", LIGHT).set("stroke", INK))
            .add(self.squares(self.problem.sites().filter(is_dark), DARK))
            .add(self.squares(self.problem.geometry().holes(), INK))
    }

    fn squares(&self, sites: impl IntoIterator<Item = Site>, colour: &str) -> Path {
        let side = self.cell * if self.problem.layout().is_board() { 1.0 } else { 0.7 };
        let square = |(x, y): (f32, f32)| format!("M{} {}h{side}v{side}h-{side}z", x - side / 2.0, y - side / 2.0);
        Path::new().set("d", sites.into_iter().map(|site| square(self.centre(site))).join("")).set("fill", colour)
    }

    fn line(&self, sites: impl IntoIterator<Item = Site>) -> String {
        format!("M{}", sites.into_iter().map(|site| self.centre(site)).map(|(x, y)| format!("{x} {y}")).join(" "))
    }

    fn disc(&self, site: Site, radius: f32, colour: &str) -> Circle {
        let (x, y) = self.centre(site);
        Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", colour)
    }

    /// Texts on discs, if the cells are large enough to read them.
    fn labels(&self, labels: impl IntoIterator<Item = (Site, usize)>, disc: &str) -> Group {
        let digits = self.problem.cell_count().ilog10() + 1;
        let font = (self.cell * if digits > 2 { 0.3 } else { 0.32 }).round();
        let mut group = Group::new().set("text-anchor", "middle").set("font-size", font);
        for (site, number) in labels.into_iter().filter(|_| self.cell >= LEGIBLE_CELL) {
            let (x, y) = self.centre(site);
            let text = Text::new(number.to_string()).set("x", x).set("y", y + (0.36 * font).round());
            group =
                group.add(self.disc(site, (self.cell * if digits > 2 { 0.33 } else { 0.27 }).round(), disc)).add(text);
        }
        group
    }

    fn clues(&self) -> impl Iterator<Item = (Site, usize)> {
        self.problem.pins().iter().map(|pin| (pin.site, pin.step + self.first_step))
    }

    /// A graph's vertices show their names, and a board's cells their clues.
    fn names(&self) -> Group {
        match self.problem.layout().is_board() {
            true => self.labels(self.clues(), "white"),
            false => self.labels(self.problem.sites().map(|site| (site, site as usize + 1)), LIGHT),
        }
    }

    /// The start is a green circle and the end a vermilion square, so shape alone tells them apart.
    pub fn tour(&self, tour: &Tour) -> Group {
        let (first, last) = (tour.sites[0], tour.sites[tour.sites.len() - 1]);
        let (width, radius) = ((self.cell / 16.0).max(1.2), (self.cell * 0.42).round().max(6.0));
        let (x, y) = self.centre(last);
        let end = Rectangle::new()
            .set("x", x - radius)
            .set("y", y - radius)
            .set("width", 2.0 * radius)
            .set("height", 2.0 * radius);
        let clues = self.clues().map(|clue| clue.0).filter(|_| self.problem.is_puzzle());
        let mut group = self.ground().add(self.squares(clues, YELLOW)).add(stroked(
            self.line(tour.sites.iter().copied()),
            BLUE,
            width,
        ));
        if self.problem.is_closed() {
            group = group.add(stroked(self.line([last, first]), VERMILION, width).set("stroke-dasharray", 2.0 * width));
        }
        let numbers = match self.problem.layout().is_board() {
            true => self.labels(tour.sites.iter().copied().zip(self.first_step..), "white"),
            false => self.names(),
        };
        group.add(end.set("fill", VERMILION)).add(self.disc(first, radius, GREEN)).add(numbers)
    }

    /// A cut's cells are crossed out, and each remaining piece has a colour and its moves drawn.
    /// The cells of any other reason are coloured, with the moves that they have.
    pub fn reason(&self, reason: &Reason, budget: &Budget) -> Result<Group> {
        let is_cut = reason.kind == ReasonKind::Cut;
        let is_named = |site| reason.sites.binary_search(&site).is_ok();
        let mut coloured = vec![Vec::new(); PIECES.len()];
        if is_cut {
            let mut pieces: Vec<Vec<Site>> = Vec::new();
            check::pieces(self.problem, &reason.sites, budget, |site, piece| {
                pieces.resize_with(piece + 1, Vec::new);
                pieces[piece].push(site);
            })?;
            // When the colours run out, a piece of one cell shares with others of its kind.
            pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
            let kept = pieces.iter().filter(|piece| piece.len() > 1).count().min(PIECES.len() - 2);
            let colours = (0..kept).chain((kept..PIECES.len()).cycle());
            pieces.into_iter().zip(colours).for_each(|(piece, colour)| coloured[colour].extend(piece));
        } else {
            coloured[0].extend(&reason.sites);
        }
        let mut moves = String::new();
        for &from in coloured.iter().flatten().filter(|_| self.cell >= LEGIBLE_CELL && reason.kind != ReasonKind::Clues)
        {
            let is_shown = |to| !is_cut || (from < to && !is_named(to));
            self.problem.for_each_neighbour(from, |to| moves.extend(is_shown(to).then(|| self.line([from, to]))));
        }
        let arm = self.cell * 0.3;
        let cross = |(x, y): (f32, f32)| {
            format!("M{} {}l{span} {span}m0 -{span}l-{span} {span}", x - arm, y - arm, span = 2.0 * arm)
        };
        let crosses = reason.sites.iter().filter(|_| is_cut).map(|&site| cross(self.centre(site))).join("");
        let ground = coloured
            .into_iter()
            .zip(PIECES)
            .fold(self.ground(), |group, (sites, colour)| group.add(self.squares(sites, colour)));
        Ok(ground.add(stroked(moves, INK, 1.0)).add(self.names()).add(stroked(
            crosses,
            INK,
            (self.cell / 12.0).max(1.0),
        )))
    }
}

fn stroked(outline: String, colour: &str, width: f32) -> Path {
    Path::new()
        .set("d", outline)
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", width)
        .set("stroke-linejoin", "round")
}
